/* The SQLite database of runs and points; docs/database.md has its schema. One thread at a time. */
#pragma once

#include "db/store/summary.h"

#define CB_DEFAULT_STORE "collbench.db"

typedef struct cb_store cb_store;

typedef enum {
    CB_STORE_READ,   /* the file must exist */
    CB_STORE_CHANGE, /* the same, for writing */
    CB_STORE_CREATE, /* for writing; a missing file is made */
} cb_store_mode;

/* A file of another program, or of a later release, is refused untouched. One of an earlier release is upgraded only
 * when it is opened for writing. A NULL path gives an empty store in memory. */
cb_store *cb_store_open(const char *path, cb_store_mode mode, cb_error *err);

/* Undoes a transaction that is still open. */
void cb_store_close(cb_store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cb_store, cb_store_close)

/* Changes between these two are stored together or not at all; any other change is on disk when its call returns.
 * A writer waits for another one, for up to ten minutes. */
bool cb_store_begin(cb_store *store, cb_error *err);
bool cb_store_commit(cb_store *store, cb_error *err);

/* Inside a transaction: sets a mark, and then keeps or undoes what followed it. */
bool cb_store_mark(cb_store *store, cb_error *err);
bool cb_store_end_mark(cb_store *store, bool keep, cb_error *err);

/* Sets run->id. */
bool cb_store_add_run(cb_store *store, cb_run *run, cb_error *err);

/* Rewrites the run of that id; an empty `created` or `digest` stays as it was. */
bool cb_store_update_run(cb_store *store, const cb_run *run, cb_error *err);

/* Makes this process the only one that goes on with an unfinished run, until the store is closed or the process ends.
 * Fails if another has claimed the run, or has finished it. */
bool cb_store_claim_run(cb_store *store, int64_t id, cb_error *err);

/* Appends the point to the run point->run. */
bool cb_store_add_point(cb_store *store, const cb_point *point, cb_error *err);

/* The same inside a transaction, and faster. The point is not stored, and its strings must last, until the flush,
 * which a commit and the end of a mark include. */
bool cb_store_queue_point(cb_store *store, const cb_point *point, cb_error *err);
bool cb_store_flush(cb_store *store, cb_error *err);

/* Gives those of a run's points that are of a CB_DEVICE_KERNEL this algorithm, and this protocol if it is set. */
bool cb_store_name_device_kernel(cb_store *store, int64_t run, const char *algo, const char *proto, cb_error *err);

/* Inside a transaction: removes the run with its points. */
bool cb_store_remove_run(cb_store *store, int64_t id, cb_error *err);

/* The run with this digest, or one whose id is 0. */
bool cb_store_find_digest(cb_store *store, const char *digest, cb_run *run, cb_error *err);

/* An array of cb_run: those that are not complete. */
GArray *cb_store_unfinished_runs(cb_store *store, cb_error *err);

/* An array of cb_run, oldest first. */
GArray *cb_store_runs(cb_store *store, cb_error *err);

bool cb_store_summarize(cb_store *store, int64_t run, cb_run_summary *summary, cb_error *err);

/* Visits a run's points in the order in which they were added. */
bool cb_store_each_point(cb_store *store, int64_t run, cb_point_visitor visit, void *context, cb_error *err);
