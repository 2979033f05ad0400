#include "tests/support/support.h"

START_TEST(bad_input_gets_one_line_and_no_output)
{
    static const char *const cases[][2] = {
        {"predct", "did you mean 'predict'?"},
        {"predict -m mi355", "unknown machine 'mi355'; did you mean 'mi355x'?"},
        {"predict -m gone.yaml", "gone.yaml: No such file"},
        {"predict -c alreduce", "did you mean 'allreduce'?"},
        {"predict --algo rign", "did you mean 'ring'?"},
        {"predict --polcy x", "did you mean --policy?"},
        {"predict -b", "--minbytes needs a value"},
        {"predict -b 8foo", "'8foo' is not a size"},
        {"predict -e 99999999999999G", "overflows"},
        {"predict -b 2M -e 1M", "is above the last"},
        {"predict -n 0", "--ranks: '0' is not a whole number from 1"},
        {"predict -n 12 -N 5", "do not fill"},
        {"predict -i 1 -e 1G", "limit"},
        {"predict --algo sym-tdm", "needs TDM"},
        {"predict --points bad.csv", "bad.csv:3: unknown algorithm 'tre'"},
        {"predict --points bad.csv -n 4", "--ranks has no effect"},
    };
    test_write("bad.csv", "collective,nodes,ranks,bytes,algo\nallreduce,1,8,4096,ring\nallreduce,1,8,4096,tre\n");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        test_output result = test_shell("collbench %s", cases[i][0]);
        ck_assert_msg(result.status == 2 && !*result.out, "%s exited %d", cases[i][0], result.status);
        ASSERT_CONTAINS(result.err, cases[i][1]);
        ck_assert_ptr_eq(strchr(result.err, '\n') + 1, result.err + strlen(result.err));
    }
}
END_TEST

START_TEST(points_are_answered_in_order_even_where_they_cannot_run)
{
    test_write("ask.csv", "bytes,collective,ranks,nodes,algo,ctas\n1048576,allreduce,8,1,ring,4\n"
                          "4096,allreduce,8,1,sym-tdm,\n1024,allgather,4,1,,\n");
    const char *csv = test_collbench("predict --points ask.csv --format csv");
    ck_assert_str_eq(test_cell(csv, 0, "ctas"), "4");
    ck_assert_str_eq(test_cell(csv, 0, "source"), "predicted");
    ck_assert_str_eq(test_cell(csv, 1, "time_us"), "");
    ASSERT_CONTAINS(csv, "needs TDM");
    ck_assert_str_eq(test_cell(csv, 2, "collective"), "allgather");
    ck_assert_double_gt(test_number(csv, 2, "time_us"), 0);
}
END_TEST

START_TEST(msccl_is_a_candidate_where_the_release_has_it)
{
    ck_assert_ptr_null(strstr(test_collbench("predict -b 4M -e 4M --all --policy rccl-2.31"), "msccl"));
    ASSERT_CONTAINS(test_collbench("predict -b 4M -e 4M --all --policy rccl-2.31 --algo msccl"), "msccl");
    ASSERT_CONTAINS(test_collbench("predict -b 1G -e 1G --all --policy rocm-7.2"), "msccl");
}
END_TEST

START_TEST(no_library_is_taken_from_the_working_folder)
{
    test_write("libyaml-0.so.2", "not a library");
    ASSERT_CONTAINS(test_collbench("--version"), "collbench");
}
END_TEST

START_TEST(rings_of_flags_need_no_simulation)
{
    const char *asked = "-m helios -c broadcast --algo lsa-ring,sdma-ring -b 3M -e 3M --format csv";
    const char *predicted = test_collbench("predict %s", asked), *simulated = test_collbench("simulate %s", asked);
    for (int row = 0; row < 2; row++) {
        ck_assert_str_eq(test_cell(predicted, row, "source"), "predicted");
        ck_assert_double_eq_tol(test_number(predicted, row, "time_us") / test_number(simulated, row, "time_us"), 1,
                                0.01);
    }
}
END_TEST

START_TEST(all_candidates_follow_the_runtime_fastest_first)
{
    const char *csv = test_collbench("predict -b 4M -e 4M --all --format csv");
    ck_assert_str_ne(test_cell(csv, 0, "path"), "forced");
    for (int row = 1; row < 12; row++)
        ck_assert_double_le(test_number(csv, row, "time_us"), test_number(csv, row + 1, "time_us"));
}
END_TEST

START_TEST(the_terms_add_up_and_name_the_bottleneck)
{
    static const char *const terms[] = {"launch_us", "sync_us", "steps_us",   "ctas_us",
                                        "links_us",  "hbm_us",  "network_us", "engines_us"};
    const char *csv =
        test_collbench("predict -b 1G -e 1G --algo ring --proto simple --ctas 1,112 --explain --format csv");
    double sum_us = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(terms); i++)
        sum_us += test_number(csv, 0, terms[i]);
    ck_assert_double_eq_tol(sum_us, test_number(csv, 0, "time_us"), .01);
    ck_assert_str_eq(test_cell(csv, 0, "bottleneck"), "ctas");
    ck_assert_str_eq(test_cell(csv, 1, "bottleneck"), "links");
    ASSERT_CONTAINS(test_collbench("predict -b 1G -e 1G --explain"), "\n  not dda");
}
END_TEST

/* The one machine that measured both found DDA the faster. */
START_TEST(the_shipped_mi355x_prefers_dda_at_128_mib)
{
    const char *dda = test_collbench("predict -b 128M -e 128M --format csv");
    const char *ring = test_collbench("predict -b 128M -e 128M --set RCCL_DDA_ENABLE=0 --format csv");
    ck_assert_str_eq(test_cell(dda, 0, "algo"), "dda-twoshot");
    ck_assert_str_eq(test_cell(ring, 0, "algo"), "ring");
    ck_assert_str_eq(test_cell(dda, 0, "basis"), "fitted");
    ck_assert_double_lt(test_number(dda, 0, "time_us"), test_number(ring, 0, "time_us"));
}
END_TEST

/* Bus bandwidths from mit-orcd/amd-benchmarks. */
START_TEST(the_shipped_mi355x_knows_the_single_ring_at_5_to_7_ranks)
{
    static const double measured[] = {60, 93, 170, 48, 48, 48, 397};
    for (int ranks = 2; ranks <= 8; ranks++) {
        const char *csv = test_collbench("predict -n %d -b 4G -e 4G --policy rccl-classic --format csv", ranks);
        ck_assert_double_eq_tol(test_number(csv, 0, "busbw") / measured[ranks - 2], 1, .2);
    }
}
END_TEST

void test_predict(TCase *tests)
{
    tcase_add_test(tests, bad_input_gets_one_line_and_no_output);
    tcase_add_test(tests, points_are_answered_in_order_even_where_they_cannot_run);
    tcase_add_test(tests, msccl_is_a_candidate_where_the_release_has_it);
    tcase_add_test(tests, no_library_is_taken_from_the_working_folder);
    tcase_add_test(tests, rings_of_flags_need_no_simulation);
    tcase_add_test(tests, all_candidates_follow_the_runtime_fastest_first);
    tcase_add_test(tests, the_terms_add_up_and_name_the_bottleneck);
    tcase_add_test(tests, the_shipped_mi355x_prefers_dda_at_128_mib);
    tcase_add_test(tests, the_shipped_mi355x_knows_the_single_ring_at_5_to_7_ranks);
}
