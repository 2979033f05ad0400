/* What a plan asks of a machine, step by step, whatever the size of the message. */
#pragma once

#include "model/fabric.h"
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

/* The operands of one move, counted with their fans. */
typedef struct {
    int sources, targets;
    int peer_reads, peer_writes; /* across links of the node; reading a FIFO is local */
    int net_reads, net_writes;   /* of buffers on other nodes, which hold the lane up */
    int net_sends;               /* into FIFOs on other nodes, which the proxy carries on */
    bool takes_fifo, fills_fifo, feeds_proxy;
} cb_access;

cb_access cb_access_of(const cb_plan *plan, const cb_fabric *fabric, const cb_op *op, int rank, uint32_t repeat);

enum { CB_MAX_SAMPLES = 16 };

/* The ops with one `step` number, which all ranks run at about the same time. */
typedef struct {
    cb_op_kind kind;
    cb_mover mover;
    uint32_t phase, repeat;
    cb_access access; /* of the busiest lane */
    /* Chunks on the busiest resource of each kind, over its health, while every lane moves one. */
    double link_reads, link_writes, nic_load, proxy_load, hbm_load;
    /* Where the repeats go from peer to peer, the loads above are means over samples, and these are each sample's load
     * on the NICs, over the mean. */
    int samples;
    float nic_shares[CB_MAX_SAMPLES];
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

/* Chunks on the busiest resource that a stage uses: while a lone chunk of each lane passes, and with all chains full.
 */
typedef struct {
    double wave, steady;
} cb_stage_load;

/* `count` like ranks in a row, on a chain that is not cyclic. A leg is the stages up to one that sends off the node. */
typedef struct {
    cb_access access;
    cb_stage_load link, nic;
    int count;
    int legs; /* on the last stage of a leg: how many like legs follow each other */
} cb_stage;

enum { CB_MAX_STAGES = 24, CB_MAX_CHAINS = 2 };

typedef struct {
    int groups, scratch_blocks;
    bool synchronises;               /* all lanes must be resident together */
    bool has_barriers, fills_queues; /* the latter: a kernel does, with one queue for each peer */
    uint32_t phase_count, step_count;
    cb_phase_summary phases[CB_MAX_PHASES];
    struct {
        int count;
        cb_stage stages[CB_MAX_STAGES];
    } chains[CB_MAX_CHAINS]; /* the longest of each phase that has FIFOs and is not cyclic, in order */
    cb_step steps[];
} cb_summary;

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
