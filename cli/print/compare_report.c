#include "cli/print/compare_report.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>

#include "cli/print/run_list.h"
#include "diagnose/curves.h"
#include "model/base/intern.h"
#include "model/base/units.h"

enum { NAMED_RUNS = 5 };

static void add_shape(cli_table *table, const cb_point *point)
{
    cli_table_text(table, cb_point_collective(point));
    cli_table_text(table, cb_point_dtype(point));
    cli_table_int(table, point->call.nodes);
    cli_table_int(table, point->call.ranks);
}

static double change_percent(const cb_size_verdict *size)
{
    return size->candidate_us > 0 ? 100 * (size->candidate_us / size->baseline_us - 1) : NAN;
}

static const char *remark_on_size(const cb_size_verdict *size)
{
    if (size->slow_runs && !size->broken)
        return cb_intern_line("slow in %d run%s", size->slow_runs, cli_plural(size->slow_runs));
    return size->broken ? "wrong or failed" : size->alone ? "one slow time; repeat it" : "";
}

static void print_sizes(cli_format format, const GArray *sizes)
{
    cli_table *table = cli_table_new(format, "collective dtype nodes ranks op setting bytes baseline_us candidate_us "
                                             "change_pct baseline_busbw candidate_busbw verdict note");
    cli_table_hide_empty(table);
    for (guint i = 0; i < sizes->len; i++) {
        const cb_size_verdict *size = &g_array_index(sizes, cb_size_verdict, i);
        add_shape(table, size->point);
        cli_table_text(table, cb_point_op(size->point));
        cli_table_text(table, cb_setting_text(size->point));
        cli_table_size(table, size->point->call.bytes);
        cli_table_exact(table, size->baseline_us, 2);
        cli_table_exact(table, size->candidate_us, 2);
        cli_table_real(table, change_percent(size), 1);
        cli_table_real(table, cb_point_busbw(size->point, size->baseline_us), 2);
        cli_table_real(table, cb_point_busbw(size->point, size->candidate_us), 2);
        cli_table_text(table, cb_verdict_name(size->verdict));
        cli_table_text(table, remark_on_size(size));
    }
    cli_table_end(table);
}

static const char *remark_on(const cb_class_verdict *class)
{
    if (class->verdict == CB_PASS)
        return NULL;
    if (!class->worst)
        return "not in the candidate";
    if (class->verdict == CB_NO_VERDICT && !class->worst->alone)
        return "too few sizes in common";
    const char *remark = remark_on_size(class->worst);
    return cb_intern_line("%s%s%s", remark, *remark ? "; " : "", cb_setting_text(class->worst->point));
}

static void print_classes(cli_format format, const GArray *classes)
{
    cli_table *table = cli_table_new(format, "collective dtype nodes ranks class from to judged of median_pct "
                                             "worst_pct worst_at baseline_busbw candidate_busbw verdict note");
    cli_table_hide_empty(table);
    for (guint i = 0; i < classes->len; i++) {
        const cb_class_verdict *class = &g_array_index(classes, cb_class_verdict, i);
        add_shape(table, class->point);
        cli_table_text(table, class->size_class);
        cli_table_size(table, class->bytes[0]);
        cli_table_size(table, class->bytes[1]);
        cli_table_int(table, class->judged);
        cli_table_int(table, class->sizes);
        cli_table_real(table, 100 * class->change, 1);
        cli_table_real(table, class->worst ? change_percent(class->worst) : NAN, 1);
        if (class->worst)
            cli_table_size(table, class->worst->point->call.bytes);
        else
            cli_table_text(table, NULL);
        cli_table_real(table, class->busbw[0], 1);
        cli_table_real(table, class->busbw[1], 1);
        cli_table_text(table, cb_verdict_name(class->verdict));
        cli_table_text(table, remark_on(class));
    }
    cli_table_end(table);
}

static void print_run_line(cli_format format, const cb_run *run, const char *what)
{
    cli_caption(format, "%s", cb_intern_line("%s %s%s%s", run->source, what, *run->failure ? ": " : ".", run->failure));
}

