/* A sweep that is stored, as `sweep` and `autotune` make it. */
#pragma once

#include "calibrate/sweep/journal.h"
#include "cli/question.h"
#include "cli/sweep/job.h"

/* For cli_command.shared. */
#define CLI_SWEEP_OPTIONS                                                                                              \
    "name timeout seed machine policy set link-spread points format " CLI_SHAPE_OPTIONS CLI_SIZE_OPTIONS               \
        CLI_CHOICE_OPTIONS

typedef struct {
    cli_job job;    /* first, for cli_job_show_progress */
    cli_args given; /* the user's options, after those of the run that is resumed */
    const char *command;
    cb_grid grid;
    cb_journal journal;
    cb_run unfinished;
    cb_machine *prior;
    cb_sweep_options options;
    double seconds; /* that the sweep took */
    int starts;     /* of the workers */
} cli_session;

/* Finds the site, and with --resume the run and its options. The session must be zero before. */
bool cli_session_open(cli_session *self, const char *command, const cli_args *args, cb_pool *pool, cb_error *err);

/* Makes the grid and the budget of the job's options, and opens the database unless nothing is to be measured. */
bool cli_session_plan(cli_session *self, cb_error *err);

/* Goes on with the unfinished run if it was made here with the same options, and says whether it does. */
bool cli_session_resume_if_alike(cli_session *self);

/* "up to 200 of 2000 points, chosen adaptively, measured with ...". The caller frees it. */
char *cli_session_describe(const cli_session *self);

/* Measures and stores. The run is left unfinished. It fails too if no point could run. */
bool cli_session_sweep(cli_session *self, cb_error *err);

void cli_session_clear(cli_session *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cli_session, cli_session_clear)

/* Runs `lead` on rank 0 of the launched processes, while the others supervise its workers. Returns the exit status. */
int cli_lead_pool(const cli_args *args, int (*lead)(const cli_args *, cb_pool *, cb_error *), cb_error *err);
