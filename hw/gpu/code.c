#include "hw/gpu/code.h"

enum { OLDEST_SM = 90, HOST_LAUNCH_NS = 8000, SPARE_LAUNCHES = 4, USUAL_CLOCK_KHZ = 100000 };

#define STRICT_SWITCH "HSA_DISABLE_GFX12_STRICT"

/* The driver compiles PTX for any later GPU. */
static const char *target_of(const char *arch)
{
    static const char *const amd[] = {"gfx942", "gfx950", "gfx1250"};
    for (size_t i = 0; i < G_N_ELEMENTS(amd); i++)
        if (g_str_has_prefix(arch, amd[i]))
            return amd[i];
    return g_str_has_prefix(arch, "sm_") && g_ascii_strtoll(arch + 3, NULL, 10) >= OLDEST_SM ? "sm_90" : NULL;
}

const cb_builtin *cb_code_find(const cb_builtin *kernels, const char *arch, cb_error *err)
{
    const char *target = target_of(arch);
    if (!target) {
        (void)cb_cannot_run(err, "collbench's own kernels run on gfx942, gfx950, gfx1250 and sm_90 or later, not on %s",
                            arch);
        return NULL;
    }
    g_autofree char *name = g_strconcat("kernel.", target, NULL);
    const cb_builtin *code = cb_builtin_find(kernels, name);
    if (!code)
        (void)cb_cannot_run(
            err,
            "this collbench was built without a compiler for %s: install clang-22 and lld-22, delete the "
            "build folder and build again",
            target);
    return code;
}

void cb_code_prepare_runtime(void)
{
    g_setenv(STRICT_SWITCH, "1", FALSE);
}

/* A HIP that does not tell the rate is taken to have the usual one. */
static void read_clock_rate(cb_code *code)
{
    const cb_gpu *gpu = code->gpu;
    int khz = 0;
    bool told = gpu->driver.vendor == CB_HIP &&
                CB_RT(&gpu->driver, NULL, device_attribute, &khz, CB_HIP_CLOCK_KHZ, gpu->ordinal);
    code->clock_speed = told && khz > 0 ? (double)khz / USUAL_CLOCK_KHZ : 1;
}

static bool read_limits(cb_code *code, cb_error *err)
{
    const cb_gpu *gpu = code->gpu;
    bool cuda = gpu->driver.vendor == CB_CUDA;
    code->has_tiles = !g_str_has_prefix(gpu->arch, "gfx9");
    code->sdma_format = code->has_tiles ? CB_SDMA_GFX1250 : CB_SDMA_GFX9;
    return CB_RT(&gpu->driver, err, device_attribute, &code->cus, cuda ? CB_CUDA_CUS : CB_HIP_CUS, gpu->ordinal) &&
           CB_RT(&gpu->driver, err, device_attribute, &code->warp_threads,
                 cuda ? CB_CUDA_WARP_THREADS : CB_HIP_WARP_THREADS, gpu->ordinal) &&
           CB_RT(&gpu->driver, err, device_attribute, &code->lds_bytes, cuda ? CB_CUDA_LDS_BYTES : CB_HIP_LDS_BYTES,
                 gpu->ordinal) &&
           (!cuda || CB_RT(&gpu->driver, err, kernel_set, code->run_plan, CB_CUDA_KERNEL_LDS_BYTES, code->lds_bytes));
}

/* A block with a warp for each SIMD leaves no registers over. */
static bool count_cu_warps(cb_code *code, cb_error *err)
{
    enum { CU_SIMDS = 4 };
    int blocks = 0;
    if (!cb_code_resident(code, code->run_plan, (cb_launch_grid){1, CU_SIMDS * code->warp_threads, 0}, &blocks, err))
        return false;
    code->cu_warps = blocks / code->cus * CU_SIMDS;
    return true;
}

bool cb_code_load(cb_code *code, cb_gpu *gpu, cb_error *err)
{
    const cb_driver *driver = &gpu->driver;
    *code = (cb_code){.gpu = gpu};
    if (g_str_has_suffix(gpu->arch, "-strict"))
        return cb_fail(err, "the GPU reports itself as %s, for which collbench has no code; set " STRICT_SWITCH "=1",
                       gpu->arch);
    read_clock_rate(code);
    const cb_builtin linked_in = {"cpu"};
    const cb_builtin *file = driver->vendor == CB_CPU ? &linked_in : cb_code_find(cb_builtin_kernels, gpu->arch, err);
    return file && CB_RT(driver, err, module_load, &code->module, file->text) &&
           CB_RT(driver, err, kernel_find, &code->run_plan, code->module, "cb_run_plan") &&
           CB_RT(driver, err, kernel_find, &code->run_brief_plan, code->module, "cb_run_brief_plan") &&
           CB_RT(driver, err, kernel_find, &code->bounce_flag, code->module, "cb_bounce_flag") &&
           CB_RT(driver, err, kernel_find, &code->do_nothing, code->module, "cb_do_nothing") &&
           (file == &linked_in ||
            CB_RT(driver, err, kernel_find, &code->hold_stream, code->module, "cb_hold_stream")) &&
           read_limits(code, err) && (file == &linked_in || count_cu_warps(code, err));
}

void cb_code_unload(cb_code *code)
{
    if (code->module)
        CB_RT(&code->gpu->driver, NULL, module_unload, code->module);
    code->module = NULL;
}

bool cb_code_resident(const cb_code *code, cb_rt_kernel kernel, cb_launch_grid grid, int *blocks, cb_error *err)
{
    int per_cu = 0;
    if (!CB_RT(&code->gpu->driver, err, kernel_occupancy, &per_cu, kernel, (int)grid.threads, grid.lds_bytes))
        return false;
    *blocks = per_cu * code->cus;
    return true;
}

bool cb_code_launch(const cb_code *code, cb_rt_kernel kernel, cb_launch_grid grid, void *argument, cb_error *err)
{
    return CB_RT(&code->gpu->driver, err, launch, kernel, grid.blocks, 1, 1, grid.threads, 1, 1, grid.lds_bytes,
                 code->gpu->stream, &argument, NULL);
}

bool cb_code_run_ahead(const cb_code *code, int launches, cb_error *err)
{
    uint64_t time_ns = cb_code_clock_ns(code, (uint64_t)(launches + SPARE_LAUNCHES) * HOST_LAUNCH_NS);
    return !code->hold_stream || cb_code_launch(code, code->hold_stream, (cb_launch_grid){1, 1, 0}, &time_ns, err);
}
