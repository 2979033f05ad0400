#include "tests/db/files.h"

#include <errno.h>
#include <signal.h>
#include <sqlite3.h>
#include <sys/wait.h>
#include <unistd.h>

#include "db/import/import.h"
#include "db/store/cluster.h"

static const char *query(const char *database, const char *sql)
{
    test_output output = test_shell("sqlite3 %s \"%s\"", database, sql);
    ck_assert_msg(output.status == 0, "%s", output.err);
    return output.out;
}

static void write_rows(const char *path, int rows, int ranks)
{
    g_autoptr(GString) text = g_string_new(HEADER);
    for (int i = 1; i <= rows; i++)
        g_string_append_printf(text, "allreduce,1,%d,%d,ring,simple,32,%d.5\n", ranks, 4 * i, i);
    test_write(path, text->str);
}

/* SQLite lets a program replace its system calls. These count down to a fault. */
static long calls_to_fault;
static bool fault_kills;

static bool strikes(void)
{
    if (--calls_to_fault <= 0 && fault_kills)
        raise(SIGKILL);
    return calls_to_fault <= 0;
}

static ssize_t faulty_pwrite(int descriptor, const void *data, size_t bytes, off_t at)
{
    /* A full disk still takes what overwrites. */
    if (!strikes() || at + (off_t)bytes <= lseek(descriptor, 0, SEEK_END))
        return pwrite(descriptor, data, bytes, at);
    errno = ENOSPC;
    return -1;
}

static ssize_t faulty_write(int descriptor, const void *data, size_t bytes)
{
    return faulty_pwrite(descriptor, data, bytes, lseek(descriptor, 0, SEEK_CUR));
}

static int faulty_unlink(const char *path)
{
    strikes();
    return unlink(path);
}

/* Imports rows.csv in a process whose call number `moment` meets the fault. True if it succeeded all the same. */
static bool import_with_fault(long moment, bool kills)
{
    pid_t child = fork();
    if (child == 0) {
        calls_to_fault = moment;
        fault_kills = kills;
        sqlite3_vfs *system = sqlite3_vfs_find(NULL);
        system->xSetSystemCall(system, "pwrite64", (sqlite3_syscall_ptr)faulty_pwrite);
        system->xSetSystemCall(system, "pwrite", (sqlite3_syscall_ptr)faulty_pwrite);
        system->xSetSystemCall(system, "write", (sqlite3_syscall_ptr)faulty_write);
        system->xSetSystemCall(system, "unlink", (sqlite3_syscall_ptr)faulty_unlink);
        cb_error err;
        cb_intake *intake = cb_intake_new("collbench.db", &(cb_import_facts){0});
        bool stored = cb_import(intake, "rows.csv", false, &err) && cb_store_commit(intake->store, &err);
        cb_intake_free(intake);
        _exit(stored ? 0 : strstr(err.text, "disk is full") ? 1 : 2);
    }
    int status = 0;
    waitpid(child, &status, 0);
    ck_assert(status == 0 || (kills ? WIFSIGNALED(status) : WEXITSTATUS(status) == 1));
    return status == 0;
}

static int64_t stored_points(void)
{
    g_autoptr(cb_store) store = NULL;
    g_autoptr(GArray) runs = NULL;
    ASSERT_OK((store = cb_store_open("collbench.db", CB_STORE_READ, &err)) && (runs = cb_store_runs(store, &err)));
    int64_t points = 0;
    for (guint i = 0; i < runs->len; i++)
        points += g_array_index(runs, cb_run, i).points;
    return points;
}

static const struct {
    bool kills, exists;
    int rows, growth; /* 40000 rows outgrow SQLite's cache, and reach the file before the commit */
} faults[] = {{true, false, 50, 1},  {true, true, 50, 1},  {true, true, 40000, 4},
              {false, false, 50, 1}, {false, true, 50, 1}, {false, true, 40000, 4}};

