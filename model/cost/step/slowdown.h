/* How compute kernels and collectives slow each other on one GPU. docs/jobs.md has the evidence. */
#pragma once

#include "model/cost/step/profile.h"

/* The kernel's time beside `ctas` of collectives that use `hbm_share` of the HBM rate, over its time alone. */
double cb_kernel_slowdown(const cb_kernel_profile *profile, const cb_machine *machine, double ctas, double hbm_share);

/* A kernel began beside `ctas`, which leave when the share `done` of its run beside them is over. This is what it
 * still needs, as a share of its time alone. Its displaced CTAs begin only now, so that differs from 1 - `done`. */
double cb_kernel_remainder(const cb_kernel_profile *profile, const cb_machine *machine, double ctas, double done);

/* The time of a collective that `ctas` pace, beside the kernel whose traffic delays their loads, over that alone. */
double cb_collective_slowdown(const cb_kernel_profile *profile, const cb_machine *machine, double ctas);

/* CB_ASSUMED unless the slowdown was measured on this machine's GPU, and the trace is of such a GPU. */
cb_basis cb_slowdown_basis(const cb_machine *machine, const cb_traced_gpu *gpu);
