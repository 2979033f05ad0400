/* The trials of one shape and size compete for the least time. */
#pragma once

#include "calibrate/sweep/trial.h"

typedef struct {
    cb_trial **trials;
    size_t count;
} cb_contest;

typedef struct {
    GPtrArray *trials; /* all but the primitives, by shape and then by size */
    GArray *each;      /* of cb_contest, in that order */
} cb_contests;

/* `trials` is an array of cb_trial, which must stay where it is. */
cb_contests cb_contests_of(const GArray *trials);
void cb_contests_clear(cb_contests *contests);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cb_contests, cb_contests_clear)

/* Of the trials that have passed: the fastest, and the runtime's own choice. Either may be NULL. */
const cb_trial *cb_contest_winner(const cb_contest *contest);
const cb_trial *cb_contest_default(const cb_contest *contest);
