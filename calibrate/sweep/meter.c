#include "calibrate/sweep/meter.h"

#include "calibrate/sweep/backends.h"
#include "model/intern.h"

struct cb_meter {
    const cb_site *site;
    cb_crew *crew;
    cb_backend_setup setup;
    cb_peers alone;
    cb_timer computed;
    const char *variables, *last_good_variables;
    GHashTable *dead_ends; /* from variables to why workers do not start with them, both interned */
    int starts;
};

cb_meter *cb_meter_new(const cb_site *site, cb_crew *crew, const GArray *trials)
{
    cb_meter *meter = g_new0(cb_meter, 1);
    meter->site = site;
    meter->crew = crew;
    meter->alone = CB_PEERS_ALONE;
    meter->dead_ends = g_hash_table_new(NULL, NULL);
    /* A spin gives up before its supervisor does, so that the back end can say where it stuck. */
    meter->setup = (cb_backend_setup){.peers = &meter->alone,
                                      .ranks = site->ranks,
                                      .machine = site->machine,
                                      .shares_gpus = site->virtual_ranks && site->processes > 1,
                                      .timeout_s = site->timeout_s / 2,
                                      .source = site->source};
    for (guint i = 0; i < trials->len; i++)
        meter->setup.most_bytes = MAX(meter->setup.most_bytes, g_array_index(trials, cb_trial, i).call.bytes);
    return meter;
}

void cb_meter_free(cb_meter *meter)
{
    if (!meter)
        return;
    if (meter->computed.state)
        meter->computed.backend->close(meter->computed.state);
    g_hash_table_unref(meter->dead_ends);
    g_free(meter);
}

const char *cb_meter_variables(const cb_meter *meter)
{
    return meter->variables;
}

int cb_meter_starts(const cb_meter *meter)
{
    return meter->starts;
}

static cb_task task_of(const cb_site *site, const cb_trial *trial)
{
    const cb_backend *backend = site->backend;
    bool chooses_itself = backend->is_library || backend == &cb_backend_replay;
    cb_task task = {trial->call, chooses_itself ? trial->asked : trial->modelled, trial->is_primitive, trial->primitive,
                    site->briefly};
    task.choice.ctas *= trial->cta_scale;
    return task;
}

static bool compute(cb_meter *meter, const cb_task *task, cb_reading *reading, cb_error *err)
{
    const cb_backend *backend = meter->site->backend;
    if (!meter->computed.state)
        meter->computed = (cb_timer){backend, backend->open(&meter->setup, &(cb_seat){{0}}, err), &meter->alone};
    if (meter->computed.state)
        *reading = cb_timer_measure(&meter->computed, task);
    return meter->computed.state != NULL;
}

static bool start(cb_meter *meter, const char *variables, cb_error *err)
{
    const cb_site *site = meter->site;
    g_autofree char *lines = g_strconcat(site->variables, variables, NULL);
    meter->starts++;
    meter->variables = NULL;
    if (!cb_crew_start(meter->crew, site->backend, &meter->setup, site->processes, lines, err))
        return false;
    meter->variables = meter->last_good_variables = variables;
    return true;
}

/* The variables are to blame only if the workers do start without them. */
static bool switch_to(cb_meter *meter, const char *variables, cb_error *err)
{
    cb_error why;
    if (start(meter, variables, &why))
        return true;
    const char *plain = meter->last_good_variables ? meter->last_good_variables : cb_intern("");
    if (plain == variables)
        return cb_fail(err, "%s", why.text);
    cb_error_prefix(&why, "%s does not start with the variables for this path", meter->site->backend->name);
    g_hash_table_insert(meter->dead_ends, (char *)variables, (char *)cb_intern(why.text));
    return start(meter, plain, err);
}

bool cb_meter_measure(cb_meter *meter, const cb_trial *trial, cb_reading *reading, cb_error *err)
{
    cb_task task = task_of(meter->site, trial);
    if (meter->site->backend->is_computed)
        return compute(meter, &task, reading, err);
    if (meter->variables != trial->variables && !g_hash_table_contains(meter->dead_ends, trial->variables) &&
        !switch_to(meter, trial->variables, err))
        return false;
    const char *dead_end = g_hash_table_lookup(meter->dead_ends, trial->variables);
    *reading = dead_end ? cb_reading_without_time(CB_TRIAL_REFUSED, dead_end)
                        : cb_crew_measure(meter->crew, &task, meter->site->timeout_s);
    if (reading->state == CB_TRIAL_FAILED || reading->state == CB_TRIAL_TIMED_OUT)
        meter->variables = NULL;
    return true;
}
