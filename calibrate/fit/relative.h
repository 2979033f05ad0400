#pragma once

#include "calibrate/samples.h"

/* Brings the samples of other machines to this one's scale, so that only their ratios count. Samples of kernels that
 * `only` leaves fixed are the yardstick: each other sample is multiplied by predicted over measured on its host's
 * most alike ones, which are then removed. Fails for a host that has none. */
bool cb_samples_make_relative(const cb_machine *machine, const GArray *runs, const char *only, GArray *samples,
                              cb_error *err);
