/* The slowdown of compute, the replay of a step, and the search for its best rows. */
#include "tests/job/step_case.h"

#include "calibrate/overlap.h"
#include "model/base/json.h"
#include "model/cost/step/slowdown.h"
#include "tune/step/job_step.h"

#define FILES TEST_SOURCE_DIR "/tests/job/files/"

typedef struct {
    cb_machine *machine;
    cb_workload workload;
    cb_job_step *step;
} step_case;

static step_case *load_case(test_job job, int ranks, bool slowdown_measured)
{
    step_case *made = g_new0(step_case, 1);
    test_write_traces(job, ranks);
    made->machine = test_step_machine(slowdown_measured);
    ASSERT_OK(cb_workload_read("traces", &made->workload, &err));
    made->step = cb_job_step_new(&made->workload, made->machine);
    return made;
}

static void free_case(step_case *made)
{
    cb_job_step_free(made->step);
    cb_workload_clear(&made->workload);
    g_free(made->machine);
    g_free(made);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(step_case, free_case)

static cb_step_times replay_with(const step_case *made, cb_step_load load)
{
    return cb_step_replay(cb_job_step_graph(made->step), made->machine, (cb_step_load[]){load, load}, NULL);
}

/* Measured on an H100, beside 0, 2, 4, 16, 32 and 64 idle CTAs. */
START_TEST(real_steps_slow_down_as_measured)
{
    static const struct {
        const char *name;
        double time_us[6];
    } steps[] = {{"mlp-prefill", {3788, 4781, 5695, 5789, 5875, 7473}},
                 {"mlp-decode", {1408, 1415, 1457, 1507, 1477, 1418}}};
    const char *csv = test_collbench("job " FILES "%s.json --ctas 0,2,4,16,32,64 --format csv", steps[_i].name);
    for (int row = 1; row < 6; row++)
        ck_assert_double_eq_tol(test_number(csv, row, "compute_us") / test_number(csv, 0, "compute_us") /
                                    (steps[_i].time_us[row] / steps[_i].time_us[0]),
                                1, 0.06);
}
END_TEST

START_TEST(recorded_shapes_tell_a_narrow_product_from_a_large_one)
{
    g_autofree char *trace = g_strdup_printf(
        "[{\"ph\": \"X\", \"cat\": \"kernel\", \"name\": \"nvjet_tst_256x128_64x4_1x1\", \"ts\": 9, \"dur\": 300, "
        "\"args\": {\"External id\": 3, \"grid\": [132], \"block\": [384]}}, {\"cat\": \"cpu_op\", \"name\": "
        "\"aten::addmm\", \"ts\": 0, \"dur\": 5, \"args\": {\"External id\": 3, \"Input Dims\": [[8192], [%d, 8192], "
        "[8192, 8192]]}}]",
        _i ? 1024 : 128);
    test_write("trace.json", trace);
    double slowdown = test_number(test_collbench("job trace.json -m h100 --ctas 16 --format csv"), 0, "slowdown_pct");
    ck_assert(_i ? slowdown > 70 : slowdown < 20);
}
END_TEST

START_TEST(a_kernel_without_a_grid_still_misses_its_cus)
{
    test_write("trace.json", "[{\"ph\": \"X\", \"cat\": \"kernel\", \"name\": \"gemm\", \"ts\": 0, \"dur\": 100}]");
    const char *csv = test_collbench("job trace.json -m mi355x --ctas 128 --set overlap.cu=0.5 --format csv");
    ck_assert_double_eq_tol(test_number(csv, 0, "compute_us"), 150, 0.01);
}
END_TEST

START_TEST(the_summary_tells_hidden_exposed_and_late)
{
    test_job job = TEST_HIDDEN_JOB;
    job.call_us = 5000;
    job.late_rank = 2;
    job.late_us = 400;
    job.clock_us = 77777;
    test_write_traces(job, 4);
    const char *csv = test_collbench("job traces --format csv");
    ck_assert_double_eq_tol(test_number(csv, 0, "total_us"), 6 * 5300, 1);
    ck_assert_double_eq_tol(test_number(csv, 0, "exposed_us"), 6 * 600, 1);
    ck_assert_double_eq_tol(test_number(csv, 0, "waiting_us"), 6 * 300, 1);
    ck_assert_double_eq_tol(test_number(csv, 0, "measured_us"), 5000, 0.1);
    ck_assert_double_eq(test_number(csv, 0, "late_rank"), 2);
    const char *replay = test_collbench("job traces --trace step.json --format csv");
    ck_assert_double_eq_tol(test_number(replay, 0, "step_us"), 6 * 5400, 1);
    ck_assert_double_eq_tol(test_number(replay, 1, "step_us"), 6 * 5400, 1);
    g_autoptr(cJSON) trace = cJSON_Parse(test_read("step.json"));
    int slices = 0;
    for (const cJSON *event = cb_json_get_items(trace, "traceEvents"); event; event = event->next)
        slices += strcmp(cb_json_get_text(event, "ph"), "X") == 0;
    ck_assert_int_eq(slices, 120);
}
END_TEST

START_TEST(a_hidden_call_has_slack_and_costs_its_ctas)
{
    g_autoptr(step_case) made = load_case(TEST_HIDDEN_JOB, 2, true);
    double alone_us = cb_step_compute_us(cb_job_step_graph(made->step), made->machine, 0);
    ck_assert(alone_us < 6 * 4800 - 600 && alone_us > 6 * (4800 - 800));
    ck_assert_double_eq_tol(replay_with(made, (cb_step_load){.time_us = 100}).step_us, alone_us, 1);
    ck_assert_double_eq_tol(replay_with(made, (cb_step_load){.time_us = 4000, .share[CB_STEP_LINKS] = 1}).step_us,
                            alone_us, 1);
    ck_assert_double_eq_tol(replay_with(made, (cb_step_load){.time_us = 9000, .share[CB_STEP_LINKS] = 1}).step_us,
                            6 * 9000, 1);
    cb_step_times held = replay_with(made, (cb_step_load){.time_us = 9000, .ctas = 64});
    ck_assert_double_eq_tol(held.compute_us, cb_step_compute_us(cb_job_step_graph(made->step), made->machine, 64), 1);
    ck_assert_double_eq_tol(held.exposed_us, held.step_us - held.compute_us, 1);
}
END_TEST

START_TEST(a_call_that_compute_waits_for_has_none)
{
    test_job job = TEST_HIDDEN_JOB;
    job.is_serial = true;
    g_autoptr(step_case) made = load_case(job, 1, true);
    ck_assert_double_eq_tol(replay_with(made, (cb_step_load){.time_us = 100, .ctas = 64}).step_us, 6 * 4900, 1);
}
END_TEST

#define CALL(stream, ts, group)                                                                                        \
    "{\"ph\": \"X\", \"cat\": \"kernel\", \"name\": \"nccl\", \"ts\": " #ts ", \"dur\": 100, \"args\": "               \
    "{\"stream\": " #stream ", \"correlation\": " #stream                                                              \
    ", \"Collective name\": \"allreduce\", \"In msg nelems\": 8, "                                                     \
    "\"Out msg nelems\": 8, \"Group size\": 8, \"dtype\": \"Float\", \"Process Group Name\": \"" group "\"}}"

static double replay_text(const char *events, cb_step_load load)
{
    g_autofree char *text = g_strdup_printf("{\"traceEvents\": [%s]}", events);
    test_write("trace.json", text);
    g_autoptr(step_case) made = g_new0(step_case, 1);
    made->machine = test_step_machine(true);
    ASSERT_OK(cb_workload_read("trace.json", &made->workload, &err));
    made->step = cb_job_step_new(&made->workload, made->machine);
    return replay_with(made, load).step_us;
}

/* A product of 8192 cubed that takes 13 waves of 124 us, as cuBLAS runs it on an H100. */
#define PRODUCT                                                                                                        \
    "{\"cat\": \"gpu_memset\", \"name\": \"Memset\", \"ts\": 0.5, \"dur\": 0.5, \"args\": {\"stream\": 7, "            \
    "\"bytes\": 4}}, {\"cat\": \"kernel\", \"name\": \"nvjet_tst_320x128_64x3_1x2_h\", \"ts\": 1, \"dur\": 1612, "     \
    "\"args\": {\"stream\": 7, \"External id\": 3, \"grid\": [132], \"block\": [384]}}, {\"cat\": \"cpu_op\", "        \
    "\"name\": \"aten::mm\", \"ts\": 0, \"dur\": 1, \"args\": {\"External id\": 3, \"Input Dims\": [[8192, 8192], "    \
    "[8192, 8192]]}}"

/* Measured on an H100: what a call of so many CTAs and microseconds added to the product that began with it. */
START_TEST(a_call_that_ends_within_a_product_costs_it_whole_tiles)
{
    static const struct {
        double ctas, call_us, lost_us;
    } pairs[] = {{8, 983, 136}, {24, 360, 113}, {48, 205, 145}, {24, 702, 136}, {64, 325, 182}, {128, 114, 102}};
    test_write("trace.json", "[" CALL(1, 0, "a") "," PRODUCT "]");
    g_autoptr(step_case) made = g_new0(step_case, 1);
    made->machine = g_new(cb_machine, 1);
    ASSERT_OK(cb_machine_load("h100", made->machine, &err));
    made->machine->value[CB_P_OVERLAP_CU] = 1;
    ASSERT_OK(cb_workload_read("trace.json", &made->workload, &err));
    made->step = cb_job_step_new(&made->workload, made->machine);
    cb_step_load load = {.time_us = pairs[_i].call_us, .ctas = pairs[_i].ctas, .share[CB_STEP_LINKS] = 1};
    ck_assert_double_eq_tol(replay_with(made, load).step_us - 1613, pairs[_i].lost_us, 25);
}
END_TEST

START_TEST(a_traced_call_that_ends_within_a_product_is_taken_out_exactly)
{
    g_autofree char *trace = g_strdup_printf(
        "[{\"ph\": \"X\", \"cat\": \"kernel\", \"name\": \"nccl\", \"ts\": 0, \"dur\": %d, \"args\": {\"stream\": 1, "
        "\"grid\": [24], "
        "\"Collective name\": \"allreduce\", \"In msg nelems\": 8, \"Out msg nelems\": 8, \"Group size\": 8, "
        "\"dtype\": \"Float\"}}, " PRODUCT "]",
        300 + 250 * _i);
    test_write("trace.json", trace);
    ck_assert_double_eq_tol(test_number(test_collbench("job trace.json -m h100 --replay --format csv"), 1, "step_us"),
                            1613, 0.01);
    ck_assert(test_number(test_collbench("job trace.json -m h100 --ctas 0 --format csv"), 0, "compute_us") < 1590);
}
END_TEST

START_TEST(calls_at_once_share_a_resource)
{
    cb_step_load load = {.time_us = 1000};
    load.share[_i] = 0.4;
    ck_assert_double_eq_tol(replay_text(CALL(1, 0, "a") "," CALL(2, 0, "b"), load), 1000, 0.01);
    load.share[_i] = 0.9;
    ck_assert_double_eq_tol(replay_text(CALL(1, 0, "a") "," CALL(2, 0, "b"), load), 1800, 0.01);
}
END_TEST

START_TEST(the_host_waits_for_a_call_before_it_launches_more)
{
    const char *events =
        CALL(1, 10, "a") ","
                         "{\"cat\": \"cuda_runtime\", \"name\": \"cudaStreamSynchronize\", \"ts\": 20, \"dur\": 95},"
                         "{\"cat\": \"cuda_runtime\", \"name\": \"cudaLaunchKernel\", \"ts\": 300, \"dur\": 5, "
                         "\"args\": {\"correlation\": 5}},"
                         "{\"cat\": \"kernel\", \"name\": \"add\", \"ts\": 310, \"dur\": 50, \"args\": {\"stream\": 7, "
                         "\"correlation\": 5}}";
    ck_assert_double_eq_tol(replay_text(events, (cb_step_load){.time_us = 40}), 290, 0.01);
    ck_assert_double_eq_tol(replay_text(events, (cb_step_load){.time_us = 1000}), 1250, 0.01);
}
END_TEST

static void claim_measured(G_GNUC_UNUSED void *measurements, G_GNUC_UNUSED const cb_call *call,
                           G_GNUC_UNUSED const cb_choice *choice, G_GNUC_UNUSED bool by_runtime, cb_estimate *estimate)
{
    estimate->corrected = estimate->measured = true;
    estimate->untimed = 0;
}

static cb_step_row tune_case(const step_case *made, cb_step_change *change, cb_answer *runtime)
{
    g_autoptr(cb_policy) policy = cb_policy_load("rccl-classic", NULL);
    g_autoptr(cb_predictor) predictor = cb_predictor_new(made->machine, (cb_engine){.correct = claim_measured});
    g_autoptr(GArray) counts = cb_cta_counts(56);
    cb_scenario scenario = {.predictor = predictor, .policy = policy};
    g_autoptr(GArray) rows = cb_job_step_tune(made->step, &scenario, &(cb_step_search){.cta_counts = counts}, change);
    ck_assert_uint_eq(rows->len, 1);
    *runtime = cb_predict(&scenario, &g_array_index(rows, cb_step_row, 0).call);
    return g_array_index(rows, cb_step_row, 0);
}

START_TEST(a_row_gives_up_time_alone_only_where_that_is_hidden_and_the_slowdown_is_measured)
{
    bool measured = _i != 1;
    test_job job = TEST_HIDDEN_JOB;
    job.is_serial = _i == 2;
    job.products = 12;
    job.call_us = _i == 3 ? 14400 : job.call_us; /* far slower than the machine predicts */
    g_autoptr(step_case) made = load_case(job, 2, measured);
    test_state(made->machine, "link.peak", 20);
    cb_step_change change;
    cb_answer runtime;
    cb_step_row row = tune_case(made, &change, &runtime);
    bool slower_alone = row.answer.time.time_us > runtime.time.time_us;
    ck_assert(slower_alone == (_i == 0) && change.gain.low >= 0);
    if (slower_alone)
        ck_assert(row.proven && row.by_row && row.answer.time.lanes < runtime.time.lanes && change.gain.low > 0);
}
END_TEST

START_TEST(whatif_tune_and_export_agree_on_the_step)
{
    const char *job = "-m fit.yaml -N 1 --workload " TEST_SOURCE_DIR "/examples/trace";
    test_collbench("import --version 2.28.3 --policy rccl-classic " TEST_SOURCE_DIR "/examples/points.csv");
    test_collbench("fit --policy rccl-classic -o fit.yaml");
    ck_assert_str_eq(test_cell(test_collbench("tune %s --format csv", job), 0, "how"), "unproven");
    ck_assert_ptr_null(strstr(test_collbench("export %s --as csv", job), "\nallreduce,67108864,"));
    test_shell("sed -i '/overlap.cu/s/assumed/published, source: test/' fit.yaml");
    const char *tuned = strstr(test_collbench("tune %s", job), "Simulated, a step");
    const char *exported = strstr(test_collbench("export %s -o tuner.csv", job), "Simulated, a step");
    ASSERT_CONTAINS(test_read("tuner.csv"), "\nallreduce,67108864,67108864,ring,simple,");
    g_autofree char *line = g_strndup(exported, strcspn(exported, "("));
    ASSERT_CONTAINS(line, "gain +");
    ASSERT_CONTAINS(tuned, line);
    const char *tried = test_collbench("whatif %s --tuner tuner.csv", job);
    ASSERT_CONTAINS(tried, line);
    ASSERT_CONTAINS(tried, "after: gain -"); /* of the calls alone */
    ASSERT_CONTAINS(test_collbench("whatif %s --scan NCCL_MAX_NCHANNELS=4,32,56", job), "Best: NCCL_MAX_NCHANNELS=32");
}
END_TEST

START_TEST(products_need_a_gpu_and_a_size)
{
    ASSERT_CONTAINS(test_shell("collbench sweep --backend sim --beside 4096").err, "--beside needs a GPU");
    ASSERT_CONTAINS(test_shell("collbench sweep --backend cuda --dry-run --beside 4096x0").err, "count of products");
    ck_assert_int_eq(test_rows(test_collbench("sweep --backend cuda --dry-run --beside 4096 --format csv")), 24);
}
END_TEST

START_TEST(products_beside_calls_calibrate_the_slowdown)
{
    g_autofree cb_machine *machine = test_step_machine(false), *truth = test_step_machine(false);
    g_autoptr(GArray) points = g_array_new(FALSE, TRUE, sizeof(cb_point));
    truth->value[CB_P_OVERLAP_CU] = 0.55;
    truth->value[CB_P_OVERLAP_HBM] = machine->value[CB_P_OVERLAP_HBM] = 0;
    cb_kernel_profile profile = cb_product_profile(1000, truth);
    for (int ctas = 16; ctas <= 64; ctas += 16) {
        ck_assert_int_eq(cb_overlap_fit(machine, points, "test") > 0, ctas == 64);
        cb_point point = {.call = {.ranks = 8, .nodes = 1, .bytes = 1 << 28},
                          .ctas = ctas,
                          .variant = "beside=gemm-8192x4",
                          .time_us = 3000,
                          .compute_us = 7000 - 3000 / cb_kernel_slowdown(&profile, truth, ctas, 0),
                          .compute_alone_us = 4000};
        g_array_append_val(points, point);
    }
    ck_assert_double_eq_tol(machine->value[CB_P_OVERLAP_CU], 0.55, 1e-6);
    ck_assert_int_eq(cb_slowdown_basis(machine, &(cb_traced_gpu){.cus = 256}), CB_FITTED);
    ck_assert_int_eq(cb_slowdown_basis(machine, &(cb_traced_gpu){.cus = 132}), CB_ASSUMED);
}
END_TEST

START_TEST(products_beside_calls_calibrate_the_calls_too)
{
    g_autofree cb_machine *machine = test_step_machine(false);
    g_autoptr(GArray) points = g_array_new(FALSE, TRUE, sizeof(cb_point));
    g_autoptr(cb_predictor) predictor = cb_predictor_new(machine, (cb_engine){0});
    test_state(machine, "link.peak", 1e5);
    for (int ctas = 16; ctas <= 64; ctas += 16) {
        cb_point point = {.call = {.ranks = 8, .nodes = 1, .bytes = 1 << 28},
                          .algo = "ring",
                          .proto = "simple",
                          .ctas = ctas,
                          .variant = "beside=gemm-8192x1"};
        cb_estimate alone;
        cb_choice choice = {cb_algorithm_find("ring", NULL), CB_SIMPLE, ctas};
        ASSERT_OK(cb_predictor_time(predictor, &point.call, &choice, false, &alone, &err));
        point.time_us = alone.time_us * (1 + 0.3 * sqrt((256 - ctas) / 256.0));
        point.compute_us = 2 * point.time_us;
        point.compute_alone_us = 1.8 * point.time_us;
        g_array_append_val(points, point);
    }
    ck_assert_int_eq(cb_overlap_fit(machine, points, "test"), 4);
    ck_assert_double_eq_tol(machine->value[CB_P_OVERLAP_CALL], 0.3, 0.001);
}
END_TEST

START_TEST(a_kernel_moves_its_fifos_and_its_buffers_through_hbm)
{
    g_autofree cb_machine *machine = test_step_machine(false);
    test_state(machine, "hbm.rate", 1000);
    cb_call call = {.collective = CB_ALLGATHER, .ranks = 4, .nodes = 1, .bytes = 4000000};
    ck_assert_double_eq_tol(cb_step_load_of(machine, &call, 100, 8, false).share[CB_STEP_HBM], 0.11, 1e-9);
    ck_assert_double_eq_tol(cb_step_load_of(machine, &call, 100, 0, true).share[CB_STEP_HBM], 0.06, 1e-9);
}
END_TEST

/* The slowdowns of a tile that best explain products' times on an H100, beside a Ring AllReduce whose traffic comes to
 * these shares of the HBM rate. */
START_TEST(a_large_product_feels_only_heavy_traffic)
{
    static const struct {
        double share, slowdown;
    } seen[] = {{0.18, 1.00}, {0.34, 1.02}, {0.47, 1.06}, {0.57, 1.15}};
    g_autofree cb_machine *machine = test_step_machine(false);
    cb_kernel_profile profile = cb_product_profile(1000, machine);
    ck_assert_double_eq_tol(cb_kernel_slowdown(&profile, machine, 0, seen[_i].share), seen[_i].slowdown, 0.02);
}
END_TEST

START_TEST(a_call_that_compute_slows_spreads_its_traffic)
{
    g_autoptr(step_case) made = load_case(TEST_HIDDEN_JOB, 1, true);
    made->machine->value[CB_P_OVERLAP_CALL] = 0;
    double by_half_us = replay_with(made, (cb_step_load){.time_us = 9000, .share[CB_STEP_HBM] = 0.4}).compute_us;
    made->machine->value[CB_P_OVERLAP_CALL] = 1;
    ck_assert_double_eq_tol(replay_with(made, (cb_step_load){.time_us = 9000, .share[CB_STEP_HBM] = 0.8}).compute_us,
                            by_half_us, 1);
}
END_TEST

START_TEST(virtual_ranks_hold_the_cus_of_one_gpu)
{
    g_autofree cb_machine *machine = test_step_machine(false);
    cb_call call = {.ranks = 4, .nodes = 1, .bytes = 1 << 20};
    cb_step_load apart = cb_step_load_of(machine, &call, 100, 8, false);
    machine->implementation = "cuda-virtual";
    cb_step_load together = cb_step_load_of(machine, &call, 100, 8, false);
    ck_assert(apart.ctas == 8 && together.ctas == 32 && together.share[CB_STEP_LINKS] == 0);
    ck_assert_double_eq_tol(together.share[CB_STEP_HBM], 4 * apart.share[CB_STEP_HBM], 1e-9);
}
END_TEST

void test_step(TCase *tests)
{
    tcase_add_loop_test(tests, real_steps_slow_down_as_measured, 0, 2);
    tcase_add_loop_test(tests, recorded_shapes_tell_a_narrow_product_from_a_large_one, 0, 2);
    tcase_add_test(tests, a_kernel_without_a_grid_still_misses_its_cus);
    tcase_add_test(tests, the_summary_tells_hidden_exposed_and_late);
    tcase_add_test(tests, a_hidden_call_has_slack_and_costs_its_ctas);
    tcase_add_test(tests, a_call_that_compute_waits_for_has_none);
    tcase_add_loop_test(tests, a_call_that_ends_within_a_product_costs_it_whole_tiles, 0, 6);
    tcase_add_loop_test(tests, a_traced_call_that_ends_within_a_product_is_taken_out_exactly, 0, 5);
    tcase_add_loop_test(tests, calls_at_once_share_a_resource, 0, CB_STEP_RESOURCE_COUNT);
    tcase_add_test(tests, the_host_waits_for_a_call_before_it_launches_more);
    tcase_add_loop_test(tests, a_row_gives_up_time_alone_only_where_that_is_hidden_and_the_slowdown_is_measured, 0, 4);
    tcase_add_test(tests, whatif_tune_and_export_agree_on_the_step);
    tcase_add_test(tests, products_need_a_gpu_and_a_size);
    tcase_add_test(tests, products_beside_calls_calibrate_the_slowdown);
    tcase_add_test(tests, products_beside_calls_calibrate_the_calls_too);
    tcase_add_test(tests, a_kernel_moves_its_fifos_and_its_buffers_through_hbm);
    tcase_add_loop_test(tests, a_large_product_feels_only_heavy_traffic, 0, 4);
    tcase_add_test(tests, a_call_that_compute_slows_spreads_its_traffic);
    tcase_add_test(tests, virtual_ranks_hold_the_cus_of_one_gpu);
}
