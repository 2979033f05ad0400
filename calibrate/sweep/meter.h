/* Measures trials at a site, whatever the back end. It restarts the workers when a trial needs other variables, or
 * when the last one took them down. */
#pragma once

#include "calibrate/sweep/site.h"

typedef struct cb_meter cb_meter;

/* Nothing starts before the first trial. The site and the crew are borrowed; a computed back end needs no crew.
 * `trials` is an array of cb_trial, which says how large the buffers must be. */
cb_meter *cb_meter_new(const cb_site *site, cb_crew *crew, const GArray *trials);
void cb_meter_free(cb_meter *meter);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cb_meter, cb_meter_free)

/* The variables of the running workers, or NULL. */
const char *cb_meter_variables(const cb_meter *meter);

/* How often workers were started. */
int cb_meter_starts(const cb_meter *meter);

/* Fails if the back end does not start. Where it starts, but not with this trial's variables, the trial is refused. */
bool cb_meter_measure(cb_meter *meter, const cb_trial *trial, cb_reading *reading, cb_error *err);
