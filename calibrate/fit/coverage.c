#include "calibrate/fit/coverage.h"

#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

/* A quantile of few errors is unsure, so it is drawn toward that of all rows on one node, or of all on several, which
 * counts as so many. */
static const double POOLED_ROWS = 12, LEAST_ERROR = .01, FEW_ROWS_ERROR = .5;

static cb_evidence evidence_of(const cb_prepared *row)
{
    const cb_call *call = &row->call;
    const cb_choice *choice = &row->layout.choice;
    return (cb_evidence){call->collective,           choice->algorithm->name,    choice->proto,
                         {call->nodes, call->nodes}, {call->ranks, call->ranks}, {row->layout.lanes, row->layout.lanes},
                         {call->bytes, call->bytes}};
}

static int find(const cb_evidence *rows, int count, const cb_evidence *like)
{
    int at = 0;
    while (at < count &&
           (rows[at].collective != like->collective || rows[at].proto != like->proto ||
            strcmp(rows[at].algorithm, like->algorithm) != 0 || (rows[at].nodes[0] > 1) != (like->nodes[0] > 1)))
        at++;
    return at;
}

#define WIDEN(range, value) ((range)[0] = MIN((range)[0], (value)[0]), (range)[1] = MAX((range)[1], (value)[1]))

static void widen(cb_evidence *seen, const cb_evidence *more)
{
    WIDEN(seen->nodes, more->nodes);
    WIDEN(seen->ranks, more->ranks);
    WIDEN(seen->ctas, more->ctas);
    WIDEN(seen->bytes, more->bytes);
    seen->points++;
}

/* What a further error of the group stays below nine times in ten. */
static double ninetieth(const double *log_errors, const int *group_of, size_t count, int group)
{
    g_autofree double *errors = g_new(double, count);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (group_of[i] == group)
            errors[kept++] = fabs(log_errors[i]);
    gsl_sort(errors, 1, kept);
    return gsl_stats_quantile_from_sorted_data(errors, 1, kept, MIN(.9 * (1 + 1.0 / (double)kept), 1));
}

static bool is_refitted(const cb_fit_problem *problem, const cb_evidence *seen)
{
    cb_kernel kernel = cb_algorithm_find(seen->algorithm, NULL)->kernels[seen->proto];
    for (size_t i = 0; i < problem->unknown_count; i++)
        if (problem->unknowns[i].kernels >> kernel & 1)
            return true;
    return false;
}

bool cb_fit_record_evidence(const cb_fit_problem *problem, const double *held_out_log_errors, cb_error *err)
{
    cb_machine *machine = problem->machine;
    g_autoptr(GArray) groups = g_array_new(FALSE, FALSE, sizeof(cb_evidence));
    g_autofree int *group_of = g_new(int, problem->row_count);
    g_autofree int *spans_nodes = g_new(int, problem->row_count);
    for (size_t i = 0; i < problem->row_count; i++) {
        cb_evidence one = evidence_of(&problem->rows[i]->prepared);
        spans_nodes[i] = one.nodes[0] > 1;
        group_of[i] = find((cb_evidence *)groups->data, (int)groups->len, &one);
        if (group_of[i] == (int)groups->len)
            g_array_append_val(groups, one);
        widen(&g_array_index(groups, cb_evidence, group_of[i]), &one);
    }
    for (guint group = 0; group < groups->len; group++) {
        cb_evidence *seen = &g_array_index(groups, cb_evidence, group);
        double own = ninetieth(held_out_log_errors, group_of, problem->row_count, (int)group);
        double pooled = ninetieth(held_out_log_errors, spans_nodes, problem->row_count, seen->nodes[0] > 1);
        double error = (seen->points * own + POOLED_ROWS * pooled) / (seen->points + POOLED_ROWS);
        seen->error = MIN(MAX(error, MAX(LEAST_ERROR, FEW_ROWS_ERROR / seen->points / seen->points)), 20);
        int at = find(machine->evidence, machine->evidence_count, seen);
        if (at == CB_MAX_EVIDENCE)
            return cb_fail(err, "more kinds of measurement than the limit of %d", CB_MAX_EVIDENCE);
        if (!is_refitted(problem, seen))
            continue;
        machine->evidence[at] = *seen;
        machine->evidence_count = MAX(machine->evidence_count, at + 1);
    }
    return true;
}
