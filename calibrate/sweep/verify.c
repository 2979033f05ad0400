#include "calibrate/sweep/verify.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

#include "calibrate/sweep/backends/backends.h"
#include "calibrate/sweep/grid.h"
#include "hw/module.h"
#include "model/base/file.h"
#include "model/base/intern.h"
#include "model/base/units.h"
#include "model/policy/env_file.h"
#include "predict/equality.h"

enum { BEFORE, AFTER, ARMS, STARTS = 4 };

static const double LEAST_CHANGE = 0.02; /* a smaller one does not count, however certain */
static const double UNCLEAR_LOSS = 0.05;
static const double CHANCE = 0.01; /* that noise alone passes for a change, at one size */

const char *cb_effect_name(cb_effect effect)
{
    static const char *const names[] = {"same", "faster", "unclear", "slower", "broken"};
    return names[effect];
}

/* As in a job, a variable that is set already wins over the file. */
static bool load_variables(const char *path, const GArray *entries, GString *variables, cb_error *err)
{
    for (guint i = 0; i < entries->len; i++) {
        const cb_env_entry *entry = &g_array_index(entries, cb_env_entry, i);
        if (!entry->value || !(g_str_has_prefix(entry->name, "NCCL_") || g_str_has_prefix(entry->name, "RCCL_")))
            return cb_fail(err, "%s:%d: the runtime would pass this line over", path, entry->line);
        const char *stray = strpbrk(entry->value, "\"'\r");
        if (stray && strcmp(stray, "\r") != 0)
            return cb_fail(err, "%s:%d: the runtime would keep the %s in the value", path, entry->line,
                           *stray == '\r' ? "carriage return" : "quotes");
        if (entry->line == entry->first_line && !g_getenv(entry->name))
            g_string_append_printf(variables, "%s=%s\n", entry->name, entry->value);
    }
    return true;
}

static bool load_table(const char *path, cb_tuner_table *table, cb_error *err)
{
    if (table->row_count)
        return cb_fail(err, "%s is a second tuner table, and the runtime loads one", path);
    cb_file_note_input(path);
    return cb_tuner_table_load(path, table, err) &&
           (!table->fault_count || cb_fail(err, "%s:%d: %s", path, table->faults[0].line, table->faults[0].text));
}

static bool load_file(const char *path, cb_tuner_table *table, GString *variables, cb_error *err)
{
    g_autoptr(GArray) entries = cb_env_file_read(path, err);
    if (!entries)
        return false;
    bool is_table = entries->len && !g_array_index(entries, cb_env_entry, 0).value;
    return is_table ? load_table(path, table, err) : load_variables(path, entries, variables, err);
}

/* The rows travel to the workers with the variables, so every node has the same, with or without a shared disk. */
static bool add_tuner(const cb_tuner_table *table, GString *variables, cb_error *err)
{
    g_autofree char *plugin = cb_module_path(CB_TUNER_PLUGIN_FILE, err);
    if (!plugin)
        return false;
    g_string_append_printf(variables, "NCCL_TUNER_PLUGIN=%s\n" CB_WORKER_ROWS "=", plugin);
    for (size_t i = 0; i < table->row_count; i++)
        g_string_append_printf(variables, "%s;", cb_tuner_row_format(&table->rows[i]).text);
    g_string_append_c(variables, '\n');
    return true;
}

bool cb_candidate_make(const cb_site *site, cb_tuner_table *table, const char *variables, cb_candidate *candidate,
                       cb_error *err)
{
    *candidate = (cb_candidate){.table = *table, .policy = cb_policy_copy(site->policy)};
    *table = (cb_tuner_table){0};
    g_autoptr(GString) lines = g_string_new(variables);
    if (candidate->table.row_count) {
        cb_policy_attach(candidate->policy, &candidate->table);
        if (!site->backend->is_computed && !add_tuner(&candidate->table, lines, err))
            return false;
    }
    candidate->variables = cb_intern(lines->str);
    return cb_policy_setenv_all(candidate->policy, candidate->variables, err);
}

