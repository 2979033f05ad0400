#include "cli/print/fit_report.h"

#include <gsl/gsl_sort_double.h>
#include <math.h>
#include <string.h>

#include "model/base/units.h"

enum { WORST_SHOWN = 5, KERNELS_SHOWN = 12, NOTES_SHOWN = 3 };

static void print_parameters(cli_format format, const cb_machine *machine, const cb_fit_report *report)
{
    cli_table *table = cli_table_new(format, "parameter value low high unit basis");
    for (int param = 0; param < CB_PARAM_COUNT; param++) {
        if (!report->identified[param] && !report->unidentified[param])
            continue;
        cli_table_text(table, cb_params()[param].name);
        cli_table_real(table, machine->value[param], 3);
        cli_table_real(table, machine->provenance[param].low, 3);
        cli_table_real(table, machine->provenance[param].high, 3);
        cli_table_text(table, cb_params()[param].unit);
        cli_table_text(table, cb_basis_name(machine->provenance[param].basis));
    }
    cli_table_end(table);
}

static void print_worst(cli_format format, const GArray *samples, const cb_fit_report *report)
{
    g_autofree double *errors = g_new(double, samples->len);
    for (guint i = 0; i < samples->len; i++)
        errors[i] = fabs(log(report->residuals[i].fitted_us / g_array_index(samples, cb_sample, i).time_us));
    size_t worst[WORST_SHOWN], count = MIN(samples->len, WORST_SHOWN);
    gsl_sort_largest_index(worst, count, errors, 1, samples->len);
    cli_caption(format, "\nWorst residuals:");
    for (size_t i = 0; i < count; i++) {
        const cb_sample *sample = &g_array_index(samples, cb_sample, worst[i]);
        const cb_fit_residual *residual = &report->residuals[worst[i]];
        cli_caption(format, "  %+6.1f%%  %s of %s on %d ranks, %s: %.1f us in the data, %.1f predicted%s",
                    100 * (residual->fitted_us / sample->time_us - 1), cb_collective_name(sample->call.collective),
                    cb_format_size(sample->call.bytes).text, sample->call.ranks, cb_choice_format(&sample->choice).text,
                    sample->time_us, residual->fitted_us, residual->outlier ? " (outlier)" : "");
    }
}

/* The samples of one algorithm and protocol, on one node or on several. */
typedef struct {
    const cb_sample *first;
    uint64_t least_bytes, most_bytes;
    int points, guessed, outliers;
    double error;
} kernel_tally;

static bool is_same_kernel(const cb_sample *a, const cb_sample *b)
{
    return a->choice.algorithm == b->choice.algorithm && a->choice.proto == b->choice.proto &&
           (a->call.nodes > 1) == (b->call.nodes > 1);
}

static int by_points(const void *a, const void *b)
{
    return ((const kernel_tally *)b)->points - ((const kernel_tally *)a)->points;
}

static GArray *tally_kernels(const GArray *samples, const cb_fit_report *report)
{
    GArray *tallies = g_array_new(FALSE, FALSE, sizeof(kernel_tally));
    for (guint i = 0; i < samples->len; i++) {
        const cb_sample *sample = &g_array_index(samples, cb_sample, i);
        guint at = 0;
        while (at < tallies->len && !is_same_kernel(g_array_index(tallies, kernel_tally, at).first, sample))
            at++;
        if (at == tallies->len)
            g_array_append_vals(tallies, &(kernel_tally){.first = sample, .least_bytes = UINT64_MAX}, 1);
        kernel_tally *tally = &g_array_index(tallies, kernel_tally, at);
        tally->least_bytes = MIN(tally->least_bytes, sample->call.bytes);
        tally->most_bytes = MAX(tally->most_bytes, sample->call.bytes);
        tally->points++;
        tally->guessed += sample->guessed;
        tally->outliers += report->residuals[i].outlier;
        tally->error += fabs(report->residuals[i].held_out_us / sample->time_us - 1);
    }
    g_array_sort(tallies, by_points);
    return tallies;
}

