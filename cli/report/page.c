#include <math.h>

#include "calibrate/export/export.h"
#include "cli/report/section.h"
#include "model/builtin.h"

extern const cb_builtin cli_report_files[];

static void write_head(const report *about, GString *out)
{
    const cb_job *job = about->job;
    const char *script = cb_builtin_find(cli_report_files, "hover")->text;
    guint8 digest[32];
    gsize digest_bytes = sizeof digest;
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(checksum, (const guchar *)script, -1);
    g_checksum_get_digest(checksum, digest, &digest_bytes);
    g_autofree char *hash = g_base64_encode(digest, digest_bytes);
    /* The policy lets the browser fetch nothing, and run no script but this one. */
    html_add(out,
             "<!doctype html>\n<html lang=en><head><meta charset=utf-8>"
             "<meta name=viewport content=\"width=device-width, initial-scale=1\">"
             "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src 'unsafe-inline'; "
             "script-src 'sha256-%s'\"><title>%s under %s: collbench</title>\n",
             hash, job->machine->name, cb_policy_name(job->policy));
    g_string_append_printf(out, "<style>%s</style></head><body><div id=tip hidden></div><script>%s</script>\n",
                           cb_builtin_find(cli_report_files, "style")->text, script);
}

static void write_header(const report *about, GString *out)
{
    const cb_job *job = about->job;
    html_add(out, "<header><h1>%s under %s</h1><p>%s. %s.</p><p>%s</p><nav>", job->machine->name,
             cb_policy_name(job->policy), job->machine->description, cb_policy_description(job->policy),
             about->evidence);
    for (guint i = 0; i < job->shapes->len; i++) {
        g_autofree char *name = cb_shape_text(&g_array_index(job->shapes, cb_call, i));
        html_add(out, "<a href=\"#shape%u\">%s</a>", i, name);
    }
    g_string_append(out, "<a href=\"#parameters\">parameters</a></nav></header>\n");
}

static void write_tile(GString *out, const char *label, const char *unit, double figure, const char *remark)
{
    char text[64] = "none";
    if (isfinite(figure))
        g_ascii_formatd(text, sizeof text, "%.1f", figure);
    html_add(out, "<div class=tile><span>%s</span><b>%s%s</b><span>%s</span></div>", label, text,
             isfinite(figure) ? unit : "", remark);
}

static void write_tiles(const section *part, GString *out)
{
    const cb_tuned_size *peak = NULL, *fastest = NULL;
    double top_busbw = NAN;
    for (guint i = 0; i < part->tuning.steps->len; i++) {
        const cb_tuned_size *step = cb_tuning_step(&part->tuning, i);
        cb_call call = section_call(part, step->point.bytes);
        double busbw = cb_call_busbw(&call, exp(step->runtime.estimate.log_us));
        if (step->offer.key.means != CB_MEANS_UNPROVEN && step->offer.gain.mean > (peak ? peak->offer.gain.mean : 0))
            peak = step;
        if (step->runtime.priced && !(busbw <= top_busbw)) {
            fastest = step;
            top_busbw = busbw;
        }
    }
    cb_gain gain = cb_tunings_gain(&part->tuning, 1, part->job->workload != NULL);
    g_autofree char *interval = g_strdup_printf("90%% interval %.1f%% to %.1f%%, %s", 100 * expm1(gain.low),
                                                100 * expm1(gain.high), cb_gain_basis(&gain));
    g_autofree char *where = peak ? g_strdup_printf("%s at %s", cb_choice_format(&peak->offer.choice).text,
                                                    cli_near_size(peak->point.bytes).text)
                                  : g_strdup("the default stands at every size");
    g_autofree char *basis = fastest ? g_strconcat("predicted, ", cb_basis_name(fastest->runtime.estimate.basis), NULL)
                                     : g_strdup("its path is not modelled");
    g_autofree char *count = g_strdup_printf("over %u stored times", part->samples->len);
    g_string_append(out, "<div class=tiles>");
    write_tile(out, part->job->workload ? "Gain in these calls' time" : "Mean gain from tuning", "%",
               gain.mean != 0 ? 100 * expm1(gain.mean) : NAN,
               gain.mean != 0 ? interval : "nothing is proven to be faster");
    write_tile(out, "Largest gain", "%", peak ? 100 * expm1(peak->offer.gain.mean) : NAN, where);
    write_tile(out, "Peak bus bandwidth of the default", " GB/s", top_busbw, basis);
    if (part->samples->len)
        write_tile(out, "Mean error of the model", "%", 100 * section_error(part), count);
    g_string_append(out, "</div>\n");
}

/* What `export --as csv` would load, or NULL if it would refuse. */
static cb_policy *policy_with_export(const cb_job *job)
{
    if (!cb_export_check(job->machine, job->policy, NULL))
        return NULL;
    g_autoptr(GArray) rows = cb_export_rows(job, cb_policy_builtin_rows(job->policy, job->machine));
    return cb_policy_with_rows(job->policy, rows);
}

GString *report_page(const report *about)
{
    const cb_job *job = about->job;
    GString *out = g_string_new(NULL);
    write_head(about, out);
    write_header(about, out);
    g_autoptr(cb_model) model = cb_model_new(job->machine);
    g_autoptr(GArray) palette = g_array_new(FALSE, FALSE, sizeof(cb_choice));
    g_autoptr(cb_policy) exported = about->change ? NULL : policy_with_export(job);
    for (guint i = 0; i < job->shapes->len; i++) {
        g_auto(section) part = section_make(about, &g_array_index(job->shapes, cb_call, i), model, palette);
        g_autofree char *name = cb_shape_text(&part.shape);
        html_add(out, "<section id=shape%u><h2>%s</h2>", i, name);
        write_tiles(&part, out);
        g_string_append(out, "<div class=cards>");
        write_curves(&part, out);
        write_winners(&part, out);
        write_gains(&part, out);
        if (about->change || exported)
            write_change(&part, exported ? job->machine : about->changed_machine,
                         exported ? exported : about->changed_policy, about->change, out);
        write_residuals(&part, out);
        g_string_append(out, "</div></section>\n");
    }
    write_parameters(job->machine, out);
    html_add(out, "<p>Written by collbench " CB_VERSION ": <code>%s</code></p></body></html>\n", about->command);
    return out;
}
