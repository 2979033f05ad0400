/* Reads points files: CSV with a header, as docs/import.md describes it. "-" is standard input. */
#pragma once

#include "db/record.h"

typedef struct {
    cb_point point; /* time_us is 0 where the file has none; its strings are interned and never NULL */
    double calls;   /* the `calls` column, or 1 */
    int line;       /* for messages */
} cb_points_row;

/* The rows as questions (predict --points): an array of cb_points_row, in order. Times may be absent or predicted.
 * Every call is modelled and passes cb_call_check; the names of the choice are not checked. */
GArray *cb_points_read(const char *path, cb_error *err);
