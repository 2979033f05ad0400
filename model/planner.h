/* From a call and a choice to a plan. */
#pragma once

#include "model/algorithm.h"
#include "model/machine.h"
#include "model/plan.h"

/* How the message is cut: all that the size decides, and cheap to compute. */
typedef struct {
    cb_choice choice; /* settled */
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

/* Builds the plan, or says why it cannot run. The caller frees it with g_free. */
cb_plan *cb_plan_make(const cb_machine *machine, const cb_call *call, const cb_choice *choice, cb_error *err);
