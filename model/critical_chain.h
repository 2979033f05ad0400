/* Finds the longest chain of FIFO hops in a phase where each lane has one move: a line, a tree or a fan. */
#pragma once

#include "model/summary.h"

/* Writes at most CB_MAX_STAGES stages, and returns how many. */
int cb_critical_chain(const cb_machine *machine, const cb_plan *plan, const cb_fabric *fabric, uint32_t phase,
                      cb_stage *stages);
