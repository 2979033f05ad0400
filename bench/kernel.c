/* bench_kernel hip|cuda MACHINE [NAME=VALUE...]
 * Holds the kernel to the GPU's own limits: large copies to the driver's copy, and small plans to an empty kernel. */
#include <gsl/gsl_statistics_double.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hw/device/launch.h"
#include "hw/gpu/code.h"

enum { COPY_BYTES = 256 << 20, COPY_CALLS = 10, SMALL_CALLS = 200, REPEATS = 9, RANKS = 8 };

typedef struct {
    const cb_backend *backend;
    void *state;
    cb_code code;
    char *buffers;
    cb_error err;
} bench;

static void require(const bench *b, bool succeeded)
{
    if (succeeded)
        return;
    fprintf(stderr, "bench_kernel: %s\n", b->err.text);
    exit(EXIT_FAILURE);
}

static bool driver_copy(void *context, cb_error *err)
{
    bench *b = context;
    return cb_gpu_copy(b->code.gpu, b->buffers + COPY_BYTES, b->buffers, COPY_BYTES, err);
}

static bool empty_kernel(void *context, cb_error *err)
{
    bench *b = context;
    return cb_code_launch(&b->code, b->code.do_nothing, (cb_launch_grid){1, 1, 0}, &(cb_bounce){{0}}, err);
}

static double baseline_us(bench *b, cb_gpu_work *work, int calls, bool graph)
{
    double times_us[REPEATS];
    for (int i = 0; i < REPEATS; i++)
        require(b, cb_code_run_ahead(&b->code, calls, &b->err) &&
                       cb_gpu_time(b->code.gpu, work, b, calls, graph, &times_us[i], &b->err));
    return gsl_stats_median(times_us, 1, REPEATS);
}

/* 0 if the plan is refused. */
static double plan_us(bench *b, const cb_call *call, const cb_choice *choice, int calls)
{
    if (b->backend->prepare(b->state, call, choice, &b->err) != CB_READY)
        return 0;
    double times_us[REPEATS];
    for (int i = 0; i < REPEATS; i++)
        require(b, b->backend->time(b->state, calls, &times_us[i], &b->err));
    uint64_t wrong = 0;
    require(b, b->backend->check(b->state, &wrong, &(cb_ran){0}, &b->err));
    require(b, !wrong || cb_fail(&b->err, "%s gives wrong results", cb_choice_format(choice).text));
    return gsl_stats_median(times_us, 1, REPEATS);
}

static void compare_copies(bench *b)
{
    double driver_us = baseline_us(b, driver_copy, COPY_CALLS, false);
    printf("copy of 256 MiB by the driver: %.1f us, %.0f GB/s\n", driver_us, COPY_BYTES / driver_us / 1e3);
    static const char *const movers[] = {"vector", "tdm"};
    for (size_t i = 0; i < G_N_ELEMENTS(movers); i++) {
        printf("  %-6s", movers[i]);
        for (int ctas = 128; ctas <= 4096; ctas *= 2) {
            cb_call call = {CB_COPY, 2, 1, COPY_BYTES};
            double time_us =
                plan_us(b, &call, &(cb_choice){cb_algorithm_find(movers[i], NULL), .ctas = ctas}, COPY_CALLS);
            printf("  x%d %.1f%%", ctas, time_us > 0 ? 100 * driver_us / time_us : 0);
        }
        putchar('\n');
    }
}

static void compare_protocols(bench *b)
{
    printf("ring allreduce of 16 MiB on 2 ranks, GB/s for each of 8 CTAs:");
    for (cb_proto proto = CB_LL; proto < CB_PROTO_COUNT; proto++) {
        cb_call call = {CB_ALLREDUCE, 2, 1, 16 << 20};
        cb_choice choice = {cb_algorithm_find("ring", NULL), proto, 8};
        printf("  %s %.1f", cb_proto_name(proto), cb_call_busbw(&call, plan_us(b, &call, &choice, COPY_CALLS)) / 8);
    }
    putchar('\n');
}

