/* Holds measured times against the model, and finds the stretches of sizes that are too slow. */
#pragma once

#include "diagnose/causes.h"
#include "diagnose/regression.h"

typedef struct {
    guint first, worst, last; /* among the sizes */
    cb_cause cause;
} cb_cliff;

typedef struct {
    GArray *sizes;   /* of cb_held, curve by curve */
    GArray *cliffs;  /* of cb_cliff */
    GArray *skipped; /* of cb_skipped: why times have no prediction of their own */
    int unjudged;    /* sizes that are not among `sizes`, and are no fault either */
    int failed;      /* sizes at which a call failed or timed out */
    cb_faults faults;
    const cb_run *broke_off; /* an unfinished run, or NULL */
} cb_diagnosis;

/* The first four arguments are as for cb_samples_make, with the points run by run, and the result borrows them. A time
 * is slow if it exceeds the prediction's interval, and the prediction by more than the tolerance (a share of it). Where
 * the runtime chose a path that is not modelled, the prediction is that of the fastest Ring or Tree. */
bool cb_diagnose(const cb_machine *machine, const char *policy, const GArray *runs, const GArray *points,
                 double tolerance, cb_diagnosis *diagnosis, cb_error *err);

/* A size that was not judged leaves no verdict, unless `overlap_only` is set and others were. */
cb_verdict cb_diagnosis_verdict(const cb_diagnosis *diagnosis, bool overlap_only);

void cb_diagnosis_clear(cb_diagnosis *diagnosis);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cb_diagnosis, cb_diagnosis_clear)
