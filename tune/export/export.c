#include "tune/export/export.h"

#include "model/base/intern.h"
#include "model/base/names.h"
#include "model/policy/release.h"
#include "tune/impact.h"
#include "tune/notes.h"
#include "tune/tune.h"

const cb_export_format *cb_export_format_find(const char *name, cb_error *err)
{
    const cb_export_format *const formats[] = {&cb_format_csv, &cb_format_env, &cb_format_header, &cb_format_json};
    const char *names[G_N_ELEMENTS(formats)];
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++)
        names[i] = formats[i]->name;
    int row = cb_names_find(CB_NAMES(names), "export format", name, err);
    return row < 0 ? NULL : formats[row];
}

bool cb_export_check(const cb_machine *machine, const cb_policy *policy, cb_error *err)
{
    const char *library = cb_policy_library(policy);
    if (strcmp(machine->implementation, library) == 0)
        return true;
    return cb_fail(err,
                   "the times of machine %s are those of '%s', which say nothing of what %s should choose under "
                   "policy %s; fit a machine to runs of %s",
                   machine->name, machine->implementation, library, cb_policy_name(policy), library);
}

static const cb_tuner_table *current_rows(const cb_export *export)
{
    const cb_job *job = export->job;
    return export->request.current_rows ? export->request.current_rows
                                        : cb_policy_builtin_rows(job->scenario.policy, job->machine);
}

/* The runtime with the export's variables, and the table that it has now. */
static cb_policy *policy_with_variables(const cb_export *export)
{
    cb_policy *policy = cb_policy_copy(export->settings.policy);
    cb_policy_apply_settings(policy, export->needs, NULL);
    return policy;
}

/* The runtime with the export loaded. */
static cb_policy *policy_with_export(const cb_export *export)
{
    g_autoptr(cb_policy) policy = policy_with_variables(export);
    return export->request.format->has_rows ? cb_policy_with_rows(policy, export->rows) : g_steal_pointer(&policy);
}

guint cb_export_tuned_rows(const cb_export *export)
{
    const GArray *rows = export->rows;
    guint count = 0;
    while (count < rows->len && g_array_index(rows, cb_export_row, count).origin == CB_ROW_TUNED)
        count++;
    return count;
}

/* Puts what the runtime would lose behind the tuned rows. What the moved variables change is not lost. */
static void complete_rows(cb_export *export)
{
    cb_job moved = *export->job;
    moved.scenario.policy = export->settings.policy;
    g_autoptr(cb_policy) policy = policy_with_variables(export);
    g_array_set_size(export->rows, cb_export_tuned_rows(export));
    if (export->request.format->has_rows)
        cb_rows_complete(export->rows, &moved, policy, current_rows(export));
}

/* Returns an array of cb_tuning, one for each shape of the job. */
static GArray *tune_rows(cb_export *export)
{
    cb_job job = *export->job;
    g_autoptr(cb_policy) policy = policy_with_variables(export);
    job.scenario.policy = policy;
    GArray *tunings = export->request.format->has_rows ? cb_tune_all(&job, CB_REACH_TUNER, NULL) : cb_tunings_new();
    for (guint i = 0; i < tunings->len; i++)
        cb_rows_add(export->rows, &g_array_index(tunings, cb_tuning, i), CB_ROW_TUNED, &job);
    complete_rows(export);
    return tunings;
}

/* Variables that let further rows apply act on other calls too, so they are taken only if no call loses by them. */
static void try_variables(cb_export *export, const GArray *baselines, const char *more)
{
    g_autoptr(cb_policy) plain = policy_with_export(export);
    double to_beat = cb_impact_of(export->job, baselines, plain, true, INFINITY).merit + CB_LEAST_MERIT;
    cb_export trial = *export;
    g_autofree char *needs = g_strconcat(export->needs, more, NULL);
    g_autoptr(GArray) rows = trial.rows = g_array_new(FALSE, FALSE, sizeof(cb_export_row));
    trial.needs = cb_intern(needs);
    g_array_unref(tune_rows(&trial));
    g_autoptr(cb_policy) loaded = policy_with_export(&trial);
    cb_impact impact = cb_impact_of(export->job, baselines, loaded, false, to_beat);
    if (impact.harmed) {
        g_autofree char *harm = cb_impact_harm(&impact), *names = g_strchomp(g_strdelimit(g_strdup(more), "\n", ' '));
        g_ptr_array_add(export->notes, g_strdup_printf("Further rows would apply under %s, but that %s.", names, harm));
    } else if (impact.merit > to_beat) {
        export->needs = trial.needs;
        g_array_append_vals(g_array_set_size(export->rows, 0), rows->data, rows->len);
    }
}

static void try_all_variables(cb_export *export, const GArray *tunings)
{
    g_autoptr(GArray) baselines = NULL;
    g_autoptr(GPtrArray) tried = g_ptr_array_new();
    for (guint i = 0; i < tunings->len; i++) {
        const char *more = g_array_index(tunings, cb_tuning, i).needs;
        if (!more || strstr(export->needs, more) || g_ptr_array_find(tried, more, NULL))
            continue;
        baselines = baselines ? baselines : cb_baselines_new(export->job, CB_EVERY_COLLECTIVE);
        g_ptr_array_add(tried, (char *)more);
        try_variables(export, baselines, more);
    }
}

