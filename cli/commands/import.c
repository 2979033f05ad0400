#include <string.h>

#include "cli/import_facts.h"
#include "cli/print/run_list.h"
#include "cli/usage/command.h"
#include "db/import/import.h"
#include "db/import/variables.h"
#include "db/store/vocabulary.h"
#include "model/base/intern.h"
#include "model/base/units.h"
#include "model/policy/policy.h"

static const cli_option options[] = {
    {"label", 0, "NAME", "a name by which other commands select these runs"},
    {"host", 0, "NAME", "the machine, in place of the host that a log names"},
    {"hosts", 0, "LIST", "every host of the run, for files that list none"},
    {"gpu", 0, "NAME", "the GPU (mi355x)"},
    {"backend", 0, "NAME", "what was timed: rccl, nccl, hip, cuda, cpu or sim (default: as the file tells, else rccl)"},
    {"version", 0, "VERSION", "the version of RCCL or NCCL (2.28.3), from which its policy follows"},
    {"policy", 0, "NAME|FILE", "the policy that the runtime followed; see collbench policies"},
    CLI_SHAPE_FACTS,
    {"datatype", 'd', "NAME", "the data type, for points files that do not tell it"},
    {"algo", 0, "NAME|FILE", "the algorithm that was forced, or the plan of a test program's own kernel (-D)"},
    {"proto", 0, "NAME", "the protocol that was forced"},
    {"ctas", 0, "N", "the CTA count that was forced"},
    {"channels", 0, "N", "the same as --ctas"},
    {"set", 0, "NAME=VALUE", "a variable that was set (NCCL_ALGO=Tree); may be repeated"},
    {"registered", 0, NULL, "the buffers were in symmetric windows (-R 2)"},
    {"graph", 0, NULL, "the calls ran under graph capture (-G)"},
    {"offset", 0, "BYTES", "the misalignment of the buffers"},
    {"partition", 0, "spx|dpx", "gfx1250's partition mode"},
    {"keep-going", 'k', NULL, "pass over files that are refused, as is done inside folders"},
    {NULL},
};

static bool read_choice(const cli_args *args, cb_import_facts *facts, cb_error *err)
{
    facts->algo = cb_algo_of_name(cli_text(args, "algo", ""), err);
    facts->proto = cb_intern_lower(cli_text(args, "proto", ""));
    return facts->algo && cb_check_proto(facts->proto, err) &&
           cli_int(args, "channels", 1, CB_MAX_CTAS, &facts->ctas, err) &&
           cli_int(args, "ctas", 1, CB_MAX_CTAS, &facts->ctas, err);
}

static bool read_buffers(const cli_args *args, cb_import_facts *facts, cb_error *err)
{
    facts->registered = cli_has(args, "registered");
    facts->graph = cli_has(args, "graph");
    facts->dtype = cli_text(args, "datatype", NULL);
    cb_dtype dtype;
    uint64_t offset = 0;
    if ((facts->dtype && !cb_dtype_parse(facts->dtype, &dtype, err)) || !cli_size(args, "offset", &offset, err))
        return false;
    facts->offset = (uint32_t)offset;
    return (offset <= UINT32_MAX || cb_fail(err, "--offset must be below 4G")) &&
           cb_partition_parse(cli_text(args, "partition", "spx"), &facts->partition, err);
}

/* As everywhere, --set expands K, M and G, which the runtime itself would not. */
static bool read_variables(const cli_args *args, cb_run *run, cb_error *err)
{
    g_autoptr(GPtrArray) settings = cli_all(args, "set");
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint i = 0; i < settings->len; i++) {
        g_auto(GStrv) parts = g_strsplit(settings->pdata[i], "=", 2);
        if (!parts[0] || !parts[1] || !cb_variable_matters(parts[0]))
            return cb_fail(err, "--set: '%.80s' is not NAME=VALUE for a variable that starts with NCCL_, RCCL_ or HSA_",
                           (const char *)settings->pdata[i]);
        uint64_t bytes = 0;
        bool has_suffix = cb_parse_size(parts[1], &bytes, NULL) && strpbrk(parts[1], "KMGkmg");
        g_autofree char *expanded = g_strdup_printf("%" G_GUINT64_FORMAT, bytes);
        cb_variables_set(lines, parts[0], has_suffix ? expanded : parts[1]);
    }
    run->environment = cb_intern(lines->str);
    return true;
}

