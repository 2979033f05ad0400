/* Prints tunings: a line for each range of sizes. */
#pragma once

#include "calibrate/tune/ranges.h"
#include "cli/table.h"

/* `tunings` is an array of cb_tuning. Each is followed by its gain, and by its line of `footnotes` if there are any. */
void cli_print_tunings(cli_format format, const cb_job *job, const GArray *tunings, const GPtrArray *footnotes);

/* An end of a range: "8M", "8M+1", "8M-1" or "195968". */
cb_size_text cli_bound_text(uint64_t bytes);

/* Why Ring is missing from the shape's table, or NULL. */
const char *cli_ring_note(const cb_job *job, const cb_call *shape);
