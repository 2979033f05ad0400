/* What a plan asks of a machine, step by step, whatever the size of the message. */
#pragma once

#include "model/cost/chain.h"
#include "model/plan/symmetry.h"

/* The engine that serves a rank's queue for another rank, or for itself. */
static inline int cb_engine_between(int engines, int ranks, int from, int to)
{
    return (to - from + ranks - 1) % ranks % engines;
}

enum { CB_MAX_SAMPLES = 16 };

/* The repeats of one lane that go equally far. */
typedef struct {
    uint32_t count;
    cb_access access;
} cb_trips;

/* The ops with one `step` number, which all ranks run at about the same time. */
typedef struct {
    cb_op_kind kind;
    cb_mover mover;
    uint32_t phase, repeat;
    uint32_t blocks;  /* of which one repeat carries a chunk each */
    cb_access access; /* of the busiest lane */
    /* Chunks on the busiest resource of each kind, over its health, while every lane moves one. */
    double link_reads, link_writes, nic_load, proxy_load, hbm_load;
    double spine_share; /* of the chunks between nodes */
    /* Where the repeats go from peer to peer, `trips` are those of the busiest lane. The loads above are then means
     * over samples of the `away` repeats that leave its rank, and `shares` are each sample's loads over the means. */
    cb_trips trips[CB_DISTANCE_COUNT];
    uint32_t away;
    int samples;
    struct {
        float link, nic;
    } shares[CB_MAX_SAMPLES];
    /* SDMA and CE, for all lanes and repeats: packets on the busiest engine, and how full the last wave of them is.
     * The loads above are those of the first wave. */
    double engine_load, last_wave;
} cb_step;

typedef struct {
    cb_plan_traits plan;
    bool has_closed_form;
    uint32_t step_count, chain_count, stage_count;
    cb_step steps[]; /* and after them the chains of the phases that have FIFOs and are not cyclic, and their stages */
} cb_summary;

/* Whether the phase is a relay, or the one that closes it. */
static inline bool cb_is_relay(const cb_plan_traits *plan, uint32_t phase)
{
    return plan->phases[phase].chain.hops || (phase > 0 && plan->phases[phase - 1].chain.hops);
}

static inline cb_fifo_chain *cb_summary_chains(const cb_summary *summary)
{
    return (cb_fifo_chain *)(summary->steps + summary->step_count);
}

static inline cb_stage *cb_summary_stages(const cb_summary *summary)
{
    return (cb_stage *)(cb_summary_chains(summary) + summary->chain_count);
}

/* The summary of a plan that has the programs that `kept` keeps, without its chains. The caller frees it with g_free.
 */
cb_summary *cb_plan_loads(const cb_machine *machine, const cb_call *call, const cb_layout *layout, const cb_plan *plan,
                          const cb_symmetry *kept, const cb_plan_traits *traits);

/* Builds the programs that `kept` keeps, or with NULL as few as will do, and their whole summary, which the caller
 * frees with g_free. cb_layout_fits is left to the caller. */
bool cb_plan_summarise(const cb_machine *machine, const cb_call *call, const cb_layout *layout, const cb_symmetry *kept,
                       cb_summary **summary, cb_error *err);

/* The summary of `layout`, from that of a like plan whose groups each have a `times`th of the lanes, all resident.
 * If the plan uses queues, `times` must be 1. The caller frees it with g_free. */
cb_summary *cb_summary_scale(const cb_summary *base, const cb_layout *layout, int times);
