#include "cli/sweep/session.h"

#include <inttypes.h>
#include <string.h>

#include "calibrate/sweep/backends/backends.h"
#include "cli/selection.h"
#include "cli/tuning.h"
#include "cli/usage/command.h"
#include "model/base/intern.h"

/* Those that the algorithms from files serve, or else the common ones. */
static char *usual_collectives(const cb_site *site, const GArray *choices)
{
    GString *list = g_string_new(NULL);
    for (cb_collective collective = 0; collective < CB_COLLECTIVE_COUNT; collective++) {
        bool is_served = false;
        for (guint i = 0; i < choices->len; i++) {
            const cb_algorithm *algorithm = g_array_index(choices, cb_choice, i).algorithm;
            is_served |= algorithm && algorithm->text && cb_algorithm_serves(algorithm, collective);
        }
        if (is_served)
            g_string_append_printf(list, "%s%s", list->len ? "," : "", cb_collective_name(collective));
    }
    if (!list->len)
        g_string_append(list, cb_backend_is_own(site->backend)
                                  ? "copy,allreduce,allgather,reducescatter,alltoall,broadcast"
                                  : CLI_LIBRARY_COLLECTIVES);
    return g_string_free(list, FALSE);
}

static bool make_grid(cli_session *self, cb_error *err)
{
    const cli_job *job = &self->job;
    const cli_args *args = &job->args;
    if (cli_has(args, "points")) {
        if (cli_any_of(&self->given,
                       "collective datatype op root inplace registered graph grouped offset partition " CLI_SIZE_OPTIONS
                           CLI_CHOICE_OPTIONS))
            return cb_fail(err, "--points gives the calls and the choices; leave the other options for them out");
        return cb_grid_read(&job->site, cli_text(args, "points", NULL), &self->grid, err);
    }
    g_autoptr(GArray) choices = cli_choices(args, err);
    g_autofree char *collectives = choices ? usual_collectives(&job->site, choices) : NULL;
    g_autoptr(GArray) shapes = choices ? cli_job_shapes(job, collectives, err) : NULL;
    g_autoptr(GArray) sizes = shapes ? cli_sizes(args, err) : NULL;
    bool with_primitives = !cli_any_of(args, "collective algo proto ctas chunk") || cli_has(args, "primitives");
    if (!sizes || !cb_grid_make(&job->site, shapes, sizes, choices, with_primitives, &self->grid, err))
        return false;
    if (self->grid.left_out)
        cli_note("points that cannot run are left out (%zu), such as %s", self->grid.left_out,
                 self->grid.first_left_out.text);
    return true;
}

static bool plan(cli_session *self, cb_error *err)
{
    const cli_args *args = &self->job.args;
    const char *budget = cli_text(args, "budget", NULL);
    bool listed = cli_any_of(args, "algo proto ctas chunk") || (cli_has(args, "points") && !self->job.site.source);
    bool adaptive = !cli_has(args, "exhaustive") && (budget || !listed);
    self->prior = adaptive ? g_memdup2(self->job.machine, sizeof *self->prior) : NULL;
    if (adaptive && cli_has(args, "cold"))
        cb_machine_forget(self->prior, true);
    self->options = (cb_sweep_options){.prior = self->prior, .seed = self->job.seed};
    if (budget)
        return cb_budget_parse(budget, self->grid.trials->len, &self->options.budget, err);
    self->options.budget.points = adaptive ? cb_sweep_usual_points(self->grid.trials) : 0;
    return true;
}

char *cli_session_describe(const cli_session *self)
{
    const cb_budget *budget = &self->options.budget;
    guint count = self->grid.trials->len;
    const char *how = self->options.prior ? ", chosen adaptively" : "";
    g_autofree char *where = cli_job_describe(&self->job);
    if (budget->seconds > 0)
        return g_strdup_printf("as many of %u points as %g s allow%s, %s", count, budget->seconds, how, where);
    if (budget->points && budget->points < count)
        return g_strdup_printf("up to %zu of %u points%s, %s", budget->points, count, how, where);
    return g_strdup_printf("%s%u point%s%s, %s", self->options.prior ? "up to " : "", count, count > 1 ? "s" : "", how,
                           where);
}

/* What --resume gives back. The back end is among them even if it was found unasked. */
static void describe_run(cli_session *self, const cli_args *args)
{
    static const char *const passing[] = {"db", "output", "resume", "format", "name", "dry-run", "backend", NULL};
    g_autoptr(GString) options = g_string_new(NULL);
    g_autofree char *command = cli_command_line(self->command, args);
    g_string_append_printf(options, "backend=%s\n", self->job.site.backend->name);
    for (guint i = 0; i < args->given->len; i++) {
        const cli_given *given = &g_array_index(args->given, cli_given, i);
        if (!g_strv_contains(passing, given->name))
            g_string_append_printf(options, "%s=%s\n", given->name, given->value);
    }
    cb_run *run = &self->journal.run;
    *run = cb_journal_describe(&self->job.site, options->str);
    run->command = cb_intern(command);
    run->label = cli_text(args, "name", "");
    run->policy = cli_has(args, "policy") ? cb_policy_name(self->job.policy) : run->policy;
    self->journal.batches = self->job.site.backend->is_computed;
    self->journal.variant = self->job.variant->str;
}

