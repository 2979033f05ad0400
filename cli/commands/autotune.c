#include <inttypes.h>

#include "calibrate/fit/runs.h"
#include "calibrate/sweep/backends/backends.h"
#include "cli/print/job_report.h"
#include "cli/sweep/folder.h"
#include "cli/sweep/listing.h"
#include "cli/sweep/session.h"
#include "cli/tuning.h"
#include "cli/usage/command.h"
#include "hw/module.h"
#include "model/base/intern.h"
#include "model/base/names.h"
#include "tune/autotune/confirm.h"

#define SMALLEST_BYTES 128

static const double USUAL_SECONDS = 600;
static const double SWEEP_SHARE = 0.4; /* of the time; the rest is for the verification, which is never cut short */

typedef struct {
    cli_session session;
    cli_folder folder;
    cli_tuning tuning;
    GArray *sizes; /* of uint64_t: those of the sweep */
    cb_export export;
    cb_confirmation confirmation;
} autotuner;

static void autotuner_clear(autotuner *self)
{
    cb_confirmation_clear(&self->confirmation);
    cb_export_clear(&self->export);
    cli_tuning_clear(&self->tuning);
    g_clear_pointer(&self->sizes, g_array_unref);
    cli_session_clear(&self->session);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(autotuner, autotuner_clear)

static void give_run(cli_args *args, const cli_job *job, int64_t run)
{
    g_autofree char *id = g_strdup_printf("%" PRId64, run);
    cli_give(args, "db", cli_text(&job->args, "db", ""));
    cli_give(args, "run", id);
}

/* The tuning that `export` would load for this machine, and with `run` for that run of the sweep. */
static bool load_tuning(const cli_job *job, const char *machine, int64_t run, cli_tuning *tuning, cb_error *err)
{
    static const char *const passed[] = {"workload", "collective", "ranks", "nodes",
                                         "datatype", "registered", "graph", NULL};
    g_autoptr(GArray) given = g_array_new(FALSE, FALSE, sizeof(cli_given));
    for (guint i = 0; i < job->args.given->len; i++)
        if (g_strv_contains(passed, g_array_index(job->args.given, cli_given, i).name))
            g_array_append_val(given, g_array_index(job->args.given, cli_given, i));
    cli_args args = {.given = given};
    cli_give(&args, "machine", machine);
    cli_give(&args, "policy", cb_policy_name(job->policy));
    if (run)
        give_run(&args, job, run);
    return cli_tuning_load(&args, false, tuning, err);
}

static void add_name(GString *list, const char *name)
{
    g_auto(GStrv) names = g_strsplit(list->str, ",", -1);
    if (!g_strv_contains((const char *const *)names, name))
        g_string_append_printf(list, "%s%s", list->len ? "," : "", name);
}

/* The sweep takes the collectives and types of the job's calls on these ranks. */
static bool aim_at_workload(cli_job *job, cb_error *err)
{
    g_auto(cli_tuning) asked = {0};
    if (!load_tuning(job, cli_text(&job->args, "machine", ""), 0, &asked, err))
        return false;
    g_autoptr(GString) collectives = g_string_new(NULL), types = g_string_new(NULL);
    for (guint i = 0; i < asked.job.shapes->len; i++) {
        const cb_call *shape = &g_array_index(asked.job.shapes, cb_call, i);
        if (job->site.ranks && shape->nodes != job->site.nodes)
            return cb_fail(err, "the workload has its %d ranks on %d nodes, and this job has them on %d", shape->ranks,
                           shape->nodes, job->site.nodes);
        add_name(collectives, cb_collective_name(shape->collective));
        add_name(types, cb_dtype_name(shape->dtype));
    }
    const cb_call *first = &g_array_index(asked.job.shapes, cb_call, 0);
    g_autofree char *ranks = g_strdup_printf("%d", first->ranks), *nodes = g_strdup_printf("%d", first->nodes);
    if (!cli_has(&job->args, "points")) {
        cli_job_default(job, "ranks", ranks);
        cli_job_default(job, "nodes", nodes);
        cli_job_default(job, "collective", collectives->str);
        cli_job_default(job, "datatype", types->str);
    }
    return true;
}

static bool sweep(autotuner *self, cb_error *err)
{
    cli_session *session = &self->session;
    cli_job *job = &session->job;
    if (cb_backend_is_own(job->site.backend))
        return cb_fail(err, "autotune tunes a library: the back end rccl or nccl, or sim or replay in its place");
    if (job->site.source && !cli_has(&job->args, "policy") && !*job->machine->policy)
        return cb_fail_needing(err, "policy", "%s does not say which release it was measured on", job->site.source);
    /* A threshold moves only where all the sizes that it takes have been measured. */
    uint64_t last = SMALLEST_BYTES;
    if (cli_size(&job->args, "maxbytes", &last, NULL) && !cli_has(&job->args, "stepbytes") && last >= SMALLEST_BYTES)
        cli_job_default(job, "minbytes", G_STRINGIFY(SMALLEST_BYTES));
    if ((cli_has(&job->args, "workload") && !aim_at_workload(job, err)) || !cli_session_plan(session, err))
        return false;
    cb_budget *budget = &session->options.budget;
    if (!cli_has(&job->args, "budget") && !cli_has(&job->args, "exhaustive") && job->site.backend->is_library)
        *budget = (cb_budget){.seconds = USUAL_SECONDS};
    budget->seconds *= SWEEP_SHARE;
    if (cli_session_resume_if_alike(session))
        cli_note("going on with run %" PRId64, session->journal.run.id);
    return cli_session_sweep(session, err) && cb_sweep_check_forced(session->grid.trials, err);
}

static bool fit(autotuner *self, cb_error *err)
{
    const cli_job *job = &self->session.job;
    g_autoptr(GArray) given = g_array_new(FALSE, FALSE, sizeof(cli_given));
    give_run(&(cli_args){.given = given}, job, self->session.journal.run.id);
    g_auto(cli_selection) selected = {0};
    g_auto(cb_fit_result) result = {0};
    g_autofree cb_machine *machine = g_memdup2(job->machine, sizeof *machine);
    if (cli_has(&job->args, "cold"))
        cb_machine_forget(machine, true);
    cb_fit_request request = {.policy = cli_text(&job->args, "policy", NULL),
                              .machine_given = cli_has(&self->session.given, "machine")};
    cli_note("fitting %s to run %" PRId64, machine->name, self->session.journal.run.id);
    if (!cli_select(&(cli_args){.given = given}, &selected, err))
        return false;
    if (!cb_fit_runs(selected.runs, selected.points, &request, machine, &result, err))
        return cb_fail_in(err, "the measurements are in %s, but nothing is tuned", cli_text(&job->args, "db", ""));
    return cb_machine_save(machine, self->folder.machine, err);
}

/* The table covers what the sweep has measured, and its runtime is the one that the sweep met. */
static bool load_job(autotuner *self, cb_error *err)
{
    const cli_session *session = &self->session;
    if (!load_tuning(&session->job, self->folder.machine, session->journal.run.id, &self->tuning, err))
        return false;
    cb_job *job = &self->tuning.job;
    job->scenario.policy = session->job.policy;
    job->scenario.will_be_verified = true;
    self->sizes = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    if (!job->workload)
        g_array_set_size(self->tuning.shapes, 0);
    for (guint i = 0; i < session->grid.trials->len; i++) {
        const cb_trial *trial = &g_array_index(session->grid.trials, cb_trial, i);
        if (cb_trial_is_default(trial) && !job->workload)
            cb_shapes_add(self->tuning.shapes, &trial->call);
        if (cb_trial_is_default(trial) && trial->shape == 1)
            g_array_append_val(self->sizes, trial->call.bytes);
    }
    if (!self->sizes->len)
        return cb_fail(err, "no point is the runtime's own choice, so there is nothing to beat");
    g_array_sort(self->sizes, cb_compare_sizes);
    job->min_bytes = g_array_index(self->sizes, uint64_t, 0);
    job->max_bytes = g_array_index(self->sizes, uint64_t, self->sizes->len - 1);
    return true;
}

static bool tune(autotuner *self, cb_error *err)
{
    cli_job *job = &self->session.job;
    g_autofree char *where = cli_job_describe(job);
    g_autofree char *evidence =
        g_strdup_printf("%s Every row and variable was then confirmed, %s.", self->tuning.base->evidence, where);
    cb_export_request request = {.format = &cb_format_json,
                                 .current_variables = self->folder.own_variables,
                                 .command = self->session.journal.run.command,
                                 .evidence = cb_intern(evidence)};
    self->export = cb_export_make(&self->tuning.job, &request);
    if (!cb_export_changes_nothing(&self->export))
        cli_note("verifying the tuning (rows: %u, moved variables: %u)", cb_export_tuned_rows(&self->export),
                 self->export.settings.moved->len);
    cb_sweep_options options = {.seed = job->seed, .listener = {.starting = cli_job_show_progress, .context = job}};
    job->progress = cli_progress_start("verifying");
    bool ok = cb_export_confirm(&self->export, &job->site, job->pool, self->sizes, &options, &self->confirmation, err);
    cli_progress_clear(&job->progress);
    self->tuning.job.scenario.will_be_verified = false;
    return ok;
}

static void print_sentences(cli_format format, const GPtrArray *sentences)
{
    g_autoptr(GHashTable) printed = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < sentences->len; i++) {
        char *sentence = sentences->pdata[i];
        if (sentence && *sentence && g_hash_table_add(printed, sentence))
            cli_caption(format, "%s", sentence);
    }
}

