#include "cli/predict/answer.h"

#include <gsl/gsl_sort.h>
#include <gsl/gsl_statistics.h>
#include <math.h>
#include <string.h>

#include "db/import/points.h"
#include "db/store/choice.h"
#include "model/plan/bound.h"
#include "predict/equality.h"

enum { MOST_QUESTIONS = 1 << 23 };

static bool add_question(cli_questions *asked, const cb_call *call, const cb_choice *forced, bool optional,
                         cb_error *err)
{
    cb_scenario scenario = asked->base->scenario;
    scenario.forced = *forced;
    cli_question question = {*call, cb_decide(&scenario, call), forced->algorithm || forced->proto || forced->ctas,
                             optional};
    if (asked->questions->len == MOST_QUESTIONS)
        return cb_fail(err, "more sizes and choices than the limit of %d", MOST_QUESTIONS);
    g_array_append_val(asked->questions, question);
    return true;
}

static bool ask_points(const char *path, cli_questions *asked, cb_error *err)
{
    g_autoptr(GArray) rows = cb_points_read(path, err);
    for (guint i = 0; rows && i < rows->len; i++) {
        const cb_points_row *row = &g_array_index(rows, cb_points_row, i);
        cb_choice forced;
        if (!cb_point_choice(&row->point, &forced, err) || !add_question(asked, &row->point.call, &forced, false, err))
            return cb_fail_in(err, "%s:%d", path, row->line);
        g_array_index(asked->questions, cli_question, i).measured_us = row->point.time_us;
        asked->has_times |= row->point.time_us > 0;
    }
    return rows != NULL;
}

/* MSCCL is a library beside the kernels, which only some releases have. */
static bool is_candidate(const cli_questions *asked, const cb_call *call, const cb_algorithm *algorithm)
{
    if (strcmp(algorithm->name, "msccl") != 0)
        return true;
    g_autofree const char **paths = cb_policy_order(asked->base->policy, call->collective);
    bool has_path = false;
    for (const char **path = paths; *path; path++)
        has_path |= g_str_has_prefix(*path, algorithm->name);
    return has_path;
}

static bool ask_candidates(cli_questions *asked, const cb_call *call, const cb_choice *forced, cb_error *err)
{
    for (const cb_algorithm *const *algorithm = cb_builtin_algorithms(); *algorithm; algorithm++)
        for (cb_proto proto = CB_LL; proto < CB_PROTO_COUNT; proto++) {
            cb_choice choice = {*algorithm, proto, forced->ctas, forced->chunk_bytes};
            bool wanted = (!forced->proto || forced->proto == proto) && (*algorithm)->kernels[proto] &&
                          cb_algorithm_serves(*algorithm, call->collective) &&
                          (forced->algorithm ? forced->algorithm == *algorithm : is_candidate(asked, call, *algorithm));
            if (wanted && !add_question(asked, call, &choice, true, err))
                return false;
        }
    return true;
}

static bool ask_call(cli_questions *asked, const cb_call *call, const GArray *choices, bool all, cb_error *err)
{
    if (all && !add_question(asked, call, &(cb_choice){0}, false, err))
        return false;
    for (guint i = 0; i < choices->len; i++) {
        const cb_choice *forced = &g_array_index(choices, cb_choice, i);
        if (!(all ? ask_candidates(asked, call, forced, err) : add_question(asked, call, forced, false, err)))
            return false;
    }
    return true;
}

static bool ask_grid(const cli_args *args, cli_questions *asked, cb_error *err)
{
    g_autoptr(GArray) shapes = cli_shapes(args, &asked->base->machine, "allreduce", err);
    g_autoptr(GArray) sizes = shapes ? cli_sizes(args, err) : NULL;
    g_autoptr(GArray) choices = sizes ? cli_choices(args, err) : NULL;
    bool all = cli_has(args, "all");
    for (guint shape = 0; choices && shape < shapes->len; shape++)
        for (guint size = 0; size < sizes->len; size++) {
            cb_call call = g_array_index(shapes, cb_call, shape);
            call.bytes = g_array_index(sizes, uint64_t, size);
            if (!ask_call(asked, &call, choices, all, err))
                return false;
        }
    return choices != NULL;
}

bool cli_ask(const cli_args *args, cli_scenario_flags flags, cli_questions *asked, cb_error *err)
{
    *asked = (cli_questions){.questions = g_array_new(FALSE, FALSE, sizeof(cli_question))};
    if (!cli_format_of(args, &asked->format, err) ||
        !(asked->base = cli_scenario_load(args, CLI_ADJUSTED | flags, err)))
        return false;
    const char *points = cli_text(args, "points", NULL);
    return points ? cli_refuse(args, CLI_SHAPE_OPTIONS CLI_SIZE_OPTIONS CLI_CHOICE_OPTIONS "all",
                               "beside --points; give the file a column for it", err) &&
                        ask_points(points, asked, err)
                  : ask_grid(args, asked, err);
}

void cli_questions_clear(cli_questions *asked)
{
    g_clear_pointer(&asked->questions, g_array_unref);
    g_clear_pointer(&asked->base, cli_scenario_free);
}

static int by_time(const void *a, const void *b, void *times_us)
{
    double first = ((double *)times_us)[*(const guint *)a], second = ((double *)times_us)[*(const guint *)b];
    return (first > second) - (first < second);
}

