#include "model/cost/step/profile.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "model/base/units.h"

/* The shares of a CU that one CTA of NCCL's leaves: it has 512 threads, 96 registers and 101 KiB on an H100. */
static const double THREADS_LEFT = 0.75, REGISTERS_LEFT = 0.25, LDS_LEFT = 0.55;

/* A BLAS takes a narrow tile for a narrow matrix, whose product waits for memory and hardly misses a CU. */
static const double NARROW_TILE = 64, NARROW_CU_BOUND = 0.07, STREAMING_CU_BOUND = 0.3;

/* Products with fewer operations for each byte wait for HBM. Recent GPUs of both vendors are close to this. */
static const double RIDGE_FLOPS_PER_BYTE = 300;

/* A product whose shapes were not recorded is taken for a cube: the tiles then grow as the time to the power 2/3.
 * On an H100 four waves take 170 us. A BLAS picks a tile that nearly fills the last wave. */
static const double CUBE_WAVES = 4, CUBE_US = 170, IDLE_IN_LAST_WAVE = 0.2;

enum { MOST_CTAS_PER_CU = 32, REGISTER_GRAIN = 8, STREAMING_THREADS = 1024, FEW_WAVES = 3 };

static bool has_any(const char *name, const char *const *words)
{
    while (*words && !strcasestr(name, *words))
        words++;
    return *words != NULL;
}

/* Reads "12x34" at the start of the text. */
static bool read_pair(const char *text, double pair[2])
{
    char *end = NULL;
    if (!g_ascii_isdigit(*text))
        return false;
    pair[0] = (double)strtol(text, &end, 10);
    pair[1] = *end == 'x' ? (double)strtol(end + 1, NULL, 10) : 0;
    return pair[0] > 0 && pair[1] > 0;
}

/* The pair in the word at that place among those that start with a digit: "nvjet_sm90_tst_256x128_64x4_1x2_h". */
static bool read_numbered_word(const char *name, int place, double pair[2])
{
    for (const char *at = name; (at = strchr(at, '_')); at++)
        if (g_ascii_isdigit(at[1]) && place-- == 0)
            return read_pair(at + 1, pair);
    return false;
}

/* cuBLAS and Tensile put the tile into a kernel's name. */
static bool read_tile(const char *name, double tile[2])
{
    const char *tensile = strstr(name, "Cijk_") ? strstr(name, "_MT") : NULL;
    return tensile ? read_pair(tensile + 3, tile) : strstr(name, "nvjet") && read_numbered_word(name, 0, tile);
}

/* Without the shapes, a narrow tile or a split of the inner dimension betrays a narrow matrix. */
static double product_cu_bound(const cb_traced_kernel *kernel)
{
    double tile[2];
    if (!read_tile(kernel->name, tile))
        return strcasestr(kernel->name, "gemv") ? NARROW_CU_BOUND : 1;
    const cb_product_shape *shape = &kernel->product;
    if (shape->count) {
        double flops_per_byte = 1 / (1.0 / shape->rows + 1.0 / shape->inner + 1.0 / shape->columns); /* at 16 bits */
        return fmin(fmax(pow(flops_per_byte / RIDGE_FLOPS_PER_BYTE, 2), NARROW_CU_BOUND), 1);
    }
    if (MIN(tile[0], tile[1]) <= NARROW_TILE)
        return NARROW_CU_BOUND;
    bool narrow = tile[0] * tile[1] / (tile[0] + tile[1]) < NARROW_TILE || strstr(kernel->name, "splitK");
    return narrow ? STREAMING_CU_BOUND : 1;
}

static bool read_cluster(const char *name, double cluster[2])
{
    const char *named = strstr(name, "cgasize");
    return named ? read_pair(named + strlen("cgasize"), cluster)
                 : strstr(name, "nvjet") && read_numbered_word(name, 2, cluster);
}

static bool is_clustered(const char *name)
{
    double cluster[2];
    return read_cluster(name, cluster) ? cluster[0] * cluster[1] > 1 : strstr(name, "sm90_xmma") != NULL;
}

static cb_traced_gpu complete(cb_traced_gpu gpu, const cb_machine *machine)
{
    gpu.cus = gpu.cus > 0 ? gpu.cus : (int)machine->value[CB_P_CU_COUNT];
    gpu.warp_threads = gpu.warp_threads > 0 ? gpu.warp_threads : g_str_has_prefix(machine->arch, "gfx9") ? 64 : 32;
    gpu.cu_threads = gpu.cu_threads > 0 ? gpu.cu_threads : (int)machine->value[CB_P_CU_WARPS] * gpu.warp_threads;
    gpu.cu_lds_bytes = gpu.cu_lds_bytes > 0 ? gpu.cu_lds_bytes : (int)machine->value[CB_P_CU_LDS];
    return gpu;
}

