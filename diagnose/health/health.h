/* Which hosts and pairs of a cluster are bad. Runs of one test are held against each other, so that no calibrated
 * machine is needed; docs/health.md has the rules. Strings are interned, and never NULL. */
#pragma once

#include "db/store/record.h"

typedef struct {
    double tolerance;      /* the slowdown at large sizes that passes, as a share of the time */
    double expected_busbw; /* GB/s that every run must reach, or 0 */
} cb_health_limits;

/* From the best to the worst. */
typedef enum {
    CB_HEALTH_OK,        /* it took part in a sound run, and is not to blame for another */
    CB_HEALTH_UNKNOWN,   /* it had no peer to be held against, or only bad partners */
    CB_HEALTH_SUSPECT,   /* a host that has only bad runs in some test, which do not single it out */
    CB_HEALTH_EXPLAINED, /* a group whose faults are those of bad hosts in it, or of the whole cluster */
    CB_HEALTH_BAD,
} cb_health_verdict;

const char *cb_health_verdict_name(cb_health_verdict verdict);

/* A host, or a group of hosts that ran together: one alone, a pair, or more. */
typedef struct {
    const char *name; /* of a group: its hosts between spaces, in natural order */
    int host_count;   /* of a group */
    cb_health_verdict verdict;
    int runs, slow, crashed, wrong; /* a run that broke off counts as crashed */
    double slowdown;                /* the median time over the usual, in its worst test; NAN without a peer */
    double busbw, usual_busbw;      /* the peaks in that test, in GB/s; NAN where there is none */
    const char *evidence;           /* what is wrong, as a sentence without its full stop; or "" */
    const char *next_test;          /* of a host: the same for what to do about it */
    const char *source;             /* of a group: the file of a run that shows it */
} cb_health_row;

typedef struct {
    GArray *hosts, *groups;  /* of cb_health_row, worst first */
    GPtrArray *all_over;     /* sentences on faults of the whole cluster, which no host explains */
    GPtrArray *remarks;      /* sentences on what is no finding, but should be known */
    int runs, unplaced_runs; /* the second are left out, since they do not name all their hosts */
    int bad_hosts, bad_groups, unknown_hosts;
} cb_health;

/* `runs` is an array of cb_run, and `points` one of cb_point, run by run in the same order. */
cb_health cb_health_of(const GArray *runs, const GArray *points, const cb_health_limits *limits);

static inline bool cb_health_has_finding(const cb_health *health)
{
    return health->bad_hosts || health->bad_groups || health->all_over->len;
}

void cb_health_clear(cb_health *health);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cb_health, cb_health_clear)
