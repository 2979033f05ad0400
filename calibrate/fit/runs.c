#include "calibrate/fit/runs.h"

#include <string.h>

#include "calibrate/fit/alike.h"
#include "calibrate/fit/limits.h"
#include "calibrate/fit/relative.h"
#include "calibrate/fit/start.h"
#include "calibrate/fit/verdict.h"
#include "calibrate/overlap.h"
#include "model/base/intern.h"
#include "model/machine/known_gpus.h"

const char *cb_fit_machine_for(const GArray *runs)
{
    for (const cb_run *run = (cb_run *)runs->data; run < (cb_run *)runs->data + runs->len; run++) {
        const char *known = cb_known_gpu_find(run->gpu, run->arch).machine;
        if (*known)
            return known;
    }
    const cb_run *first = &g_array_index(runs, cb_run, 0);
    if (strcmp(first->backend, "nccl") == 0 || strcmp(first->backend, "cuda") == 0)
        return "generic-nvidia";
    return *first->gpu && cb_has_real_links(cb_run_implementation(first)) ? "generic-amd" : "mi355x";
}

static bool check_alike(const GArray *runs, const GArray *points, const cb_machine *machine, const char *shared_policy,
                        cb_error *err)
{
    if (!shared_policy)
        return cb_fail_needing(err, "run label pool", "the runs' versions follow different policies");
    g_autoptr(cb_policy) policy = cb_policy_load(*shared_policy ? shared_policy : cb_policy_for_machine(machine), err);
    return policy && cb_runs_check_alike(runs, points, policy, err);
}

static bool gather(const GArray *runs, const GArray *points, const cb_fit_request *request, cb_machine *machine,
                   cb_samples *data, cb_error *err)
{
    if (request->relative && !request->only)
        return cb_fail_needing(err, "only", "a relative fit has to leave some kernels fixed");
    g_autoptr(cb_policy) given = request->policy ? cb_policy_load(request->policy, err) : NULL;
    if ((request->policy && !given) || !cb_fit_start(machine, runs, points, request, err) ||
        !cb_samples_make(machine, request->policy, runs, points, data, err))
        return false;
    if (!request->pool && !check_alike(runs, points, machine, data->policy, err))
        return false;
    if (data->samples->len == 0 && data->skipped->len)
        return cb_fail(err, "none of the points can be fitted: %s", g_array_index(data->skipped, cb_skipped, 0).reason);
    return !request->relative || cb_samples_make_relative(machine, runs, request->only, data->samples, err);
}

static char *name_runs(const GArray *runs)
{
    const cb_run *first = &g_array_index(runs, cb_run, 0);
    g_autofree char *name = g_path_get_basename(cb_is_set(first->label) ? first->label : first->source);
    if (runs->len == 1)
        return g_strdup_printf("run %" G_GINT64_FORMAT " (%s)", first->id, name);
    return g_strdup_printf("%u runs from %" G_GINT64_FORMAT " (%s)", runs->len, first->id, name);
}

static void remember_runs(cb_machine *machine, const GArray *runs, bool adds)
{
    g_autoptr(GString) digests = g_string_new(adds ? machine->runs : "");
    for (guint i = 0; i < runs->len; i++)
        g_string_append_printf(digests, " %s", g_array_index(runs, cb_run, i).digest);
    cb_machine_set_runs(machine, digests->str);
}

static bool has_kernel(const GArray *samples, const char *algorithm, cb_proto proto)
{
    for (const cb_sample *one = (cb_sample *)samples->data; one < (cb_sample *)samples->data + samples->len; one++)
        if (one->choice.proto == proto && strcmp(one->choice.algorithm->name, algorithm) == 0)
            return true;
    return false;
}

/* Earlier findings stand until their kernel is measured again. */
static void remember_wrong(cb_machine *machine, const cb_samples *data)
{
    g_autoptr(GArray) wrong = g_array_copy(data->wrong);
    for (const cb_wrong_result *old = machine->wrong; old < machine->wrong + machine->wrong_count; old++) {
        bool is_renewed = has_kernel(data->samples, old->algorithm, old->proto);
        for (guint i = 0; i < data->wrong->len; i++) {
            const cb_wrong_result *found = &g_array_index(data->wrong, cb_wrong_result, i);
            is_renewed |= found->proto == old->proto && strcmp(found->algorithm, old->algorithm) == 0;
        }
        if (!is_renewed)
            g_array_append_vals(wrong, old, 1);
    }
    machine->wrong = cb_intern_array(wrong);
    machine->wrong_count = (int)wrong->len;
}

static bool keeps_earlier_fit(const cb_machine *machine, const GArray *samples)
{
    for (const cb_evidence *seen = machine->evidence; seen < machine->evidence + machine->evidence_count; seen++)
        if (!seen->elsewhere && !has_kernel(samples, seen->algorithm, seen->proto))
            return true;
    return false;
}

static void remember(cb_machine *machine, const GArray *runs, const cb_fit_request *request, const cb_samples *data)
{
    remember_runs(machine, runs, request->only || keeps_earlier_fit(machine, data->samples));
    remember_wrong(machine, data);
    if (cb_is_set(data->policy)) {
        machine->policy = data->policy;
        machine->settings = data->settings;
    }
}

bool cb_fit_runs(const GArray *runs, const GArray *points, const cb_fit_request *request, cb_machine *machine,
                 cb_fit_result *result, cb_error *err)
{
    const cb_samples *data = &result->data;
    g_autofree cb_machine *fitted = g_memdup2(machine, sizeof *machine);
    g_autofree char *source = request->source ? g_strdup(request->source) : name_runs(runs);
    cb_fit_options options = {.source = source, .only = request->only, .elsewhere = request->relative};
    if (!gather(runs, points, request, fitted, &result->data, err))
        return false;
    cb_fit_take_rates(fitted, data->samples);
    if (!cb_fit(fitted, (cb_sample *)data->samples->data, data->samples->len, &options, &result->report, err))
        return false;
    /* Ranks that share a CPU or a GPU have no links to hold the times against, and no export takes their machine. */
    bool is_stand_in = !cb_has_real_links(fitted->implementation) && strcmp(fitted->implementation, "sim") != 0;
    if (!is_stand_in && !cb_fit_check_explained(fitted, runs, data->samples, &result->report, err))
        return false;
    if (!request->relative && !request->only)
        result->report.overlap_points = cb_overlap_fit(fitted, points, source);
    if (!request->relative)
        remember(fitted, runs, request, data);
    *machine = *fitted;
    return true;
}

void cb_fit_result_clear(cb_fit_result *result)
{
    cb_samples_clear(&result->data);
    cb_fit_report_clear(&result->report);
}
