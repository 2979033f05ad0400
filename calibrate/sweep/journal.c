#include "calibrate/sweep/journal.h"

#include <inttypes.h>
#include <string.h>

#include "calibrate/sweep/backends/backends.h"
#include "model/base/intern.h"

#define SOURCE "sweep"
#define OPTION_PREFIX "option."

static const char *describe_details(const cb_site *site, const char *options)
{
    g_autoptr(GString) lines = g_string_new("collbench=" CB_VERSION "\n");
    g_string_append_printf(lines, "machine=%s\n", site->machine->name);
    if (*site->inventory.versions)
        g_string_append_printf(lines, "runtime=%s\n", site->inventory.versions);
    if (site->source)
        g_string_append_printf(lines, "replayed=%s\n", site->source);
    g_auto(GStrv) each = g_strsplit(options, "\n", -1);
    for (char **option = each; *option; option++)
        if (**option)
            g_string_append_printf(lines, OPTION_PREFIX "%s\n", *option);
    return cb_intern(lines->str);
}

/* The rows of a points file were measured on RCCL, on a machine of which nothing is known. */
cb_run cb_journal_describe(const cb_site *site, const char *options)
{
    bool replayed = site->backend == &cb_backend_replay, simulated = site->backend == &cb_backend_sim;
    g_autoptr(GString) environment = site->backend->is_computed ? g_string_new(NULL) : cb_site_environment();
    g_string_append(environment, site->variables);
    return (cb_run){.source = SOURCE,
                    .host = replayed    ? ""
                            : simulated ? site->machine->name
                                        : g_get_host_name(),
                    .hosts = site->hosts,
                    .observed = site->observed,
                    .gpu = cb_intern(site->inventory.name),
                    .arch = simulated ? site->machine->arch : cb_intern(site->inventory.arch),
                    .backend = replayed ? cb_backend_rccl.name : site->backend->name,
                    .virtual_ranks = site->virtual_ranks,
                    .version = cb_intern(site->inventory.library),
                    .policy = site->backend->is_computed ? cb_policy_name(site->policy) : "",
                    .environment = cb_intern(environment->str),
                    .details = describe_details(site, options)};
}

bool cb_journal_find_unfinished(cb_store *store, cb_run *run, cb_error *err)
{
    g_autoptr(GArray) runs = cb_store_unfinished_runs(store, err);
    *run = (cb_run){0};
    for (guint i = 0; runs && i < runs->len; i++)
        if (strcmp(g_array_index(runs, cb_run, i).source, SOURCE) == 0)
            *run = g_array_index(runs, cb_run, i);
    return runs != NULL;
}

GStrv cb_journal_options(const cb_run *run)
{
    g_auto(GStrv) lines = g_strsplit(run->details, "\n", -1);
    g_autoptr(GStrvBuilder) options = g_strv_builder_new();
    for (char **line = lines; *line; line++)
        if (g_str_has_prefix(*line, OPTION_PREFIX))
            g_strv_builder_add(options, *line + strlen(OPTION_PREFIX));
    return g_strv_builder_end(options);
}

/* The first line of `some` that `others` lacks, or NULL. What only turns logging on or off does not count. */
static const char *line_beyond(const char *some, const char *others)
{
    g_auto(GStrv) mine = g_strsplit(some, "\n", -1);
    g_auto(GStrv) theirs = g_strsplit(others, "\n", -1);
    for (char **line = mine; *line; line++)
        if (**line && !g_str_has_prefix(*line, "NCCL_DEBUG") && !g_strv_contains((const char *const *)theirs, *line))
            return cb_intern(*line);
    return NULL;
}

/* ROCm 7.1 and 7.2 have the same release of RCCL, which behaves differently in them. */
static const char *runtime_of(const cb_run *run)
{
    const char *runtime = cb_lines_value(run->details, "runtime");
    return runtime ? runtime : "";
}

static bool check_alike(const cb_run *earlier, const cb_run *now, cb_error *err)
{
    const char *const facts[][3] = {{"back end", earlier->backend, now->backend},
                                    {"host", earlier->host, now->host},
                                    {"GPU", earlier->gpu, now->gpu},
                                    {"library release", earlier->version, now->version},
                                    {"GPU runtime", runtime_of(earlier), runtime_of(now)},
                                    {"policy", earlier->policy, now->policy}};
    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++)
        if (strcmp(facts[i][1], facts[i][2]) != 0)
            return cb_fail(err, "its %s was '%s', and is now '%s'", facts[i][0], facts[i][1], facts[i][2]);
    const char *lost = line_beyond(earlier->environment, now->environment);
    const char *gained = line_beyond(now->environment, earlier->environment);
    return (!lost && !gained) || cb_fail(err, "it ran %s %s", lost ? "with" : "without", lost ? lost : gained);
}

typedef struct {
    GHashTable *trials; /* by cb_point_request */
    const char *variant;
} resumed_grid;

