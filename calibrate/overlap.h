/* Calibrates the slowdown of compute from collectives that were timed beside matrix products. */
#pragma once

#include "db/store/record.h"
#include "model/machine/machine.h"

/* Sets overlap.cu from such points among `points` (of cb_point), and returns how many it used. With too few in which a
 * collective held CUs for much of the products' time, it changes nothing and returns 0. It sets overlap.call too, if
 * the machine was fitted to those collectives alone. */
int cb_overlap_fit(cb_machine *machine, const GArray *points, const char *source);
