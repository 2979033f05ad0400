#include "model/machine/params.h"

#include <fnmatch.h>
#include <glib.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "model/base/kind_names.h"
#include "model/base/names.h"
#include "model/base/units.h"

#define KIB 1024.0
#define MIB (KIB * KIB)
#define GIB (KIB * MIB)

/* name, unit, help, least, most, initial, prior_sigma, is_hardware */
static const cb_param shared[CB_P_SHARED_COUNT] = {
    [CB_P_NODE_GPUS] = {"node.gpus", "count", "GPUs that links join", 1, CB_MAX_RANKS, 8, 0, true},
    [CB_P_TOPOLOGY] = {"link.topology", "mesh|switch", "a link per pair, or a port per GPU", 0, 1, CB_MESH, 0, true},
    [CB_P_MULTICAST] = {"link.multicast", "no|yes", "the switch multicasts and reduces (NVLS)", 0, 1, 0, 0, true},
    [CB_P_LINK_PEAK] = {"link.peak", "GB/s", "signalling rate of a link or port, one way", 1e-3, 1e6, 64, 0, true},
    [CB_P_LINK_EFFICIENCY] = {"link.efficiency", "ratio", "share of the peak that writes reach", 1e-3, 1, .75, .4,
                              true},
    [CB_P_LINK_READ] = {"link.read", "ratio", "rate of remote reads over that of writes", .05, 2, 1, .1, true},
    [CB_P_LINK_LATENCY] = {"link.latency", "us", "wait before any transfer, beyond a kernel's own", 0, 1e4, 0, 0, true},
    [CB_P_LINK_SPREAD] = {"link.spread", "%", "links are slower by fixed shares of up to this", 0, 99, 0, 0, true},
    [CB_P_LINK_SLOW] = {"link.slow", "count", "a degraded link: src x GPUs + dst, or a port", 0, 1e9, 1, 0, true},
    [CB_P_LINK_SLOW_RATE] = {"link.slow_rate", "ratio", "rate of that link over a healthy one's", 1e-3, 1, 1, 0, true},
    [CB_P_HBM_RATE] = {"hbm.rate", "GB/s", "reads and writes together; 0 for no limit", 0, 1e6, 4000, 0, true},
    [CB_P_NIC_COUNT] = {"nic.count", "count", "NICs of a node", 1, CB_MAX_RANKS, 8, 0, true},
    [CB_P_NIC_PEAK] = {"nic.peak", "GB/s", "rate of a NIC, one way", 1e-3, 1e6, 50, 0, true},
    [CB_P_NIC_EFFICIENCY] = {"nic.efficiency", "ratio", "share of the peak that any kernel can reach", 1e-3, 1, .97, .4,
                             true},
    [CB_P_NIC_LATENCY] = {"nic.latency", "us", "one way from GPU to GPU under one leaf switch", 0, 1e4, 5, 0, true},
    [CB_P_NET_RAILS] = {"net.rails", "no|yes", "NICs at one place in their nodes have leaves of their own", 0, 1, 1, 0,
                        true},
    [CB_P_NET_LEAF] = {"net.leaf", "count", "nodes of a job that share a leaf switch", 1, CB_MAX_RANKS, 32, 0, true},
    [CB_P_NET_POD] = {"net.pod", "count", "nodes that share spines; a larger job crosses a core", 1, CB_MAX_RANKS, 256,
                      0, true},
    [CB_P_NET_HOP] = {"net.hop", "us", "latency of each further switch", 0, 1e3, .4, .7, true},
    [CB_P_NET_OVERSUBSCRIPTION] = {"net.oversubscription", "ratio", "a leaf's rate to its NICs over that to the spines",
                                   1, 1e3, 1, 0, true},
    [CB_P_CU_COUNT] = {"cu.count", "count", "CUs, WGPs or SMs of a GPU", 1, 1e6, 256, 0, true},
    [CB_P_CU_DIES] = {"cu.dies", "count", "XCDs, to which CTAs go in turn", 1, 1024, 8, 0, true},
    [CB_P_CU_WARPS] = {"cu.warps", "count", "warps that one holds", 1, 1024, 32, 0, true},
    [CB_P_CU_LDS] = {"cu.lds", "B", "LDS of one", KIB, GIB, 64 * KIB, 0, true},
    [CB_P_CU_DISPATCH] = {"cu.dispatch", "us", "time to dispatch one CTA", 0, 10, 5e-4, .7, true},
    [CB_P_OVERLAP_CU] = {"overlap.cu", "ratio", "share of the CUs lost to a collective that slows a matrix product", 0,
                         3, .8, 0, true},
    [CB_P_OVERLAP_HBM] = {"overlap.hbm", "ratio",
                          "slowdown of a memory-bound kernel beside traffic at the full HBM rate", 0, 5, .75, 0, true},
    [CB_P_OVERLAP_CALL] = {"overlap.call", "ratio", "slowdown of a collective's CTAs beside compute on all CUs", 0, 5,
                           .5, 0, true},
    [CB_P_SDMA_ENGINES] = {"sdma.engines", "count", "copy engines that serve links; 0 if none", 0, 1024, 14, 0, true},
    [CB_P_SDMA_QUEUES] = {"sdma.queues", "count", "queues of an engine that kernels may fill", 0, 1024, 8, 0, true},
    [CB_P_SDMA_RATE] = {"sdma.rate", "GB/s", "copy rate of one engine", 1e-3, 1e6, 60, .3, true},
    [CB_P_SDMA_PACKET] = {"sdma.packet", "us", "time that any packet holds an engine", 0, 1e4, 2, .3, true},
    [CB_P_SDMA_SIGNAL] = {"sdma.signal", "us", "from a signal packet to its waiter", 0, 1e4, 1, .5, true},
    [CB_P_SDMA_MAX_PUT] = {"sdma.max_put", "B", "longest put", KIB, GIB - 32, 128 * MIB, 0, false},
    [CB_P_SDMA_ORDER] = {"sdma.order", "strided|in-order", "puts start at the next rank, or at rank 0", 0, 1, 0, 0,
                         false},
    [CB_P_TDM_PRESENT] = {"tdm.present", "no|yes", "the GPU can stage tiles through LDS", 0, 1, 0, 0, true},
    [CB_P_TDM_WINDOWS] = {"tdm.windows", "count", "LDS windows of a warp; two overlap load and store", 1, 2, 1, 0,
                          false},
    [CB_P_TDM_DESCRIPTORS] = {"tdm.descriptors", "count", "of an aligned copy's tile; others have 3", 1, 3, 1, 0,
                              false},
    [CB_P_TDM_DESCRIPTOR] = {"tdm.descriptor", "us", "cost of each descriptor after the first", 0, 1e3, .3, .7, true},
    [CB_P_TDM_FORM] = {"tdm.form", "flat|2d", "descriptor form for misaligned tiles", 0, 1, CB_FORM_FLAT, 0, false},
    [CB_P_TDM_OFFSET_FLAT] = {"tdm.offset_flat", "ratio", "round off 128 bytes, flat descriptor", 1, 100, 1.1, .3,
                              true},
    [CB_P_TDM_OFFSET_2D] = {"tdm.offset_2d", "ratio", "round off 128 bytes, 2d descriptor", 1, 100, 2, .3, true},
    [CB_P_TDM_OFFSET_ODD] = {"tdm.offset_odd", "ratio", "round off 4 bytes", 1, 1000, 16, .5, true},
    [CB_P_POLL_SCOPE] = {"poll.scope", "system|nontemporal", "load that polls an LL flag", 0, 1, 0, 0, false},
    [CB_P_POLL_STALL] = {"poll.stall", "us", "a non-temporal poll's wait on a stale VMM line", 0, 1e6, 0, 0, true},
    [CB_P_FIFO_ALLOCATOR] = {"fifo.allocator", "uncached|vmm", "memory of the FIFOs", 0, 1, 0, 0, false},
    [CB_P_FIFO_SLOTS] = {"fifo.slots", "count", "chunks that a FIFO holds", 2, 64, 8, 0, false},
    [CB_P_LAUNCH] = {"kernel.launch", "us", "cost of a call to any kernel", 0, 1e5, 3, .5, false},
    [CB_P_LAUNCH_NET] = {"kernel.launch_net", "us", "added when the job spans nodes", 0, 1e5, 3, 1, false},
    [CB_P_LAUNCH_GRAPH] = {"kernel.launch_graph", "ratio", "factor on a launch from a graph", .01, 10, 1, .5, false},
    [CB_P_GRID_BARRIER] = {"kernel.grid_barrier", "us", "barrier among a GPU's own CTAs", 0, 1e5, 1, .5, false},
    [CB_P_BARRIER_POOL] = {"kernel.barrier_pool", "count", "CTAs that have a barrier on windows", 1, 1e6, 128, 0,
                           false},
    [CB_P_SCRATCH] = {"kernel.scratch", "B", "scratch of a rank", 0, 1024 * GIB, 8 * GIB, 0, false},
    [CB_P_LOCAL] = {"kernel.local", "ratio", "round within the GPU over one across a link", .01, 2, .5, .3, false},
    [CB_P_VECTOR_OFFSET] = {"kernel.offset", "ratio", "round of vector moves off 16 bytes", 1, 100, 2, .5, false},
    [CB_P_REDUCE_16BIT] = {"kernel.reduce_16bit", "ratio", "cost of reducing, over float's", .1, 100, 1.2, .5, false},
    [CB_P_REDUCE_8BIT] = {"kernel.reduce_8bit", "ratio", "the same for 8-bit types", .1, 100, 2, .7, false},
};

