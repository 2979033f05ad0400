/* The back ends hip, cuda and cpu, which run collbench's own kernel. They differ in the runtime alone. */
#include "hw/host/primitives.h"
#include "model/plan/planner.h"

/* Beyond every cache: 50 MB on an H100, 256 MiB on an MI355X. */
enum { WALK_BYTES = 256 << 20 };

typedef struct {
    cb_runner *runner;
    const cb_machine *machine;
    cb_ran ran;
} state;

static bool detect(cb_vendor vendor, cb_inventory *inventory, cb_error *err)
{
    return cb_gpu_detect(vendor, inventory, err) &&
           (vendor == CB_CPU || cb_code_find(cb_builtin_kernels, inventory->arch, err));
}

static void *open_backend(cb_vendor vendor, const cb_backend_setup *setup, cb_seat *seat, cb_error *err)
{
    state opened = {cb_runner_open(vendor, setup, err), setup->machine};
    if (!opened.runner)
        return NULL;
    *seat = opened.runner->gpu->seat;
    return g_memdup2(&opened, sizeof opened);
}

static void close_backend(void *opened)
{
    g_autofree state *self = opened;
    cb_runner_close(self->runner);
}

/* A CPU gains nothing from several threads in a lane. */
static cb_run_style style_of(const state *self, const cb_layout *layout)
{
    const double *value = self->machine->value;
    bool on_cpu = self->runner->gpu->driver.vendor == CB_CPU;
    return (cb_run_style){.warps = on_cpu ? 1 : (int)cb_machine_kernel(self->machine, layout->kernel, CB_K_WARPS),
                          .tile_windows = cb_algorithm_tdm_windows(layout->choice.algorithm, self->machine),
                          .put_bytes = (uint32_t)MIN(value[CB_P_SDMA_MAX_PUT], CB_SDMA_MOST_COPY_BYTES),
                          .nontemporal = value[CB_P_POLL_SCOPE] == CB_POLL_NONTEMPORAL,
                          .walk_bytes = on_cpu ? 0 : WALK_BYTES};
}

static cb_readiness prepare(void *opened, const cb_call *call, const cb_choice *choice, cb_error *err)
{
    state *self = opened;
    cb_layout layout;
    g_autofree cb_plan *plan = cb_plan_make(self->machine, call, choice, err);
    if (!plan || !cb_layout_make(self->machine, call, choice, &layout, err))
        return CB_REFUSED;
    self->ran = (cb_ran){.choice = layout.choice, .ctas_used = layout.lanes, .cu_warps = self->runner->code.cu_warps};
    cb_run_style style = style_of(self, &layout);
    return cb_runner_load(self->runner, call, plan, &style, err);
}

static bool check(void *opened, uint64_t *wrong, cb_ran *ran, cb_error *err)
{
    state *self = opened;
    *ran = self->ran;
    return cb_runner_check(self->runner, wrong, err);
}

static bool time_calls(void *opened, int calls, double *time_us, cb_error *err)
{
    return cb_runner_time(((state *)opened)->runner, calls, time_us, err);
}

static cb_readiness time_primitive(void *opened, cb_primitive primitive, int calls, double *time_us, cb_error *err)
{
    return cb_primitive_time(((state *)opened)->runner, primitive, calls, time_us, err);
}

static cb_gpu *gpu_of(void *opened)
{
    return ((state *)opened)->runner->gpu;
}

#define COMMON_OPERATIONS                                                                                              \
    .virtual_ranks = true, .detect = detect, .open = open_backend, .close = close_backend, .prepare = prepare,         \
    .check = check, .time = time_calls, .time_primitive = time_primitive, .gpu = gpu_of

const cb_backend cb_backend_hip = {.name = "hip", .vendor = CB_HIP, COMMON_OPERATIONS};
const cb_backend cb_backend_cuda = {.name = "cuda", .vendor = CB_CUDA, COMMON_OPERATIONS};
const cb_backend cb_backend_cpu = {.name = "cpu", .vendor = CB_CPU, COMMON_OPERATIONS};