START_TEST(a_kill_or_a_full_disk_at_any_write_loses_nothing)
{
    write_rows("rows.csv", faults[_i].rows, 8);
    if (faults[_i].exists)
        test_collbench("import " FILES "points/clean.csv");
    int before = faults[_i].exists ? 3 : 0, struck = 0;
    for (long moment = 1; !import_with_fault(moment, faults[_i].kills); moment = moment * faults[_i].growth + 1) {
        ck_assert_int_eq(stored_points(), before);
        struck++;
        if (!faults[_i].exists && stored_points() == 0 && moment % 2)
            unlink("collbench.db");
    }
    ck_assert_int_ge(struck, 4);
    ck_assert_int_eq(stored_points(), before + faults[_i].rows);
    ck_assert_str_eq(query("collbench.db", "PRAGMA integrity_check"), "ok\n");
}
END_TEST

START_TEST(writers_at_once_all_get_their_runs_in_once)
{
    for (int ranks = 2; ranks <= 4; ranks++) {
        g_autofree char *path = g_strdup_printf("%d.csv", ranks);
        write_rows(path, 10000, ranks);
    }
    test_output output =
        test_shell("for f in 2 3 4 2 3 4; do (collbench import $f.csv >/dev/null || echo failed) & done; wait");
    ck_assert_str_eq(output.err, "");
    ck_assert_str_eq(output.out, "");
    ck_assert_str_eq(query("collbench.db", "SELECT count(*), count(DISTINCT run) FROM point"), "30000|3\n");
}
END_TEST

START_TEST(foreign_and_later_files_are_refused_untouched)
{
    test_collbench("import --db later.db " FILES "points/clean.csv");
    query("later.db", "PRAGMA user_version = 99");
    query("other.db", "PRAGMA journal_mode = WAL; CREATE TABLE run (x)");
    test_write("text.db", "These are notes, and they are long enough to be taken for the head of a database.\n");
    const char *before = test_shell("cksum *.db*").out;
    assert_refused("import --db later.db " EXAMPLES "points.csv", "later.db was written by a later collbench");
    assert_refused("import --db other.db " EXAMPLES, "other.db is not a collbench database");
    assert_refused("import --db text.db " EXAMPLES "points.csv", "text.db is not a collbench database");
    assert_refused("merge other.db", "other.db is not a collbench database");
    assert_refused("runs", "there is no database collbench.db");
    assert_refused("import --db '' " EXAMPLES "points.csv", "empty");
    ck_assert_str_eq(test_shell("cksum *.db*").out, before);
    test_collbench("import --db :memory: " FILES "points/clean.csv");
    ck_assert(g_file_test(":memory:", G_FILE_TEST_EXISTS));
}
END_TEST

START_TEST(a_database_of_the_first_release_still_opens)
{
    test_shell("gzip -dc " FILES "release-0.1.0.db.gz > collbench.db");
    const char *then = test_shell("gzip -dc " FILES "release-0.1.0.csv.gz").out,
               *now = test_collbench("show --format csv");
    g_autofree char *header = g_strndup(then, strcspn(then, "\n"));
    g_auto(GStrv) columns = g_strsplit(header, ",", -1);
    ck_assert_int_eq(count_rows(now), count_rows(then));
    for (int row = 0; row < count_rows(then); row++)
        for (char **column = columns; *column; column++)
            ASSERT_CELL(now, row, *column, test_cell(then, row, *column));
    ck_assert_int_eq(test_shell("gzip -dc " FILES "release-0.1.0.db.gz | cmp - collbench.db").status, 0);
    ASSERT_CONTAINS(test_collbench("merge collbench.db --db copy.db"), "Added 9 runs");
    ASSERT_CONTAINS(test_collbench("import " FILES "points/clean.csv " FILES "text/reported.log " FILES
                                   "text/interleaved.log " FILES "json"),
                    "Added 0 runs");
    ASSERT_CELL(test_collbench("runs --run 2 --format csv"), 0, "hosts", "example1 example2");
    ck_assert_str_eq(query("collbench.db", "SELECT count(*) FROM point"), "36\n");
    static const char layout[] =
        "SELECT m.name, c.* FROM sqlite_master m LEFT JOIN pragma_table_info(m.name) c ORDER BY 1, 2";
    ck_assert_str_eq(query("collbench.db", layout), query("copy.db", layout));
}
END_TEST

