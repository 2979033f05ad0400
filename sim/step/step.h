/* Replays a traced step: its streams, their dependencies, and collectives that meet across ranks, share the fabric and
 * slow the compute beside them. docs/jobs.md says how the dependencies are found. */
#pragma once

#include "model/cost/step/recording.h"
#include "model/plan/algorithm.h"

typedef enum { CB_STEP_LINKS, CB_STEP_NICS, CB_STEP_ENGINES, CB_STEP_HBM, CB_STEP_RESOURCE_COUNT } cb_step_resource;

/* What the calls of one group take from a rank when they run alone. */
typedef struct {
    double time_us; /* NAN leaves them as they were traced */
    double ctas;
    double share[CB_STEP_RESOURCE_COUNT]; /* of the rank's own, during that time */
} cb_step_load;

/* `ctas` are those that a rank holds. `by_engines` is true where SDMA or copy engines move the data. On a machine of
 * virtual ranks, the CTAs and the HBM traffic of all of them count. */
cb_step_load cb_step_load_of(const cb_machine *machine, const cb_call *call, double time_us, int ctas, bool by_engines);

/* How far the CTAs, and not the fabric or the engines, set the call's pace: from 0 to 1. */
double cb_step_cta_bound(const cb_step_load *load);

typedef struct cb_step_graph cb_step_graph;

enum { CB_ALL_TIMELINES = -1 };

/* Of one timeline of a trace, or all. `calls` are by group. It borrows the recording. The compute is rid of the
 * slowdown that the traced collectives caused on this machine. */
cb_step_graph *cb_step_new(const cb_recording *recording, int timeline, const cb_call *calls,
                           const cb_machine *machine);
void cb_step_free(cb_step_graph *step);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cb_step_graph, cb_step_free)

/* All but the first are means over the ranks. */
typedef struct {
    double step_us;    /* from the first start to the last end; NAN if the ranks' calls are in no common order */
    double compute_us; /* of all kernels and copies but the collectives */
    double exposed_us; /* during which a collective ran and nothing else */
    double cta_us;     /* CTAs of collectives times how long they were held */
} cb_step_times;

/* From the first start to the last end, as they were recorded. */
double cb_step_traced_us(const cb_step_graph *step);

typedef struct {
    void (*see)(void *context, const cb_timeline *rank, const cb_traced_op *op, double start_us, double end_us);
    void *context;
} cb_step_observer;

/* `loads` are by group; NULL leaves all calls as they were traced. `observer` may be NULL. */
cb_step_times cb_step_replay(const cb_step_graph *step, const cb_machine *machine, const cb_step_load *loads,
                             const cb_step_observer *observer);

/* A rank's compute time while so many idle CTAs stay resident throughout. */
double cb_step_compute_us(const cb_step_graph *step, const cb_machine *machine, int ctas);

/* The replay as Chrome trace JSON, which Perfetto opens: a process for each rank, and a track for each stream. */
GString *cb_step_trace(const cb_step_graph *step, const cb_machine *machine, const cb_step_load *loads);
