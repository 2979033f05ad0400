/* The back ends through their table, and what they say where something is missing. */
#include "tests/support/support.h"

#include "hw/gpu/busy.h"
#include "hw/gpu/queues.h"

typedef struct {
    cb_machine machine;
    cb_peers peers;
    void *state;
} opened;

static opened *open_cpu(int ranks)
{
    opened *cpu = g_new0(opened, 1);
    cpu->peers = CB_PEERS_ALONE;
    ASSERT_OK(cb_machine_load("mi355x", &cpu->machine, &err));
    cb_backend_setup setup = {.peers = &cpu->peers, .ranks = ranks, .machine = &cpu->machine, .timeout_s = 60};
    ASSERT_OK((cpu->state = cb_backend_cpu.open(CB_CPU, &setup, &(cb_seat){0}, &err)));
    return cpu;
}

static bool prepare(opened *cpu, cb_call call, const char *algorithm, int ctas, cb_error *err)
{
    cb_readiness readiness =
        cb_backend_cpu.prepare(cpu->state, &call, &(cb_choice){cb_algorithm_find(algorithm, NULL), .ctas = ctas}, err);
    ck_assert_msg(readiness != CB_BROKEN, "%s", err->text);
    return readiness == CB_READY;
}

START_TEST(the_cpu_runs_points_and_primitives)
{
    g_autofree opened *cpu = open_cpu(4);
    double time_us = 0;
    for (cb_primitive primitive = 0; primitive < CB_PRIMITIVE_COUNT; primitive++) {
        ASSERT_OK(cb_backend_cpu.time_primitive(cpu->state, primitive, 1, &time_us, &err) == CB_READY);
        ck_assert_double_gt(time_us, 0);
    }
    uint64_t wrong = 1;
    cb_ran ran;
    ASSERT_OK(prepare(cpu, (cb_call){CB_ALLREDUCE, 3, 1, 1024}, "ring", 8, &err));
    ASSERT_OK(cb_backend_cpu.time(cpu->state, 3, &time_us, &err));
    ASSERT_OK(cb_backend_cpu.check(cpu->state, &wrong, &ran, &err));
    ck_assert_uint_eq(wrong, 0);
    ck_assert_int_eq(ran.choice.ctas, 8);
    ck_assert_int_eq(ran.ctas_used, 1);

    /* More CTAs than run at once, which a copy allows. */
    ASSERT_OK(prepare(cpu, (cb_call){CB_COPY, 2, 1, 12 << 20}, "vector", 1500, &err));
    ASSERT_OK(cb_backend_cpu.check(cpu->state, &wrong, &ran, &err));
    ck_assert_uint_eq(wrong, 0);
    cb_backend_cpu.close(cpu->state);
}
END_TEST

START_TEST(what_cannot_run_is_refused_with_the_reason)
{
    g_autofree opened *cpu = open_cpu(8);
    ASSERT_FAILS(prepare(cpu, (cb_call){CB_ALLREDUCE, 2, 1, 1024, CB_I32}, "ring", 1, &err), "not int32 by sum");
    ASSERT_FAILS(prepare(cpu, (cb_call){CB_ALLREDUCE, 2, 1, 1024, .op = CB_AVG}, "ring", 1, &err), "not float by avg");
    ASSERT_FAILS(prepare(cpu, (cb_call){CB_ALLREDUCE, 2, 1, 1024, .graph = true}, "ring", 1, &err), "no graphs");
    ASSERT_FAILS(prepare(cpu, (cb_call){CB_ALLREDUCE, 16, 2, 1024}, "ring", 1, &err), "the job has 8 on one");
    ASSERT_FAILS(prepare(cpu, (cb_call){CB_ALLREDUCE, 8, 1, 1 << 30}, "ring", 256, &err), "at most 128 a rank");
    ASSERT_FAILS(prepare(cpu, (cb_call){CB_COPY, 2, 1, CB_MAX_BYTES}, "vector", 1, &err), "for buffers and FIFOs");
    ASSERT_FAILS(prepare(cpu, (cb_call){CB_COPY, 2, 1, 1024}, "tdm", 1, &err), "TDM");
    ASSERT_OK(prepare(cpu, (cb_call){CB_ALLGATHER, 2, 1, 1024, CB_I32}, "ring", 1, &err));
    cb_backend_cpu.close(cpu->state);
}
END_TEST

START_TEST(hip_and_hsakmt_fail_cleanly_without_a_device)
{
    ASSERT_FAILS(cb_backend_hip.detect(CB_HIP, &(cb_inventory){0}, &err), "HIP finds no GPU: hipInit failed: hipError");
    g_autofree cb_machine *machine = g_new0(cb_machine, 1);
    cb_backend_setup setup = {.peers = &CB_PEERS_ALONE, .ranks = 1, .machine = machine};
    ASSERT_FAILS(cb_backend_hip.open(CB_HIP, &setup, &(cb_seat){0}, &err), "HIP finds no GPU");

    const cb_kfd_operations *module = NULL;
    ASSERT_OK((module = cb_kfd_load(&err)));
    ASSERT_FAILS(module->open(&err), "cannot open /dev/kfd");
}
END_TEST

START_TEST(each_gpu_gets_its_code_or_a_reason)
{
    static const char *const pairs[][2] = {{"gfx942", "kernel.gfx942"},
                                           {"gfx950", "kernel.gfx950"},
                                           {"gfx1250-strict", "kernel.gfx1250"},
                                           {"sm_90", "kernel.sm_90"},
                                           {"sm_100", "kernel.sm_90"}};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        const cb_builtin *code = NULL;
        ASSERT_OK((code = cb_code_find(cb_builtin_kernels, pairs[i][0], &err)));
        ck_assert_str_eq(code->name, pairs[i][1]);
    }
    ASSERT_FAILS(cb_code_find(cb_builtin_kernels, "gfx90a", &err), "not on gfx90a");
    ASSERT_FAILS(cb_code_find(cb_builtin_kernels, "sm_80", &err), "not on sm_80");
    ASSERT_FAILS(cb_code_find(&(cb_builtin){0}, "gfx950", &err), "install clang-22");
}
END_TEST

START_TEST(a_busy_gpu_is_refused)
{
    g_mkdir_with_parents("pci/0000:05:00.0", 0700);
    test_write("pci/0000:05:00.0/gpu_busy_percent", "3\n");
    ASSERT_OK(cb_gpu_check_idle("pci", "0000:05:00.0", &err));
    ASSERT_OK(cb_gpu_check_idle("pci", "", &err));
    test_write("pci/0000:05:00.0/gpu_busy_percent", "97\n");
    ASSERT_FAILS(cb_gpu_check_idle("pci", "0000:05:00.0", &err), "GPU 0000:05:00.0 is 97% busy");
}
END_TEST

void test_host(TCase *tests)
{
    tcase_add_test(tests, the_cpu_runs_points_and_primitives);
    tcase_add_test(tests, what_cannot_run_is_refused_with_the_reason);
    if (!g_file_test("/dev/kfd", G_FILE_TEST_EXISTS))
        tcase_add_test(tests, hip_and_hsakmt_fail_cleanly_without_a_device);
    if (test_has_device_code())
        tcase_add_test(tests, each_gpu_gets_its_code_or_a_reason);
    tcase_add_test(tests, a_busy_gpu_is_refused);
}
