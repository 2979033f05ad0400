/* What the host must know of a plan before it can launch it, and the part of it that a lane takes into LDS. */
#pragma once

#include <glib.h>

#include "model/plan.h"

typedef struct {
    unsigned movers;     /* bit 1 << cb_mover */
    uint32_t most_ends;  /* of a move: sources and targets, with their fans spread out */
    uint32_t most_sources;
    bool waits;          /* so all lanes must be resident at once */
    int working_ranks;   /* those from this one on have no ops */
} cb_plan_needs;

cb_plan_needs cb_plan_needs_of(const cb_plan *plan);

static inline bool cb_plan_uses(const cb_plan_needs *needs, cb_mover mover)
{
    return needs->movers >> mover & 1;
}

/* The plan with only what one group of one rank's lanes runs, and with that rank's programs in the place of rank 0's.
 * The caller frees it with g_free. */
cb_plan *cb_plan_extract(const cb_plan *plan, int rank, int group);
