/* The lines that RCCL and NCCL themselves print, with NCCL_DEBUG set. */
#pragma once

#include "db/import/logs/draft.h"

/* Where " NCCL INFO" or the like starts in the line, or NULL. */
const char *cb_debug_mark(const char *line);

/* Takes the library's version from any line, and returns true if it has one. */
bool cb_debug_version(const char *line, cb_log_context *context);

/* Takes from the text after a mark "NAME set by environment to VALUE", and what it shows of the network, the tuner and
 * the channels, as cb_run.observed has it. */
void cb_debug_observe(const char *text, cb_log_context *context);

/* Completes the observations, once the shape of the run is known. `variables` are further lines that were set. */
void cb_debug_conclude(cb_log_context *context, const char *variables, int nodes, int ranks);

/* Reads "AllReduce: 4096 Bytes -> Algo RING proto LL channel{Lo..Hi}={0..7}" into the size and the choice. */
bool cb_debug_choice(const char *text, cb_point *point);
