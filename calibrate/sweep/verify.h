/* Measures the runtime as it is against the runtime with an export. */
#pragma once

#include "calibrate/sweep/sweep.h"
#include "predict/gain.h"

typedef struct {
    cb_tuner_table table;  /* without rows, no tuner is loaded */
    const char *variables; /* interned lines of NAME=VALUE */
    cb_policy *policy;     /* the site's, with both */
} cb_candidate;

/* It takes the table over, also after a failure. */
bool cb_candidate_make(const cb_site *site, cb_tuner_table *table, const char *variables, cb_candidate *candidate,
                       cb_error *err);

/* `paths` are a tuner CSV, an environment file, or one of each. */
bool cb_candidate_load(const cb_site *site, const GPtrArray *paths, cb_candidate *candidate, cb_error *err);
void cb_candidate_clear(cb_candidate *candidate);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cb_candidate, cb_candidate_clear)

/* Appends to an array of cb_call each shape (cb_call) at each size (uint64_t, ascending), and at the ends of the
 * table's rows that lie between those. It fails if no row serves the shapes. */
bool cb_candidate_calls(const cb_candidate *candidate, const GArray *shapes, const GArray *sizes, GArray *calls,
                        cb_error *err);

typedef enum {
    CB_EFFECT_SAME,
    CB_EFFECT_FASTER,
    CB_EFFECT_UNCLEAR, /* it looks slower, but the starts differ too much to tell; or the call cannot run */
    CB_EFFECT_SLOWER,
    CB_EFFECT_BROKEN, /* a wrong result, a failure or a hang */
    CB_EFFECT_COUNT
} cb_effect;

const char *cb_effect_name(cb_effect effect);

typedef struct {
    cb_trial before, after; /* with the geometric mean over the starts for their times */
    cb_gain gain;
    cb_effect effect;
    bool disobeyed; /* the library reported another kernel than the table's row names */
} cb_verification;

/* An array of cb_verification, one for each of `calls` (cb_call). The runs without and with the export take turns, each
 * time in new workers. */
GArray *cb_verify(const cb_site *site, cb_pool *pool, const cb_candidate *candidate, const GArray *calls,
                  const cb_sweep_options *options, cb_error *err);