static void print_gain(const autotuner *self, const cb_call *shape)
{
    cli_format format = self->session.job.format;
    cb_gain gain = cb_confirmation_gain(&self->confirmation, shape, self->sizes);
    const cb_verification *best = cb_confirmation_best(&self->confirmation, shape);
    g_autofree char *name = cb_shape_text(shape);
    if (isnan(gain.mean))
        return;
    if (best)
        cli_caption(format, "  %s: %+.1f%%, and up to %+.1f%% at %s", name, cb_percent(gain.mean),
                    cb_percent(best->gain.mean), cb_show_size(best->before.call.bytes).text);
    else
        cli_caption(format, "  %s: none", name);
}

static void print_gains(const autotuner *self)
{
    const cli_job *job = &self->session.job;
    const GArray *shapes = self->tuning.job.shapes, *results = self->confirmation.results;
    g_autofree char *where = cli_job_describe(job);
    if (results->len)
        cli_caption(job->format, "The calls that the tuning changes, %s", where);
    if (results->len || !cli_format_is_for_people(job->format))
        cli_list_verifications(job, results, cli_format_is_for_people(job->format));
    print_sentences(job->format, self->export.notes);
    print_sentences(job->format, self->export.shape_notes);
    print_sentences(job->format, self->confirmation.dropped);
    if (results->len)
        cli_caption(job->format,
                    "\nThe %s gain over the runtime's own choice, as a mean over the sizes:", cli_job_basis(job));
    for (guint i = 0; results->len && i < shapes->len; i++)
        print_gain(self, &g_array_index(shapes, cb_call, i));
}

