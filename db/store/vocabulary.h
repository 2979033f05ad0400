/* Names that measurements use beyond those that are modelled. */
#pragma once

#include "db/store/record.h"

/* These take a modelled name, or one that rccl-tests, RCCL or NCCL is known to print. Any other is taken for a
 * misspelling, and gets the nearest modelled name. */
bool cb_check_collective(const char *name, cb_error *err);
bool cb_check_proto(const char *name, cb_error *err);

/* The collective of a test program or of a row's name ("/opt/all_reduce_perf", "AlltoAllv"), interned. */
const char *cb_collective_of_test(const char *name);

/* A label of RCCL's or NCCL's ("RING*", "SymTDM", "N/A") as it is stored, interned. */
const char *cb_algo_of_label(const char *label);

/* The same for what a user typed, which may also be the path of an algorithm's file. NULL if it is neither. */
const char *cb_algo_of_name(const char *name, cb_error *err);