static void print_kernels(cli_format format, const GArray *samples, const cb_fit_report *report)
{
    g_autoptr(GArray) tallies = tally_kernels(samples, report);
    guint shown = MIN(tallies->len, KERNELS_SHOWN);
    cli_table *table = cli_table_new(format, "algo proto nodes from to points guessed outliers error_pct");
    cli_table_hide_empty(table);
    for (const kernel_tally *one = (kernel_tally *)tallies->data; one < (kernel_tally *)tallies->data + shown; one++) {
        cli_table_text(table, one->first->choice.algorithm->name);
        cli_table_text(table, cb_proto_name(one->first->choice.proto));
        cli_table_text(table, one->first->call.nodes > 1 ? "several" : "one");
        cli_table_size(table, one->least_bytes);
        cli_table_size(table, one->most_bytes);
        cli_table_int(table, one->points);
        cli_table_count(table, one->guessed);
        cli_table_count(table, one->outliers);
        cli_table_real(table, 100 * one->error / one->points, 1);
    }
    cli_table_end(table);
    if (shown < tallies->len)
        cli_caption(format, "... and %u more with fewer points.", tallies->len - shown);
}

static void print_wrong(cli_format format, const GArray *wrong)
{
    for (guint i = 0; i < MIN(wrong->len, NOTES_SHOWN); i++) {
        const cb_wrong_result *one = &g_array_index(wrong, cb_wrong_result, i);
        g_autofree char *sizes = one->bytes[1] > one->bytes[0] ? g_strconcat(cb_format_size(one->bytes[0]).text, " to ",
                                                                             cb_format_size(one->bytes[1]).text, NULL)
                                                               : g_strdup(cb_format_size(one->bytes[0]).text);
        cli_caption(format, "WRONG RESULTS: %d of %s on %d ranks, %s, with %s%s%s.", one->points,
                    cb_collective_name(one->collective), one->ranks, sizes,
                    *one->algorithm ? one->algorithm : "an unknown algorithm", one->proto ? "/" : "",
                    one->proto ? cb_proto_name(one->proto) : "");
    }
    if (wrong->len)
        cli_caption(format, "The machine file lists %s, and no export will choose what gave them.",
                    wrong->len > NOTES_SHOWN ? "these and more" : "these");
}

static void print_findings(cli_format format, const cb_samples *data, const cb_fit_report *report, guint most_notes)
{
    cli_caption(format, "\nFitted %u points: mean error %.1f%%, cross-validated %.1f%%; %zu set aside as outliers.",
                data->samples->len, 100 * report->mean_error, 100 * report->held_out_error, report->outliers);
    size_t others = 0;
    for (guint i = 0; i < data->skipped->len; i++) {
        const cb_skipped *skipped = &g_array_index(data->skipped, cb_skipped, i);
        if (i < most_notes)
            cli_caption(format, "Left out %zu: %s.", skipped->points, skipped->reason);
        else
            others += skipped->points;
    }
    if (others)
        cli_caption(format, "Left out %zu for other reasons.", others);
    if (report->overlap_points)
        cli_caption(format, "%d points beside matrix products calibrate how compute and collectives slow each other.",
                    report->overlap_points);
    if (report->moved_others)
        cli_caption(
            format,
            "This machine differs from the one that it started from, so kernels that were not timed are now assumed.");
    if (*data->tuner)
        cli_caption(format,
                    "Warning: the tuner plugin '%s' chose in these runs, so the policy may be wrong about what ran.",
                    data->tuner);
    print_wrong(format, data->wrong);
}

/* CSV and JSON are for programs, which want the parameters. */
void cli_print_fit(cli_format format, const cb_machine *machine, const cb_samples *data, const cb_fit_report *report)
{
    if (!cli_format_is_for_people(format)) {
        cli_print_fit_parameters(format, machine, data, report);
        return;
    }
    cli_caption(format, "%s's kernels on %s, with the error of times that were held out:", machine->implementation,
                machine->name);
    print_kernels(format, data->samples, report);
    print_findings(format, data, report, NOTES_SHOWN);
}

void cli_print_fit_parameters(cli_format format, const cb_machine *machine, const cb_samples *data,
                              const cb_fit_report *report)
{
    cli_caption(format, "Parameters of %s's kernels on %s, with their 90%% intervals:", machine->implementation,
                machine->name);
    print_parameters(format, machine, report);
    print_worst(format, data->samples, report);
    print_findings(format, data, report, G_MAXUINT);
}