/* What a kernel has beyond the fields of all. */
enum { NET = 1, RING = 2, TREE = 4, WINDOWS = 8, LSA = 16 };

static const struct {
    cb_param param;
    unsigned scope;
} fields[CB_K_FIELD_COUNT] = {
    [CB_K_WARPS] = {{"warps", "count", "warps of a CTA that move data", 1, 64, 0, 0}},
    [CB_K_TILE] = {{"tile", "B", "bytes that a warp has in flight", 16, MIB, 0, 0}},
    [CB_K_SLICE] = {{"slice", "B", "least traffic that is given a CTA of its own", 16, GIB, 0, 0}},
    [CB_K_CHUNK] = {{"chunk", "B", "most that a CTA moves in a step; 0 for its whole slice", 0, GIB, 0, 0}},
    [CB_K_SETUP] = {{"setup", "us", "added to the launch", 0, 1e5, 0, .6}},
    [CB_K_RAMP] = {{"ramp", "us", "added to the launch once the CTAs span all dies", 0, 1e5, 0, .8}},
    [CB_K_STEP] = {{"step", "us", "overhead of a step, or of issuing a packet", 0, 1e5, 0, .7}},
    [CB_K_ROUND] = {{"round", "us", "time in which a CTA moves its bytes in flight", 0, 1e5, 0, .7}},
    [CB_K_HOP] = {{"hop", "us", "from a flag's store to the peer that polls it", 0, 1e5, 0, .7}},
    [CB_K_REDUCE] = {{"reduce", "ratio", "added to a round by each further source", 0, 100, 0, .3}},
    [CB_K_FAN] = {{"fan", "ratio", "added to a round by each further remote operand", 0, 100, 0, .5}},
    [CB_K_TAIL] = {{"tail", "ratio", "share of a round that shrinks with its bytes", 0, 1, .15, .7}},
    [CB_K_CROWD] = {{"crowd", "ratio", "the slowest of many CTAs lags a lone one by this", 0, 100, .1, 1}},
    [CB_K_WIRE] = {{"wire", "ratio", "link time of a byte, over what its protocol needs", 1, 100, 1, .12}},
    [CB_K_KNEE] = {{"knee", "ratio", "time added where CTAs just fill a link", 0, 1, .12, .7}},
    [CB_K_LINE] = {{"line", "ratio", "factor on the round in Broadcast and Reduce, whose CTAs run ahead", .1, 10, .8,
                    .3},
                   RING},
    [CB_K_WARP_ROUND] = {{"warp_round", "ratio", "factor on the round under WarpSpeed", .1, 10, 1, .15}, RING},
    [CB_K_WARP_CROWD] = {{"warp_crowd", "ratio", "crowd under WarpSpeed", 0, 100, .1, 1}, RING},
    [CB_K_SPLIT] = {{"split", "no|yes", "inner ranks give half their warps to each direction", 0, 1, 0, 0}, TREE},
    [CB_K_KEEP] = {{"keep", "ratio", "added to a round by keeping a copy of what is sent on", 0, 100, 0, .5}, RING},
    [CB_K_JITTER] = {{"jitter", "ratio", "the last of many CTAs lags by this times the root of its rounds", 0, 100, 0,
                      .5}},
    [CB_K_LEAST_WARPS] = {{"least_warps", "count",
                           "to which a small Broadcast's or Reduce's CTA shrinks; 0 if it does not", 0, 64, 0, 0},
                          RING},
    [CB_K_FENCE] = {{"fence", "us", "until a CTA knows that its stores or puts have landed", 0, 1e5, 0, .7}, WINDOWS},
    [CB_K_INCAST] = {{"incast", "ratio", "added to the link time of a read by each CTA on the link", 0, 1, 0, .5}, LSA},
    [CB_K_SCALAR] = {{"scalar", "us", "a store of an AllGather with one element a thread; 0 for vectors", 0, 1e5, 0,
                      .7},
                     LSA},
    [CB_K_NET_CHUNK] = {{"net_chunk", "B", "chunk when the job spans nodes", 0, GIB, 0, 0}, NET},
    [CB_K_NET_ROUND] = {{"net_round", "ratio", "factor on the round then", .05, 20, 1, .4}, NET},
    [CB_K_NET_CROWD] = {{"net_crowd", "ratio", "crowd then", 0, 100, .05, 1}, NET},
    [CB_K_NET_LATENCY] = {{"net_latency", "us", "from a NIC to the peer's FIFO", 0, 1e5, 0, 1}, NET},
    [CB_K_NET_GAP] = {{"net_gap", "us", "a connection's pause before each message", 0, 1e5, 0, 1}, NET},
    [CB_K_NET_MESSAGE] = {{"net_message", "us", "a NIC's time for any message", 0, 1e5, 0, 1}, NET},
    [CB_K_NET_WIRE] = {{"net_wire", "ratio", "NIC time of a byte, over the least", 1, 1e4, 0, .4}, NET},
    [CB_K_NET_KNEE] = {{"net_knee", "ratio", "1 adds the host's and the NIC's times; 0 takes the longer", 0, 1, .4, .7},
                       NET},
};

