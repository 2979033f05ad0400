/* A sweep's run in the database. Every measured point is on disk before the next one starts. */
#pragma once

#include "calibrate/sweep/backends/site.h"
#include "db/store/store.h"

typedef struct {
    cb_store *store;
    cb_run run;
    const char *variant; /* for every point */
    bool batches;        /* computed points cost less than a commit, so they go to disk a second's worth at a time */
    bool has_written;
    int64_t batch_started_us; /* 0 while no batch is open */
} cb_journal;

/* The run that a sweep at this site makes. `options` are lines of NAME=VALUE that cb_journal_options gives back. */
cb_run cb_journal_describe(const cb_site *site, const char *options);

/* The newest sweep that has not finished; its id is 0 if there is none. */
bool cb_journal_find_unfinished(cb_store *store, cb_run *run, cb_error *err);

/* The options that the run was described with, as an array of "NAME=VALUE". The caller frees it with g_strfreev. */
GStrv cb_journal_options(const cb_run *run);

/* Goes on with `earlier` in place of journal->run, and gives the trials the readings that it holds. It fails if the
 * two differ in machine, back end, library or environment, if the earlier has points that are not in the grid, or
 * if another process is at work on it. */
bool cb_journal_resume(cb_journal *journal, const cb_run *earlier, GArray *trials, cb_error *err);

/* Stores a trial that was run, and with the first one the run. */
bool cb_journal_record(cb_journal *journal, const cb_trial *trial, cb_error *err);

/* Commits the open batch, if there is one. */
bool cb_journal_flush(cb_journal *journal, cb_error *err);

bool cb_journal_finish(cb_journal *journal, cb_error *err);
