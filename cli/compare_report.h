/* What `compare` prints. With `all`, each size has a row. */
#pragma once

#include "calibrate/compare/cliffs.h"
#include "calibrate/compare/regression.h"
#include "cli/table.h"

void cli_print_comparison(cli_format format, const cb_comparison *comparison, const cb_gate *gate, bool all);
void cli_print_diagnosis(cli_format format, const cb_diagnosis *diagnosis, const char *machine, bool all);
