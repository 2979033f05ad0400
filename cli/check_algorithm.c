#include "cli/check_algorithm.h"

#include <stdio.h>
#include <string.h>

#include "cli/print/table.h"
#include "cli/question.h"
#include "cli/scenario.h"
#include "cli/usage/command.h"
#include "model/base/file.h"
#include "model/plan/text/file.h"

bool cli_is_algorithm_file(const char *path)
{
    if (cb_is_algorithm_path(path))
        return true;
    g_autoptr(GString) text =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? cb_file_read(path, CB_FILE_MAX_BYTES, NULL) : NULL;
    return text && (strstr(text->str, "<algo") || strstr(text->str, "\nsteps:"));
}

typedef struct {
    const cb_machine *machine;
    const GArray *jobs; /* of cb_call, whose ranks and nodes are 0 where they are left open */
    cli_table *table;   /* NULL where findings are printed as a compiler's are */
} setting;

static GArray *read_jobs(const cli_args *args, const cb_machine *machine, cb_error *err)
{
    if (!cli_has(args, "ranks") && !cli_has(args, "nodes"))
        return g_array_set_size(g_array_new(FALSE, TRUE, sizeof(cb_call)), 1);
    GArray *jobs = cli_shapes(args, machine, "allreduce", err);
    for (guint i = 0; jobs && !cli_has(args, "nodes") && i < jobs->len; i++)
        g_array_index(jobs, cb_call, i).nodes = 0;
    return jobs;
}

/* The proof takes every data type, reduction and runtime alike. */
static bool check_arguments(const cli_args *args, cb_error *err)
{
    static const char *const used[] = {"machine", "set", "ranks", "nodes", "format", NULL};
    for (guint i = 0; i < args->given->len; i++)
        if (!g_strv_contains(used, g_array_index(args->given, cli_given, i).name))
            return cb_fail(err, "--%s has no bearing on whether an algorithm is right",
                           g_array_index(args->given, cli_given, i).name);
    for (int i = 0; i < args->operand_count; i++)
        if (!cli_is_algorithm_file(args->operands[i]))
            return cb_fail(err, "%s is no algorithm; check algorithms and other files apart", args->operands[i]);
    return true;
}

/* `text` may start with the file and a line. */
static void report(const setting *with, const char *path, const char *level, const char *text)
{
    char *rest = (char *)text + (g_str_has_prefix(text, path) && text[strlen(path)] == ':' ? strlen(path) + 1 : 0);
    long line = rest > text ? strtol(rest, &rest, 10) : 0;
    rest += strspn(rest, ": ");
    if (!with->table) {
        printf("%s%s%.0ld: %s: %s\n", path, line ? ":" : "", line, level, rest);
        return;
    }
    cli_table_text(with->table, path);
    cli_table_count(with->table, line);
    cli_table_text(with->table, level);
    cli_table_text(with->table, "algorithm");
    cli_table_text(with->table, rest);
}

static void append_range(GString *text, const int range[2], const char *unit)
{
    if (range[0] < range[1])
        g_string_append_printf(text, "%d to ", range[0]);
    g_string_append_printf(text, "%d %ss", range[1], unit);
}

static void report_proof(const setting *with, const char *path, const cb_algorithm *algorithm, const cb_proof *proof)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "%s gives the right result, with no race or deadlock, at every size on ", algorithm->name);
    if (proof->rank_counts <= proof->ranks[1] - proof->ranks[0])
        g_string_append_printf(text, "the %d counts that it takes from ", proof->rank_counts);
    append_range(text, proof->ranks, "rank");
    if (proof->nodes[1] > 1)
        append_range(g_string_append(text, " of "), proof->nodes, "node");
    report(with, path, "proved", text->str);
}

static int check_file(const setting *with, const char *path, cb_error *err)
{
    GString *content = cb_file_read(path, CB_FILE_MAX_BYTES, err);
    if (!content)
        return CLI_ERROR;
    g_autoptr(GBytes) text = g_string_free_to_bytes(content);
    cb_algorithm *algorithm = cb_algorithm_file_read(path, text, err);
    bool right = algorithm;
    for (guint i = 0; right && i < with->jobs->len; i++) {
        const cb_call *job = &g_array_index(with->jobs, cb_call, i);
        cb_proof proof;
        if ((right = cb_algorithm_file_prove(algorithm, with->machine, job->ranks, job->nodes, &proof, err)))
            report_proof(with, path, algorithm, &proof);
    }
    if (!right && err->kind == CB_ERROR_FAILURE)
        report(with, path, "fault", err->text);
    cb_algorithm_file_free(algorithm);
    fflush(stdout);
    return right ? CLI_OK : err->kind == CB_ERROR_FAILURE ? CLI_FINDING : CLI_ERROR;
}

int cli_check_algorithms(const cli_args *args, cb_error *err)
{
    cli_format format;
    if (!check_arguments(args, err) || !cli_format_of(args, &format, err))
        return CLI_ERROR;
    g_autoptr(cli_scenario) loaded = cli_scenario_load(args, CLI_ADJUSTED | CLI_UNMEASURED, err);
    g_autoptr(GArray) jobs = loaded ? read_jobs(args, &loaded->machine, err) : NULL;
    if (!jobs)
        return CLI_ERROR;
    setting with = {&loaded->machine, jobs,
                    cli_format_is_for_people(format) ? NULL : cli_table_new(format, "file line level kind what")};
    int status = CLI_OK;
    for (int i = 0; status != CLI_ERROR && i < args->operand_count; i++) {
        int of_file = check_file(&with, args->operands[i], err);
        status = MAX(status, of_file);
    }
    if (with.table)
        cli_table_end(with.table);
    return status;
}
