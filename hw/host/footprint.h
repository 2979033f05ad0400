/* Where a plan's buffers, counters and FIFOs go in a rank's windows, and its tables and tiles in LDS. This is
 * arithmetic alone, so every worker comes to the same. */
#pragma once

#include "hw/device/launch.h"
#include "hw/host/code.h"
#include "hw/host/image.h"

/* What a plan leaves open about how it runs. */
typedef struct {
    int warps;          /* of a block; those beyond CB_MOST_THREADS are dropped */
    int tile_windows;   /* 1 or 2 */
    uint32_t put_bytes; /* the most in one SDMA packet */
    bool nontemporal;   /* see cb_launch */
    /* Calls that follow each other walk through inputs and outputs of this size, so as not to time the caches. */
    uint64_t walk_bytes;
} cb_run_style;

typedef struct {
    cb_plan_needs needs;
    cb_launch launch;     /* all that is not an address */
    cb_grid grid;         /* of one rank */
    uint64_t data_bytes;  /* of one rank */
    uint64_t buffers_at[3];
    uint64_t shift_bytes, shifts;
    uint64_t control_bytes; /* of one rank */
    uint64_t zeroed_bytes;  /* how much of that must start as zero */
} cb_footprint;

/* Fails, with the reason, if the kernel on that GPU cannot run the plan. */
bool cb_footprint_make(const cb_code *code, const cb_call *call, const cb_plan *plan, const cb_run_style *style,
                       cb_footprint *footprint, cb_error *err);