static void print_export_line(cli_format format, const char *name, const char *value)
{
    g_autofree char *quoted = cb_shell_word(value);
    cli_caption(format, "  export %s=%s", name, quoted);
}

/* The lines load the table as the verification did, through the plugin. */
static void print_advice(const autotuner *self)
{
    const cli_job *job = &self->session.job;
    cli_caption(job->format, "\nWrote machine.yaml, tuner.csv, rccl.conf and report.html in %s.", self->folder.path);
    if (cb_export_changes_nothing(&self->export)) {
        cli_caption(job->format, "%s, so the table and the variables change nothing, and there is nothing to load.",
                    job->site.virtual_ranks ? "The ranks shared one GPU, which says nothing about a real job"
                                            : "Nothing was confirmed to be faster than the runtime's own choice");
        return;
    }
    cli_caption(job->format, job->site.backend == &cb_backend_sim
                                 ? "On a real node, these lines would load them; run autotune there first:"
                                 : "Put these lines into the job's script, for every rank:");
    g_autofree char *plugin = cb_module_path(CB_TUNER_PLUGIN_FILE, NULL);
    g_auto(GStrv) variables = g_strsplit(cb_export_variables(&self->export), "\n", -1);
    for (char **variable = variables; *variable && **variable; variable++) {
        g_auto(GStrv) parts = g_strsplit(*variable, "=", 2);
        print_export_line(job->format, parts[0], parts[1]);
    }
    if (cb_export_tuned_rows(&self->export)) {
        print_export_line(job->format, "NCCL_TUNER_PLUGIN", plugin ? plugin : CB_TUNER_PLUGIN_FILE);
        print_export_line(job->format, "NCCL_TUNER_CONFIG_FILE", self->folder.table);
    }
}

