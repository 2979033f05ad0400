/* Sorts runs into tests, and holds each against its peers in the test. */
#pragma once

#include "diagnose/health/health.h"

typedef enum {
    CB_FAULT_SLOW,
    CB_FAULT_SHORT /* of the expected bandwidth */,
    CB_FAULT_CRASHED,
    CB_FAULT_WRONG,
    CB_FAULT_COUNT
} cb_fault;

/* One run's part in one test. */
typedef struct {
    const cb_run *run;
    const char *hosts; /* interned: between spaces, in natural order */
    uint64_t most_bytes;
    double busbw;    /* the peak; NAN where there is none */
    double slowdown; /* over the usual time, in the class of sizes that decides; NAN without a peer */
    size_t size_class;
    bool faults[CB_FAULT_COUNT];
} cb_entry;

/* A collective, type, shape and setting on one kind of GPU. Runs that ended before their first result are of no known
 * collective, so every run is also entered in a test of all runs on as many nodes, which tells only of crashes. */
typedef struct {
    const cb_point *point; /* one of its points; NULL in a test of crashes */
    int nodes;
    GArray *entries; /* of cb_entry */
    double usual_busbw;
    GArray *readings; /* the times, while they are judged */
} cb_health_test;

/* An array of pointers to cb_health_test, which it owns; those with most entries come first. Counts the runs that it
 * cannot place on hosts. */
GPtrArray *cb_health_tests(const GArray *runs, const GArray *points, const cb_health_limits *limits, int *unplaced);
