/* What one stage of a chain costs a lane's chunks, among the others that use its link and NIC. */
#pragma once

#include "model/cost/closed/walk.h"

/* One lane's chunks, on their way down a chain. */
typedef struct {
    const cb_walk *walk;
    const cb_step *step;
    double rounds, chunks; /* in `chunks`, a short last one counts as part of one */
    uint64_t chunk_bytes, last_bytes;
    double lack; /* the share by which the last lane loads a resource less than this one */
} cb_pipeline;

/* That of the first lane of the chain's group. */
cb_pipeline cb_pipeline_of(const cb_walk *walk, const cb_section *phase, const cb_fifo_chain *chain);

typedef struct {
    double us;
    cb_term term;
} cb_wait;

static inline cb_wait cb_longer(cb_wait a, cb_wait b)
{
    return b.us > a.us ? b : a;
}

typedef struct {
    cb_move_price move;
    double hop_us;  /* from the start of its flow to that of the next stage's, on the node */
    double send_us; /* of its proxy */

    /* Of a pipeline of several chunks. */
    cb_wait pace;                     /* what it needs for each further chunk, in its own wave */
    cb_wait backlog;                  /* what its link or NIC still has to carry, once the first chunk has passed */
    double move_gain_us, net_gain_us; /* by which the last chunk is quicker than a full one */
} cb_stage_price;

/* `pace_us` is the pace at which the stages before it let chunks come. */
void cb_price_stage(const cb_pipeline *pipeline, const cb_stage *stage, uint64_t bytes, double pace_us,
                    cb_stage_price *price);
