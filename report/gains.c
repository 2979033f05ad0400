/* The tuned table, and its gain by size. */
#include "report/section.h"
#include "tune/notes.h"

static void add_gains(chart *plot, const section *part, bool unproven)
{
    for (guint i = 0; i < part->tuning.steps->len; i++) {
        const cb_tuned_size *step = cb_tuning_step(&part->tuning, i);
        bool shown = !step->runtime.refusal && (step->offer.key.means == CB_MEANS_UNPROVEN) == unproven;
        g_autofree char *row = shown && section_lists(part, i) ? gain_row(&step->offer.gain, step->runtime.time.time_us,
                                                                          cb_choice_format(&step->offer.choice).text)
                                                               : NULL;
        plot_gain(plot, step->point.bytes, shown ? &step->offer.gain : &CB_NO_GAIN, row);
    }
}

void write_ranges(const cb_tuning *tuning, bool all, GString *out)
{
    for (guint i = 0; i < tuning->ranges->len; i++) {
        const cb_range *range = &g_array_index(tuning->ranges, cb_range, i);
        cb_means means = range->offer.key.means;
        bool kept = means == CB_MEANS_KEEP || means == CB_MEANS_UNMODELLED;
        if (!all && (kept || means == CB_MEANS_UNPROVEN))
            continue;
        g_autofree char *before = cb_range_default(tuning, range);
        html_add(out, "<tr class=\"%s\"><td>%s to %s", kept ? "quiet" : "", cb_show_size(range->min_bytes).text,
                 cb_show_size(range->max_bytes).text);
        if (kept) {
            html_add(out, "<td><td><td><td>%s<td>", before);
        } else {
            html_gain_cells(out, &range->offer.gain);
            html_add(out, "<td>%s<td>%s", cb_choice_format(&range->offer.choice).text, before);
        }
        html_add(out, "<td>%s</tr>\n", cb_means_name(means));
    }
}

void write_gains(const section *part, GString *out)
{
    chart *plot = chart_new("Gain over the default", "% faster", CHART_CENTRED, GAIN_COLUMNS);
    chart_series(plot, "tuned", "tuned");
    if (cb_tuning_changes(&part->tuning))
        add_gains(plot, part, false);
    chart_series(plot, "unproven", "c9");
    if (cb_tuning_has(&part->tuning, CB_MEANS_UNPROVEN))
        add_gains(plot, part, true);
    chart_write(plot, part->focus_bytes, out);

    g_string_append(out, "<figure><figcaption>Tuned table</figcaption>");
    html_table_start(out, "", RANGE_COLUMNS);
    write_ranges(&part->tuning, true, out);
    html_table_end(out);
    g_autofree char *notes = cb_tuning_notes(part->job, &part->tuning);
    html_lines(out, notes);
    g_string_append(out, "</figure>\n");
}
