/* From a call and a choice to a plan. */
#pragma once

#include "model/machine/machine.h"
#include "model/plan/algorithm.h"
#include "model/plan/plan.h"

/* How the message is cut: all that the size decides, and cheap to compute. */
typedef struct cb_layout {
    cb_choice choice; /* with its defaults filled in */
    cb_kernel kernel;
    cb_outline outline;
    int lanes;          /* the CTAs that have data */
    int groups;         /* of lanes that serve the same peers; 1 unless the outline has peer_lanes */
    int resident_lanes; /* the most that run at once; the others start as these end */
    uint64_t message_bytes, block_bytes, slice_bytes;
} cb_layout;

/* Fails, with the reason, for a setting that cannot run. */
bool cb_layout_make(const cb_machine *machine, const cb_call *call, const cb_choice *choice, cb_layout *layout,
                    cb_error *err);

/* The part of that which follows from the layout's choice, kernel and outline. */
bool cb_layout_cut(const cb_machine *machine, const cb_call *call, cb_layout *layout, cb_error *err);

/* What an algorithm says of the dependencies in a phase. Chains of FIFOs are found from the plan. */
typedef struct {
    int hops;    /* of a relay: a wait, a move and a signal on each rank. The next phase only signals the last hop. */
    bool cyclic; /* every step waits for the same step of another rank, as on a ring */
} cb_chain;

typedef struct {
    cb_split split;
    cb_chain chain;
    bool moves, uses_fifos, uses_queues;
    bool alongside; /* this phase and the one before are plain moves, and no rank takes part in both */
} cb_phase_traits;

/* What a plan needs, whatever the size of the message. */
typedef struct {
    int groups, scratch_blocks;
    bool synchronises;               /* all lanes must be resident together */
    bool has_barriers, fills_queues; /* the latter: a kernel does, with one queue for each peer */
    uint32_t phase_count;
    cb_phase_traits phases[CB_MAX_PHASES];
} cb_plan_traits;

/* The slices, chunks and rounds of a phase. */
cb_phase cb_layout_phase(const cb_machine *machine, const cb_call *call, const cb_layout *layout,
                         const cb_phase_traits *phase);

/* Fails if the plan needs more scratch, barriers, queues or resident CTAs than the machine has. */
bool cb_layout_fits(const cb_machine *machine, const cb_call *call, const cb_layout *layout,
                    const cb_plan_traits *traits, cb_error *err);

cb_mover cb_mover_of(const cb_choice *choice);

/* The groups that the plan would have, for the price of one program. */
int cb_plan_groups(const cb_machine *machine, const cb_call *call, const cb_layout *layout);

/* The plan with the programs that the symmetry keeps, whether or not it fits. Those that lie between them are empty,
 * and others must not be asked for. The caller frees it with g_free. */
struct cb_symmetry;
cb_plan *cb_plan_build_kept(const cb_machine *machine, const cb_call *call, const cb_layout *layout,
                            const struct cb_symmetry *symmetry, cb_plan_traits *traits, cb_error *err);

/* Builds the plan, or says why it cannot run. The caller frees it with g_free. */
cb_plan *cb_plan_make(const cb_machine *machine, const cb_call *call, const cb_choice *choice, cb_error *err);
