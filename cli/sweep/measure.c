/* `sweep` proper, with --dry-run, --emit-script and --resume. */
#include <inttypes.h>

#include "calibrate/sweep/script.h"
#include "cli/sweep/listing.h"
#include "cli/sweep/session.h"
#include "cli/usage/command.h"
#include "model/base/file.h"

static int emit_script(cli_session *self, cb_error *err)
{
    if (!self->job.site.backend->is_library) {
        cb_error_set(err, "--emit-script writes commands for the back ends rccl and nccl");
        return CLI_ERROR;
    }
    g_autoptr(GString) script = cb_sweep_script(&self->job.site, self->grid.trials, self->job.seed, err);
    bool written = script && cb_file_write(cli_text(&self->job.args, "output", "-"), script->str, script->len, err);
    return written ? CLI_OK : CLI_ERROR;
}

static void note_result(const cli_session *self, const cb_sweep_counts *counts, bool complete)
{
    const cli_args *args = &self->job.args;
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "run %" PRId64 " has %zu good and %zu bad points, after %.1f s", self->journal.run.id,
                    counts->states[CB_TRIAL_PASSED], counts->faults, self->seconds);
    if (self->starts)
        g_string_append_printf(text, " and %d start%s of the workers", self->starts, self->starts > 1 ? "s" : "");
    if (complete)
        g_string_append_printf(text, "; next: collbench fit -m %s -o fitted.yaml", cli_text(args, "machine", ""));
    else
        g_string_append(text, "; next: collbench sweep --resume --budget 100%");
    if (cli_has(args, "db"))
        g_string_append_printf(text, " --db %s", cli_text(args, "db", ""));
    cli_note("%s", text->str);
}

static int sweep(cli_session *self, cb_error *err)
{
    if (self->unfinished.id && !self->journal.run.id)
        cli_note("run %" PRId64 " is unfinished; this is a new one, and --resume would go on with that",
                 self->unfinished.id);
    if (!cli_session_sweep(self, err))
        return CLI_ERROR;
    cb_sweep_counts counts = cb_sweep_count(self->grid.trials);
    const cb_trial *refused = counts.first_refused;
    bool complete = self->options.prior || !counts.states[CB_TRIAL_WAITING];
    if ((complete && !cb_journal_finish(&self->journal, err)) || !cb_sweep_check_forced(self->grid.trials, err))
        return CLI_ERROR;
    g_autofree char *where = cli_job_describe(&self->job);
    bool beside = self->job.site.beside.count;
    cli_caption(self->job.format,
                beside ? "Each call and the products, started together, %s" : "The fastest point of each size, %s",
                where);
    (beside ? cli_list_pairs : cli_list_winners)(&self->job, self->grid.trials);
    if (refused)
        cli_note("%zu points were unavailable, such as %s: %s", counts.states[CB_TRIAL_REFUSED],
                 cb_trial_format(refused).text, refused->reading.why);
    note_result(self, &counts, complete);
    return counts.faults ? CLI_FINDING : CLI_OK;
}

int cli_sweep_measure(const cli_args *args, cb_pool *pool, cb_error *err)
{
    g_auto(cli_session) self = {0};
    if (!cli_session_open(&self, "sweep", args, pool, err) || !cli_session_plan(&self, err))
        return CLI_ERROR;
    if (cli_has(args, "emit-script"))
        return emit_script(&self, err);
    if (!cli_has(args, "dry-run"))
        return sweep(&self, err);
    g_autofree char *intent = cli_session_describe(&self);
    cli_caption(self.job.format, "A sweep would take %s", intent);
    cli_list_trials(&self.job, self.grid.trials, self.options.prior != NULL);
    return CLI_OK;
}
