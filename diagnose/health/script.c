#include "diagnose/health/script.h"

#include <string.h>

enum { MOST_HOSTS = 1024 };

static const char preamble[] =
    "# Run it, and check the logs that it leaves:\n"
    "#     TESTS=/path/to/rccl-tests/build sh THIS_FILE; collbench health pairs\n"
    "# It uses srun inside a Slurm allocation, and mpirun elsewhere. For another launcher, edit launch().\n"
    "TESTS=${TESTS:+$TESTS/}\n"
    "LOGS=${LOGS:-pairs}\n"
    "FLAGS=${FLAGS--b 8K -e 2G -f 4 -w 5 -n 20}\n"
    "LIMIT=${LIMIT:-300} # seconds for a pair\n"
    "mkdir -p \"$LOGS\" || exit 1\n"
    "\n"
    "launch() {\n"
    "    first=$1 second=$2\n"
    "    shift 2\n"
    "    if [ -n \"$SLURM_JOB_ID\" ]; then\n"
    "        timeout -k 10 \"$LIMIT\" srun -N 2 -n $((2 * GPUS)) --ntasks-per-node \"$GPUS\" -w \"$first,$second\" "
    "\"$@\"\n"
    "    else\n"
    "        timeout -k 10 \"$LIMIT\" mpirun -np $((2 * GPUS)) -H \"$first:$GPUS,$second:$GPUS\" \"$@\"\n"
    "    fi\n"
    "}\n"
    "\n"
    "# The log names its hosts, since a run that cannot start does not. A second pass adds to it.\n"
    "pair() {\n"
    "    {\n"
    "        echo \"# collbench hosts: $1 $2\"\n"
    "        launch \"$1\" \"$2\" \"${TESTS}all_reduce_perf\" -g 1 $FLAGS || echo \"# collbench failure: exit status "
    "$?\"\n"
    "    } >>\"$LOGS/$1+$2.log\" 2>&1 </dev/null\n"
    "}\n";

static bool is_host_name(const char *name)
{
    for (const char *at = name; *at; at++)
        if (!g_ascii_isalnum(*at) && (at == name || !strchr("._-", *at)))
            return false;
    return true;
}

static bool take_hosts(char **names, GPtrArray *hosts, cb_error *err)
{
    for (char **name = names; *name; name++) {
        if (strchr(*name, '['))
            return cb_fail(err, "'%.80s' is part of a range of hosts; scontrol show hostnames lists them one by one",
                           *name);
        if (!is_host_name(*name))
            return cb_fail(err, "'%.80s' is not the name of a host", *name);
        if (**name && !g_ptr_array_find_with_equal_func(hosts, *name, g_str_equal, NULL))
            g_ptr_array_add(hosts, *name);
        if (hosts->len > MOST_HOSTS)
            return cb_fail(err, "there are more than the limit of %d hosts", MOST_HOSTS);
    }
    return hosts->len >= 2 || cb_fail(err, "pairwise tests need at least two hosts");
}

GString *cb_pairwise_script(const char *list, int gpus_of_a_host, cb_error *err)
{
    g_auto(GStrv) names = g_strsplit_set(list, ", \t\r\n", -1);
    g_autoptr(GPtrArray) hosts = g_ptr_array_new();
    if (!take_hosts(names, hosts, err))
        return NULL;
    guint count = hosts->len, rounds = count - 1 + count % 2;
    GString *script = g_string_new(NULL);
    g_string_printf(script,
                    "#!/bin/sh\n# Written by collbench " CB_VERSION
                    ": AllReduce on all %u pairs of %u hosts, in %u rounds.\n%s\nGPUS=${GPUS:-%d} # of a host\n",
                    count * (count - 1) / 2, count, rounds, preamble, gpus_of_a_host);
    /* The circle method: round r pairs the hosts at equal distances from r, and r itself with the last or with none. */
    for (guint round = 0; round < rounds; round++) {
        g_string_append_printf(script, "\necho 'round %u of %u' >&2\n", round + 1, rounds);
        for (guint step = count % 2; step <= rounds / 2; step++) {
            guint a = (round + step) % rounds, b = step ? (round + rounds - step) % rounds : count - 1;
            g_string_append_printf(script, "pair %s %s &\n", (char *)hosts->pdata[MIN(a, b)],
                                   (char *)hosts->pdata[MAX(a, b)]);
        }
        g_string_append(script, "wait\n");
    }
    return script;
}
