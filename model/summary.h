/* What a plan asks of a machine, step by step, whatever the size of the message. */
#pragma once

#include "model/chain.h"
#include "model/planner.h"

static inline bool cb_mover_is_queued(cb_mover mover)
{
    return mover == CB_MOVER_SDMA || mover == CB_MOVER_CE;
}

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
    bool tours_blocks; /* its repeats carry each block in turn, or all but one */
    cb_access access;  /* of the busiest lane */
    /* Chunks on the busiest resource of each kind, over its health, while every lane moves one. */
    double link_reads, link_writes, nic_load, proxy_load, hbm_load;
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

/* What an algorithm states of the dependencies in a phase. Chains of FIFOs are found from the plan. */
typedef struct {
    int hops;    /* the most puts that each wait for the one before */
    bool cyclic; /* every step waits for the same step of another rank, as on a ring */
} cb_chain;

typedef struct {
    cb_split split;
    cb_chain chain;
    bool moves, uses_fifos, uses_queues;
    bool alongside; /* this phase and the one before are plain moves, and no rank takes part in both */
} cb_phase_summary;

typedef struct {
    int groups, scratch_blocks;
    bool synchronises;               /* all lanes must be resident together */
    bool has_barriers, fills_queues; /* the latter: a kernel does, with one queue for each peer */
    uint32_t phase_count, step_count, chain_count, stage_count;
    cb_phase_summary phases[CB_MAX_PHASES];
    cb_step steps[]; /* and after them the chains of the phases that have FIFOs and are not cyclic, and their stages */
} cb_summary;

static inline cb_fifo_chain *cb_summary_chains(const cb_summary *summary)
{
    return (cb_fifo_chain *)(summary->steps + summary->step_count);
}

static inline cb_stage *cb_summary_stages(const cb_summary *summary)
{
    return (cb_stage *)(cb_summary_chains(summary) + summary->chain_count);
}

/* The slices, chunks and rounds of a phase. */
cb_phase cb_layout_phase(const cb_machine *machine, const cb_call *call, const cb_layout *layout,
                         const cb_phase_summary *phase);

/* Fails if the plan needs more scratch, barriers, queues or resident CTAs than the machine has. */
bool cb_layout_fits(const cb_machine *machine, const cb_call *call, const cb_layout *layout, const cb_summary *summary,
                    cb_error *err);

cb_mover cb_mover_of(const cb_choice *choice);

/* The groups that the plan would have, for the price of one program. */
int cb_plan_groups(const cb_machine *machine, const cb_call *call, const cb_layout *layout);

/* Builds a plan and its summary. The caller frees both with g_free. `plan` may be NULL, and then
 * cb_layout_fits is left to the caller. */
bool cb_plan_summarise(const cb_machine *machine, const cb_call *call, const cb_layout *layout, cb_plan **plan,
                       cb_summary **summary, cb_error *err);

/* The planner's last step: counts what the plan's ops load. The plan has programs for its first `ranks` ranks: for all,
 * or for one node that stands for all. */
cb_summary *cb_summary_make(const cb_machine *machine, const cb_call *call, const cb_layout *layout,
                            const cb_plan *plan, int ranks, const cb_phase_summary *phases);

/* The summary of `layout`, from that of a like plan whose groups each have a `times`th of the lanes, all resident.
 * If the plan uses queues, `times` must be 1. The caller frees it with g_free. */
cb_summary *cb_summary_scale(const cb_summary *base, const cb_layout *layout, int times);
