/* The options that several commands share. */

#include "cli/usage/command.h"

static const cli_option shared[] = {
    {"name", 0, "LABEL", "label the run"},
    {"timeout", 0, "SECONDS", "after which a point counts as hung (default 60)"},
    {"seed", 0, "N", "of the order of the points (default 1)"},
    {"machine", 'm', "NAME|FILE", "machine (default mi355x); see collbench machines"},
    {"policy", 0, "NAME|FILE", "runtime release (default: the machine's, else rccl-2.31); see collbench policies"},
    {"set", 0, "NAME=VALUE", "a runtime variable, a field of the policy or a machine parameter; may be repeated"},
    {"env-file", 0, "FILE", "runtime variables, read as RCCL reads rccl.conf"},
    {"tuner", 0, "FILE", "a tuner CSV that the runtime has loaded"},
    {"link-spread", 0, "PCT", "slow each link by a fixed share of up to PCT percent"},
    {"db", 0, "FILE", "database (default collbench.db)"},
    {"run", 0, "LIST", "only these runs: ids, ranges such as 3-7, or last; see collbench runs"},
    {"label", 0, "LIST", "only runs with one of these labels; * and ? match anything"},
    {"host", 0, "LIST", "only runs measured on one of these machines"},
    {"gpu", 0, "LIST", "only runs on one of these GPUs or architectures (mi355x, gfx950)"},
    {"collective", 'c', "NAME", "allreduce, allgather, reducescatter, alltoall, broadcast, ...; a comma list, or all"},
    {"ranks", 'n', "LIST", "ranks in all (default: every GPU of the nodes)"},
    {"nodes", 'N', "LIST", "nodes (default: as few as hold the ranks); two lists are taken in pairs"},
    {"minbytes", 'b', "SIZE", "first size (default 1K)"},
    {"maxbytes", 'e', "SIZE", "last size (default 4G)"},
    {"stepfactor", 'f', "N", "multiply the size by N (default 2)"},
    {"stepbytes", 'i', "SIZE", "add SIZE in place of multiplying"},
    {"datatype", 'd', "NAME", "data type, as rccl-tests spells it (default float)"},
    {"op", 0, "NAME", "reduction (default sum)"},
    {"root", 0, "RANK", "root of a broadcast, reduce, gather or scatter (default 0)"},
    {"inplace", 0, NULL, "input and output share a buffer"},
    {"registered", 0, NULL, "buffers are in symmetric windows, and the GIN SDMA back end is on"},
    {"graph", 0, NULL, "under graph capture"},
    {"grouped", 0, NULL, "inside a group call"},
    {"offset", 0, "BYTES", "misalignment of the buffers"},
    {"counts", 0, "FILE", "an AlltoAllv's bytes: a row for each sender, and a column for each receiver"},
    {"skew", 0, "X", "an AlltoAllv in which rank 0 receives X times the mean"},
    {"partition", 0, "spx|dpx", "gfx1250's partition mode (default spx)"},
    {"algo", 0, "LIST", "force the algorithm: a name of collbench algorithms, or a file"},
    {"proto", 0, "LIST", "force the protocol: ll, ll128, simple"},
    {"ctas", 0, "LIST", "force the CTA count"},
    {"channels", 0, "LIST", "the same as --ctas"},
    {"chunk", 0, "LIST", "force the bytes that a CTA moves in one step"},
    {"points", 0, "FILE", "answer the rows of a points file, in order"},
    {"workload", 0, "FILE", "a job's traces, dumps or logs, or a folder of them; see collbench job; may be repeated"},
    {"max-ctas", 0, "N", "use at most N CTAs wherever a table can say so, to leave CUs for compute"},
    {"output", 'o', "FILE", "the file to write; - for standard output"},
    {"format", 0, "NAME", "table (the default), markdown, csv or json"},
};

static const cli_option help = {"help", 'h', NULL, "print this"};

GArray *cli_options_of(const cli_command *command)
{
    GArray *options = g_array_new(FALSE, FALSE, sizeof(cli_option));
    for (const cli_option *own = command->options; own && own->name; own++)
        g_array_append_val(options, *own);
    g_auto(GStrv) names = g_strsplit(command->shared ? command->shared : "", " ", -1);
    for (size_t i = 0; i < G_N_ELEMENTS(shared); i++)
        if (g_strv_contains((const char *const *)names, shared[i].name))
            g_array_append_val(options, shared[i]);
    return g_array_append_val(options, help);
}
