#include "tests/db/files.h"

#include <math.h>

#include "diagnose/health/health.h"
#include "model/base/intern.h"
#include "model/base/units.h"

/* Made-up runs of hosts h0, h1, ..., whose times scatter from run to run and from size to size. */
typedef struct {
    GArray *runs, *points;
    GRand *random;
    double noise;
} cluster;

static cluster cluster_new(int seed, double noise)
{
    return (cluster){g_array_new(FALSE, FALSE, sizeof(cb_run)), g_array_new(FALSE, FALSE, sizeof(cb_point)),
                     g_rand_new_with_seed(seed), noise};
}

static double scatter(const cluster *made, double sigma)
{
    return exp(sigma * sqrt(-2 * log(1 - g_rand_double(made->random))) * cos(2 * G_PI * g_rand_double(made->random)));
}

/* The bandwidth is divided by `factor`. The hosts end with -1. */
static void add_run(const cluster *made, const int *hosts, double factor)
{
    g_autoptr(GString) names = g_string_new(NULL);
    int nodes = 0;
    for (; hosts[nodes] >= 0; nodes++)
        g_string_append_printf(names, "%sh%d", nodes ? " " : "", hosts[nodes]);
    cb_run run = {.id = made->runs->len + 1,
                  .source = "",
                  .gpu = "",
                  .backend = "rccl",
                  .failure = "",
                  .hosts = cb_intern(names->str),
                  .points = 11};
    g_array_append_val(made->runs, run);
    double latency_us = 30 * g_rand_double_range(made->random, 1, 1.5),
           rate = 2e5 / factor / scatter(made, made->noise);
    for (uint64_t bytes = CB_KIB; bytes <= CB_GIB; bytes *= 4) {
        cb_point point = {.run = run.id, .call = {CB_ALLREDUCE, 8 * nodes, nodes, bytes}};
        point.time_us = (latency_us + (double)bytes / rate) * scatter(made, made->noise) *
                        (g_rand_double(made->random) < 0.01 ? 3 : 1);
        g_array_append_val(made->points, point);
    }
}

#define HOSTS(...) ((const int[]){__VA_ARGS__, -1})

static void add_pairs(const cluster *made, int count, double (*factor)(int a, int b))
{
    for (int a = 0; a < count; a++)
        for (int b = a + 1; b < count; b++)
            add_run(made, HOSTS(a, b), factor(a, b));
}

/* Frees the cluster, and returns "BAD HOSTS | COUNT OF BAD GROUPS", with " all over" where that holds. */
static const char *findings(cluster made)
{
    g_auto(cb_health) health = cb_health_of(made.runs, made.points, &(cb_health_limits){.tolerance = 0.1});
    g_autoptr(GString) text = g_string_new(NULL);
    for (int id = 0; id < 100; id++)
        for (int i = 0; i < health.bad_hosts; i++)
            if (g_ascii_strtoll(g_array_index(health.hosts, cb_health_row, i).name + 1, NULL, 10) == id)
                g_string_append_printf(text, "h%d ", id);
    g_string_append_printf(text, "| %d%s", health.bad_groups, health.all_over->len ? " all over" : "");
    g_array_unref(made.runs);
    g_array_unref(made.points);
    g_rand_free(made.random);
    return cb_intern(text->str);
}

static double sound(G_GNUC_UNUSED int a, G_GNUC_UNUSED int b)
{
    return 1;
}

static double bad_host(int a, int b)
{
    return a == 2 || b == 2 ? 1.4 : 1;
}

static double bad_half(int a, int b)
{
    return a % 2 || b % 2 ? 3 : 1;
}

static double bad_pair(int a, int b)
{
    return a == 1 && b == 3 ? 2 : 1;
}

static double bad_host_and_pair(int a, int b)
{
    return bad_host(a, b) * bad_pair(a, b);
}

/* Of 136 pairs, 11 of host 16's are slow, and 16 others that form a chain. */
static double mostly_bad_host(int a, int b)
{
    return (b == 16 && a < 11) || b == a + 1 ? 2 : 1;
}

static double two_switches(int a, int b)
{
    return a % 2 != b % 2 ? 2 : 1;
}

static const struct {
    int hosts;
    double (*factor)(int a, int b);
    const char *found;
} faults[] = {
    {3, sound, "| 0"},
    {17, sound, "| 0"},
    {3, bad_host, "h2 | 0"},
    {17, bad_host, "h2 | 0"},
    {4, bad_half, "h1 h3 | 0"},
    {8, bad_half, "h1 h3 h5 h7 | 0"},
    {4, bad_pair, "| 1"},
    {17, bad_pair, "| 1"},
    {6, bad_host_and_pair, "h2 | 1"},
    {17, mostly_bad_host, "h16 | 15"},
    {12, two_switches, "| 0 all over"},
};

START_TEST(a_bad_host_is_told_from_a_bad_pair_and_from_a_bad_cluster)
{
    for (int seed = 1; seed <= 20; seed++) {
        cluster made = cluster_new(seed, 0.015);
        add_pairs(&made, faults[_i].hosts, faults[_i].factor);
        const char *found = findings(made);
        ck_assert_msg(strcmp(found, faults[_i].found) == 0, "seed %d: %s", seed, found);
    }
}
END_TEST

START_TEST(a_noisy_cluster_is_seldom_called_bad)
{
    int alarms = 0;
    for (int seed = 1; seed <= 100; seed++) {
        cluster made = cluster_new(seed, 0.04);
        add_pairs(&made, 4 + seed % 14, sound);
        const char *found = findings(made);
        ck_assert_msg(*found == '|', "seed %d: %s", seed, found);
        alarms += strcmp(found, "| 0") != 0;
    }
    ck_assert_int_le(alarms, 5);
}
END_TEST

