/* What a job's GPUs did, and when, as a profiler recorded it. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

/* Of matrix products: `count` times `rows` x `inner` by `inner` x `columns`. */
typedef struct {
    uint32_t count, rows, inner, columns;
} cb_product_shape;

/* A kernel as it was launched. What the trace does not tell is 0. */
typedef struct {
    const char *name; /* interned */
    uint32_t ctas, threads, registers, lds_bytes;
    cb_product_shape product;
    bool follows_counter; /* a fill of one word comes just before it, as where CTAs take their tiles from a counter */
} cb_traced_kernel;

typedef enum { CB_TRACED_COMPUTE, CB_TRACED_COPY, CB_TRACED_COLLECTIVE } cb_traced_kind;

enum { CB_NO_INDEX = -1, CB_MAX_STREAMS = 1024 };

/* One kernel, copy or fill on one GPU. */
typedef struct {
    double start_us;
    double launch_us; /* when the host asked for it; NAN if that was not recorded */
    float time_us;
    int32_t kernel;   /* its index in the recording's kernels */
    int32_t group;    /* of a collective that is modelled: its index in the workload's groups; else CB_NO_INDEX */
    int32_t instance; /* a number that the ranks' parts of one call share, or CB_NO_INDEX */
    uint16_t stream;  /* from 0 */
    uint8_t kind;     /* a cb_traced_kind */
    bool in_graph;
} cb_traced_op;

static inline double cb_traced_end_us(const cb_traced_op *op)
{
    return op->start_us + op->time_us;
}

/* The host waited for the GPU. */
typedef struct {
    double start_us, end_us;
    bool whole_device; /* and not for one stream or event */
} cb_host_sync;

/* One rank, by its own clock. Every array is in the order of time. */
typedef struct {
    int rank;
    const char *host; /* interned; "" if unknown */
    GArray *ops;      /* of cb_traced_op */
    GArray *syncs;    /* of cb_host_sync */
    GArray *waits;    /* of double: when the host made some stream wait for an event */
    int streams;
} cb_timeline;

static inline const cb_traced_op *cb_timeline_op(const cb_timeline *timeline, guint index)
{
    return &g_array_index(timeline->ops, cb_traced_op, index);
}

/* What the trace does not tell is 0. */
typedef struct {
    const char *name; /* interned, or NULL */
    int cus, warp_threads, cu_threads, cu_registers, cu_lds_bytes;
} cb_traced_gpu;

typedef struct {
    GArray *timelines; /* of cb_timeline, by rank */
    GArray *kernels;   /* of cb_traced_kernel. If there are none, the ops are collectives with a time and no start. */
    cb_traced_gpu gpu;
    int instances;
    int steps; /* that the profiler marked; 0 if it marked none */
} cb_recording;

/* A trace without marked steps counts as one. */
static inline int cb_recording_steps(const cb_recording *recording)
{
    return MAX(recording->steps, 1);
}

static inline const cb_timeline *cb_recording_timeline(const cb_recording *recording, guint index)
{
    return &g_array_index(recording->timelines, cb_timeline, index);
}

/* Whether it has streams and compute kernels, and so can be replayed. */
static inline bool cb_recording_is_trace(const cb_recording *recording)
{
    return recording->kernels && recording->kernels->len;
}

static inline cb_timeline cb_timeline_empty(void)
{
    return (cb_timeline){.rank = -1,
                         .host = "",
                         .ops = g_array_new(FALSE, FALSE, sizeof(cb_traced_op)),
                         .syncs = g_array_new(FALSE, FALSE, sizeof(cb_host_sync)),
                         .waits = g_array_new(FALSE, FALSE, sizeof(double))};
}

static inline void cb_timeline_clear(cb_timeline *timeline)
{
    g_clear_pointer(&timeline->ops, g_array_unref);
    g_clear_pointer(&timeline->syncs, g_array_unref);
    g_clear_pointer(&timeline->waits, g_array_unref);
}

static inline void cb_recording_clear(cb_recording *recording)
{
    for (guint i = 0; recording->timelines && i < recording->timelines->len; i++)
        cb_timeline_clear(&g_array_index(recording->timelines, cb_timeline, i));
    g_clear_pointer(&recording->timelines, g_array_unref);
    g_clear_pointer(&recording->kernels, g_array_unref);
}