GArray *cli_answers_order(const GArray *questions, const double *times_us)
{
    g_autoptr(GArray) order = g_array_sized_new(FALSE, FALSE, sizeof(guint), questions->len);
    bool any = questions->len == 0;
    for (guint i = 0, candidates = 0; i < questions->len; i++) {
        const cli_question *question = &g_array_index(questions, cli_question, i);
        bool runs = !isnan(times_us[i]);
        any |= runs;
        if (runs || !question->optional)
            g_array_append_val(order, i);
        candidates = question->optional ? candidates + runs : 0;
        if (candidates && (i + 1 == questions->len || !question[1].optional))
            qsort_r(&g_array_index(order, guint, order->len - candidates), candidates, sizeof i, by_time,
                    (void *)times_us);
    }
    return any ? g_steal_pointer(&order) : NULL;
}

/* A table is for reading, so it leaves what all its rows share to the caption. */
static bool is_brief(const cli_questions *asked)
{
    return cli_format_is_for_people(asked->format);
}

cli_table *cli_answers_new(const cli_questions *asked, const char *source, const char *more_columns)
{
    if (is_brief(asked))
        cli_caption(asked->format, "Times %s for %s's kernels on %s, under policy %s.", source,
                    asked->base->machine.implementation, asked->base->machine.name,
                    cb_policy_name(asked->base->policy));
    g_autofree char *columns = g_strconcat("collective nodes ranks bytes algo proto ctas time_us algbw busbw dtype ",
                                           is_brief(asked) ? "" : "chunk source machine ", more_columns,
                                           asked->has_times ? " measured_us error_pct" : "", " note", NULL);
    cli_table *table = cli_table_new(asked->format, columns);
    cli_table_hide_empty(table);
    return table;
}

void cli_answer_row(cli_table *table, const cli_questions *asked, const cli_question *question, const char *source,
                    double time_us)
{
    const cb_call *call = &question->call;
    const cb_choice *choice = &question->answer.decision.choice;
    cli_table_text(table, cb_collective_name(call->collective));
    cli_table_int(table, call->nodes);
    cli_table_int(table, call->ranks);
    cli_table_size(table, call->bytes);
    cli_table_text(table, choice->algorithm ? choice->algorithm->name : question->answer.decision.path);
    cli_table_text(table, cb_proto_name(choice->proto));
    cli_table_count(table, choice->ctas);
    cli_table_real(table, time_us, 2);
    cli_table_real(table, isnan(time_us) ? NAN : cb_call_algbw(call, time_us), 2);
    cli_table_real(table, isnan(time_us) ? NAN : cb_call_busbw(call, time_us), 2);
    cli_table_text(table, cb_dtype_name(call->dtype));
    if (is_brief(asked))
        return;
    cli_table_count(table, (int64_t)choice->chunk_bytes);
    cli_table_text(table, source);
    cli_table_text(table, asked->base->machine.name);
}

void cli_answer_end(cli_table *table, const cli_questions *asked, const cli_question *question, double time_us,
                    const char *note)
{
    if (asked->has_times) {
        cli_table_real(table, question->measured_us > 0 ? question->measured_us : NAN, 2);
        cli_table_real(table, 100 * (time_us / question->measured_us - 1), 1);
    }
    cli_table_text(table, note);
}

void cli_answers_summarise(const cli_questions *asked, const double *times_us)
{
    g_autoptr(GArray) errors = g_array_new(FALSE, FALSE, sizeof(double));
    guint unanswered = 0;
    for (guint i = 0; i < asked->questions->len; i++) {
        double measured_us = g_array_index(asked->questions, cli_question, i).measured_us;
        if (measured_us > 0 && !isnan(times_us[i]))
            g_array_append_vals(errors, &(double){100 * fabs(times_us[i] / measured_us - 1)}, 1);
        unanswered += measured_us > 0 && isnan(times_us[i]);
    }
    double *sorted = (double *)errors->data;
    if (!errors->len)
        return;
    gsl_sort(sorted, 1, errors->len);
    cli_caption(asked->format,
                "\nAgainst the file's %u times: mean error %.1f%%, 90th percentile %.1f%%, worst %.1f%%.", errors->len,
                gsl_stats_mean(sorted, 1, errors->len),
                gsl_stats_quantile_from_sorted_data(sorted, 1, errors->len, 0.9), sorted[errors->len - 1]);
    if (unanswered)
        cli_caption(asked->format, "%u more have no time here.", unanswered);
}

void cli_answer_bound(cli_table *table, const cli_questions *asked, const cli_question *question, double time_us)
{
    double bound_us = cb_lower_bound(&asked->base->machine, &question->call).time_us;
    cli_table_real(table, bound_us, 1);
    cli_table_real(table, time_us / bound_us, 2);
}

void cli_explain_bound(const cli_questions *asked)
{
    const cli_question *questions = (const cli_question *)asked->questions->data;
    for (guint i = 1; i < asked->questions->len; i++)
        if (!cb_same_call(&questions[i].call, &questions->call))
            return;
    cb_bound bound = cb_lower_bound(&asked->base->machine, &questions->call);
    g_autofree char *text = cb_bound_describe(&bound);
    cli_caption(asked->format, "%s", text);
}
