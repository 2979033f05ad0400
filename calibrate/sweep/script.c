#include "calibrate/sweep/script.h"

#include <gsl/gsl_randist.h>
#include <inttypes.h>

#include "hw/library/paths.h"
#include "model/base/names.h"

static const char *const programs[CB_COLLECTIVE_COUNT] = {
    [CB_ALLREDUCE] = "all_reduce", [CB_ALLGATHER] = "all_gather", [CB_REDUCESCATTER] = "reduce_scatter",
    [CB_ALLTOALL] = "alltoall",    [CB_BROADCAST] = "broadcast",  [CB_REDUCE] = "reduce",
    [CB_GATHER] = "gather",        [CB_SCATTER] = "scatter",      [CB_SENDRECV] = "sendrecv",
    [CB_ALLTOALLV] = "alltoallv"};

/* The option that reports the choice was -M and is -A, under one long name. Older builds lack it. */
static const char rccl_flags[] =
    "report=output_algo_proto_channels\n"
    "grep -qsa $report \"$(command -v \"${TESTS}all_reduce_perf\")\" && report=\" --$report 1\" || report=\n"
    "FLAGS=${FLAGS--w 5$report}\n";

static void write_head(const cb_site *site, const cb_call *call, GString *script)
{
    bool is_rccl = site->backend == &cb_backend_rccl;
    g_string_append_printf(script,
                           "#!/bin/sh\n"
                           "# Written by collbench " CB_VERSION " for %s. Run it, and import what it prints:\n"
                           "#     TESTS=/path/to/%s-tests/build sh THIS_FILE > sweep.log; collbench import sweep.log\n"
                           "# LAUNCH must start %d ranks on %d node%s, one for each GPU.\n"
                           "LAUNCH=${LAUNCH:-mpirun -np %d --map-by ppr:%d:node}\n"
                           "TESTS=${TESTS:+$TESTS/}\n"
                           "%s"
                           "failures=0\n\n"
                           "run() {\n"
                           "    choice=$1\n"
                           "    shift\n"
                           "    printf '# collbench command: %%s\\n' \"$LAUNCH env $* $FLAGS\"\n"
                           "    [ -z \"$choice\" ] || printf '# collbench choice: %%s\\n' \"$choice\"\n"
                           "    timeout 1800 $LAUNCH env \"$@\" $FLAGS </dev/null || failures=$((failures + 1))\n"
                           "}\n\n",
                           is_rccl ? "rccl-tests" : "nccl-tests", site->backend->name, call->ranks, call->nodes,
                           call->nodes > 1 ? "s" : "", call->ranks, call->ranks / call->nodes,
                           is_rccl ? rccl_flags : "FLAGS=${FLAGS--w 5}\n");
}

static void write_variables(const cb_site *site, const cb_trial *trial, GString *command)
{
    g_autoptr(GString) lines = g_string_new(site->variables);
    g_string_append(lines, trial->variables);
    if (cb_trial_is_default(trial) && cb_site_uses_device_kernel(site, trial->call.collective))
        cb_path_device_variables(site->inventory.library, &trial->call, &trial->asked, lines);
    g_auto(GStrv) settings = g_strsplit(lines->str, "\n", -1);
    for (char **setting = settings; *setting && **setting; setting++) {
        g_autofree char *quoted = cb_shell_word(*setting);
        g_string_append_printf(command, " %s", quoted);
    }
}

/* All but the sizes. rccl-tests times every call both in and out of place. */
static char *command_for(const cb_site *site, const cb_trial *trial)
{
    const cb_call *call = &trial->call;
    const cb_choice *asked = &trial->asked;
    bool on_device = cb_site_uses_device_kernel(site, call->collective) && !cb_tuner_can_name(asked->algorithm);
    GString *command = g_string_new("run '");
    if (asked->algorithm)
        g_string_append_printf(command, "algo=%s proto=%s ctas=%d cta_scale=1", asked->algorithm->name,
                               cb_proto_name(asked->proto), trial->modelled.ctas);
    g_string_append_c(command, '\'');
    write_variables(site, trial, command);
    g_string_append_printf(command, " \"${TESTS}%s_perf\" -g 1 -d %s", programs[call->collective],
                           cb_dtype_name(call->dtype));
    if (cb_collective_reduces(call->collective))
        g_string_append_printf(command, " -o %s", cb_redop_name(call->op));
    if (call->root)
        g_string_append_printf(command, " -r %d", call->root);
    g_string_append(command, call->registered || on_device ? " -R 2" : "");
    g_string_append(command, call->graph ? " -G 1" : "");
    g_string_append(command, on_device ? " -D 3" : "");
    if (on_device && asked->algorithm)
        g_string_append_printf(command, " -V %d", CB_DEVICE_KERNEL_CTAS);
    return g_string_free(command, FALSE);
}