static bool record(void *context, const cb_trial *trial, cb_error *err)
{
    cli_session *self = context;
    if (trial->reading.state >= CB_TRIAL_WRONG) {
        cli_progress_clear(&self->job.progress);
        cli_note("%s: %s: %s", cb_trial_format(trial).text, cb_trial_state_name(trial->reading.state),
                 trial->reading.why);
    }
    return cb_journal_record(&self->journal, trial, err);
}

bool cli_session_sweep(cli_session *self, cb_error *err)
{
    g_autofree char *intent = cli_session_describe(self);
    cli_note("%s", intent);
    g_autoptr(cb_executor) executor = cb_executor_new(&self->job.site, self->job.pool, self->grid.most_bytes);
    self->options.listener =
        (cb_sweep_listener){.starting = cli_job_show_progress, .finished = record, .context = self};
    self->job.progress = cli_progress_start("sweeping");
    bool swept = cb_sweep(executor, self->grid.trials, &self->options, err);
    swept = cb_journal_flush(&self->journal, swept ? err : NULL) && swept;
    cli_progress_clear(&self->job.progress);
    if (!swept && self->journal.run.id)
        cb_error_prefix(err, "run %" PRId64 " is kept for --resume", self->journal.run.id);
    self->seconds = (double)(g_get_monotonic_time() - self->job.progress.started_us) / 1e6;
    self->starts = cb_executor_starts(executor);
    const cb_trial *refused = cb_sweep_count(self->grid.trials).first_refused;
    if (swept && refused && !self->journal.run.id)
        return cb_fail(err, "no point can run: %s: %.600s", cb_trial_format(refused).text, refused->reading.why);
    return swept;
}

static bool open_store(cli_session *self, const cli_args *args, cb_store_mode mode, cb_error *err)
{
    self->journal.store = cli_store(args, mode, err);
    return self->journal.store && cb_journal_find_unfinished(self->journal.store, &self->unfinished, err);
}

/* Puts the options of the unfinished run before the user's own, unless the user repeats them. */
static bool recall_options(cli_session *self, cli_args *args, cb_error *err)
{
    if (!open_store(self, args, CB_STORE_CHANGE, err))
        return false;
    if (!self->unfinished.id)
        return cb_fail(err, "%s has no unfinished sweep to resume", cli_text(args, "db", CB_DEFAULT_STORE));
    g_auto(GStrv) options = cb_journal_options(&self->unfinished);
    g_autoptr(GArray) recalled = g_array_new(FALSE, FALSE, sizeof(cli_given));
    for (char **option = options; *option; option++) {
        g_auto(GStrv) parts = g_strsplit(*option, "=", 2);
        cli_given given = {cb_intern(parts[0]), cb_intern(parts[0] && parts[1] ? parts[1] : "")};
        if (given.name && !cli_has(args, given.name) &&
            !(strcmp(given.name, "budget") == 0 && cli_has(args, "exhaustive")))
            g_array_append_val(recalled, given);
    }
    g_array_prepend_vals(args->given, recalled->data, recalled->len);
    return true;
}

static bool is_offline(const cli_args *args)
{
    return cli_any_of(args, "emit-script dry-run");
}

bool cli_session_open(cli_session *self, const char *command, const cli_args *args, cb_pool *pool, cb_error *err)
{
    self->command = command;
    self->given.given = g_array_copy(args->given);
    if (cli_has(args, "resume") && !recall_options(self, &self->given, err))
        return false;
    cli_job_request request = {.backend =
                                   cli_has(args, "emit-script") && !cli_has(args, "backend") ? &cb_backend_rccl : NULL,
                               .offline = is_offline(args),
                               .observed = self->unfinished.observed};
    return cli_job_open(&self->given, pool, &request, &self->job, err);
}

bool cli_session_plan(cli_session *self, cb_error *err)
{
    const cli_args *args = &self->given;
    if (!make_grid(self, err) || !plan(self, err))
        return false;
    describe_run(self, args);
    if (cli_has(args, "resume"))
        return cb_journal_resume(&self->journal, &self->unfinished, self->grid.trials, err);
    return is_offline(args) || open_store(self, args, CB_STORE_CREATE, err);
}

static char *options_but_budget(const cb_run *run)
{
    g_auto(GStrv) options = cb_journal_options(run);
    GString *text = g_string_new(NULL);
    for (char **option = options; *option; option++)
        if (!g_str_has_prefix(*option, "budget="))
            g_string_append_printf(text, "%s\n", *option);
    return g_string_free(text, FALSE);
}

bool cli_session_resume_if_alike(cli_session *self)
{
    if (self->journal.run.id || !self->unfinished.id)
        return self->journal.run.id != 0;
    g_autofree char *before = options_but_budget(&self->unfinished), *now = options_but_budget(&self->journal.run);
    return strcmp(before, now) == 0 && cb_journal_resume(&self->journal, &self->unfinished, self->grid.trials, NULL);
}

void cli_session_clear(cli_session *self)
{
    cb_store_close(self->journal.store);
    g_free(self->prior);
    cb_grid_clear(&self->grid);
    cli_job_clear(&self->job);
    g_clear_pointer(&self->given.given, g_array_unref);
}

int cli_lead_pool(const cli_args *args, int (*lead)(const cli_args *, cb_pool *, cb_error *), cb_error *err)
{
    cb_world world;
    if (!cb_world_join(&world, err))
        return CLI_ERROR;
    int status = CLI_OK;
    if (world.rank == 0) {
        g_autoptr(cb_pool) pool = cb_pool_new(&world);
        status = lead(args, pool, err);
    } else {
        cb_pool_follow(&world);
    }
    cb_world_leave(&world);
    return status;
}