START_TEST(runs_of_single_hosts_and_of_groups_name_a_host)
{
    cluster alone = cluster_new(1, 0.01), groups = cluster_new(1, 0.01);
    for (int host = 0; host < 8; host++) {
        add_run(&alone, HOSTS(host), host == 5 ? 1.3 : 1);
        add_run(&groups, HOSTS(host), 1); /* which says nothing for its network */
        add_run(&groups, HOSTS(host, (host + 1) % 8, (host + 2) % 8), host >= 3 && host <= 5 ? 2 : 1);
    }
    ck_assert_str_eq(findings(alone), "h5 | 0");
    ck_assert_str_eq(findings(groups), "h5 | 0");
}
END_TEST

/* Stands in for mpirun and all_reduce_perf. Host slow is slow, wrong computes wrongly, and down cannot be reached. */
static const char launcher[] =
    "#!/bin/sh\n"
    "echo \"$4\" >> started\n"
    "case $4 in *down*) echo 'ssh: No route to host'; exit 255;; esac\n"
    "row='1000.00 268.44 503.32' wrong=0\n"
    "case $4 in *slow*) row='4000.00 67.11 125.83'; echo 'a:1:1 [0] NCCL INFO Using network Socket';; esac\n"
    "case $4 in *wrong*) wrong=7;; esac\n"
    "echo '# Collective test starting: all_reduce_perf'\n"
    "for r in $(seq 0 15); do echo \"# Rank $r Pid 1 on pod$((r / 8)) device $r [0x00] X\"; done\n"
    "echo \"268435456 67108864 float sum -1 $row $wrong $row $wrong\"\n"
    "echo '# Avg bus bandwidth : 1'\n";

static void run_script(const char *hosts)
{
    test_write("mpirun", launcher);
    test_collbench("health --emit-script %s -o pairs.sh", hosts);
    ck_assert_int_eq(test_shell("chmod +x mpirun; SLURM_JOB_ID= PATH=.:$PATH sh pairs.sh").status, 0);
}

START_TEST(the_script_runs_each_pair_once_in_few_rounds)
{
    run_script(_i == 4 ? "a,b,c,d" : "a,b,c,d,e,a,");
    ck_assert_int_eq(count_rows(test_read("started")) + 1, _i * (_i - 1) / 2);
    ck_assert_int_eq(count_rows(test_shell("ls pairs").out) + 1, _i * (_i - 1) / 2);
    ck_assert_int_eq(count_rows(test_shell("grep '^wait' pairs.sh").out) + 1, _i - 1 + _i % 2);
    ck_assert_str_eq(test_shell("awk '/^wait/ {r++} /^pair / && (busy[r $2]++ || busy[r $3]++)' pairs.sh").out, "");
    ASSERT_CONTAINS(test_collbench("health pairs"), "none of");
    ck_assert_int_eq(test_shell("collbench health pairs --expect 450").status, 0);
    test_output output = test_shell("collbench health pairs --expect 600");
    ck_assert_int_eq(output.status, 1);
    ASSERT_CONTAINS(output.out, "All over the cluster");
}
END_TEST

START_TEST(slow_crashed_and_wrong_hosts_are_named_from_logs_and_from_the_database)
{
    run_script("a,slow,b,down,c,wrong");
    test_collbench("import pairs");
    static const char *const sources[] = {"pairs", "pairs/*", "", "collbench.db", "1-15"};
    for (size_t i = 0; i < G_N_ELEMENTS(sources); i++) {
        test_output output =
            test_shell("collbench health %s --format csv > out; s=$?; cut -d, -f1-6 out; exit $s", sources[i]);
        ck_assert_int_eq(output.status, 1);
        ck_assert(g_str_has_prefix(
            output.out,
            "host,verdict,runs,slow,crashed,wrong\nwrong,bad,5,0,1,4\ndown,bad,5,0,5,0\nslow,bad,5,3,1,1\n"));
        ASSERT_CELL(output.out, 3, "verdict", "ok");
    }
    ASSERT_CONTAINS(test_shell("collbench health").out, "the log says 'Using network Socket'");
}
END_TEST

START_TEST(what_cannot_be_judged_does_not_pass)
{
    run_script("a,b");
    test_output output = test_shell("collbench health pairs");
    ck_assert_int_eq(output.status, 2);
    ASSERT_CONTAINS(output.out, "No verdict on 2 hosts");
    assert_refused("health " EXAMPLES "points.csv", "no measured run names all its hosts");
    assert_refused("health --emit-script 'a,b;reboot'", "not the name of a host");
    assert_refused("health --emit-script 'n[1-4]'", "scontrol");
    assert_refused("health pairs -o out", "without --emit-script");
}
END_TEST

void test_health(TCase *tests)
{
    tcase_add_loop_test(tests, a_bad_host_is_told_from_a_bad_pair_and_from_a_bad_cluster, 0, G_N_ELEMENTS(faults));
    tcase_add_test(tests, a_noisy_cluster_is_seldom_called_bad);
    tcase_add_test(tests, runs_of_single_hosts_and_of_groups_name_a_host);
    tcase_add_loop_test(tests, the_script_runs_each_pair_once_in_few_rounds, 4, 6);
    tcase_add_test(tests, slow_crashed_and_wrong_hosts_are_named_from_logs_and_from_the_database);
    tcase_add_test(tests, what_cannot_be_judged_does_not_pass);
}