/* Starting values, for machines that state none. Sizes are those of RCCL's kernels; times are round guesses. */
static const struct {
    const char *name;
    unsigned scope;
    double warps, tile, slice, chunk, setup, step, round, hop, reduce, fan;
    double net_chunk, net_latency, net_gap, net_message, net_wire;
    double tail, split, fence, incast; /* `tail` is added to the field's own */
} kernels[CB_KERNEL_COUNT] = {
    // clang-format off
    [CB_KERNEL_RING_LL] =     {"ring.ll",     NET | RING, 4,  512,  4096,  16 * KIB,  4, .5, .6,  .4, .25, .1, 16 * KIB,  6,  1, 1, 6},
    [CB_KERNEL_RING_LL128] =  {"ring.ll128",  NET | RING, 4,  1920, 16384, 225 * KIB, 4, 1,  .8,  .6, .25, .1, 225 * KIB, 8,  1, 1, 1.2},
    [CB_KERNEL_RING_SIMPLE] = {"ring.simple", NET | RING, 4,  2048, 16384, 512 * KIB, 4, 1.5, .6, 1,  .25, .1, 2 * MIB,   25, 3, 2, 1.1},
    [CB_KERNEL_TREE_LL] =     {"tree.ll",     NET | TREE, 4,  512,  4096,  16 * KIB,  4, .5, .6,  .3, .8,  .8, 16 * KIB,  6,  1, 1, 6, .split = 1},
    [CB_KERNEL_TREE_LL128] =  {"tree.ll128",  NET | TREE, 4,  1920, 16384, 225 * KIB, 4, 1,  1.2, .5, .05, .05, 225 * KIB, 8, 1, 1, 1.2, .split = 1},
    [CB_KERNEL_TREE_SIMPLE] = {"tree.simple", NET | TREE, 4,  2048, 16384, 512 * KIB, 4, 1.5, .6, 1.5, .25, .1, 512 * KIB, 12, 3, 2, 1.1},
    [CB_KERNEL_DIRECT] =      {"direct",      NET,        4,  2048, 16384, 0,         4, 1,  .6,  1.5, .25, .1, 0,        10, 1, 1, 1.1},
    [CB_KERNEL_NVLS] =        {"nvls",        0,          16, 2048, 32768, 0,         8, 1,  1.5, 3,  0,   0},
    [CB_KERNEL_NVLS_TREE] =   {"nvls-tree",   NET,        16, 2048, 32768, 0,         8, 1,  1.5, 3,  0,   0,  128 * KIB, 12, 3, 2, 1.1},
    [CB_KERNEL_PAT] =         {"pat",         NET,        4,  2048, 16384, 512 * KIB, 4, 1.5, .6, 1,  .25, .1, 512 * KIB, 12, 3, 2, 1.1},
    [CB_KERNEL_DDA_LL] =      {"dda.ll",      0,          8,  512,  4096,  64 * KIB,  1, .1, .6,  .8, .1,  .1},
    [CB_KERNEL_DDA_LL128] =   {"dda.ll128",   0,          8,  1920, 16384, 240 * KIB, 1, .1, .8,  1,  .1,  .1},
    [CB_KERNEL_DDA] =         {"dda.simple",  0,          8,  1024, 8192,  0,        .5, .1, .5,  .6, .1,  .3},
    [CB_KERNEL_LSA] =         {"lsa",      WINDOWS | LSA, 8,  1024, 4096,  0,         1, .1, 1.2, 1.5, .25, .1, .tail = .65, .fence = 1, .incast = .005},
    [CB_KERNEL_SYM_LL] =      {"sym.ll",      0,          8,  512,  4096,  64 * KIB,  4, .1, .6,  .8, .1,  .1},
    [CB_KERNEL_SYM] =         {"sym.simple",  0,          8,  1024, 8192,  0,         4, .1, .6,  2,  .1,  .3},
    [CB_KERNEL_SYM_TDM] =     {"sym-tdm",     0,          16, 8192, 65536, 0,         8, .1, 3.7, 2,  .1,  1},
    [CB_KERNEL_GIN] =         {"gin",         WINDOWS,    8,  1024, 8192,  0,         2, .1, .5,  1.5, .1, .3, .fence = 12},
    [CB_KERNEL_CE] =          {"ce",          0,          8,  1024, 8192,  0,        10, 2,  .5,  5,  .1,  .3},
    [CB_KERNEL_COPY_VECTOR] = {"vector",      0,          8,  1024, 8192,  0,        .5, .1, .5,  1,  .1,  .3},
    [CB_KERNEL_COPY_TDM] =    {"tdm",         0,          1,  32768, 32768, 0,       .5, .1, 3.7, 1,  .1,  1},
    // clang-format on
};

