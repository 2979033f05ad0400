/* What is stored: runs, and the points of each. Both may be copied by assignment. Strings that come out of the store
 * are interned (cb_intern) and never NULL; in a record that goes in, NULL stands for "". */
#pragma once

#include <glib.h>

#include "model/plan/call.h"

typedef enum { CB_RUN_COMPLETE, CB_RUN_UNFINISHED, CB_RUN_CRASHED, CB_RUN_STATE_COUNT } cb_run_state;

/* One sweep, one start of rccl-tests, or one points file. What is not known is "". */
typedef struct {
    int64_t id;              /* given by the store, from 1; never used again */
    const char *label;       /* the user's name for it; several runs may share one */
    const char *source;      /* the file that it was read from, or "sweep" */
    const char *created;     /* when it was stored: "2026-01-31T12:00:00Z"; the store fills an empty one in */
    const char *host;        /* the machine: the host of rank 0, or the name that the user gave it */
    const char *gpu, *arch;  /* "AMD Instinct MI355X", "gfx950" */
    const char *backend;     /* rccl, nccl, hip, cuda, cpu or sim */
    bool virtual_ranks;      /* several ranks shared one GPU */
    const char *version;     /* of the library that was timed: "2.28.3" */
    const char *policy;      /* only if the user gave it */
    const char *environment; /* lines of NAME=VALUE */
    const char *command;     /* the command line that measured it */
    const char *details;     /* lines of NAME=VALUE: further versions, and what a sweep needs to resume */
    cb_run_state state;      /* unfinished: a sweep that may resume, or a log that breaks off */
    const char *digest;      /* identifies the run in every database; the store draws an empty one at random */
    int64_t points;          /* counted by the store; a run that broke off may have none */
    const char *hosts;       /* every host that had a rank, between spaces, in the order of the ranks */
    const char *observed;    /* lines of NAME=VALUE: what the library was seen to do (docs/database.md) */
    const char *failure;     /* of a crashed run: the line of its log that tells so */
} cb_run;

/* Names in `observed`, beside the settings of a policy. */
#define CB_OBSERVED_NETWORK "network" /* between nodes: "IB", "Socket" */
#define CB_OBSERVED_TUNER "tuner"     /* the tuner plugin that was loaded */
#define CB_OBSERVED_GDR "gdr"         /* 0 if the network reached the GPUs through host memory */
#define CB_OBSERVED_SHM "shm"         /* 1 if GPUs of a node reached each other through host memory */

typedef enum {
    CB_POINT_OK,
    CB_POINT_WRONG,
    CB_POINT_FAILED,
    CB_POINT_TIMED_OUT,
    CB_POINT_SUSPECT, /* a log's time that its own bandwidth contradicts */
    CB_OUTCOME_COUNT
} cb_outcome;

/* Starts the line of a run's details that says how many warps of its kernel a CU holds. */
#define CB_DETAIL_CU_WARPS "cu.warps="

/* That count, or 0 if the run does not say. */
int cb_run_cu_warps(const cb_run *run);

/* Primitives are stored as collectives that are not modelled, under these names. */
#define CB_PRIMITIVE_LAUNCH "launch"
#define CB_PRIMITIVE_FLAG "flag-round-trip"

/* Starts the algorithm of a kernel of the test program's own ("device-3"), until the user names its plan. */
#define CB_DEVICE_KERNEL "device-"

/* One measured time. All zero but the call and the time is a sound result of the runtime's own, unreported choice. */
typedef struct {
    int64_t run;
    cb_call call;
    /* Names that cb_call has no value for ("hypercube"); each is "" where the call's own member holds. */
    const char *other_collective, *other_dtype, *other_op;

    /* The choice that ran, in lower case, as far as it is known. Names that are not modelled ("nvls") are kept. */
    const char *algo, *proto;
    int ctas;      /* as requested; where none was, as reported */
    int ctas_used; /* as the runtime reported it, or 0 */
    int cta_scale; /* how many of the channels in these counts share a CTA (4 under WarpSpeed); 0 if not known */
    uint64_t chunk_bytes;
    bool forced;         /* some of the choice was imposed; otherwise it is the runtime's own, reported or not */
    const char *asked;   /* what a sweep asked for, in its own words, so that it can resume */
    const char *variant; /* any further setting that sets this time apart from a plain one ("poll=nontemporal") */

    double time_us; /* the median of the repeats; 0 if it failed or timed out */
    int repeats;    /* 0 if not known */
    double spread;  /* the standard deviation of one repeat, as a share of the time; 0 if not known */
    cb_outcome outcome;
    const char *cause; /* why it failed */

    /* Of a call that ran beside compute, which `variant` names: that compute's time meanwhile, and alone. Else 0. */
    double compute_us, compute_alone_us;
} cb_point;

/* True unless the text is NULL or empty. */
static inline bool cb_is_set(const char *text)
{
    return text && *text;
}

const char *cb_intern_lower(const char *name);

extern const char *const cb_run_state_names[CB_RUN_STATE_COUNT]; /* complete, unfinished, crashed */
extern const char *const cb_outcome_names[CB_OUTCOME_COUNT];     /* ok, wrong, failed, timeout, suspect */

/* The back end's own spelling, or NULL. */
const char *cb_backend_name_parse(const char *name, cb_error *err);

/* "simulated" for the back end sim, else "measured". */
const char *cb_run_basis(const cb_run *run);

/* True if it crashed, or ended before its first result. */
static inline bool cb_run_has_failed(const cb_run *run)
{
    return run->state == CB_RUN_CRASHED || !run->points;
}

/* The hosts of a run; its `host` alone where it lists none. The caller frees them. */
GStrv cb_run_hosts(const cb_run *run);

/* The value of NAME in lines of NAME=VALUE (the last, if there are several), interned; or NULL. */
const char *cb_lines_value(const char *lines, const char *name);

/* The names of a point's collective, type and reduction, modelled or not. */
const char *cb_point_collective(const cb_point *point);
const char *cb_point_dtype(const cb_point *point);
const char *cb_point_op(const cb_point *point);

/* The bus bandwidth of its call at that time, in GB/s; NAN without a time, and for a collective that is not modelled.
 */
double cb_point_busbw(const cb_point *point, double time_us);

/* True if `call` says it all: no name is an other one, and the ranks fill the nodes evenly. */
bool cb_point_is_modelled(const cb_point *point);

/* True if it may be fitted: modelled, with a right result and a time. */
bool cb_point_is_usable(const cb_point *point);

/* Receives points one by one. The point lives for the call alone, its strings for good. False stops the reader. */
typedef bool (*cb_point_visitor)(const cb_point *point, void *context, cb_error *err);

/* A visitor that appends to a GArray of cb_point. */
bool cb_point_collect(const cb_point *point, void *array, cb_error *err);
