/* The curve by which NCCL and RCCL weigh their symmetric kernels. Its constants are in the policy files. */
#pragma once

typedef struct {
    double bus_bytes;
    double cta_rate, peak_rate; /* GiB/s */
} cb_sym_kernel;

/* The microseconds that the kernel takes beyond its base latency. */
double cb_sym_time(const cb_sym_kernel *kernel, double ctas);

/* The least of 1, 2, 4, 6, ... CTAs that come within a factor `slack` of the time with `most`. */
double cb_sym_ctas(const cb_sym_kernel *kernel, double base_us, double slack, double most);
