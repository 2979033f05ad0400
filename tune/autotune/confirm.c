#include "tune/autotune/confirm.h"

#include <string.h>

#include "calibrate/sweep/grid.h"
#include "db/import/variables.h"
#include "model/base/intern.h"
#include "model/base/units.h"

enum { MOST_ROUNDS = 8 };

static const double PLAN_TOLERANCE = 0.05; /* by which a call may be slower than the tuning of a step planned */

typedef struct {
    cb_verification verified;
    cb_decision decision; /* of the policy with the export, as it was when this was measured */
    const char *setup;    /* the variables of then, and whether a table was loaded; interned */
    bool is_as_planned;
    int harms; /* measurements in a row that found harm */
} call_result;

typedef struct {
    cb_export *export;
    const cb_site *site;
    cb_candidate candidate;
    GArray *results; /* of call_result */
    GPtrArray *dropped;
} confirmer;

static void confirmer_clear(confirmer *self)
{
    cb_candidate_clear(&self->candidate);
    g_array_unref(self->results);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(confirmer, confirmer_clear)

static GStrv variable_names(const cb_export *export)
{
    g_autofree char *lines = g_strdup(cb_export_variables(export));
    GStrv names = g_strsplit(g_strchomp(lines), "\n", -1);
    for (char **name = names; *name; name++)
        (*name)[strcspn(*name, "=")] = '\0';
    return names;
}

void cb_export_drop_all(cb_export *export)
{
    g_auto(GStrv) names = variable_names(export);
    for (char **name = names; *name; name++)
        cb_export_drop_variable(export, *name);
    for (guint rows; (rows = cb_export_tuned_rows(export));)
        cb_export_drop_row(export, rows - 1);
}

/* Without a tuned row there is no table to load. `without` names a variable to leave out, or is NULL. */
static bool make_candidate(const confirmer *self, const char *without, cb_candidate *candidate, cb_error *err)
{
    const GArray *rows = self->export->rows;
    cb_tuner_table table = {0};
    guint row_count = cb_export_tuned_rows(self->export) ? rows->len : 0;
    for (guint i = 0; i < row_count; i++)
        if (!cb_tuner_table_add(&table, &g_array_index(rows, cb_export_row, i).row, err)) {
            cb_tuner_table_clear(&table);
            return false;
        }
    g_autoptr(GString) variables = g_string_new(cb_export_variables(self->export));
    if (without)
        cb_variables_set(variables, without, NULL);
    return cb_candidate_make(self->site, &table, variables->str, candidate, err);
}

static cb_decision decide(const confirmer *self, const cb_candidate *candidate, const cb_call *call)
{
    cb_decision decision = {.path = "none", .tuner_row = -1};
    cb_policy_choose(candidate->policy, self->site->machine, call, &decision, NULL);
    decision.tuner_row = candidate->table.row_count ? decision.tuner_row : -1;
    return decision;
}

/* For a step's sake a call may give up time and free CUs. All that the node can confirm is that it gives up no more. */
static bool is_as_planned(const confirmer *self, const cb_verification *verified)
{
    const cb_job *job = self->export->job;
    if (!job->step || verified->disobeyed)
        return false;
    cb_answer before = cb_predict(&job->scenario, &verified->before.call), after;
    cb_gain planned;
    return cb_job_change(job, self->candidate.policy, &verified->before.call, &before, &after, &planned) &&
           after.time.lanes < before.time.lanes && verified->gain.mean >= planned.mean - PLAN_TOLERANCE;
}

/* A call that does not run without the export says nothing about it, and neither does one that a file has no time for.
 * Where the export is not known to act, only a certain loss counts. */
static bool is_harmed(const confirmer *self, const call_result *result)
{
    const cb_verification *verified = &result->verified;
    cb_trial_state after = verified->after.reading.state;
    if (result->is_as_planned || verified->before.reading.state != CB_TRIAL_PASSED ||
        (self->site->backend->is_computed && after == CB_TRIAL_REFUSED))
        return false;
    bool is_changed =
        after != CB_TRIAL_PASSED || !cb_same_choice(&verified->before.modelled, &verified->after.modelled);
    return verified->disobeyed || verified->effect >= (is_changed ? CB_EFFECT_UNCLEAR : CB_EFFECT_SLOWER);
}

static const call_result *find_result(const GArray *results, const cb_call *call)
{
    for (guint i = 0; i < results->len; i++)
        if (cb_same_call(&g_array_index(results, call_result, i).verified.before.call, call))
            return &g_array_index(results, call_result, i);
    return NULL;
}

/* The export acts on the other collectives too. They are measured wherever the policy says that it changes them, and
 * at every third doubling in case the policy is wrong. */
static GArray *list_calls(const confirmer *self, const GArray *sizes, cb_error *err)
{
    const cb_job *job = self->export->job;
    g_autoptr(GArray) shapes = cb_job_shapes_touched(job);
    g_autoptr(GArray) calls = g_array_new(FALSE, FALSE, sizeof(cb_call));
    if (!cb_candidate_calls(&self->candidate, shapes, sizes, calls, err))
        return NULL;
    guint kept = 0;
    for (guint i = 0; i < calls->len; i++) {
        cb_call call = g_array_index(calls, cb_call, i);
        cb_decision before = cb_decide(&job->scenario, &call).decision, after = decide(self, &self->candidate, &call);
        bool is_wanted =
            !cb_same_decision(&before, &after) || after.tuner_row >= 0 || g_bit_storage(call.bytes) % 3 == 2;
        for (guint shape = 0; shape < job->shapes->len; shape++)
            is_wanted |= cb_same_shape(&g_array_index(job->shapes, cb_call, shape), &call);
        if (is_wanted)
            g_array_index(calls, cb_call, kept++) = call;
    }
    return g_array_set_size(g_steal_pointer(&calls), kept);
}

/* Brings the results up to date with the export. A harm is measured a second time, since among many calls noise alone
 * makes a few. */
static bool measure(confirmer *self, cb_pool *pool, const GArray *sizes, const cb_sweep_options *options, cb_error *err)
{
    g_autoptr(GArray) stale = g_array_new(FALSE, FALSE, sizeof(cb_call));
    cb_candidate_clear(&self->candidate);
    g_autoptr(GArray) calls = make_candidate(self, NULL, &self->candidate, err) ? list_calls(self, sizes, err) : NULL;
    if (!calls)
        return false;
    g_autofree char *text =
        g_strconcat(cb_export_variables(self->export), self->candidate.table.row_count ? "table" : "", NULL);
    const char *setup = cb_intern(text);
    g_autoptr(GArray) earlier = g_steal_pointer(&self->results);
    self->results = g_array_new(FALSE, FALSE, sizeof(call_result));
    for (guint i = 0; i < calls->len; i++) {
        const cb_call *call = &g_array_index(calls, cb_call, i);
        const call_result *known = find_result(earlier, call);
        call_result result = {.decision = decide(self, &self->candidate, call), .setup = setup};
        if (known && known->setup == result.setup && cb_same_decision(&known->decision, &result.decision)) {
            result.harms = known->harms;
            result.is_as_planned = known->is_as_planned;
            result.verified = known->harms == 1 ? result.verified : known->verified;
        }
        if (!result.verified.before.reading.state)
            g_array_append_vals(stale, call, 1);
        g_array_append_val(self->results, result);
    }
    g_autoptr(GArray) verified = cb_verify(self->site, pool, &self->candidate, stale, options, err);
    for (guint i = 0, next = 0; verified && i < self->results->len; i++) {
        call_result *result = &g_array_index(self->results, call_result, i);
        if (result->verified.before.reading.state)
            continue;
        result->verified = g_array_index(verified, cb_verification, next++);
        result->is_as_planned = is_as_planned(self, &result->verified);
        result->harms = is_harmed(self, result) ? result->harms + 1 : 0;
    }
    return verified != NULL;
}

/* What the calls that a row or a variable acts on have shown. */
typedef struct {
    const cb_verification *harmed;
    bool gains, awaits;
} tally;

static void count(tally *seen, const call_result *result)
{
    seen->harmed = result->harms > 1 ? &result->verified : seen->harmed;
    seen->awaits |= result->harms == 1;
    seen->gains |= result->is_as_planned || (result->verified.effect == CB_EFFECT_FASTER && !result->harms);
}

static bool is_confirmed(const tally *seen)
{
    return !seen->harmed && (seen->gains || seen->awaits);
}

static void note_drop(confirmer *self, const char *what, const cb_verification *harmed)
{
    const char *how = !harmed                              ? NULL
                      : harmed->disobeyed                  ? "was not obeyed"
                      : harmed->effect == CB_EFFECT_BROKEN ? "was broken"
                                                           : "was slower";
    g_ptr_array_add(self->dropped,
                    harmed ? g_strdup_printf("Dropped %s: %s of %s %s.", what, cb_trial_subject(&harmed->before),
                                             cb_show_size(harmed->before.call.bytes).text, how)
                           : g_strdup_printf("Dropped %s: no call was measurably faster.", what));
}

static bool drop_rows(confirmer *self)
{
    guint before = self->dropped->len;
    for (guint row = cb_export_tuned_rows(self->export); row--;) {
        tally seen = {0};
        for (guint i = 0; i < self->results->len; i++)
            if (g_array_index(self->results, call_result, i).decision.tuner_row == (int)row)
                count(&seen, &g_array_index(self->results, call_result, i));
        if (is_confirmed(&seen))
            continue;
        g_autofree char *what =
            g_strconcat("the row ", cb_tuner_row_format(&self->candidate.table.rows[row]).text, NULL);
        note_drop(self, what, seen.harmed);
        cb_export_drop_row(self->export, row);
    }
    return self->dropped->len > before;
}

/* One at a time, since variables act on each other. Those that only let the rows apply need not gain by themselves. */
static bool drop_variable(confirmer *self)
{
    g_auto(GStrv) names = variable_names(self->export);
    for (char **name = names; *name; name++) {
        g_auto(cb_candidate) without = {0};
        tally seen = {.gains = cb_lines_value(self->export->needs, *name) != NULL};
        bool is_made = make_candidate(self, *name, &without, NULL);
        for (guint i = 0; is_made && i < self->results->len; i++) {
            const call_result *result = &g_array_index(self->results, call_result, i);
            cb_decision other = decide(self, &without, &result->verified.before.call);
            if (!cb_same_decision(&other, &result->decision))
                count(&seen, result);
        }
        if (!is_confirmed(&seen)) {
            note_drop(self, *name, seen.harmed);
            cb_export_drop_variable(self->export, *name);
            return true;
        }
    }
    return false;
}

/* Returns whether the export stands as it is. A harm that the policy lays to no row or variable may be due to any. */
static bool prune(confirmer *self)
{
    if (drop_rows(self) || drop_variable(self))
        return false;
    tally seen = {0};
    for (guint i = 0; i < self->results->len; i++)
        count(&seen, &g_array_index(self->results, call_result, i));
    if (seen.harmed) {
        note_drop(self, "all that was left", seen.harmed);
        cb_export_drop_all(self->export);
    }
    return !seen.awaits;
}

bool cb_export_confirm(cb_export *export, const cb_site *site, cb_pool *pool, const GArray *sizes,
                       const cb_sweep_options *options, cb_confirmation *confirmation, cb_error *err)
{
    *confirmation = (cb_confirmation){.results = g_array_new(FALSE, FALSE, sizeof(cb_verification)),
                                      .dropped = g_ptr_array_new_with_free_func(g_free)};
    g_auto(confirmer) self = {.export = export,
                              .site = site,
                              .results = g_array_new(FALSE, FALSE, sizeof(call_result)),
                              .dropped = confirmation->dropped};
    bool stands = false;
    for (int round = 1; !stands && !cb_export_changes_nothing(export); round++) {
        if (!measure(&self, pool, sizes, options, err))
            return false;
        stands = prune(&self);
        if (!stands && round == MOST_ROUNDS) {
            g_ptr_array_add(self.dropped, g_strdup("Dropped all that was left: the measurements keep changing."));
            cb_export_drop_all(export);
        }
    }
    if (cb_export_changes_nothing(export))
        return true;
    for (guint i = 0; i < self.results->len; i++) {
        const cb_verification *verified = &g_array_index(self.results, call_result, i).verified;
        if (!isnan(verified->gain.mean))
            g_array_append_vals(confirmation->results, verified, 1);
    }
    return true;
}

void cb_confirmation_clear(cb_confirmation *confirmation)
{
    g_clear_pointer(&confirmation->results, g_array_unref);
    g_clear_pointer(&confirmation->dropped, g_ptr_array_unref);
}

cb_gain cb_confirmation_gain(const cb_confirmation *confirmation, const cb_call *shape, const GArray *sizes)
{
    cb_gain_sum sum = {0};
    for (guint i = 0; i < confirmation->results->len; i++) {
        const cb_verification *verified = &g_array_index(confirmation->results, cb_verification, i);
        for (guint k = 0; cb_same_shape(&verified->before.call, shape) && k < sizes->len; k++)
            if (cb_grid_round(shape, g_array_index(sizes, uint64_t, k)) == verified->before.call.bytes)
                cb_gain_add(&sum, &verified->gain, 1);
    }
    return cb_gain_mean(&sum);
}

const cb_verification *cb_confirmation_best(const cb_confirmation *confirmation, const cb_call *shape)
{
    const cb_verification *best = NULL;
    for (guint i = 0; i < confirmation->results->len; i++) {
        const cb_verification *verified = &g_array_index(confirmation->results, cb_verification, i);
        if (cb_same_shape(&verified->before.call, shape) && verified->effect == CB_EFFECT_FASTER &&
            (!best || verified->gain.mean > best->gain.mean))
            best = verified;
    }
    return best;
}
