#include "tests/support/support.h"

#define GRID "-m mi355x -c allreduce,alltoall -b 4K -e 16M -f 8 --link-spread 7 --explain --format csv"

START_TEST(rows_are_a_points_file_with_transfers)
{
    const char *csv = test_collbench("simulate -m ideal-switch -n 4 -b 4M -e 8M --algo ring --proto simple --ctas 1 "
                                     "--chunk 1M --format csv");
    ASSERT_CONTAINS(csv, "collective,nodes,ranks,bytes,algo,proto,ctas,time_us,");
    ck_assert_double_eq_tol(test_number(csv, 0, "time_us"), 6 * (1 + 1048576 / 64e3), 1e-3);
    ck_assert_str_eq(test_cell(csv, 1, "transfers"), "48");
    ck_assert_str_eq(test_cell(csv, 1, "source"), "simulated");
}
END_TEST

START_TEST(a_row_that_cannot_run_says_why)
{
    const char *csv = test_collbench("simulate -m mi355x -b 1M -e 1M --algo ring,sym-tdm --format csv");
    ck_assert_str_eq(test_cell(csv, 1, "time_us"), "");
    ASSERT_CONTAINS(csv, "needs TDM");
    test_output none = test_shell("collbench simulate -m mi355x -b 1M -e 1M --algo sym-tdm");
    ck_assert_int_eq(none.status, 2);
    ASSERT_CONTAINS(none.err, "needs TDM");
}
END_TEST

START_TEST(candidates_come_fastest_first)
{
    const char *csv = test_collbench("simulate -m mi355x -b 1M -e 1M --all --format csv");
    ck_assert_str_ne(test_cell(csv, 0, "path"), "forced");
    for (int row = 2; row < 10; row++)
        ck_assert_double_le(test_number(csv, row - 1, "time_us"), test_number(csv, row, "time_us"));
}
END_TEST

START_TEST(threads_do_not_change_the_output)
{
    ck_assert_str_eq(test_collbench("simulate " GRID " --threads 1"), test_collbench("simulate " GRID " --threads 5"));
}
END_TEST

START_TEST(processes_do_not_change_the_output)
{
    const char *launch = "OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 ASAN_OPTIONS=detect_leaks=0 "
                         "mpirun --oversubscribe -n 3 collbench simulate";
    test_output spread = test_shell("%s " GRID, launch);
    ck_assert_msg(spread.status == 0, "%s", spread.err);
    ck_assert_str_eq(spread.out, test_collbench("simulate " GRID));
}
END_TEST

START_TEST(explain_names_a_slow_link)
{
    const char *text = test_collbench("simulate -m mi355x -c alltoall -b 1G -e 1G --algo sdma --explain "
                                      "--set link.slow=10 --set link.slow_rate=0.5");
    ASSERT_CONTAINS(text, "The bottleneck is link 1>2");
}
END_TEST

START_TEST(a_trace_is_of_one_call)
{
    test_collbench("simulate -b 1M -e 1M --trace one.json");
    ASSERT_CONTAINS(test_read("one.json"), "\"traceEvents\"");
    test_output many = test_shell("collbench simulate -b 1M -e 2M --trace two.json");
    ck_assert_int_eq(many.status, 2);
    ASSERT_CONTAINS(many.err, "follows one call");
    ck_assert(!g_file_test("two.json", G_FILE_TEST_EXISTS));
}
END_TEST

void test_simulate(TCase *tests)
{
    tcase_add_test(tests, rows_are_a_points_file_with_transfers);
    tcase_add_test(tests, a_row_that_cannot_run_says_why);
    tcase_add_test(tests, candidates_come_fastest_first);
    tcase_add_test(tests, threads_do_not_change_the_output);
    tcase_add_test(tests, explain_names_a_slow_link);
    tcase_add_test(tests, a_trace_is_of_one_call);
    g_autofree char *launcher = g_find_program_in_path("mpirun");
    if (launcher && g_file_test(TEST_BUILD_DIR "/collbench-mpi.so", G_FILE_TEST_EXISTS))
        tcase_add_test(tests, processes_do_not_change_the_output);
}
