/* What no passing run can show: scopes, waits and scratch in the code for each GPU. Each search for a trap is also run
 * on code that falls into it. */
#include "tests/support/support.h"

#include "hw/device/launch.h"

#define CODE(target) TEST_BUILD_DIR "/kernel." target ".hsaco"
#define PTX TEST_BUILD_DIR "/kernel.sm_90.ptx"
#define PLAN_KERNELS "cb_run_plan,cb_run_brief_plan"

enum { KERNELS = 5 };

static const struct {
    const char *file, *system_scope;
} amd[] = {{CODE("gfx942"), "sc0 sc1"}, {CODE("gfx950"), "sc0 sc1"}, {CODE("gfx1250"), "scope:SCOPE_SYS"}};

static const char *output_of(test_output run)
{
    ck_assert_msg(run.status == 0, "%s", run.err);
    return run.out;
}

static const char *disassemble(const char *file, const char *kernel)
{
    return output_of(test_shell("llvm-objdump-22 --disassemble-symbols=%s '%s'", kernel, file));
}

/* g_strsplit takes quadratic time under AddressSanitizer. */
static GStrv lines_of(const char *text)
{
    return g_strsplit_set(text, "\n", -1);
}

/* The lines that match `pattern` and, unless it is NULL, lack `absent`. */
static int count(const char *text, const char *pattern, const char *absent)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_auto(GStrv) lines = lines_of(text);
    int found = 0;
    for (char **line = lines; *line; line++)
        found += g_regex_match(regex, *line, 0, NULL) && !(absent && strstr(*line, absent));
    return found;
}

/* How often `then` follows `first` with no `wait` between them, going down the listing. */
static int count_unwaited(const char *text, const char *first, const char *wait, const char *then)
{
    g_autoptr(GRegex) waits = g_regex_new(wait, 0, 0, NULL), thens = g_regex_new(then, 0, 0, NULL);
    g_auto(GStrv) lines = lines_of(text);
    bool pending = false;
    int found = 0;
    for (char **line = lines; *line; line++) {
        found += pending && g_regex_match(thens, *line, 0, NULL);
        pending = strstr(*line, first) || (pending && !g_regex_match(waits, *line, 0, NULL));
    }
    return found;
}

static int barriers_before_stores_end(const char *gfx1250)
{
    return count_unwaited(gfx1250, "ds_store", "s_wait_\\w*dscnt 0x0|s_branch", "s_barrier_signal") +
           count_unwaited(gfx1250, "global_store", "s_wait_storecnt\\w* 0x0|s_branch", "s_barrier_signal");
}

static int flags_before_write_back_ends(const char *gfx9)
{
    return count_unwaited(gfx9, "buffer_wbl2", "s_waitcnt vmcnt\\(0\\)", "global_(store|atomic)|branch");
}

static int atomics_without_scope(const char *ptx)
{
    return count(ptx, "\\s(atom|red)\\.", ".sys.");
}

static void compile_naively(const char *target, const char *body)
{
    g_autofree char *source = g_strdup_printf("#include <gpuintrin.h>\nextern __gpu_local int lds[];\n"
                                              "__gpu_kernel void naive(__gpu_global long *flag) { %s }\n",
                                              body);
    test_write("naive.c", source);
    output_of(test_shell("clang-22 %s -std=gnu11 -O2 -ffreestanding -nogpulib naive.c -o naive", target));
}

START_TEST(barriers_wait_for_stores_on_gfx1250)
{
    const char *code = disassemble(CODE("gfx1250"), PLAN_KERNELS);
    ck_assert_int_ge(count(code, "s_barrier_signal", NULL), 5);
    ck_assert_int_eq(barriers_before_stores_end(code), 0);

    compile_naively("--target=amdgcn-amd-amdhsa -mcpu=gfx1250",
                    "lds[__gpu_thread_id_x()] = 1; __builtin_amdgcn_s_barrier(); *flag = lds[0];");
    ck_assert_int_gt(barriers_before_stores_end(disassemble("naive", "naive")), 0);
}
END_TEST

START_TEST(releases_wait_for_their_write_back_on_gfx9)
{
    const char *code = disassemble(amd[_i].file, PLAN_KERNELS);
    ck_assert_int_ge(count(code, "buffer_wbl2 sc0 sc1", NULL), 5);
    ck_assert_int_eq(flags_before_write_back_ends(code), 0);

    compile_naively("--target=amdgcn-amd-amdhsa -mcpu=gfx950",
                    "__asm__ volatile(\"buffer_wbl2 sc0 sc1\"); __atomic_store_n(flag, 1, __ATOMIC_RELAXED);");
    ck_assert_int_gt(flags_before_write_back_ends(disassemble("naive", "naive")), 0);
}
END_TEST

