/* Whether a candidate's times are worse than a baseline's by more than their noise; docs/compare.md has the rules. */
#pragma once

#include "diagnose/faults.h"
#include "diagnose/logged.h"

#define CB_DEFAULT_TOLERANCE 0.1

/* From the best to the worst. */
typedef enum { CB_PASS, CB_NO_VERDICT, CB_REGRESSION } cb_verdict;

const char *cb_verdict_name(cb_verdict verdict);

/* One size of one curve of the baseline. */
typedef struct {
    const cb_point *point;
    double baseline_us, candidate_us; /* medians; 0 where there is none */
    bool broken;                      /* the candidate gave a wrong result, or it alone failed */
    bool alone;    /* it is far too slow, and no repeat, neighbour or other placement confirms or contradicts that */
    int slow_runs; /* of a candidate of several, those that are slow here although the median may not be */
    cb_verdict verdict;
} cb_size_verdict;

/* A collective, type, job shape and size class. */
typedef struct {
    const cb_point *point; /* one of them */
    const char *size_class;
    uint64_t bytes[2];
    int sizes, judged;
    double busbw[2];              /* the peaks of the baseline and of the candidate, in GB/s; or NAN */
    double change;                /* of the median time ratio from 1; NAN if nothing overlaps */
    const cb_size_verdict *worst; /* of those that decide the verdict, or NULL */
    cb_verdict verdict;
} cb_class_verdict;

typedef struct {
    GArray *sizes;   /* of cb_size_verdict */
    GArray *classes; /* of cb_class_verdict */
    bool settings_differ;
    cb_faults faults;        /* of the candidate */
    GPtrArray *slow_runs;    /* of cb_run: those of a candidate of several that are each a regression */
    const cb_run *broke_off; /* a run of the candidate that ends before the baseline's largest size, or NULL */
    cb_cause cause;          /* of a regression: what the candidate's log shows, and the baseline's does not */
    cb_verdict verdict;
} cb_comparison;

typedef struct {
    double tolerance;  /* the slowdown that is accepted, as a share of the time */
    bool overlap_only; /* what the candidate lacks is left out, and not a reason for no verdict */
} cb_gate;

/* Runs, and their points run by run in the same order. */
typedef struct {
    const GArray *runs, *points;
} cb_compared;

/* The result borrows from both. */
cb_comparison cb_compare(cb_compared baseline, cb_compared candidate, const cb_gate *gate);

void cb_comparison_clear(cb_comparison *comparison);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cb_comparison, cb_comparison_clear)
