/* Every parameter of a machine, declared once. Loading, saving, --set, fitting and the reference page read this. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "model/base/error.h"

/* Hardware, and what all kernels of an implementation share. */
typedef enum {
    CB_P_NODE_GPUS,
    CB_P_TOPOLOGY,
    CB_P_MULTICAST,
    CB_P_LINK_PEAK,
    CB_P_LINK_EFFICIENCY,
    CB_P_LINK_READ,
    CB_P_LINK_LATENCY,
    CB_P_LINK_SPREAD,
    CB_P_LINK_SLOW,
    CB_P_LINK_SLOW_RATE,
    CB_P_HBM_RATE,
    CB_P_NIC_COUNT,
    CB_P_NIC_PEAK,
    CB_P_NIC_EFFICIENCY,
    CB_P_NIC_LATENCY,
    CB_P_NET_RAILS,
    CB_P_NET_LEAF,
    CB_P_NET_POD,
    CB_P_NET_HOP,
    CB_P_NET_OVERSUBSCRIPTION,
    CB_P_CU_COUNT,
    CB_P_CU_DIES,
    CB_P_CU_WARPS,
    CB_P_CU_LDS,
    CB_P_CU_DISPATCH,
    CB_P_OVERLAP_CU,
    CB_P_OVERLAP_HBM,
    CB_P_OVERLAP_CALL,
    CB_P_SDMA_ENGINES,
    CB_P_SDMA_QUEUES,
    CB_P_SDMA_RATE,
    CB_P_SDMA_PACKET,
    CB_P_SDMA_SIGNAL,
    CB_P_SDMA_MAX_PUT,
    CB_P_SDMA_ORDER,
    CB_P_TDM_PRESENT,
    CB_P_TDM_WINDOWS,
    CB_P_TDM_DESCRIPTORS,
    CB_P_TDM_DESCRIPTOR,
    CB_P_TDM_FORM,
    CB_P_TDM_OFFSET_FLAT,
    CB_P_TDM_OFFSET_2D,
    CB_P_TDM_OFFSET_ODD,
    CB_P_POLL_SCOPE,
    CB_P_POLL_STALL,
    CB_P_FIFO_ALLOCATOR,
    CB_P_FIFO_SLOTS,
    CB_P_LAUNCH,
    CB_P_LAUNCH_NET,
    CB_P_LAUNCH_GRAPH,
    CB_P_GRID_BARRIER,
    CB_P_BARRIER_POOL,
    CB_P_SCRATCH,
    CB_P_LOCAL,
    CB_P_VECTOR_OFFSET,
    CB_P_REDUCE_16BIT,
    CB_P_REDUCE_8BIT,
    CB_P_SHARED_COUNT
} cb_shared_param;

/* The values of the parameters that are words. */
enum { CB_MESH, CB_SWITCH };
enum { CB_ORDER_STRIDED, CB_ORDER_IN_ORDER };
enum { CB_FORM_FLAT, CB_FORM_2D };
enum { CB_POLL_SYSTEM, CB_POLL_NONTEMPORAL };
enum { CB_FIFO_UNCACHED, CB_FIFO_VMM };

/* A kernel is a set of costs. Each algorithm names the one that prices it under each protocol. */
typedef enum {
    CB_KERNEL_NONE,
    CB_KERNEL_RING_LL,
    CB_KERNEL_RING_LL128,
    CB_KERNEL_RING_SIMPLE,
    CB_KERNEL_TREE_LL,
    CB_KERNEL_TREE_LL128,
    CB_KERNEL_TREE_SIMPLE,
    CB_KERNEL_DIRECT,
    CB_KERNEL_NVLS,
    CB_KERNEL_NVLS_TREE,
    CB_KERNEL_PAT,
    CB_KERNEL_DDA_LL,
    CB_KERNEL_DDA_LL128,
    CB_KERNEL_DDA,
    CB_KERNEL_LSA,
    CB_KERNEL_SYM_LL,
    CB_KERNEL_SYM,
    CB_KERNEL_SYM_TDM,
    CB_KERNEL_GIN,
    CB_KERNEL_CE,
    CB_KERNEL_COPY_VECTOR,
    CB_KERNEL_COPY_TDM,
    CB_KERNEL_COUNT
} cb_kernel;

typedef enum {
    CB_K_WARPS,
    CB_K_TILE,
    CB_K_SLICE,
    CB_K_CHUNK,
    CB_K_SETUP,
    CB_K_RAMP,
    CB_K_STEP,
    CB_K_ROUND,
    CB_K_HOP,
    CB_K_REDUCE,
    CB_K_FAN,
    CB_K_TAIL,
    CB_K_CROWD,
    CB_K_WIRE,
    CB_K_KNEE,
    CB_K_LINE,
    CB_K_WARP_ROUND,
    CB_K_WARP_CROWD,
    CB_K_SPLIT,
    CB_K_KEEP,
    CB_K_JITTER,
    CB_K_LEAST_WARPS,
    CB_K_FENCE,
    CB_K_INCAST,
    CB_K_SCALAR,
    CB_K_NET_CHUNK,
    CB_K_NET_ROUND,
    CB_K_NET_CROWD,
    CB_K_NET_LATENCY,
    CB_K_NET_GAP,
    CB_K_NET_MESSAGE,
    CB_K_NET_WIRE,
    CB_K_NET_KNEE,
    CB_K_FIELD_COUNT
} cb_kernel_field;

enum { CB_PARAM_COUNT = CB_P_SHARED_COUNT + (CB_KERNEL_COUNT - 1) * CB_K_FIELD_COUNT };

static inline int cb_kernel_param(cb_kernel kernel, cb_kernel_field field)
{
    return CB_P_SHARED_COUNT + ((int)kernel - 1) * CB_K_FIELD_COUNT + (int)field;
}

typedef struct {
    char name[40];    /* "link.peak", "ring.ll.round"; empty where a field does not apply to a kernel */
    const char *unit; /* "us", "GB/s", "B", "count", "ratio", "%", or the allowed words: "mesh|switch" */
    const char *help;
    double least, most, initial;
    double prior_sigma; /* how far a fit may expect to move it, as a standard deviation of its logarithm; 0 if never */
    bool is_hardware;   /* false: it belongs to one implementation of the kernels */
    cb_kernel kernel;   /* CB_KERNEL_NONE for a shared parameter */
} cb_param;

/* The table, of CB_PARAM_COUNT rows. */
const cb_param *cb_params(void);

/* The row of that name, or -1 and the nearest name. */
int cb_param_find(const char *name, cb_error *err);

/* The first row from `from` on that a name, or a pattern with stars ("ring.*.hop"), matches; else -1. */
int cb_param_match(const char *pattern, int from, cb_error *err);

/* Whether an earlier release had a parameter of that name, which a machine file may hold and nothing reads now. */
bool cb_param_is_retired(const char *name);

/* Sets the parameters that release 0.1.0 lacked so that the values which it saved mean what they meant. `nic_far` is
 * its retired factor on the latency beyond two nodes. */
void cb_params_upgrade(double value[CB_PARAM_COUNT], double nic_far);

/* Reads a value in the parameter's unit, within its bounds. */
bool cb_param_parse(int param, const char *text, double *value, cb_error *err);

/* The same for a value that release 0.1.0 may have fitted, which did not hold rates to their peaks. */
bool cb_param_parse_saved(int param, const char *text, double *value, cb_error *err);

typedef struct {
    char text[32];
} cb_param_text;

cb_param_text cb_param_format(int param, double value);