static void print_faults(cli_format format, const cb_faults *faults, const cb_run *broke_off)
{
    const cb_point *wrong = faults->first_wrong;
    if (wrong)
        cli_caption(format, "Wrong results in %d time%s, the first in %s at %s.", faults->wrong,
                    cli_plural(faults->wrong), cb_point_collective(wrong), cb_show_size(wrong->call.bytes).text);
    if (faults->first_crashed)
        print_run_line(format, faults->first_crashed, "crashed");
    else if (broke_off)
        print_run_line(format, broke_off, "breaks off");
    if (faults->crashed > 1)
        cli_caption(format, "In all, %d runs crashed.", faults->crashed);
}

static void print_slow_runs(cli_format format, const cb_comparison *comparison)
{
    const GPtrArray *runs = comparison->slow_runs;
    for (guint i = 0; i < MIN(runs->len, NAMED_RUNS); i++)
        print_run_line(format, runs->pdata[i], "is slow by itself");
    if (runs->len > 1)
        cli_caption(format, "In all, %u runs are slow; collbench health names the hosts that they share.", runs->len);
    if (comparison->cause.name)
        cli_caption(format, "%s: %s.", comparison->cause.name, comparison->cause.advice);
}

void cli_print_comparison(cli_format format, const cb_comparison *comparison, const cb_gate *gate, bool all)
{
    if (comparison->settings_differ)
        cli_caption(format, "The two ran with different settings.");
    if (all)
        print_sizes(format, comparison->sizes);
    else if (comparison->classes->len || !cli_format_is_for_people(format))
        print_classes(format, comparison->classes);
    print_faults(format, &comparison->faults, comparison->broke_off);
    print_slow_runs(format, comparison);
    guint like = 0, classes = comparison->classes->len;
    for (guint i = 0; i < classes; i++)
        like += g_array_index(comparison->classes, cb_class_verdict, i).verdict == comparison->verdict;
    if (comparison->verdict == CB_PASS)
        cli_caption(format, "Pass: no slowdown beyond %g%% that repeats or neighbouring sizes confirm.",
                    100 * gate->tolerance);
    else if (!like && (classes || comparison->verdict == CB_REGRESSION))
        cli_caption(format, "%s",
                    comparison->verdict == CB_REGRESSION ? "Regression."
                                                         : "No verdict. --overlap judges only what both have.");
    else if (comparison->verdict == CB_REGRESSION)
        cli_caption(format, "Regression in %u of %u size classes.", like, classes);
    else if (classes)
        cli_caption(format, "No verdict: in %u of %u size classes, some sizes cannot be judged.%s", like, classes,
                    gate->overlap_only ? "" : " --overlap judges only what both have.");
    else
        cli_caption(format, "No verdict: nothing overlaps.");
}

static void add_times(cli_table *table, const cb_held *held)
{
    cli_table_size(table, held->sample.call.bytes);
    cli_table_real(table, held->sample.time_us, 2);
    cli_table_real(table, held->sound.time_us, 2);
    cli_table_real(table, cb_held_ratio(held), 2);
    cli_table_real(table, cb_call_busbw(&held->sample.call, held->sample.time_us), 1);
    cli_table_real(table, cb_call_busbw(&held->sample.call, held->sound.time_us), 1);
    cli_table_text(table, cb_basis_name(held->sound.basis));
}

static void print_held_sizes(cli_format format, const GArray *sizes)
{
    cli_table *table = cli_table_new(format, "run collective dtype nodes ranks setting choice bytes time_us "
                                             "predicted_us ratio busbw predicted_busbw basis low_us high_us cause");
    for (guint i = 0; i < sizes->len; i++) {
        const cb_held *size = &g_array_index(sizes, cb_held, i);
        cli_table_int(table, size->point->run);
        add_shape(table, size->point);
        cli_table_text(table, cb_setting_text(size->point));
        g_autofree char *choice =
            g_strconcat(size->is_bound ? "held against " : "", cb_choice_format(&size->sample.choice).text, NULL);
        cli_table_text(table, choice);
        add_times(table, size);
        cli_table_real(table, cb_estimate_low_us(&size->sound), 2);
        cli_table_real(table, cb_estimate_high_us(&size->sound), 2);
        cli_table_text(table, size->cause);
    }
    cli_table_end(table);
}