static void add_kernel(cb_param *table, cb_kernel kernel)
{
    const __typeof__(kernels[0]) *row = &kernels[kernel];
    const double initial[CB_K_FIELD_COUNT] = {
        [CB_K_WARPS] = row->warps,
        [CB_K_TILE] = row->tile,
        [CB_K_SLICE] = row->slice,
        [CB_K_CHUNK] = row->chunk,
        [CB_K_SETUP] = row->setup,
        [CB_K_RAMP] = row->setup / 2,
        [CB_K_STEP] = row->step,
        [CB_K_ROUND] = row->round,
        [CB_K_HOP] = row->hop,
        [CB_K_REDUCE] = row->reduce,
        [CB_K_FAN] = row->fan,
        [CB_K_TAIL] = row->tail,
        [CB_K_SPLIT] = row->split,
        [CB_K_FENCE] = row->fence,
        [CB_K_INCAST] = row->incast,
        [CB_K_NET_CHUNK] = row->net_chunk,
        [CB_K_NET_LATENCY] = row->net_latency,
        [CB_K_NET_GAP] = row->net_gap,
        [CB_K_NET_MESSAGE] = row->net_message,
        [CB_K_NET_WIRE] = row->net_wire,
    };
    for (int field = 0; field < CB_K_FIELD_COUNT; field++) {
        cb_param *param = &table[cb_kernel_param(kernel, field)];
        *param = fields[field].param;
        param->initial += initial[field];
        param->kernel = kernel;
        if (!(fields[field].scope & ~row->scope))
            g_stpcpy(g_stpcpy(g_stpcpy(param->name, row->name), "."), fields[field].param.name);
        else
            param->name[0] = '\0';
    }
}

