#include "cli/sweep/listing.h"

#include <math.h>

#include "calibrate/sweep/size_groups.h"

#define POINT_COLUMNS "collective nodes ranks dtype bytes algo proto ctas chunk"

static void add_point(cli_table *table, const cb_trial *trial)
{
    cb_point point = cb_trial_point(trial);
    cli_table_text(table, cb_trial_subject(trial));
    cli_table_int(table, point.call.nodes);
    cli_table_int(table, point.call.ranks);
    cli_table_text(table, trial->is_primitive ? "" : cb_point_dtype(&point));
    cli_table_size(table, point.call.bytes);
    cli_table_text(table, point.algo);
    cli_table_text(table, point.proto);
    cli_table_count(table, point.ctas / MAX(point.cta_scale, 1));
    cli_table_count(table, (int64_t)point.chunk_bytes);
}

void cli_list_trials(const cli_job *job, const GArray *trials, bool adaptive)
{
    cli_table *table = cli_table_new(job->format, POINT_COLUMNS " taken");
    for (guint i = 0; i < trials->len; i++) {
        const cb_trial *trial = &g_array_index(trials, cb_trial, i);
        if (trial->reading.state != CB_TRIAL_WAITING)
            continue;
        add_point(table, trial);
        cli_table_text(table, !adaptive || trial->required ? "always" : "if promising");
    }
    cli_table_end(table);
}

static void add_winner(const cli_job *job, cli_table *table, const cb_trial *winner, const cb_trial *usual)
{
    double usual_us = usual ? usual->reading.time_us : NAN;
    add_point(table, winner);
    cli_table_real(table, winner->reading.time_us, 2);
    cli_table_real(table, usual_us, 2);
    cli_table_real(table, 100 * (1 - winner->reading.time_us / usual_us), 1);
    cli_table_text(table, cli_job_basis(job));
}

void cli_list_winners(const cli_job *job, const GArray *trials)
{
    cli_table *table = cli_table_new(job->format, POINT_COLUMNS " time_us default_us saved_pct source");
    for (guint i = 0; i < trials->len; i++) {
        const cb_trial *trial = &g_array_index(trials, cb_trial, i);
        if (trial->is_primitive && trial->reading.state == CB_TRIAL_PASSED)
            add_winner(job, table, trial, NULL);
    }
    g_auto(cb_size_groups) groups = cb_size_groups_of(trials);
    for (guint i = 0; i < groups.each->len; i++) {
        const cb_size_group *group = &g_array_index(groups.each, cb_size_group, i);
        const cb_trial *winner = cb_size_group_winner(group);
        if (winner)
            add_winner(job, table, winner, cb_size_group_default(group));
    }
    cli_table_end(table);
}

void cli_list_pairs(const cli_job *job, const GArray *trials)
{
    cli_table *table = cli_table_new(job->format, POINT_COLUMNS " time_us compute_us compute_alone_us pair_us");
    for (guint i = 0; i < trials->len; i++) {
        const cb_trial *trial = &g_array_index(trials, cb_trial, i);
        if (trial->reading.state != CB_TRIAL_PASSED)
            continue;
        add_point(table, trial);
        cli_table_real(table, trial->reading.time_us, 1);
        cli_table_real(table, trial->reading.compute_us, 1);
        cli_table_real(table, trial->reading.compute_alone_us, 1);
        cli_table_real(table, fmax(trial->reading.time_us, trial->reading.compute_us), 1);
    }
    cli_table_end(table);
}

static const char *ran_text(const cb_trial *trial, cb_choice_text *text)
{
    cb_choice choice = trial->reading.ran.choice;
    choice.ctas = choice.ctas ? choice.ctas : trial->reading.ran.ctas_used;
    if (!choice.algorithm)
        return trial->reading.ran.other_algorithm;
    *text = cb_choice_format(&choice);
    return text->text;
}

static void add_verification(const cli_job *job, cli_table *table, const cb_verification *pair)
{
    const cb_trial *arms[] = {&pair->before, &pair->after};
    double times_us[2];
    cli_table_text(table, cb_trial_subject(arms[0]));
    cli_table_size(table, arms[0]->call.bytes);
    for (int arm = 0; arm < 2; arm++) {
        cb_choice_text text;
        times_us[arm] = arms[arm]->reading.state == CB_TRIAL_PASSED ? arms[arm]->reading.time_us : NAN;
        cli_table_text(table, ran_text(arms[arm], &text));
        cli_table_real(table, times_us[arm], 2);
    }
    cli_table_real(table, 100 * (1 - times_us[1] / times_us[0]), 1);
    cli_table_text(table, cb_effect_name(pair->effect));
    cli_table_text(table, cli_job_basis(job));
    const char *why = pair->after.reading.why ? pair->after.reading.why : pair->before.reading.why;
    cli_table_text(table, why ? why : pair->disobeyed ? "not the kernel that the table names" : "");
}

void cli_list_verifications(const cli_job *job, const GArray *pairs, bool changes_only)
{
    cli_table *table =
        cli_table_new(job->format, "collective bytes default default_us export export_us saved_pct effect source note");
    for (guint i = 0; i < pairs->len; i++)
        if (!changes_only || g_array_index(pairs, cb_verification, i).effect != CB_EFFECT_SAME)
            add_verification(job, table, &g_array_index(pairs, cb_verification, i));
    cli_table_end(table);
}