static void print_cliffs(cli_format format, const cb_diagnosis *diagnosis)
{
    cli_table *table = cli_table_new(format, "run collective dtype nodes ranks setting from to worst_at time_us "
                                             "predicted_us ratio busbw predicted_busbw basis cause advice");
    cli_table_hide_empty(table);
    const cb_held *sizes = (const cb_held *)diagnosis->sizes->data;
    for (guint i = 0; i < diagnosis->cliffs->len; i++) {
        const cb_cliff *cliff = &g_array_index(diagnosis->cliffs, cb_cliff, i);
        cli_table_int(table, sizes[cliff->worst].point->run);
        add_shape(table, sizes[cliff->worst].point);
        cli_table_text(table, cb_setting_text(sizes[cliff->worst].point));
        cli_table_size(table, sizes[cliff->first].point->call.bytes);
        cli_table_size(table, sizes[cliff->last].point->call.bytes);
        add_times(table, &sizes[cliff->worst]);
        cli_table_text(table, cliff->cause.name);
        cli_table_text(table, cli_format_is_for_people(format) ? NULL : cliff->cause.advice);
    }
    cli_table_end(table);
}

static void print_advice(cli_format format, const GArray *cliffs)
{
    g_autoptr(GHashTable) said = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < cliffs->len; i++) {
        const cb_cliff *cliff = &g_array_index(cliffs, cb_cliff, i);
        if (g_hash_table_add(said, (void *)cliff->cause.advice))
            cli_caption(format, "%s: %s.", cliff->cause.name, cliff->cause.advice);
    }
}

void cli_print_diagnosis(cli_format format, const cb_diagnosis *diagnosis, cb_verdict verdict, const char *machine,
                         bool all)
{
    guint count = diagnosis->sizes->len, cliffs = diagnosis->cliffs->len, assumed = 0, bounds = 0;
    g_autofree double *ratios = g_new(double, count + 1);
    for (guint i = 0; i < count; i++) {
        const cb_held *held = &g_array_index(diagnosis->sizes, cb_held, i);
        ratios[i] = cb_held_ratio(held);
        assumed += held->sound.basis == CB_ASSUMED;
        bounds += held->is_bound;
    }
    if (all)
        print_held_sizes(format, diagnosis->sizes);
    else if (cliffs || !cli_format_is_for_people(format))
        print_cliffs(format, diagnosis);
    if (cli_format_is_for_people(format))
        print_advice(format, diagnosis->cliffs);
    print_faults(format, &diagnosis->faults, diagnosis->broke_off);
    if (diagnosis->failed)
        cli_caption(format, "Calls failed or timed out at %d size%s.", diagnosis->failed,
                    cli_plural(diagnosis->failed));
    if (count)
        cli_caption(format, "%u cliff%s in %u times. The median time is %.2f of that predicted for a sound %s.", cliffs,
                    cli_plural(cliffs), count, gsl_stats_median(ratios, 1, count), machine);
    if (assumed)
        cli_caption(format, "%u of the predictions rest on assumed parameters, and show only gross cliffs.", assumed);
    if (bounds)
        cli_caption(format,
                    "%u times are of a path that is not modelled, and were held against the fastest Ring or Tree.",
                    bounds);
    for (guint i = 0; diagnosis->unjudged && i < diagnosis->skipped->len; i++) {
        const cb_skipped *skipped = &g_array_index(diagnosis->skipped, cb_skipped, i);
        cli_caption(format, "No prediction for %zu time%s: %s.", skipped->points, cli_plural((int64_t)skipped->points),
                    skipped->reason);
    }
    if (verdict == CB_NO_VERDICT)
        cli_caption(format, "No verdict: %s",
                    count ? "not every size could be judged. --overlap judges only those that can."
                          : "the model can predict none of these times.");
}
