/* Likely causes of times that a sound machine would not show. What the run's own log shows comes first. Any other
 * cause is a change to the model, and is named only if the changed model comes close to what was measured. */
#pragma once

#include "calibrate/samples.h"
#include "diagnose/logged.h"
#include "predict/predictor.h"

/* One size of a curve. */
typedef struct {
    const cb_point *point; /* the first of its repeats */
    cb_sample sample;
    int repeats;
    cb_estimate sound;     /* with every ring, aligned buffers, no stall, no slow link, and the switch made in time */
    double as_recorded_us; /* with the rings and the offset that the run is known to have had */
    bool is_bound;         /* the runtime took a path that is not modelled, so the sample has the fastest that is */
    bool slow;
    const char *cause; /* NULL outside a cliff */
} cb_held;

static inline double cb_held_ratio(const cb_held *held)
{
    return held->sample.time_us / held->sound.time_us;
}

typedef struct {
    cb_predictor *predictor; /* of a machine that was made sound */
    const cb_run *run;
    const cb_held *curve; /* ascending in size */
    size_t count;
    size_t first, end; /* the stretch that is slow */
} cb_symptom;

/* Takes the stall and the slow link out of a machine. */
void cb_machine_make_sound(cb_machine *machine);

/* Fills in both predictions for each size of a curve. */
bool cb_predict_sound(cb_predictor *predictor, cb_held *curve, size_t count, cb_error *err);

/* The name is "unknown" where none fits. */
cb_cause cb_likely_cause(const cb_symptom *symptom);
