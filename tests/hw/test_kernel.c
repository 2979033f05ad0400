/* Every algorithm through the real kernel. This is also the suite for ThreadSanitizer, and for a GPU (see rig.h). */
#include "tests/support/rig.h"

#include "model/planner.h"

static int run_all(test_rig *rig, cb_call call, cb_choice choice)
{
    int ran = 0;
    call.nodes = 1;
    for (const cb_algorithm *const *algorithm = cb_algorithms; *algorithm; algorithm++)
        ran += test_rig_run_algorithm(rig, *algorithm, call, choice);
    return ran;
}

static bool on_gpu(const test_rig *rig)
{
    return rig->runner->gpu->driver.vendor != CB_CPU;
}

START_TEST(every_algorithm_is_right)
{
    int ranks = 2 << _i;
    test_rig *rig = test_rig_open(ranks, NULL, NULL);
    rig->style.warps = on_gpu(rig) ? 16 : ranks < 8 ? 2 : 1;
    cb_call call = {.ranks = ranks, .nodes = 1, .bytes = on_gpu(rig) ? 24 << 20 : 12 << 10};
    cb_choice choice = {.ctas = on_gpu(rig) ? 16 : 2, .chunk_bytes = on_gpu(rig) ? 0 : 1024};
    for (const cb_algorithm *const *algorithm = cb_algorithms; *algorithm; algorithm++)
        ck_assert_msg(test_rig_run_algorithm(rig, *algorithm, call, choice) || on_gpu(rig), "%s never ran",
                      (*algorithm)->name);
    test_rig_close(rig);
}
END_TEST

/* Odd rank counts, roots and sizes, every width of access, and the other types and operations. */
static const cb_call awkward[] = {
    {.ranks = 3, .bytes = 4002, .dtype = CB_BF16, .root = 2, .inplace = true},
    {.ranks = 3, .bytes = 9216, .dtype = CB_F16, .op = CB_MAX, .root = 1, .inplace = true},
    {.ranks = 2, .bytes = 4004, .dtype = CB_F16, .op = CB_PROD, .offset = 6},
    {.ranks = 5, .bytes = 5000, .op = CB_MIN, .root = 3, .offset = 4},
    {.ranks = 3, .bytes = 3003, .dtype = CB_U8, .offset = 1},
    {.ranks = 4, .bytes = 16},
    {.ranks = 1, .bytes = 1000},
};

START_TEST(awkward_calls_are_right)
{
    test_rig *rig = test_rig_open(5, NULL, NULL);
    rig->style.warps = awkward[_i].ranks < 3 ? 3 : 1;
    rig->style.tile_windows = 1 + _i % 2;
    cb_call call = awkward[_i];
    ck_assert_int_ge(run_all(rig, call, (cb_choice){.ctas = 3, .chunk_bytes = 512}), 20);
    if (on_gpu(rig)) {
        rig->style.warps = 8;
        call.bytes *= 257;
        call.graph = true;
        ck_assert_int_ge(run_all(rig, call, (cb_choice){.ctas = 7}), 20);
    }
    test_rig_close(rig);
}
END_TEST

static void run_as_worker(const cb_peers *peers, void *setting)
{
    test_rig *rig = test_rig_open(4, peers, setting);
    rig->style.warps = 1;
    ck_assert_int_ge(run_all(rig, (cb_call){.ranks = 4, .bytes = 4096}, (cb_choice){.ctas = 1}), 40);
    test_rig_close(rig);
}

static void time_a_copy(const cb_peers *peers, G_GNUC_UNUSED void *context)
{
    test_rig *rig = test_rig_open(2, peers, NULL);
    cb_call call = {CB_COPY, 2, 1, 1 << 20};
    g_autofree cb_plan *plan = cb_plan_make(&rig->machine, &call, &(cb_choice){cb_algorithm_find("vector", NULL), .ctas = 1}, NULL);
    ck_assert_uint_eq(test_rig_run(rig, &call, plan, 1), 0);
    double time_us = 0, both_us[2];
    ASSERT_OK(cb_runner_time(rig->runner, 1, &time_us, &err) && cb_peers_gather(peers, &time_us, sizeof time_us, both_us, &err));
    ck_assert_double_eq(both_us[0], both_us[1]);
    test_rig_close(rig);
}

START_TEST(the_idle_side_of_a_copy_gives_the_time_of_the_other)
{
    test_workers(2, time_a_copy, NULL);
}
END_TEST

START_TEST(a_process_for_each_rank_shares_windows_by_ipc)
{
    test_workers(4, run_as_worker, NULL);
}
END_TEST

START_TEST(processes_with_virtual_ranks_share_windows_by_vmm)
{
    test_workers(2, run_as_worker, "fifo.allocator=vmm");
}
END_TEST

void test_kernel(TCase *tests)
{
    tcase_add_loop_test(tests, every_algorithm_is_right, 0, 3);
    tcase_add_loop_test(tests, awkward_calls_are_right, 0, G_N_ELEMENTS(awkward));
    tcase_add_test(tests, the_idle_side_of_a_copy_gives_the_time_of_the_other);
    tcase_add_test(tests, a_process_for_each_rank_shares_windows_by_ipc);
    tcase_add_test(tests, processes_with_virtual_ranks_share_windows_by_vmm);
}