bool cb_candidate_load(const cb_site *site, const GPtrArray *paths, cb_candidate *candidate, cb_error *err)
{
    cb_tuner_table table = {0};
    g_autoptr(GString) variables = g_string_new(NULL);
    bool ok = true;
    for (guint i = 0; ok && i < paths->len; i++)
        ok = load_file(paths->pdata[i], &table, variables, err);
    ok = ok &&
         (table.row_count || variables->len ||
          cb_fail(err, "%s has no rows, and no variables that are not set already, so there is nothing to verify",
                  (char *)paths->pdata[0])) &&
         cb_candidate_make(site, &table, variables->str, candidate, err);
    cb_tuner_table_clear(&table);
    return ok;
}

void cb_candidate_clear(cb_candidate *candidate)
{
    cb_tuner_table_clear(&candidate->table);
    g_clear_pointer(&candidate->policy, cb_policy_free);
}

/* A row is likeliest to lose at its ends, which no sweep measured. */
static GArray *sizes_for(const cb_tuner_table *table, const cb_call *shape, const GArray *usual)
{
    GArray *sizes = g_array_copy((GArray *)usual);
    uint64_t grain = cb_policy_grain(shape), least = g_array_index(usual, uint64_t, 0),
             most = g_array_index(usual, uint64_t, usual->len - 1);
    int collective = cb_tuner_number(cb_tuner_collectives, cb_collective_name(shape->collective));
    for (const cb_tuner_row *row = table->rows; row && row < table->rows + table->row_count; row++) {
        uint64_t ends[] = {cb_round_up(row->min_bytes, grain), row->max_bytes / grain * grain};
        for (size_t i = 0; i < G_N_ELEMENTS(ends); i++)
            if (row->collective == collective && cb_tuner_row_serves(row, shape->nodes, shape->ranks) &&
                ends[i] >= least && ends[i] <= most)
                g_array_append_val(sizes, ends[i]);
    }
    g_array_sort(sizes, cb_compare_sizes);
    return sizes;
}

/* A call, as the runtime is and with the export. Each keeps its worst reading. */
typedef struct {
    cb_trial arms[ARMS];
    double logs[ARMS][STARTS]; /* of the times */
    bool is_by_row;            /* a row of the export's table decides it */
} pair;

/* A file of points answers for what is forced, so there the export's choice is. */
static pair pair_for(const cb_site *site, const cb_candidate *candidate, const cb_call *call)
{
    pair both = {0};
    cb_decision decisions[ARMS] = {0};
    cb_policy_choose(site->policy, site->machine, call, &decisions[BEFORE], NULL);
    both.is_by_row = cb_policy_choose(candidate->policy, site->machine, call, &decisions[AFTER], NULL) &&
                     candidate->table.row_count && decisions[AFTER].tuner_row >= 0;
    for (int arm = 0; arm < ARMS; arm++)
        both.arms[arm] = (cb_trial){.call = *call,
                                    .modelled = decisions[arm].choice,
                                    .variables = arm == AFTER ? candidate->variables : cb_intern(""),
                                    .cta_scale = 1};
    const cb_choice *after = &decisions[AFTER].choice;
    if (site->backend == &cb_backend_replay && !cb_same_decision(&decisions[BEFORE], &decisions[AFTER]))
        both.arms[AFTER].asked = (cb_choice){.algorithm = after->algorithm, .proto = after->proto, .ctas = after->ctas};
    return both;
}

/* So few starts leave the deviation itself uncertain, and many sizes are judged. The standard error is widened until
 * the gain's interval is that of Student's t at CHANCE. */
static double standard_error(const double logs[STARTS])
{
    return gsl_stats_sd(logs, 1, STARTS) / sqrt(STARTS) * gsl_cdf_tdist_Qinv(CHANCE, ARMS * (STARTS - 1)) / CB_Z_90;
}

static cb_effect judge(const cb_gain *gain)
{
    if (cb_gain_verdict_of(gain) != CB_UNCLEAR && fabs(gain->mean) > LEAST_CHANGE)
        return gain->mean > 0 ? CB_EFFECT_FASTER : CB_EFFECT_SLOWER;
    return -gain->mean > UNCLEAR_LOSS ? CB_EFFECT_UNCLEAR : CB_EFFECT_SAME;
}

