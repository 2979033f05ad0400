/* Times a policy's decision, and whole runs of `whatif` and `check`. All times are CPU time. */
#include <glib/gstdio.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>

#include "model/policy/policy.h"

enum { DECISIONS = 1 << 17, RUNS = 5 };

static double decision_ns(const char *name, const char *machine_name, bool registered)
{
    cb_machine machine;
    g_autoptr(cb_policy) policy = cb_policy_load(name, NULL);
    cb_machine_load(machine_name, &machine, NULL);
    cb_call call = {.ranks = (int)machine.value[CB_P_NODE_GPUS], .nodes = 1, .registered = registered};
    cb_decision decision;
    clock_t start = clock();
    for (int i = 0; i < DECISIONS; i++) {
        call.collective = i % CB_COPY;
        call.bytes = UINT64_C(1024) << i % 23;
        cb_policy_choose(policy, &machine, &call, &decision, NULL);
    }
    return 1e9 * (double)(clock() - start) / CLOCKS_PER_SEC / DECISIONS;
}

static double children_ms(void)
{
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return 1e3 * (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e3;
}

static bool time_command(const char *folder, const char *arguments)
{
    g_autofree char *line = g_strconcat("collbench ", arguments, NULL);
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    g_free(words[0]);
    words[0] = g_strdup(BENCH_BUILD_DIR "/collbench");
    double start_ms = children_ms();
    for (int i = 0, status = 0; i < RUNS; i++)
        if (!g_spawn_sync(folder, words, NULL, G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL, NULL, &status, NULL) ||
            !WIFEXITED(status) || WEXITSTATUS(status) > 1)
            return false;
    printf("%8.1f ms  %s\n", (children_ms() - start_ms) / RUNS, line);
    return true;
}

/* `rows` ranges of 1 MiB for each of 8 node counts, or as many different calls of a job. */
static char *write_input(const char *folder, const char *name, int rows, bool is_table)
{
    g_autoptr(GString) text = g_string_new(is_table ? "" : "collective,nodes,ranks,bytes,calls\n");
    for (int nodes = 1; nodes <= 8; nodes++)
        for (long i = 1; i <= rows; i++)
            if (is_table)
                g_string_append_printf(text, "allreduce,%ld,%ld,ring,simple,%ld,%d,%d\n", i << 20, ((i + 1) << 20) - 1,
                                       16 + i % 32, nodes, 8 * nodes);
            else
                g_string_append_printf(text, "allreduce,1,8,%ld,%ld\n", 4096 * (8 * i + nodes), i % 7 + 1);
    char *path = g_build_filename(folder, name, NULL);
    g_file_set_contents(path, text->str, (gssize)text->len, NULL);
    return path;
}

int main(void)
{
    static const char *const commands[] = {
        "whatif --set RCCL_DDA_THRESHOLD=32M --all",
        "whatif -m mi455x --registered --against rccl-2.32 --all",
        "whatif -m helios --against rccl-2.32 --all",
        "whatif -N 64 --set NCCL_PROTO=Simple --all",
        "whatif --registered --set sdma.engines=4 --all",
        "whatif --scan RCCL_DDA_THRESHOLD=1M..256M",
        "whatif -N 2 --tuner rows-2400.csv",
        "whatif -N 2 --tuner rows-16000.csv",
        "whatif --set RCCL_DDA_THRESHOLD=32M --workload calls-100000.csv",
        "check rows-2400.csv",
        "check rows-16000.csv",
    };
    printf("%8.0f ns  a decision of rccl-classic on mi355x\n", decision_ns("rccl-classic", "mi355x", false));
    printf("%8.0f ns  a decision of rccl-2.32 on mi455x, registered\n", decision_ns("rccl-2.32", "mi455x", true));
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    if (!folder)
        return 1;
    char *inputs[] = {write_input(folder, "rows-2400.csv", 300, true),
                      write_input(folder, "rows-16000.csv", 2000, true),
                      write_input(folder, "calls-100000.csv", 12500, false)};
    bool ran = true;
    for (size_t i = 0; ran && i < G_N_ELEMENTS(commands); i++)
        ran = time_command(folder, commands[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++) {
        g_remove(inputs[i]);
        g_free(inputs[i]);
    }
    g_rmdir(folder);
    return !ran;
}