static bool read_run(const cli_args *args, cb_run *run, cb_error *err)
{
    run->label = cli_text(args, "label", NULL);
    run->host = cli_text(args, "host", NULL);
    run->hosts = cli_text(args, "hosts", NULL);
    run->gpu = cli_text(args, "gpu", NULL);
    run->version = cli_text(args, "version", NULL);
    if (cli_has(args, "backend") && !(run->backend = cb_backend_name_parse(cli_text(args, "backend", ""), err)))
        return false;
    if (cli_has(args, "policy")) {
        g_autoptr(cb_policy) policy = cb_policy_load(cli_text(args, "policy", ""), err);
        if (!policy)
            return false;
        run->policy = cb_policy_name(policy);
    }
    return read_variables(args, run, err);
}

static bool print_report(const cli_args *args, const cb_intake *intake, cli_format format, cb_error *err)
{
    guint added = intake->added->len, known = intake->known->len, refused = intake->refusals->len;
    if (!cli_print_run_ids(intake->store, intake->added, format, err))
        return false;
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "Added %u run%s to %s.", added, cli_plural(added), cli_text(args, "db", CB_DEFAULT_STORE));
    if (known == 1)
        g_string_append_printf(line, " Run %" G_GINT64_FORMAT " was there already.",
                               g_array_index(intake->known, int64_t, 0));
    else if (known)
        g_string_append_printf(line, " %u runs were there already.", known);
    if (known && (int)args->given->len > cli_has(args, "db") + cli_has(args, "format") + cli_has(args, "keep-going") +
                                             cli_has(args, "hosts") + intake->renamed * (1 + cli_has(args, "proto")))
        g_string_append(line, " Options do not change a stored run: remove it first (collbench remove).");
    if (refused)
        g_string_append_printf(line, " Passed over %u file%s.", refused, cli_plural(refused));
    cli_caption(format, "%s", line->str);
    return true;
}

static int run(const cli_args *args, cb_error *err)
{
    cb_import_facts facts = {0};
    cli_format format;
    if (!cli_format_of(args, &format, err) || !cli_shape_facts(args, &facts, err) || !read_choice(args, &facts, err) ||
        !read_buffers(args, &facts, err) || !read_run(args, &facts.run, err))
        return CLI_ERROR;
    if (!args->operand_count) {
        cb_error_set(err, "import needs a file, a folder, or - for standard input");
        return CLI_ERROR;
    }
    g_autoptr(cb_intake) intake = cb_intake_new(cli_text(args, "db", CB_DEFAULT_STORE), &facts);
    for (int i = 0; i < args->operand_count; i++)
        if (!cb_import(intake, args->operands[i], cli_has(args, "keep-going"), err)) {
            if (args->operand_count > 1)
                cb_error_prefix(err, "nothing was imported");
            return CLI_ERROR;
        }
    cli_print_import_notes(intake);
    if (!intake->added->len && !intake->known->len) {
        cb_error_set(err, "found nothing to import");
        return CLI_ERROR;
    }
    return cb_store_commit(intake->store, err) && print_report(args, intake, format, err) ? CLI_OK : CLI_ERROR;
}

const cli_command cli_command_import = {
    .name = "import",
    .order = 50,
    .operands = "FILE|FOLDER...",
    .summary = "read rccl-tests logs and points files into the database",
    .example = "collbench import logs/ --label nightly\n"
               "collbench import tree.log -c allreduce --set NCCL_ALGO=Tree --version 2.28.3",
    .shared = "db format",
    .options = options,
    .run = run,
};