static cb_verification compare(const pair *both)
{
    cb_verification result = {.before = both->arms[BEFORE], .after = both->arms[AFTER], .gain = CB_NO_GAIN};
    cb_reading *before = &result.before.reading, *after = &result.after.reading;
    before->time_us = exp(gsl_stats_mean(both->logs[BEFORE], 1, STARTS));
    after->time_us = exp(gsl_stats_mean(both->logs[AFTER], 1, STARTS));
    cb_trial_state worst = MAX(before->state, after->state);
    if (worst == CB_TRIAL_PASSED)
        result.gain = cb_gain_measured(before->time_us, standard_error(both->logs[BEFORE]), after->time_us,
                                       standard_error(both->logs[AFTER]));
    result.effect = worst == CB_TRIAL_PASSED    ? judge(&result.gain)
                    : worst == CB_TRIAL_REFUSED ? CB_EFFECT_UNCLEAR
                                                : CB_EFFECT_BROKEN;
    const cb_choice *ran = &after->ran.choice;
    result.disobeyed = both->is_by_row && ran->algorithm && !cb_same_kernel(ran, &result.after.modelled);
    return result;
}

/* Both arms of a start take their points in the same order. */
static bool take_turn(cb_executor *executor, GArray *pairs, int turn, const cb_sweep_options *given, cb_error *err)
{
    int arm = turn % ARMS, start = turn / ARMS;
    g_autoptr(GArray) trials = g_array_new(FALSE, FALSE, sizeof(cb_trial));
    for (guint i = 0; i < pairs->len; i++) {
        g_array_append_val(trials, g_array_index(pairs, pair, i).arms[arm]);
        g_array_index(trials, cb_trial, i).reading = (cb_reading){0};
    }
    cb_sweep_options options = {.seed = given->seed + start,
                                .keep_going = true,
                                .listener = given->listener,
                                .turn = turn,
                                .turns = STARTS * ARMS};
    if (!cb_sweep(executor, trials, &options, err))
        return false;
    for (guint i = 0; i < pairs->len; i++) {
        pair *both = &g_array_index(pairs, pair, i);
        const cb_reading *reading = &g_array_index(trials, cb_trial, i).reading;
        both->logs[arm][start] = log(reading->time_us);
        if (reading->state > both->arms[arm].reading.state)
            both->arms[arm].reading = *reading;
    }
    return true;
}

static bool check_table_applies(const cb_candidate *candidate, const cb_call *shape, cb_error *err)
{
    const cb_tuner_table *table = &candidate->table;
    for (size_t i = 0; i < table->row_count; i++)
        if (cb_tuner_row_serves(&table->rows[i], shape->nodes, shape->ranks))
            return true;
    return !table->row_count || cb_fail(err, "no row of the table is for %d ranks on %d node%s", shape->ranks,
                                        shape->nodes, shape->nodes > 1 ? "s" : "");
}

bool cb_candidate_calls(const cb_candidate *candidate, const GArray *shapes, const GArray *sizes, GArray *calls,
                        cb_error *err)
{
    for (guint shape = 0; shape < shapes->len; shape++) {
        cb_call call = g_array_index(shapes, cb_call, shape);
        g_autoptr(GArray) all = sizes_for(&candidate->table, &call, sizes);
        for (guint i = 0; i < all->len; i++) {
            uint64_t previous = call.bytes;
            call.bytes = cb_grid_round(&call, g_array_index(all, uint64_t, i));
            if (call.bytes > previous)
                g_array_append_val(calls, call);
        }
    }
    return check_table_applies(candidate, &g_array_index(shapes, cb_call, 0), err);
}

GArray *cb_verify(const cb_site *site, cb_pool *pool, const cb_candidate *candidate, const GArray *calls,
                  const cb_sweep_options *options, cb_error *err)
{
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(pair));
    uint64_t most_bytes = 0;
    for (guint i = 0; i < calls->len; i++) {
        pair both = pair_for(site, candidate, &g_array_index(calls, cb_call, i));
        g_array_append_val(pairs, both);
        most_bytes = MAX(most_bytes, cb_trial_buffer_bytes(both.arms));
    }
    g_autoptr(cb_executor) executor = cb_executor_new(site, pool, most_bytes);
    for (int turn = 0; turn < STARTS * ARMS; turn++)
        if (!take_turn(executor, pairs, turn, options, err))
            return NULL;
    GArray *comparisons = g_array_new(FALSE, FALSE, sizeof(cb_verification));
    for (guint point = 0; point < pairs->len; point++) {
        cb_verification comparison = compare(&g_array_index(pairs, pair, point));
        g_array_append_val(comparisons, comparison);
    }
    return comparisons;
}
