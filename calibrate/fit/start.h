#pragma once

#include "calibrate/samples.h"

/* Makes the machine the starting point for a fit of the runs (an array of cb_run) and their points: it takes their
 * implementation, forgets what it knew of another's kernels, and starts from the primitives and the occupancy that they
 * measured. Unless `pool`, it fails for runs of several back ends, or of another architecture than the machine's. */
bool cb_fit_start(cb_machine *machine, const GArray *runs, const GArray *points, bool pool, cb_error *err);
