/* The head of a page on tuning: what gains, at which sizes, how surely, and the commands that get it. */
#include "report/section.h"
#include "tune/notes.h"

static void write_headline(const cb_job *job, const GArray *tunings, const cb_step_change *change, GString *out)
{
    const cb_tuned_size *best = NULL;
    const cb_call *shape = NULL;
    guint changed = 0;
    for (guint i = 0; i < tunings->len; i++) {
        const cb_tuning *tuning = &g_array_index(tunings, cb_tuning, i);
        const cb_tuned_size *step = best_step(job, tuning);
        changed += cb_tuning_changes(tuning);
        if (step && (!best || step->offer.gain.low > best->offer.gain.low)) {
            best = step;
            shape = &tuning->shape;
        }
    }
    if (!changed)
        g_string_append(out, "<p class=lead>Nothing is proven to be faster than the runtime's own choice.</p>");
    else if (job->step)
        write_step_gain(change, out);
    else if (!best)
        g_string_append(out, "<p class=lead>Tuning changes only sizes between those that were measured.</p>");
    else
        html_add(
            out,
            "<p class=lead>Tuning gains on %u of %u kind%s of call. It is surest for %s of %s on %d ranks: %s.</p>",
            changed, tunings->len, tunings->len == 1 ? "" : "s", cb_collective_name(shape->collective),
            cb_show_size(best->point.bytes).text, shape->ranks, cb_gain_format(&best->offer.gain).text);
}

static void write_commands(const cb_report_request *about, bool has_rows, bool has_settings, GString *out)
{
    cb_error refusal;
    if (about->export) {
        g_autofree char *loading = cb_export_loading(about->export, &cb_format_csv, "tuner.csv");
        html_lines(out, loading);
    } else if (!cb_export_check(about->job->machine, about->job->scenario.policy, &refusal)) {
        html_add(out, "<p>This cannot be exported: %s.</p>", refusal.text);
    } else {
        if (has_rows)
            html_add(out,
                     "<p>To get the rows marked <i>tuner</i>, write the table and load it on every rank:</p>"
                     "<pre>%s --as csv -o tuner.csv\nexport NCCL_TUNER_CONFIG_FILE=$PWD/tuner.csv</pre>"
                     "<p>The first command says whether your release also needs the plugin.</p>",
                     about->export_command);
        if (has_settings)
            html_add(out,
                     "<p>For those marked <i>setting</i>, a threshold has to move:</p>"
                     "<pre>%s --as env -o tuned.conf\nexport NCCL_CONF_FILE=$PWD/tuned.conf</pre>",
                     about->export_command);
    }
}

void write_tuning_answer(const cb_report_request *about, const GArray *tunings, const cb_step_change *change,
                         GString *out)
{
    const cb_job *job = about->job;
    g_string_append(out, "<figure class=answer>");
    write_headline(job, tunings, change, out);
    g_autofree char *wrong = cb_wrong_results_text(job->machine);
    if (*wrong)
        html_add(out, "<p class=slower><b>%s</b></p>", wrong);
    g_autoptr(GString) rows = g_string_new(NULL);
    bool has_rows = false, has_settings = false;
    for (guint i = 0; i < tunings->len; i++) {
        const cb_tuning *tuning = &g_array_index(tunings, cb_tuning, i);
        if (!cb_tuning_changes(tuning))
            continue;
        cb_gain gain = cb_tunings_gain(tuning, 1, job->workload != NULL);
        g_autofree char *name = cb_shape_text(&tuning->shape);
        if (job->step)
            html_add(rows, "<tr><th colspan=7>%s <small>gains are of each call alone</small>", name);
        else
            html_add(rows, "<tr><th colspan=7><a href=\"#shape%u\">%s</a> <small>%s: %s</small>", i, name,
                     job->workload ? "in these calls' time" : "mean over all sizes", cb_gain_format(&gain).text);
        write_ranges(tuning, false, rows);
        has_rows |= cb_tuning_has(tuning, CB_MEANS_TUNER);
        has_settings |= cb_tuning_has(tuning, CB_MEANS_SETTING);
    }
    if (rows->len) {
        html_table_start(out, "", RANGE_COLUMNS);
        g_string_append(out, rows->str);
        html_table_end(out);
        write_commands(about, has_rows, has_settings, out);
    }
    g_string_append(out, "</figure>\n");
}
