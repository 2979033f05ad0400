#pragma once

#include "db/record.h"
#include "model/algorithm.h"

/* As much of its choice as a point names, with channels as CTAs. Fails for a name that is not modelled. */
bool cb_point_choice(const cb_point *point, cb_choice *choice, cb_error *err);
