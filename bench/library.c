/* bench_library: CPU time of each call of libcollbench, on a small job and a large one. */
#include <stdio.h>
#include <time.h>

#include "lib/collbench.h"

enum { OPENS = 50, PREDICTIONS = 200000, CHOICES = 2000 };

static double now_us(void)
{
    return 1e6 * (double)clock() / CLOCKS_PER_SEC;
}

/* Sizes from 64 KiB to 1 GiB that are no powers of two. */
static collbench_call call_at(int i, int nodes)
{
    uint64_t bytes = (UINT64_C(1) << (16 + i % 14)) + UINT64_C(4096) * (i % 13);
    return (collbench_call){"allreduce", 8 * nodes, nodes, bytes};
}

static bool time_calls(collbench *handle, int nodes, collbench_error *error)
{
    static const char *const names[] = {"predict, the runtime's choice", "predict, forced", "choose"};
    static const collbench_choice forced = {"ring", "simple", 32};
    for (int kind = 0; kind < 3; kind++) {
        int count = kind < 2 ? PREDICTIONS : CHOICES;
        double start_us = now_us();
        for (int i = 0; i < count; i++) {
            collbench_call call = call_at(i, nodes);
            collbench_prediction got;
            if (!(kind < 2 ? collbench_predict(handle, &call, kind ? &forced : NULL, &got, error)
                           : collbench_choose(handle, &call, &got, error)))
                return false;
        }
        printf("%-30s %5d ranks %9.2f us\n", names[kind], 8 * nodes, (now_us() - start_us) / count);
    }
    return true;
}

int main(void)
{
    collbench_error error;
    collbench *handle = NULL;
    double start_us = now_us();
    for (int i = 0; i < OPENS; i++) {
        collbench_close(handle);
        handle = collbench_open("mi355x", NULL, &error);
    }
    printf("%-42s %9.2f us\n", "open", (now_us() - start_us) / OPENS);
    bool timed = handle && time_calls(handle, 1, &error) && time_calls(handle, 64, &error);
    if (!timed)
        fprintf(stderr, "%s\n", error.text);
    collbench_close(handle);
    return !timed;
}
