/* The times of an empty launch and of a flag's round trip. */
#pragma once

#include "hw/host/runner.h"

/* As cb_backend.time_primitive. The runner needs a new plan afterwards. */
cb_readiness cb_primitive_time(cb_runner *runner, cb_primitive primitive, int calls, double *time_us, cb_error *err);
