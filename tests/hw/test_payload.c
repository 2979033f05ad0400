#include "tests/support/support.h"

#include "hw/host/minifloat.h"
#include "hw/host/payload.h"

enum { RANKS = 3, ELEMENTS = 20000 };

START_TEST(narrow_floats_round_to_even)
{
    static const struct {
        double value;
        uint32_t bits;
    } halves[] = {{0, 0}, {1, 0x3C00}, {-2.5, 0xC100}, {65504, 0x7BFF}, {0x1p-24, 1}, {0x1p-14, 0x400}};
    for (size_t i = 0; i < G_N_ELEMENTS(halves); i++) {
        ck_assert_uint_eq(cb_minifloat_encode(CB_HALF, halves[i].value), halves[i].bits);
        ck_assert_double_eq(cb_minifloat_decode(CB_HALF, halves[i].bits), halves[i].value);
    }
    ck_assert_uint_eq(cb_minifloat_encode(CB_HALF, 2049), 0x6800);
    ck_assert_uint_eq(cb_minifloat_encode(CB_HALF, 2051), 0x6802);
    ck_assert_uint_eq(cb_minifloat_encode(CB_HALF, 4095), 0x6C00);
    ck_assert_uint_eq(cb_minifloat_encode(CB_HALF, 1e6), 0x7C00);
    ck_assert_uint_eq(cb_minifloat_encode((cb_minifloat){8, 7}, 1), 0x3F80);
    ck_assert_uint_eq(cb_minifloat_encode((cb_minifloat){4, 3}, 16), 0x58);
}
END_TEST

static uint64_t wrong_in(cb_gpu *gpu, const cb_payload *payload)
{
    uint64_t wrong = 0;
    ASSERT_OK(cb_payload_verify(gpu, payload, &wrong, &err));
    return wrong;
}

START_TEST(poison_stale_data_and_shifts_are_counted)
{
    cb_gpu *gpu = cb_gpu_open(CB_CPU, 0, NULL);
    cb_call call = {CB_BROADCAST, RANKS, 1, ELEMENTS * sizeof(float)};
    g_autofree uint32_t *input = g_new(uint32_t, ELEMENTS), *output = g_new(uint32_t, ELEMENTS);
    cb_payload payload = {&call, 0, 1, input, output};
    ASSERT_OK(cb_payload_fill(gpu, &payload, &err));
    ck_assert_uint_eq(wrong_in(gpu, &payload), ELEMENTS);
    memcpy(output, input, call.bytes);
    ck_assert_uint_eq(wrong_in(gpu, &payload), 0);
    output[ELEMENTS - 1] ^= 1;
    ck_assert_uint_eq(wrong_in(gpu, &payload), 1);
    memcpy(output, input + 8192, 100 * sizeof *output);
    ck_assert_uint_eq(wrong_in(gpu, &payload), 101);
    memcpy(output, input, call.bytes);
    payload.seed++;
    ck_assert_uint_eq(wrong_in(gpu, &payload), ELEMENTS);
    cb_gpu_close(gpu);
}
END_TEST

/* Reduces the first `ranks` inputs in plain C, as an average by scaling each operand first. */
static uint64_t wrong_after_reducing(cb_redop op, int ranks)
{
    cb_gpu *gpu = cb_gpu_open(CB_CPU, 0, NULL);
    cb_call call = {CB_ALLREDUCE, RANKS, 1, ELEMENTS * sizeof(float), CB_F32, op};
    g_autofree float *input = g_new(float, ELEMENTS), *poisoned = g_new(float, ELEMENTS), *sum = g_new(float, ELEMENTS);
    for (int rank = 0; rank < ranks; rank++) {
        ASSERT_OK(cb_payload_fill(gpu, &(cb_payload){&call, rank, 7, input, poisoned}, &err));
        for (int i = 0; i < ELEMENTS; i++) {
            float next = op == CB_AVG ? input[i] * (1.0F / RANKS) : input[i];
            sum[i] = !rank           ? next
                     : op == CB_PROD ? sum[i] * next
                     : op == CB_MAX  ? MAX(sum[i], next)
                     : op == CB_MIN  ? MIN(sum[i], next)
                                     : sum[i] + next;
        }
    }
    uint64_t wrong = wrong_in(gpu, &(cb_payload){&call, 1, 7, input, sum});
    cb_gpu_close(gpu);
    return wrong;
}

START_TEST(a_reduction_needs_every_rank)
{
    ck_assert_uint_eq(wrong_after_reducing(_i, RANKS), 0);
    ck_assert_uint_gt(wrong_after_reducing(_i, RANKS - 1), ELEMENTS / 4);
}
END_TEST

START_TEST(sums_of_many_ranks_fit_a_narrow_type)
{
    enum { MANY = 300 };
    cb_gpu *gpu = cb_gpu_open(CB_CPU, 0, NULL);
    cb_call call = {CB_ALLREDUCE, MANY, 1, 64, CB_I8};
    int8_t input[64], output[64];
    int sums[64] = {0};
    for (int rank = 0; rank < MANY; rank++) {
        ASSERT_OK(cb_payload_fill(gpu, &(cb_payload){&call, rank, 0, input, output}, &err));
        for (int i = 0; i < 64; i++)
            sums[i] += input[i];
    }
    for (int i = 0; i < 64; i++) {
        ck_assert(sums[i] > 0 && sums[i] <= INT8_MAX);
        output[i] = (int8_t)sums[i];
    }
    ck_assert_uint_eq(wrong_in(gpu, &(cb_payload){&call, 0, 0, input, output}), 0);
    cb_gpu_close(gpu);
}
END_TEST

void test_payload(TCase *tests)
{
    tcase_add_test(tests, narrow_floats_round_to_even);
    tcase_add_test(tests, poison_stale_data_and_shifts_are_counted);
    tcase_add_loop_test(tests, a_reduction_needs_every_rank, 0, CB_REDOP_COUNT);
    tcase_add_test(tests, sums_of_many_ranks_fit_a_narrow_type);
}
