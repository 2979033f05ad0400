/* How a compute kernel spreads its work over the CUs, judged by its name and its launch. */
#pragma once

#include "model/cost/step/recording.h"
#include "model/machine/machine.h"

typedef enum {
    CB_SCHEDULE_NONE,    /* a copy or a fill */
    CB_SCHEDULE_EVEN,    /* many short or unequal pieces of work, which spread over whatever CUs there are */
    CB_SCHEDULE_WAVES,   /* equal CTAs, in whole waves */
    CB_SCHEDULE_COUNTER, /* a CTA for each CU, which owns its first tiles and takes the others from a counter */
} cb_cta_schedule;

/* A BLAS uses a counter only for more tiles than its CTAs own. */
enum { CB_OWNED_TILES = 2 };

/* Counts are of the GPU that it was traced on. */
typedef struct {
    cb_cta_schedule schedule;
    double ctas, cus;
    double per_cu, per_held_cu; /* its CTAs that fit on a free CU, and beside a collective's CTA */
    double tiles;               /* equal pieces of work: one for each CTA, or those that the counter deals out too */
    double cu_bound;            /* from 1 for a large matrix product down to 0 for what memory alone limits */
    bool clustered, tiles_guessed;
} cb_kernel_profile;

/* The machine supplies what the trace does not tell of the GPU. `time_us` is the kernel's usual time. */
cb_kernel_profile cb_kernel_profile_of(const cb_traced_kernel *kernel, double time_us, const cb_traced_gpu *traced,
                                       const cb_machine *machine);

/* A large matrix product of the vendor's BLAS that takes this long, on the machine's GPU. */
cb_kernel_profile cb_product_profile(double time_us, const cb_machine *machine);