const cb_param *cb_params(void)
{
    static cb_param table[CB_PARAM_COUNT];
    static gsize filled;
    if (g_once_init_enter(&filled)) {
        memcpy(table, shared, sizeof shared);
        for (int kernel = CB_KERNEL_NONE + 1; kernel < CB_KERNEL_COUNT; kernel++)
            add_kernel(table, kernel);
        g_once_init_leave(&filled, 1);
    }
    return table;
}

static GHashTable *params_by_name(void)
{
    static GHashTable *table;
    if (g_once_init_enter(&table)) {
        GHashTable *made = g_hash_table_new(g_str_hash, g_str_equal);
        for (const cb_param *param = cb_params(); param < cb_params() + CB_PARAM_COUNT; param++)
            if (*param->name)
                g_hash_table_insert(made, (void *)param->name, (void *)param);
        g_once_init_leave(&table, made);
    }
    return table;
}

int cb_param_find(const char *name, cb_error *err)
{
    const cb_param *params = cb_params();
    const cb_param *found = g_hash_table_lookup(params_by_name(), name);
    if (found)
        return (int)(found - params);
    const char *names[CB_PARAM_COUNT];
    for (int param = 0; param < CB_PARAM_COUNT; param++)
        names[param] = params[param].name[0] ? params[param].name : NULL;
    return cb_names_find(CB_NAMES(names), "machine parameter", name, err);
}

