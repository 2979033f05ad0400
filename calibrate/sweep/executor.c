#include "calibrate/sweep/executor.h"

#include "calibrate/sweep/backends/backends.h"
#include "model/base/intern.h"

struct cb_executor {
    const cb_site *site;
    cb_pool *pool;
    cb_backend_setup setup;
    cb_peers alone;
    cb_timer computed;
    const char *variables, *last_good_variables;
    GHashTable *failed_starts; /* from variables to why workers do not start with them, both interned */
    int starts;
};

cb_executor *cb_executor_new(const cb_site *site, cb_pool *pool, uint64_t most_bytes)
{
    cb_executor *executor = g_new0(cb_executor, 1);
    executor->site = site;
    executor->pool = pool;
    executor->alone = CB_PEERS_ALONE;
    executor->failed_starts = g_hash_table_new(NULL, NULL);
    /* A spin gives up before its supervisor does, so that the back end can say where it stuck. */
    executor->setup = (cb_backend_setup){.peers = &executor->alone,
                                         .ranks = site->ranks,
                                         .machine = site->machine,
                                         .shares_gpus = site->virtual_ranks && site->processes > 1,
                                         .timeout_s = site->timeout_s / 2,
                                         .most_bytes = most_bytes,
                                         .source = site->source,
                                         .beside = site->beside};
    return executor;
}

void cb_executor_free(cb_executor *executor)
{
    if (!executor)
        return;
    if (executor->computed.state)
        executor->computed.backend->close(executor->computed.state);
    g_hash_table_unref(executor->failed_starts);
    g_free(executor);
}

const char *cb_executor_variables(const cb_executor *executor)
{
    return executor->variables;
}

int cb_executor_starts(const cb_executor *executor)
{
    return executor->starts;
}

static cb_task task_of(const cb_site *site, const cb_trial *trial)
{
    const cb_backend *backend = site->backend;
    bool chooses_itself = backend->is_library || backend == &cb_backend_replay;
    cb_task task = {.call = trial->call,
                    .choice = chooses_itself ? trial->asked : trial->modelled,
                    .is_primitive = trial->is_primitive,
                    .primitive = trial->primitive,
                    .briefly = site->briefly};
    if (backend->is_library && task.choice.ctas)
        task.choice.ctas = trial->modelled.ctas * trial->cta_scale;
    return task;
}

static bool compute(cb_executor *executor, const cb_task *task, cb_reading *reading, cb_error *err)
{
    const cb_backend *backend = executor->site->backend;
    if (!executor->computed.state)
        executor->computed = (cb_timer){backend, backend->open(backend->vendor, &executor->setup, &(cb_seat){{0}}, err),
                                        &executor->alone};
    if (executor->computed.state)
        *reading = cb_timer_measure(&executor->computed, task);
    return executor->computed.state != NULL;
}

static bool start(cb_executor *executor, const char *variables, const char **observed, cb_error *err)
{
    const cb_site *site = executor->site;
    g_autofree char *lines = g_strconcat(site->variables, variables, NULL);
    executor->starts++;
    executor->variables = NULL;
    if (!cb_pool_start(executor->pool, site->backend, &executor->setup, site->processes, lines, observed, err))
        return false;
    executor->variables = executor->last_good_variables = variables;
    return true;
}

const char *cb_executor_start_logging(cb_executor *executor, const char *variables, cb_error *err)
{
    const char *observed = NULL;
    return start(executor, variables, &observed, err) ? observed : NULL;
}

/* The variables are to blame only if the workers do start without them. */
static bool switch_to(cb_executor *executor, const char *variables, cb_error *err)
{
    cb_error why;
    if (start(executor, variables, NULL, &why))
        return true;
    const char *plain = executor->last_good_variables ? executor->last_good_variables : cb_intern("");
    if (plain == variables)
        return cb_fail(err, "%s", why.text);
    cb_error_prefix(&why, "%s does not start with the variables for this path", executor->site->backend->name);
    g_hash_table_insert(executor->failed_starts, (char *)variables, (char *)cb_intern(why.text));
    return start(executor, plain, NULL, err);
}

bool cb_executor_measure(cb_executor *executor, const cb_trial *trial, cb_reading *reading, cb_error *err)
{
    cb_task task = task_of(executor->site, trial);
    if (executor->site->backend->is_computed)
        return compute(executor, &task, reading, err);
    if (executor->variables != trial->variables && !g_hash_table_contains(executor->failed_starts, trial->variables) &&
        !switch_to(executor, trial->variables, err))
        return false;
    const char *failed_start = g_hash_table_lookup(executor->failed_starts, trial->variables);
    *reading = failed_start ? cb_reading_without_time(CB_TRIAL_REFUSED, failed_start)
                            : cb_pool_measure(executor->pool, &task, executor->site->timeout_s);
    if (reading->state == CB_TRIAL_FAILED || reading->state == CB_TRIAL_TIMED_OUT)
        executor->variables = NULL;
    return true;
}
