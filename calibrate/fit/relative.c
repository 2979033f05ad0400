#include "calibrate/fit/relative.h"

#include <gsl/gsl_statistics_double.h>

#include "calibrate/fit/rows.h"

static const char *host_of(const GArray *runs, const cb_sample *sample)
{
    for (guint i = 0; i < runs->len; i++)
        if (g_array_index(runs, cb_run, i).id == sample->run)
            return g_array_index(runs, cb_run, i).host;
    return "";
}

static bool is_yardstick(const cb_sample *sample, const bool *allowed)
{
    return !allowed[cb_kernel_param(sample->choice.algorithm->kernels[sample->choice.proto], CB_K_ROUND)];
}

/* Returns 0 for a host without a yardstick. Hosts are interned, so their pointers compare. */
static double scale_of(cb_model *model, const GArray *runs, const GArray *samples, const bool *allowed,
                       const char *host)
{
    g_autoptr(GArray) ratios = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < samples->len; i++) {
        const cb_sample *sample = &g_array_index(samples, cb_sample, i);
        double ratio = 0;
        if (is_yardstick(sample, allowed) && host_of(runs, sample) == host &&
            cb_model_time(model, &sample->call, &sample->choice, &ratio, NULL)) {
            ratio /= sample->time_us;
            g_array_append_val(ratios, ratio);
        }
    }
    return ratios->len ? gsl_stats_median((double *)ratios->data, 1, ratios->len) : 0;
}

bool cb_samples_make_relative(const cb_machine *machine, const GArray *runs, const char *only, GArray *samples,
                              cb_error *err)
{
    bool allowed[CB_PARAM_COUNT] = {0};
    if (!cb_fit_allow(only, allowed, err))
        return false;
    g_autoptr(cb_model) model = cb_model_new(machine);
    g_autoptr(GArray) scaled = g_array_new(FALSE, FALSE, sizeof(cb_sample));
    const char *host = NULL;
    double scale = 0;
    for (guint i = 0; i < samples->len; i++) {
        cb_sample sample = g_array_index(samples, cb_sample, i);
        if (is_yardstick(&sample, allowed))
            continue;
        if (host_of(runs, &sample) != host) {
            host = host_of(runs, &sample);
            scale = scale_of(model, runs, samples, allowed, host);
        }
        if (scale == 0)
            return cb_fail(err, "host '%s' has no time of a kernel that --only leaves fixed, to compare with", host);
        sample.time_us *= scale;
        g_array_append_val(scaled, sample);
    }
    g_array_append_vals(g_array_set_size(samples, 0), scaled->data, scaled->len);
    return true;
}