static double occupancy(const cb_traced_kernel *kernel, const cb_traced_gpu *gpu, bool held)
{
    double threads = (double)cb_round_up(kernel->threads, gpu->warp_threads);
    double fit = MIN(gpu->cu_threads * (held ? THREADS_LEFT : 1) / threads, MOST_CTAS_PER_CU);
    if (kernel->registers && gpu->cu_registers > 0)
        fit = fmin(fit, gpu->cu_registers * (held ? REGISTERS_LEFT : 1) /
                            (threads * (double)cb_round_up(kernel->registers, REGISTER_GRAIN)));
    if (kernel->lds_bytes)
        fit = fmin(fit, gpu->cu_lds_bytes * (held ? LDS_LEFT : 1) / kernel->lds_bytes);
    return floor(fit);
}

static double cube_tiles(double time_us, double ctas)
{
    return (round(CUBE_WAVES * fmax(1, pow(time_us / CUBE_US, 2.0 / 3))) - IDLE_IN_LAST_WAVE) * ctas;
}

/* Whole clusters of tiles cover the result. A BLAS goes by columns, so its first dimension is PyTorch's last. */
static void count_tiles(cb_kernel_profile *profile, const cb_traced_kernel *kernel, double time_us)
{
    const cb_product_shape *shape = &kernel->product;
    double tile[2], cluster[2];
    profile->tiles_guessed = !shape->count || !read_tile(kernel->name, tile);
    if (profile->tiles_guessed) {
        profile->tiles = cube_tiles(time_us, profile->ctas);
        return;
    }
    if (!read_cluster(kernel->name, cluster))
        cluster[0] = cluster[1] = 1;
    double clusters = ceil(shape->columns / (tile[0] * cluster[0])) * ceil(shape->rows / (tile[1] * cluster[1]));
    profile->tiles = fmax(shape->count * clusters * cluster[0] * cluster[1], CB_OWNED_TILES * profile->ctas);
}

cb_kernel_profile cb_kernel_profile_of(const cb_traced_kernel *kernel, double time_us, const cb_traced_gpu *traced,
                                       const cb_machine *machine)
{
    static const char *const products[] = {"nvjet", "gemm", "gemv", "Cijk_", "matmul", NULL};
    static const char *const attention[] = {"sdpa", "flash", "fmha", "attn", "attention", NULL};
    if (g_str_has_prefix(kernel->name, "Memcpy") || g_str_has_prefix(kernel->name, "Memset"))
        return (cb_kernel_profile){.schedule = CB_SCHEDULE_NONE, .cu_bound = STREAMING_CU_BOUND};
    cb_traced_gpu gpu = complete(*traced, machine);
    bool is_product = has_any(kernel->name, products), is_attention = has_any(kernel->name, attention);
    /* ROCm records no grid for the kernels of a graph. */
    if (!kernel->ctas || !kernel->threads)
        return (cb_kernel_profile){.schedule = CB_SCHEDULE_EVEN,
                                   .ctas = gpu.cus,
                                   .cus = gpu.cus,
                                   .per_cu = 1,
                                   .cu_bound = is_product     ? product_cu_bound(kernel)
                                               : is_attention ? 1
                                                              : STREAMING_CU_BOUND};
    /* ROCm's traces lack registers and static LDS. Products and attention are built to fill a CU with both. */
    bool fills_cu = (is_product || is_attention) && !kernel->registers;
    cb_kernel_profile profile = {.ctas = kernel->ctas,
                                 .cus = gpu.cus,
                                 .per_cu = fills_cu ? 1 : fmax(1, occupancy(kernel, &gpu, false)),
                                 .per_held_cu = fills_cu ? 0 : occupancy(kernel, &gpu, true),
                                 .tiles = kernel->ctas,
                                 .cu_bound = is_product ? product_cu_bound(kernel) : 1,
                                 .clustered = is_clustered(kernel->name)};
    double slots = profile.cus * profile.per_cu;
    bool streams = !is_product && profile.per_cu > 1 && profile.per_cu * kernel->threads >= STREAMING_THREADS;
    if (streams)
        profile.cu_bound = STREAMING_CU_BOUND;
    if (streams || (is_attention && profile.ctas == slots) || (!is_product && profile.ctas > FEW_WAVES * slots))
        profile.schedule = CB_SCHEDULE_EVEN;
    else
        profile.schedule = kernel->follows_counter && profile.ctas <= slots ? CB_SCHEDULE_COUNTER : CB_SCHEDULE_WAVES;
    if (profile.schedule == CB_SCHEDULE_COUNTER)
        count_tiles(&profile, kernel, time_us);
    return profile;
}

cb_kernel_profile cb_product_profile(double time_us, const cb_machine *machine)
{
    double cus = machine->value[CB_P_CU_COUNT];
    return (cb_kernel_profile){.schedule = CB_SCHEDULE_COUNTER,
                               .ctas = cus,
                               .cus = cus,
                               .per_cu = 1,
                               .tiles = cube_tiles(time_us, cus),
                               .tiles_guessed = true,
                               .cu_bound = 1,
                               .clustered = g_str_has_prefix(machine->arch, "sm_")};
}
