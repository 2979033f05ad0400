/* What the options of `sweep` describe, whichever of its modes runs. */
#pragma once

#include "calibrate/sweep/grid.h"
#include "calibrate/sweep/sweep.h"
#include "cli/print/progress.h"
#include "cli/print/table.h"

#define CLI_LIBRARY_COLLECTIVES "allreduce,allgather,reducescatter,alltoall,broadcast,reduce"

typedef struct {
    cli_args args; /* the user's, with defaults that depend on the site */
    cli_format format;
    cb_pool *pool;
    cb_site site;
    cb_machine *machine;
    cb_policy *policy;
    GString *variables, *variant;
    unsigned seed;
    cli_progress progress;
} cli_job;

typedef struct {
    const cb_backend *backend; /* or else that of --backend, or else whichever works */
    bool offline;              /* a back end that is named need not work here */
    const char *observed;      /* what the library was seen to do before; NULL to start it and see */
} cli_job_request;

/* Finds the back end, its machine and its policy, and seats the ranks. */
bool cli_job_open(const cli_args *args, cb_pool *pool, const cli_job_request *request, cli_job *job, cb_error *err);
void cli_job_clear(cli_job *job);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cli_job, cli_job_clear)

/* Gives an option that the user left out. */
void cli_job_default(cli_job *job, const char *name, const char *value);

/* An array of cb_call; `collectives` stands in for -c. */
GArray *cli_job_shapes(const cli_job *job, const char *collectives, cb_error *err);

/* "measured with rccl 2.28.3 on 8 x AMD Instinct MI355X (gfx950)". The caller frees it with g_free. */
char *cli_job_describe(const cli_job *job);

/* "measured" or "simulated". */
const char *cli_job_basis(const cli_job *job);

/* A cb_sweep_listener's `starting`, for a context that starts with a cli_job. */
void cli_job_show_progress(void *job, const cb_trial *trial, double share);

/* The modes. Each returns the exit status. */
int cli_sweep_measure(const cli_args *args, cb_pool *pool, cb_error *err);
int cli_sweep_verify(const cli_args *args, cb_pool *pool, cb_error *err);
int cli_sweep_self_test(const cli_args *args, cb_pool *pool, cb_error *err);
