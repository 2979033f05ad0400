/* The contests of one shape, and which of their points is most worth measuring next. */
#pragma once

#include <gsl/gsl_rng.h>

#include "calibrate/sweep/contest.h"
#include "model/cost.h"

typedef struct cb_field cb_field;

/* The contests are consecutive ones of a cb_contests, and are borrowed. */
cb_field *cb_field_new(const cb_contest *contests, size_t count);
void cb_field_free(cb_field *field);

/* Appends a cb_sample for each point that has passed, and whose choice is known and modelled. */
void cb_field_add_samples(const cb_field *field, cb_model *model, GArray *samples);

/* Forms a new belief from the model and the readings. */
void cb_field_take_stock(cb_field *field, cb_model *model, gsl_rng *random);

/* What the best next point is worth, as the share of its size's time that it may be expected to save. */
double cb_field_worth(const cb_field *field);

/* Returns that point, and finds the next as if this one came out as expected. */
cb_trial *cb_field_take(cb_field *field, gsl_rng *random);