static void replay(cb_export *export)
{
    const cb_job *job = export->job;
    g_autoptr(cb_policy) loaded = policy_with_export(export);
    g_autoptr(GArray) shapes = cb_job_shapes_touched(job);
    cb_scenario after = cb_job_under(job, loaded);
    if (job->step)
        export->step_change = cb_job_step_compare(job->step, &job->scenario, &after);
    g_array_set_size(export->replay, 0);
    for (guint i = 0; i < shapes->len; i++) {
        cb_tuning tuning = cb_tune_replay(job, &g_array_index(shapes, cb_call, i), loaded);
        if (i < job->shapes->len || cb_tuning_changes(&tuning))
            g_array_append_val(export->replay, tuning);
        else
            cb_tuning_clear(&tuning);
    }
}

cb_export cb_export_make(const cb_job *job, const cb_export_request *request)
{
    cb_export export = {.job = job,
                        .request = *request,
                        .settings = cb_tune_settings(job, request->format->scope),
                        .rows = g_array_new(FALSE, FALSE, sizeof(cb_export_row)),
                        .replay = cb_tunings_new(),
                        .needs = "",
                        .shape_notes = g_ptr_array_new_with_free_func(g_free)};
    export.notes = g_steal_pointer(&export.settings.notes);
    g_autofree char *wrong = cb_wrong_results_text(job->machine);
    if (*wrong)
        g_ptr_array_insert(export.notes, 0, g_steal_pointer(&wrong));
    g_autoptr(GArray) tunings = tune_rows(&export);
    try_all_variables(&export, tunings);
    replay(&export);
    for (guint i = 0; i < tunings->len; i++)
        g_ptr_array_add(export.shape_notes, cb_tuning_notes(job, &g_array_index(tunings, cb_tuning, i)));
    return export;
}

void cb_export_clear(cb_export *export)
{
    cb_settings_clear(&export->settings);
    g_clear_pointer(&export->rows, g_array_unref);
    g_clear_pointer(&export->replay, g_array_unref);
    g_clear_pointer(&export->notes, g_ptr_array_unref);
    g_clear_pointer(&export->shape_notes, g_ptr_array_unref);
}

void cb_export_drop_row(cb_export *export, guint row)
{
    g_array_remove_index(export->rows, row);
    export->needs = cb_export_tuned_rows(export) ? export->needs : "";
    complete_rows(export);
    replay(export);
}

void cb_export_drop_variable(cb_export *export, const char *name)
{
    g_autofree char *assignment = g_strconcat(name, "=", NULL);
    if (strstr(export->needs, assignment)) {
        export->needs = "";
        g_array_set_size(export->rows, 0);
    }
    cb_policy *kept = cb_policy_copy(export->job->scenario.policy);
    for (guint i = export->settings.moved->len; i--;) {
        const cb_setting *setting = &g_array_index(export->settings.moved, cb_setting, i);
        if (g_strcmp0(cb_policy_field(kept, setting->field)->variable, name) == 0)
            g_array_remove_index(export->settings.moved, i);
        else
            cb_policy_put(kept, setting->field, setting->collective, cb_export_value(export, setting));
    }
    cb_policy_free(export->settings.policy);
    export->settings.policy = kept;
    complete_rows(export);
    replay(export);
}

const char *cb_export_variables(const cb_export *export)
{
    g_autoptr(GString) lines = g_string_new(export->needs);
    for (guint i = 0; export->request.format->scope == CB_SCOPE_VARIABLES && i < export->settings.moved->len; i++) {
        const cb_setting *setting = &g_array_index(export->settings.moved, cb_setting, i);
        g_string_append_printf(lines, "%s=%.0f\n", cb_policy_field(export->settings.policy, setting->field)->variable,
                               cb_export_value(export, setting));
    }
    return cb_intern(lines->str);
}

double cb_export_value(const cb_export *export, const cb_setting *setting)
{
    cb_call call = g_array_index(export->job->shapes, cb_call, 0);
    call.collective = setting->collective == CB_EVERY_COLLECTIVE ? call.collective : (cb_collective)setting->collective;
    return cb_policy_value(export->settings.policy, setting->field, export->job->machine, &call);
}

char *cb_field_meaning(const cb_field *field)
{
    static const char *const units[] = {[CB_UNIT_NUMBER] = "a number",
                                        [CB_UNIT_SWITCH] = "1 or 0",
                                        [CB_UNIT_CTAS] = "CTAs",
                                        [CB_UNIT_BYTES] = "bytes of the whole message",
                                        [CB_UNIT_PEER_BYTES] = "bytes per peer",
                                        [CB_UNIT_ELEMENTS] = "elements per rank"};
    static const char *const edges[] = {[CB_EDGE_NONE] = "",
                                        [CB_EDGE_UP_TO] = "up to and including this many ",
                                        [CB_EDGE_BELOW] = "below this many ",
                                        [CB_EDGE_FROM] = "from this many ",
                                        [CB_EDGE_ABOVE] = "above this many "};
    return g_strconcat(field->name, ": ", field->is_ladder ? "rungs {first size, count}, in " : edges[field->edge],
                       units[field->is_ladder ? field->ladder_unit : field->unit], *field->help ? "; " : "",
                       field->help, ".", NULL);
}
