/* Where readers deliver runs. It adds what the user gave, and stores each run unless the database has it. */
#pragma once

#include "db/import/facts.h"
#include "db/import/variables.h"
#include "db/store/store.h"

typedef struct cb_intake_run cb_intake_run;

typedef struct {
    const char *path; /* of the database; NULL for one in memory */
    cb_import_facts facts;
    cb_store *store;          /* opened, and a transaction begun, when the first run arrives; the caller commits it */
    GArray *added, *known;    /* of int64_t: the ids of new runs, and of those that were there already */
    GArray *notes, *refusals; /* of cb_error: lines for the user, and why files were passed over */
    bool renamed;             /* the given algorithm has named the device kernel of a known run */

    /* The intake's own. */
    cb_pins pins[CB_COLLECTIVE_COUNT];
    cb_error failure;   /* of the store */
    int64_t first_id;   /* that this import drew */
    GArray *unfinished; /* of cb_run, from before this import */
    const char *file;
    const cb_run *cut_short; /* the file's last unfinished run, stored while the log may still have been growing */
    bool marked, changed;    /* the file has a mark in the store; it has completed a known run */
    guint added_before, known_before, notes_before;
    GHashTable *open;    /* a set of cb_intake_run */
    GHashTable *digests; /* digest -> how often the file has had it */
} cb_intake;

cb_intake *cb_intake_new(const char *path, const cb_import_facts *facts);

/* Undoes what was not committed. */
void cb_intake_free(cb_intake *intake);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cb_intake, cb_intake_free)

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
