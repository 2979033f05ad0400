/* Cuts the sizes into ranges of one choice each. */
#pragma once

#include "tune/job.h"

/* What it takes to get a choice. */
typedef enum {
    CB_MEANS_KEEP,       /* nothing: it is the runtime's own */
    CB_MEANS_UNMODELLED, /* the same, on a path that no plan describes */
    CB_MEANS_TUNER,      /* a row of a tuner table */
    CB_MEANS_SETTING,    /* a threshold or a CTA count of the runtime must move */
    CB_MEANS_UNPROVEN,   /* the model prefers it, but measurements do not bear that out */
} cb_means;

const char *cb_means_name(cb_means means);

/* One thing that could be done at one size. */
typedef struct {
    struct {
        cb_means means;
        const cb_algorithm *algorithm;
        cb_proto proto;
        int channels; /* in the tuner's scale; 0 where the runtime picks them */
    } key;            /* offers with equal keys can share a range */
    cb_choice choice;
    cb_gain gain;
    double cost; /* a difference of 0.01 is 1% of the time */
} cb_offer;

typedef struct {
    const cb_job *job;
    cb_call shape;
    /* Appends at least one cb_offer. `runtime` is what the job's policy does with the call. */
    void (*list)(const void *context, const cb_call *call, const cb_answer *runtime, GArray *offers);
    const void *context;
    const cb_policy *other; /* a further policy whose edges matter, or NULL */
    int most_ranges;        /* 0 for no limit; otherwise every offer must be listed at every size */
} cb_chooser;

typedef struct {
    cb_grid_point point;
    cb_answer runtime;
    cb_offer offer;
} cb_tuned_size;

typedef struct {
    uint64_t min_bytes, max_bytes; /* inclusive */
    guint first_step, step_count;
    cb_offer offer;     /* that of its largest size, with the mean gain and the weakest basis of the whole range */
    guint example_step; /* where the gain is largest, among the measured sizes or powers of two if it has any */
} cb_range;

typedef struct {
    cb_call shape;
    GArray *steps;  /* of cb_tuned_size, ascending */
    GArray *ranges; /* of cb_range, ascending; without gaps unless the job has a step */
    /* Interned, or NULL: why the first row that would gain is not obeyed; and variables under which one would be. */
    const char *obstacle, *needs;
} cb_tuning;

/* The ranges of least weighted cost, where each further range must save more than the noise. Edges are exact. */
cb_tuning cb_choose_ranges(const cb_chooser *chooser);

void cb_tuning_clear(cb_tuning *tuning);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cb_tuning, cb_tuning_clear)

bool cb_tuning_has(const cb_tuning *tuning, cb_means means);

/* Whether any range has a row or a setting to export. */
static inline bool cb_tuning_changes(const cb_tuning *tuning)
{
    return cb_tuning_has(tuning, CB_MEANS_TUNER) || cb_tuning_has(tuning, CB_MEANS_SETTING);
}

/* An empty array of cb_tuning that clears its members. */
GArray *cb_tunings_new(void);

/* The gain of the tunings together, leaving out what is unproven: in the workload's time if there is one, and else
 * the mean over the sizes. Its basis is the weakest among the changes. */
cb_gain cb_tunings_gain(const cb_tuning *tunings, size_t count, bool by_workload);

/* The offer of leaving the call to the runtime, at a cost of 0. */
cb_offer cb_offer_keep(const cb_answer *runtime);

/* The runtime's algorithms and protocols within the range, as "tree/ll ring/simple". The caller frees it. */
char *cb_range_default(const cb_tuning *tuning, const cb_range *range);

static inline const cb_tuned_size *cb_tuning_step(const cb_tuning *tuning, guint step)
{
    return &g_array_index(tuning->steps, cb_tuned_size, step);
}