START_TEST(atomics_keep_order_and_scope_in_ptx)
{
    const char *code = test_read(PTX);
    ck_assert_int_gt(count(code, "red\\.release\\.sys", NULL), 0);
    ck_assert_int_eq(atomics_without_scope(code), 0);

    compile_naively("--target=nvptx64-nvidia-cuda -march=sm_90 -S",
                    "*flag = __scoped_atomic_fetch_add(flag, 1, __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP);");
    ck_assert_int_gt(atomics_without_scope(test_read("naive")), 0);
}
END_TEST

/* The flag's kernel does nothing but poll and post, with the functions that every other wait uses. */
START_TEST(polls_have_system_scope)
{
    const char *scope = amd[_i].system_scope, *flag = disassemble(amd[_i].file, "cb_bounce_flag");
    ck_assert_int_gt(count(flag, "global_load", NULL), 0);
    ck_assert_int_eq(count(flag, "(global|flat)_(load|store)", scope), 0);

    /* Each poll of a line comes in both kinds, of which poll.scope chooses one. */
    const char *plan = disassemble(amd[_i].file, PLAN_KERNELS);
    g_autofree char *scoped = g_strconcat("global_load_(dwordx4|b128) .*", scope, NULL);
    int nontemporal = count(plan, "global_load_(dwordx4|b128) .*( nt|TH_LOAD_NT)", NULL);
    ck_assert_int_gt(nontemporal, 0);
    ck_assert_int_ge(count(plan, scoped, NULL), nontemporal);
}
END_TEST

START_TEST(polls_have_system_scope_in_ptx)
{
    const char *code = test_read(PTX);
    ck_assert_int_gt(count(code, "ld\\.acquire\\.sys", NULL), 0);
    ck_assert_int_gt(count(code, "ld\\.volatile\\.global\\.v2", NULL), 0);
    ck_assert_int_eq(count(code, "(ld|st)\\.(acquire|release|relaxed)", ".sys."), 0);
    ck_assert_int_eq(count(code, "ld\\.global\\.nc", NULL), 0);
}
END_TEST

START_TEST(tensor_instructions_are_on_gfx1250_alone)
{
    ck_assert_int_eq(count(disassemble(CODE("gfx942"), "cb_run_plan"), "tensor", NULL), 0);
    ck_assert_int_eq(count(disassemble(CODE("gfx950"), "cb_run_plan"), "tensor", NULL), 0);
    ck_assert_int_gt(count(test_read(PTX), "cp\\.async\\.bulk\\.global", NULL), 0);

    const char *code = disassemble(CODE("gfx1250"), "cb_run_plan");
    ck_assert_int_gt(count(code, "tensor_load_to_lds", NULL), 0);
    ck_assert_int_gt(count(code, "tensor_store_from_lds", NULL), 0);
    ck_assert_int_eq(count(code, "tensor_(load|store)", "scope:SCOPE_SYS"), 0);
    ck_assert_int_ge(count(code, "s_wait_tensorcnt 0x0", NULL), 3);
    ck_assert_int_eq(count_unwaited(code, "ds_store", "s_wait_\\w*dscnt 0x0", "tensor_store"), 0);
}
END_TEST

START_TEST(no_kernel_uses_scratch)
{
    for (size_t i = 0; i < G_N_ELEMENTS(amd); i++) {
        const char *notes = output_of(test_shell("llvm-readelf-22 --notes '%s'", amd[i].file));
        ck_assert_int_eq(count(notes, "private_segment_fixed_size: 0$", NULL), KERNELS);
        ck_assert_int_eq(count(notes, "uses_dynamic_stack: true|hidden_", NULL), 0);
    }
    ck_assert_int_eq(count(test_read(PTX), "\\.local|\\.func", NULL), 0);
}
END_TEST

START_TEST(the_largest_block_has_registers_enough_in_ptx)
{
    g_autofree char *bound = g_strdup_printf("maxntid %d\\b", CB_MOST_THREADS);
    ck_assert_int_eq(count(test_read(PTX), bound, NULL), KERNELS);
}
END_TEST

void test_disassembly(TCase *tests)
{
    if (!test_has_device_code())
        return;
    tcase_add_test(tests, barriers_wait_for_stores_on_gfx1250);
    tcase_add_loop_test(tests, releases_wait_for_their_write_back_on_gfx9, 0, 2);
    tcase_add_test(tests, atomics_keep_order_and_scope_in_ptx);
    tcase_add_loop_test(tests, polls_have_system_scope, 0, G_N_ELEMENTS(amd));
    tcase_add_test(tests, polls_have_system_scope_in_ptx);
    tcase_add_test(tests, tensor_instructions_are_on_gfx1250_alone);
    tcase_add_test(tests, no_kernel_uses_scratch);
    tcase_add_test(tests, the_largest_block_has_registers_enough_in_ptx);
}