static bool restore(const cb_point *point, void *context, cb_error *err)
{
    static const cb_trial_state states[CB_OUTCOME_COUNT] = {[CB_POINT_OK] = CB_TRIAL_PASSED,
                                                            [CB_POINT_WRONG] = CB_TRIAL_WRONG,
                                                            [CB_POINT_FAILED] = CB_TRIAL_FAILED,
                                                            [CB_POINT_TIMED_OUT] = CB_TRIAL_TIMED_OUT};
    const resumed_grid *grid = context;
    g_autofree char *request = cb_point_request(point);
    cb_trial *trial = g_hash_table_lookup(grid->trials, request);
    if (!trial || strcmp(point->variant, grid->variant) != 0)
        return cb_fail(err, "it has points that this sweep lacks, such as %s of %" PRIu64 " bytes on %d ranks",
                       cb_point_collective(point), point->call.bytes, point->call.ranks);
    trial->reading = (cb_reading){.state = states[point->outcome],
                                  .time_us = point->time_us,
                                  .spread = point->spread,
                                  .compute_us = point->compute_us,
                                  .compute_alone_us = point->compute_alone_us,
                                  .repeats = point->repeats,
                                  .ran.ctas_used = point->ctas_used,
                                  .why = *point->cause ? point->cause : NULL};
    cb_ran *ran = &trial->reading.ran;
    ran->choice = (cb_choice){.algorithm = cb_algorithm_find(point->algo, NULL), .ctas = point->ctas};
    cb_proto_parse(point->proto, &ran->choice.proto, NULL);
    if (!ran->choice.algorithm)
        g_strlcpy(ran->other_algorithm, point->algo, sizeof ran->other_algorithm);
    return true;
}

/* Only a worker with the kernel loaded knows this, so it comes with a reading. Returns whether the run has changed. */
static bool note_cu_warps(cb_journal *journal, int cu_warps)
{
    if (!cu_warps || cb_run_cu_warps(&journal->run))
        return false;
    g_autofree char *details = g_strdup_printf("%s" CB_DETAIL_CU_WARPS "%d\n", journal->run.details, cu_warps);
    journal->run.details = cb_intern(details);
    return true;
}

bool cb_journal_resume(cb_journal *journal, const cb_run *earlier, GArray *trials, cb_error *err)
{
    g_autoptr(GHashTable) requests = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < trials->len; i++)
        g_hash_table_insert(requests, cb_trial_request(&g_array_index(trials, cb_trial, i)),
                            &g_array_index(trials, cb_trial, i));
    if (!cb_store_claim_run(journal->store, earlier->id, err) || !check_alike(earlier, &journal->run, err) ||
        !cb_store_each_point(journal->store, earlier->id, restore, &(resumed_grid){requests, journal->variant}, err)) {
        for (guint i = 0; i < trials->len; i++)
            g_array_index(trials, cb_trial, i).reading = (cb_reading){0};
        return cb_fail_in(err, "cannot resume run %" PRId64, earlier->id);
    }
    const char *details = journal->run.details;
    journal->run = *earlier;
    journal->run.details = details;
    note_cu_warps(journal, cb_run_cu_warps(earlier));
    return true;
}

bool cb_journal_flush(cb_journal *journal, cb_error *err)
{
    bool is_open = journal->batch_started_us != 0;
    journal->batch_started_us = 0;
    return !is_open || cb_store_commit(journal->store, err);
}

static bool keep_batch_fresh(cb_journal *journal, cb_error *err)
{
    int64_t now_us = g_get_monotonic_time();
    if (journal->batch_started_us && now_us - journal->batch_started_us < G_USEC_PER_SEC)
        return true;
    if (!cb_journal_flush(journal, err) || !cb_store_begin(journal->store, err))
        return false;
    journal->batch_started_us = now_us;
    return true;
}

/* The run is claimed before any other process can see it. */
static bool add_run(cb_journal *journal, cb_error *err)
{
    journal->run.state = CB_RUN_UNFINISHED;
    return cb_store_begin(journal->store, err) && cb_store_add_run(journal->store, &journal->run, err) &&
           cb_store_claim_run(journal->store, journal->run.id, err) && cb_store_commit(journal->store, err);
}

bool cb_journal_record(cb_journal *journal, const cb_trial *trial, cb_error *err)
{
    if (!cb_trial_was_run(trial))
        return true;
    bool is_stale = note_cu_warps(journal, trial->reading.ran.cu_warps) || !journal->has_written;
    if (is_stale &&
        !(journal->run.id ? cb_store_update_run(journal->store, &journal->run, err) : add_run(journal, err)))
        return false;
    journal->has_written = true;
    cb_point point = cb_trial_point(trial);
    point.run = journal->run.id;
    point.variant = journal->variant;
    return (!journal->batches || keep_batch_fresh(journal, err)) && cb_store_add_point(journal->store, &point, err);
}

bool cb_journal_finish(cb_journal *journal, cb_error *err)
{
    journal->run.state = CB_RUN_COMPLETE;
    return !journal->run.id || cb_store_update_run(journal->store, &journal->run, err);
}
