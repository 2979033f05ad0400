/* `sweep --verify`. */
#include "calibrate/sweep/backends/backends.h"
#include "cli/question.h"
#include "cli/sweep/listing.h"
#include "cli/usage/command.h"

static int print_verdict(const cli_job *job, const GArray *pairs)
{
    int counts[CB_EFFECT_COUNT] = {0};
    g_autofree char *where = cli_job_describe(job);
    cli_caption(job->format, "The runtime as it is and with the export, %s", where);
    cli_list_verifications(job, pairs, false);
    for (guint i = 0; i < pairs->len; i++)
        counts[g_array_index(pairs, cb_verification, i).effect]++;
    int harms = counts[CB_EFFECT_SLOWER] + counts[CB_EFFECT_BROKEN];
    const char *verdict = harms                       ? "do not use it"
                          : counts[CB_EFFECT_UNCLEAR] ? "none"
                          : counts[CB_EFFECT_FASTER]  ? "use it"
                                                      : "harmless, but no gain";
    cli_caption(job->format,
                "Verdict: %s. Faster at %d sizes, the same at %d, slower at %d, broken at %d, unclear at %d.", verdict,
                counts[CB_EFFECT_FASTER], counts[CB_EFFECT_SAME], counts[CB_EFFECT_SLOWER], counts[CB_EFFECT_BROKEN],
                counts[CB_EFFECT_UNCLEAR]);
    return harms ? CLI_FINDING : counts[CB_EFFECT_UNCLEAR] ? CLI_ERROR : CLI_OK;
}

/* All collectives are measured, not only those that the export names: a table also displaces the built-in rows. */
static GArray *compare(cli_job *job, cb_error *err)
{
    const cb_backend *backend = job->site.backend;
    if (!backend->is_library && backend != &cb_backend_sim) {
        cb_error_set(err, "--verify needs a runtime that reads the export: the back end rccl, nccl or sim");
        return NULL;
    }
    g_auto(cb_candidate) candidate = {0};
    g_autoptr(GPtrArray) paths = cli_all(&job->args, "verify");
    g_autoptr(GArray) shapes = cli_job_shapes(job, CLI_LIBRARY_COLLECTIVES, err);
    g_autoptr(GArray) sizes = shapes ? cli_sizes(&job->args, err) : NULL;
    g_autoptr(GArray) calls = g_array_new(FALSE, FALSE, sizeof(cb_call));
    if (!sizes || !cb_candidate_load(&job->site, paths, &candidate, err) ||
        !cb_candidate_calls(&candidate, shapes, sizes, calls, err))
        return NULL;
    cb_sweep_options options = {.seed = job->seed, .listener = {.starting = cli_job_show_progress, .context = job}};
    job->progress = cli_progress_start("verifying");
    return cb_verify(&job->site, job->pool, &candidate, calls, &options, err);
}

int cli_sweep_verify(const cli_args *args, cb_pool *pool, cb_error *err)
{
    g_auto(cli_job) job = {0};
    g_autoptr(GArray) pairs = cli_job_open(args, pool, &(cli_job_request){0}, &job, err) ? compare(&job, err) : NULL;
    if (!pairs)
        return CLI_ERROR;
    cli_progress_clear(&job.progress);
    err->text[0] = '\0';
    return print_verdict(&job, pairs);
}
