/* cc choose.c $(pkg-config --cflags --libs collbench) */
#include <collbench.h>
#include <stdio.h>

int main(void)
{
    collbench_error error;
    collbench_prediction usual, best;
    collbench_call call = {.collective = "allreduce", .ranks = 8, .bytes = 512 << 10};
    collbench *node = collbench_open("mi355x", "rccl-classic", &error);
    bool answered =
        node && collbench_predict(node, &call, NULL, &usual, &error) && collbench_choose(node, &call, &best, &error);
    if (answered)
        printf("predicted: RCCL's %s/%s %.1f us, best %s/%s on %d CTAs %.1f us (%s)\n", usual.choice.algo,
               usual.choice.proto, usual.time_us, best.choice.algo, best.choice.proto, best.choice.ctas, best.time_us,
               best.basis);
    else
        fprintf(stderr, "%s\n", error.text);
    collbench_close(node);
    return !answered;
}