/* Adds a command for the longest run of sizes from `first` that one factor or one step gives, and returns its end. */
static guint add_run(const char *command, const GArray *all, guint first, GPtrArray *lines)
{
    const uint64_t *sizes = &g_array_index(all, uint64_t, first);
    guint left = all->len - first, by_factor = 1, by_step = 1;
    bool grows = left > 1 && sizes[1] > sizes[0];
    uint64_t factor = grows ? MAX(sizes[1] / sizes[0], 2) : 2, step = grows ? sizes[1] - sizes[0] : 1;
    while (by_factor < left && sizes[by_factor] == sizes[by_factor - 1] * factor)
        by_factor++;
    while (by_step < left && sizes[by_step] == sizes[by_step - 1] + step)
        by_step++;
    guint count = MAX(by_factor, by_step);
    g_ptr_array_add(lines, g_strdup_printf("%s -b %" PRIu64 " -e %" PRIu64 " -%c %" PRIu64 "\n", command, sizes[0],
                                           sizes[count - 1], count == by_factor ? 'f' : 'i',
                                           count == by_factor ? factor : step));
    return first + count;
}

static GPtrArray *command_lines(const cb_site *site, const GArray *trials)
{
    g_autoptr(GHashTable) sizes_of =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_array_unref);
    g_autoptr(GPtrArray) commands = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < trials->len; i++) {
        const cb_trial *trial = &g_array_index(trials, cb_trial, i);
        g_autofree char *command = command_for(site, trial);
        GArray *sizes = g_hash_table_lookup(sizes_of, command);
        if (!sizes) {
            sizes = g_array_new(FALSE, FALSE, sizeof(uint64_t));
            g_hash_table_insert(sizes_of, command, sizes);
            g_ptr_array_add(commands, g_steal_pointer(&command));
        }
        g_array_append_val(sizes, trial->call.bytes);
    }
    GPtrArray *lines = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < commands->len; i++) {
        const GArray *sizes = g_hash_table_lookup(sizes_of, commands->pdata[i]);
        for (guint first = 0; first < sizes->len;)
            first = add_run(commands->pdata[i], sizes, first, lines);
    }
    return lines;
}

static bool can_be_scripted(const cb_trial *trial, const cb_call *first, cb_error *err)
{
    const cb_call *call = &trial->call;
    if (!programs[call->collective])
        return cb_fail(err, "rccl-tests has no program for %s", cb_collective_name(call->collective));
    if (call->grouped || call->offset || call->counts || trial->asked.chunk_bytes)
        return cb_fail(err, "a script cannot set a group, an offset, counts or a chunk size");
    return (call->ranks == first->ranks && call->nodes == first->nodes) ||
           cb_fail(err, "a script is for one count of ranks and nodes");
}

GString *cb_sweep_script(const cb_site *site, const GArray *trials, unsigned seed, cb_error *err)
{
    const cb_call *first = &g_array_index(trials, cb_trial, 0).call;
    for (guint i = 0; i < trials->len; i++)
        if (!can_be_scripted(&g_array_index(trials, cb_trial, i), first, err))
            return NULL;
    g_autoptr(GPtrArray) lines = command_lines(site, trials);
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    gsl_rng_set(random, seed);
    gsl_ran_shuffle(random, lines->pdata, lines->len, sizeof *lines->pdata);
    gsl_rng_free(random);
    GString *script = g_string_new(NULL);
    write_head(site, first, script);
    for (guint i = 0; i < lines->len; i++)
        g_string_append(script, lines->pdata[i]);
    return g_string_append(script, "\n[ $failures = 0 ] || { echo \"$failures commands failed\" >&2; exit 1; }\n");
}