START_TEST(a_run_is_claimed_by_one_store_at_a_time)
{
    cb_store *first = NULL;
    g_autoptr(cb_store) second = NULL;
    cb_run run = {.state = CB_RUN_UNFINISHED};
    ASSERT_OK((first = cb_store_open("a.db", CB_STORE_CREATE, &err)) && cb_store_add_run(first, &run, &err) &&
              cb_store_claim_run(first, run.id, &err));
    ASSERT_OK(second = cb_store_open("a.db", CB_STORE_CHANGE, &err));
    ASSERT_FAILS(cb_store_claim_run(second, run.id, &err), "another process");
    cb_store_close(first);
    ASSERT_OK(cb_store_claim_run(second, run.id, &err));
    run.state = CB_RUN_COMPLETE;
    ASSERT_OK(cb_store_update_run(second, &run, &err));
    ASSERT_FAILS(cb_store_claim_run(second, run.id, &err), "no unfinished run");
}
END_TEST

START_TEST(no_output_replaces_a_database_or_an_input)
{
    static const char *const commands[] = {"fit -m mi355x -o collbench.db",
                                           "fit -m mi355x -o link",
                                           "manual -o hard",
                                           "machines mi355x -o collbench.db-journal",
                                           "simulate -b 1M -e 1M --trace link",
                                           "sweep --emit-script -o other.db",
                                           "probe node.xml -o ./node.xml"};
    test_collbench("import " EXAMPLES "points.csv --version 2.28.3");
    test_shell("ln -s collbench.db link; ln collbench.db hard; cp hard other.db; cp " EXAMPLES "topology.xml node.xml");
    const char *before = test_shell("cksum *").out;
    test_output output = test_shell("collbench %s", commands[_i]);
    ck_assert_int_eq(output.status, 2);
    ASSERT_CONTAINS(output.err, "would be lost");
    ck_assert_str_eq(test_shell("cksum *").out, before);
}
END_TEST

START_TEST(the_jobs_of_a_cluster_are_one_machine)
{
    static const struct {
        cb_run runs[2];
        bool differ;
    } cases[] = {
        {{{.host = "gpu1"}, {.host = "gpu2"}}, true},
        {{{.host = "gpu1"}, {.host = "gpu7", .hosts = "gpu7 gpu8"}}, false},
        {{{.host = "gpu1", .hosts = "gpu1 gpu2"}, {.host = "gpu7", .hosts = "gpu7 gpu8"}}, false},
        {{{.host = "gpu1", .hosts = "gpu1 gpu2"}, {.host = "nid7", .hosts = "nid7 nid8"}}, true},
        {{{.host = "ash", .hosts = "ash oak"}, {.host = "elm", .hosts = "elm oak"}}, false},
        {{{.host = "site1", .hosts = "gpu1 gpu2"}, {.host = "site2", .hosts = "gpu1 gpu2"}}, true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GArray) runs = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(cb_run)), cases[i].runs, 2);
        ck_assert_msg(cb_runs_differ_in_machine(runs, (const char *[2]){0}) == cases[i].differ, "case %zu", i);
    }
}
END_TEST

START_TEST(uneven_counts_are_stored)
{
    test_write(
        "a.csv",
        "collective,ranks,bytes,time_us,counts\nalltoallv,2,96,5,0 64;128 0\nalltoallv,2,96,6,\nallreduce,2,96,7,24\n");
    const char *csv = imported("a.csv");
    ASSERT_CELL(csv, 0, "counts", "0 64;128 0");
    ASSERT_CELL(csv, 1, "counts", "");
    ASSERT_CELL(csv, 2, "counts", "");
}
END_TEST

START_TEST(an_algorithms_file_goes_with_its_times)
{
    test_shell("cp " EXAMPLES "algorithms/bruck.yaml Mine.yaml");
    test_write("a.csv", "collective,ranks,bytes,time_us\nallgather,8,1M,50\n");
    test_collbench("import a.csv --algo ./Mine.yaml --proto simple --ctas 8 --db a.db");
    ASSERT_CONTAINS(test_collbench("show --db a.db --algo Mine.yaml"), "mine@");
    test_shell("rm Mine.yaml; collbench merge a.db; rm a.db");
    ASSERT_CONTAINS(test_collbench("compare 1 -m mi355x --tolerance 900"), "0 cliffs in 1 times");
}
END_TEST