/* The run stays unfinished until the end, so that the same command goes on with it after any interruption. */
static int lead(const cli_args *args, cb_pool *pool, cb_error *err)
{
    g_auto(autotuner) self = {0};
    g_autoptr(GArray) given = g_array_copy(args->given);
    if (!(cli_has(args, "output") || cb_fail(err, "name the folder for the results, as in -o tuned")) ||
        !cli_folder_open(cli_text(args, "output", ""), &self.folder, err))
        return CLI_ERROR;
    if (!cli_has(args, "db"))
        cli_give(&(cli_args){.given = given}, "db", self.folder.database);
    if (!cli_session_open(&self.session, "autotune", &(cli_args){.given = given}, pool, err) || !sweep(&self, err) ||
        !fit(&self, err) || !load_job(&self, err) || !tune(&self, err))
        return CLI_ERROR;
    print_gains(&self);
    if (self.tuning.job.step && !cb_export_changes_nothing(&self.export))
        cli_print_step_change(self.session.job.format, self.tuning.job.workload, &self.export.step_change);
    if (self.session.job.site.virtual_ranks)
        cb_export_drop_all(&self.export);
    if (!cli_folder_write(&self.folder, &self.export, self.tuning.base->samples, err) ||
        !cb_journal_finish(&self.session.journal, err))
        return CLI_ERROR;
    print_advice(&self);
    size_t faults = cb_sweep_count(self.session.grid.trials).faults;
    if (faults)
        cli_note("%zu points of the sweep were wrong, failed or hung; see collbench show --db %s --run %" PRId64,
                 faults, cli_text(&self.session.job.args, "db", ""), self.session.journal.run.id);
    return faults ? CLI_FINDING : CLI_OK;
}

static int run(const cli_args *args, cb_error *err)
{
    return cli_lead_pool(args, lead, err);
}

static const cli_option options[] = {
    {"output", 'o', "FOLDER", "for machine.yaml, tuner.csv, rccl.conf and report.html"},
    {"backend", 0, "NAME", "rccl or nccl (default: whichever is here); sim or replay in their place"},
    {"budget", 0, "LIMIT", "a time for the whole (default 10m); or points (200) or a share of the grid (25%) to sweep"},
    {"exhaustive", 0, NULL, "measure every point of the grid"},
    {"cold", 0, NULL, "start from the datasheet, not from the machine's calibration"},
    {"resume", 0, NULL, "go on with the folder's unfinished run, with its options; the same command does so too"},
    {"db", 0, "FILE", "database (default FOLDER/collbench.db)"},
    {0},
};

const cli_command cli_command_autotune = {
    .name = "autotune",
    .order = 40,
    .summary = "measure this node or job, tune the library, and verify the result",
    .example = "collbench autotune -o tuned\n"
               "collbench autotune --backend sim --policy rocm-7.2 -c allreduce -e 16M -o tuned",
    .shared = CLI_SWEEP_OPTIONS "workload",
    .options = options,
    .run = run,
};
