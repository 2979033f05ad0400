/* What a plan asks of a machine, step by step, whatever the size of the message. */
#pragma once

#include "model/fabric.h"
#include "model/planner.h"

/* The operands of one move, counted with their fans. */
typedef struct {
    int sources, targets;
    int peer_reads, peer_writes; /* across links of the node; reading a FIFO is local */
    int net_reads, net_writes;   /* of buffers on other nodes, which hold the lane up */
    int net_sends;               /* into FIFOs on other nodes, which the proxy carries on */
    bool takes_fifo, fills_fifo;
} cb_access;

cb_access cb_access_of(const cb_plan *plan, const cb_fabric *fabric, const cb_op *op, int rank, uint32_t repeat);

/* The ops with one `step` number, which all ranks run at about the same time. */
typedef struct {
    cb_op_kind kind;
    cb_mover mover;
    uint32_t phase, repeat;
    cb_access access; /* of the busiest lane */
    /* Chunks on the busiest resource of each kind, over its health, while every lane moves one. */
    double link_reads, link_writes, nic_load, proxy_load, hbm_load;
    double net_share; /* of the repeats that leave the node */
} cb_step;

/* The longest chain of dependent FIFO hops in a phase, as its algorithm states it. */
typedef struct {
    int hops, net_hops; /* in all, and those of them between nodes */
    bool cyclic;        /* every step waits for the same step of another rank, as on a ring */
} cb_chain;

typedef struct {
    cb_split split;
    cb_chain chain;
    bool moves, uses_fifos, uses_queues;
} cb_phase_summary;

typedef struct {
    int scratch_blocks;
    bool synchronises; /* all lanes must be resident together */
    bool has_barriers;
    uint32_t phase_count, step_count;
    cb_phase_summary phases[CB_MAX_PHASES];
    cb_step steps[];
} cb_summary;

/* Builds a plan and its summary. The caller frees both with g_free. `plan` may be NULL. */
bool cb_plan_summarise(const cb_machine *machine, const cb_call *call, const cb_layout *layout, cb_plan **plan,
                       cb_summary **summary, cb_error *err);