START_TEST(the_views_agree_with_show)
{
    test_collbench("import " EXAMPLES "points.csv " FILES "text/old.log");
    ck_assert_str_eq(query("collbench.db", "SELECT collectives, points FROM runs"), "allreduce|63\nbroadcast|6\n");
    ck_assert_str_eq(query("collbench.db", "SELECT count(*) FROM results WHERE run = 2"), "5\n");
    double busbw =
        g_ascii_strtod(query("collbench.db", "SELECT busbw FROM fastest WHERE run = 1 AND bytes = 1 << 28"), NULL);
    ck_assert_double_eq_tol(
        busbw, test_number(test_collbench("show -b 256M --proto simple --ctas 56 --format csv"), 0, "busbw"), 0.01);
}
END_TEST

START_TEST(runs_are_selected_and_removed)
{
    test_collbench("import " FILES "json --label night-1");
    test_collbench("import " EXAMPLES "points.csv --label night-2 --host n7 --gpu mi355x");
    ck_assert_int_eq(count_rows(test_collbench("runs --label 'night*' --format csv")), 4);
    ck_assert_int_eq(count_rows(test_collbench("runs --run 1,3-4 --label night-1 --format csv")), 2);
    ASSERT_CELL(test_collbench("runs --gpu gfx950 --format csv"), 0, "host", "n7");
    assert_refused("runs --label nihgt-2", "did you mean 'night-2'?");
    assert_refused("runs --run 3-x", "not an id");
    assert_refused("remove --label night-1,", "empty item");
    assert_refused("remove", "say which runs");
    assert_refused("remove --run 1,9", "no run 9");
    test_collbench("remove --label night-1 --dry-run");
    test_collbench("remove --run last");
    ck_assert_str_eq(query("collbench.db", "SELECT count(*) FROM point"), "18\n");
    ASSERT_CELL(test_collbench("import " EXAMPLES "points.csv --format csv"), 0, "run", "5");
}
END_TEST

START_TEST(merging_keeps_every_point_once)
{
    test_collbench("import --db a.db " FILES "json");
    test_collbench("import --db b.db " FILES "json/array.json " EXAMPLES "points.csv");
    ASSERT_CONTAINS(test_collbench("merge a.db b.db"), "Added 4 runs");
    ASSERT_CONTAINS(test_collbench("merge *.db"), "Added 0 runs");
    /* As if a sweep had been resumed: first in one copy, then in both. */
    query("collbench.db", "DELETE FROM point WHERE run = 4 AND bytes > 4096");
    test_collbench("merge b.db");
    ck_assert_str_eq(query("collbench.db", "SELECT count(*) FROM point"), "81\n");
    query("b.db", "UPDATE point SET time_us = 7 WHERE run = 2 AND bytes = 1 << 28");
    ASSERT_CONTAINS(test_collbench("merge b.db"), "Added 1 run ");
    ASSERT_CONTAINS(test_collbench("merge b.db"), "Added 0 runs");
    ck_assert_str_eq(query("collbench.db", "SELECT count(*) FROM point"), "144\n");
}
END_TEST

void test_store(TCase *tests)
{
    tcase_add_loop_test(tests, a_kill_or_a_full_disk_at_any_write_loses_nothing, 0, G_N_ELEMENTS(faults));
    tcase_add_test(tests, writers_at_once_all_get_their_runs_in_once);
    tcase_add_test(tests, foreign_and_later_files_are_refused_untouched);
    tcase_add_test(tests, a_database_of_the_first_release_still_opens);
    tcase_add_test(tests, a_run_is_claimed_by_one_store_at_a_time);
    tcase_add_loop_test(tests, no_output_replaces_a_database_or_an_input, 0, 7);
    tcase_add_test(tests, the_jobs_of_a_cluster_are_one_machine);
    tcase_add_test(tests, uneven_counts_are_stored);
    tcase_add_test(tests, an_algorithms_file_goes_with_its_times);
    tcase_add_test(tests, the_views_agree_with_show);
    tcase_add_test(tests, runs_are_selected_and_removed);
    tcase_add_test(tests, merging_keeps_every_point_once);
}
