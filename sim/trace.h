/* A simulation as Chrome trace JSON, which Perfetto opens: a process for each rank and one for the fabric, and a
 * track for each CTA, engine, proxy, link, NIC and HBM that was used. */
#pragma once

#include "sim/sim.h"

/* Simulates every lane. Returns NULL for a choice that cannot run, or one with too many steps for a viewer. */
GString *cb_trace(const cb_machine *machine, const cb_call *call, const cb_choice *choice, cb_sim_result *result,
                  cb_error *err);
