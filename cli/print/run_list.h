/* The table of runs that `runs`, `import` and `merge` print. */
#pragma once

#include "cli/print/table.h"
#include "db/import/intake.h"

/* `runs` is an array of cb_run. */
bool cli_print_runs(cb_store *store, const GArray *runs, cli_format format, cb_error *err);

/* The same for an ascending array of ids (int64_t). An aligned table without rows is not printed. */
bool cli_print_run_ids(cb_store *store, GArray *ids, cli_format format, cb_error *err);

/* "measured with rccl 2.28.3 on node1 (AMD Instinct MI355X)", interned. */
const char *cli_run_origin(const cb_run *run);

/* Prints an import's notes and refusals on standard error. */
void cli_print_import_notes(const cb_intake *intake);