static void compare_small_plans(bench *b, bool graph)
{
    static const struct {
        cb_collective collective;
        int ranks;
        const char *algorithm;
        cb_proto proto;
    } plans[] = {
        {CB_COPY, 2, "vector", CB_SIMPLE},
        {CB_COPY, 2, "tdm", CB_SIMPLE},
        {CB_SENDRECV, 2, "direct", CB_SIMPLE},
        {CB_ALLGATHER, 2, "sym", CB_LL},
        {CB_ALLREDUCE, 2, "sym", CB_LL},
        {CB_ALLREDUCE, 8, "sym", CB_LL},
        {CB_ALLREDUCE, 2, "ring", CB_LL},
        {CB_ALLREDUCE, 2, "lsa-oneshot", CB_SIMPLE},
        {CB_ALLREDUCE, 8, "lsa-oneshot", CB_SIMPLE},
        {CB_ALLREDUCE, 2, "ring", CB_LL128},
        {CB_ALLREDUCE, 2, "ring", CB_SIMPLE},
        {CB_ALLREDUCE, 8, "ring", CB_LL},
        {CB_ALLGATHER, 8, "sym", CB_LL},
    };
    double empty_us = baseline_us(b, empty_kernel, SMALL_CALLS, graph);
    printf("empty kernel in a %s: %.2f us\n", graph ? "graph" : "stream", empty_us);
    for (size_t i = 0; i < G_N_ELEMENTS(plans); i++) {
        cb_call call = {plans[i].collective, plans[i].ranks, 1, 1024, .graph = graph};
        cb_choice choice = {cb_algorithm_find(plans[i].algorithm, NULL), plans[i].proto, 1};
        double time_us = plan_us(b, &call, &choice, SMALL_CALLS);
        printf("  %-9s of 1 KiB, %d ranks, %-22s ", cb_collective_name(call.collective), call.ranks,
               cb_choice_format(&choice).text);
        if (time_us > 0)
            printf("%+.2f us\n", time_us - empty_us);
        else
            puts(b->err.text);
    }
}

int main(int argc, char **argv)
{
    bench b = {.err = {"usage: bench_kernel hip|cuda MACHINE [NAME=VALUE...]"}};
    require(&b, argc > 2 && (strcmp(argv[1], "hip") == 0 || strcmp(argv[1], "cuda") == 0));
    cb_vendor vendor = strcmp(argv[1], "hip") == 0 ? CB_HIP : CB_CUDA;
    g_autofree cb_machine *machine = g_new(cb_machine, 1);
    require(&b, cb_machine_load(argv[2], machine, &b.err));
    for (int i = 3; i < argc; i++) {
        g_auto(GStrv) setting = g_strsplit(argv[i], "=", 2);
        require(&b, setting[0] && setting[1] && cb_machine_set(machine, setting[0], setting[1], &b.err));
    }
    cb_inventory inventory;
    cb_peers alone = CB_PEERS_ALONE;
    cb_backend_setup setup = {.peers = &alone, .ranks = RANKS, .machine = machine, .timeout_s = 5};
    b.backend = vendor == CB_HIP ? &cb_backend_hip : &cb_backend_cuda;
    require(&b, b.backend->detect(vendor, &inventory, &b.err) &&
                    (b.state = b.backend->open(vendor, &setup, &(cb_seat){0}, &b.err)));
    cb_gpu *gpu = cb_gpu_open(vendor, 0, &b.err);
    require(&b, gpu && cb_code_load(&b.code, gpu, &b.err) &&
                    (b.buffers = cb_gpu_allocate(gpu, UINT64_C(2) * COPY_BYTES, &b.err)));
    printf("measured on one %s (%s), with virtual ranks\n", inventory.name, inventory.versions);

    compare_copies(&b);
    compare_protocols(&b);
    compare_small_plans(&b, false);
    compare_small_plans(&b, true);
    double trip_us = 0;
    require(&b, b.backend->time_primitive(b.state, CB_FLAG_ROUND_TRIP, 100, &trip_us, &b.err) == CB_READY);
    printf("round trip of a flag: %.2f us\n", trip_us);

    cb_gpu_release(gpu, b.buffers);
    cb_code_unload(&b.code);
    cb_gpu_close(gpu);
    b.backend->close(b.state);
    return EXIT_SUCCESS;
}