int cb_param_match(const char *pattern, int from, cb_error *err)
{
    const cb_param *params = cb_params();
    if (!strchr(pattern, '*'))
        return from == 0 ? cb_param_find(pattern, err) : -1;
    g_autofree char *lower = g_ascii_strdown(pattern, -1);
    const char *tail = strpbrk(lower, "?[\\") ? "" : strrchr(lower, '*') + 1; /* far cheaper to test first */
    for (int param = from; param < CB_PARAM_COUNT; param++)
        if (params[param].name[0] && g_str_has_suffix(params[param].name, tail) &&
            fnmatch(lower, params[param].name, 0) == 0)
            return param;
    cb_error_set(err, "no machine parameter matches '%.80s'", pattern);
    return -1;
}

bool cb_param_is_retired(const char *name)
{
    static const char *const retired[] = {"nic.far", "warp.allreduce", "warp.allgather", "warp.reducescatter", NULL};
    return g_strv_contains(retired, name);
}

void cb_params_upgrade(double value[CB_PARAM_COUNT], double nic_far)
{
    value[CB_P_NIC_EFFICIENCY] = 1;
    value[CB_P_NET_LEAF] = 2;
    value[CB_P_NET_POD] = CB_MAX_RANKS;
    value[CB_P_NET_HOP] = CLAMP((nic_far - 1) * value[CB_P_NIC_LATENCY] / 2, 0, cb_params()[CB_P_NET_HOP].most);
    for (cb_kernel kernel = CB_KERNEL_NONE + 1; kernel < CB_KERNEL_COUNT; kernel++)
        for (cb_kernel_field field = CB_K_SPLIT; field <= CB_K_SCALAR; field++)
            value[cb_kernel_param(kernel, field)] = 0;
}

