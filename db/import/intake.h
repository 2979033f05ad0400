/* Where readers deliver runs. It adds what the user gave, and stores each run unless the database has it. */
#pragma once

#include "db/import/facts.h"
#include "db/store/store.h"

typedef struct cb_intake cb_intake;
typedef struct cb_intake_run cb_intake_run;

typedef struct {
    GArray *added, *known; /* of int64_t: the ids of new runs, and of those that were there already */
    GArray *notes;         /* of cb_error: lines for the user */
    bool renamed;          /* the given algorithm has named the device kernel of a known run */
} cb_intake_report;

/* The database (NULL for one in memory) is opened, and a transaction begun, when the first run arrives. */
cb_intake *cb_intake_new(const char *path, const cb_import_facts *facts);

/* Undoes what was not committed. */
void cb_intake_free(cb_intake *intake);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cb_intake, cb_intake_free)

bool cb_intake_commit(cb_intake *intake, cb_error *err);

const cb_import_facts *cb_intake_facts(const cb_intake *intake);
const cb_intake_report *cb_intake_outcome(const cb_intake *intake);
const char *cb_intake_path(const cb_intake *intake);
cb_store *cb_intake_store(const cb_intake *intake); /* NULL until a run has arrived */

/* Each file's runs go between these two. Without `keep`, they are undone. The second fails only if the database has
 * failed, now or during the file; then nothing more can be stored. */
void cb_intake_begin_file(cb_intake *intake, const char *name);
bool cb_intake_end_file(cb_intake *intake, bool keep, cb_error *err);

/* Several runs may be open at once. A run is described when it is closed, since some facts follow the points. Its id
 * is then the one that the file gives it, if any. The strings of points must last to the end of the file. */
cb_intake_run *cb_intake_open(cb_intake *intake, cb_error *err);
bool cb_intake_add(cb_intake *intake, cb_intake_run *open, const cb_point *point, cb_error *err);
bool cb_intake_close(cb_intake *intake, cb_intake_run *open, const cb_run *run, cb_error *err);

/* Adds a line about the current file to the report. */
#define cb_intake_note(intake, ...) cb_intake_hint(intake, NULL, __VA_ARGS__)

/* The same for what the user can mend by saying more; `needs` is as in cb_error. */
void cb_intake_hint(cb_intake *intake, const char *needs, const char *format, ...) G_GNUC_PRINTF(3, 4);