static bool parse_value(const char *unit, const char *text, double *value, cb_error *err)
{
    if (strchr(unit, '|')) {
        g_auto(GStrv) words = g_strsplit(unit, "|", -1);
        *value = cb_names_find((cb_names){words, g_strv_length(words), sizeof *words}, "value", text, err);
        return *value >= 0;
    }
    if (strcmp(unit, "B") == 0) {
        uint64_t bytes = 0;
        bool valid = cb_parse_size(text, &bytes, err);
        *value = (double)bytes;
        return valid;
    }
    g_autofree char *number = g_strdup(text);
    if (g_str_has_suffix(number, unit)) /* as people type it: 76.8 GB/s */
        number[strlen(number) - strlen(unit)] = '\0';
    if (strchr(number, ','))
        return cb_fail(err, "'%.80s' is not a number; write it with a decimal point and no commas", text);
    return cb_parse_real(g_strchomp(number), value, err) && (strcmp(unit, "count") != 0 || *value == floor(*value) ||
                                                             cb_fail(err, "'%.80s' is not a whole number", text));
}

bool cb_param_parse(int param, const char *text, double *value, cb_error *err)
{
    const cb_param *row = &cb_params()[param];
    double parsed = 0;
    if (!parse_value(row->unit, text, &parsed, err))
        return cb_fail_in(err, "%s", row->name);
    if (parsed < row->least || parsed > row->most)
        return cb_fail(err, "%s: %.80s is outside %s to %s", row->name, text, cb_param_format(param, row->least).text,
                       cb_param_format(param, row->most).text);
    *value = parsed;
    return true;
}

bool cb_param_parse_saved(int param, const char *text, double *value, cb_error *err)
{
    const cb_param *row = &cb_params()[param];
    bool was_free = param == CB_P_LINK_EFFICIENCY || g_str_has_suffix(row->name, ".wire");
    return (was_free && parse_value(row->unit, text, value, NULL) && *value >= .25 && *value <= 10) ||
           cb_param_parse(param, text, value, err);
}

cb_param_text cb_param_format(int param, double value)
{
    const char *unit = cb_params()[param].unit;
    const char *bar = strchr(unit, '|');
    cb_param_text result;
    if (bar && value > 0)
        g_strlcpy(result.text, bar + 1, sizeof result.text);
    else if (bar)
        g_snprintf(result.text, sizeof result.text, "%.*s", (int)(bar - unit), unit);
    else if (strcmp(unit, "B") == 0)
        g_strlcpy(result.text, cb_format_size((uint64_t)value).text, sizeof result.text);
    else
        g_ascii_formatd(result.text, sizeof result.text, strcmp(unit, "count") == 0 ? "%.0f" : "%.6g", value);
    return result;
}
