#include "calibrate/sweep/workers/pool.h"

#include <poll.h>
#include <string.h>

#include "calibrate/sweep/workers/child.h"
#include "model/base/intern.h"

/* Supervisors exchange their workers' replies this often, so that all soon learn of one worker's death. */
enum { TICK_MS = 100 };

/* Loading and connecting RCCL takes far longer than any point. */
static const double LEAST_START_S = 300;

struct cb_pool {
    const cb_world *world;
    cb_child *children;
    int count; /* of this supervisor's children */
    bool has_started;
    const cb_algorithm *defined; /* the last from a file that these workers were sent */
    cb_report *reports;          /* of all workers, on the last order */
    cb_error failure;
};

static void end_children(cb_pool *pool, bool by_force)
{
    cb_children_end(pool->children, pool->count, by_force);
    g_clear_pointer(&pool->children, g_free);
    pool->count = 0;
}

/* Returns when every child has replied, or after a tick in which none did. */
static void listen_to_children(cb_pool *pool)
{
    g_autofree struct pollfd *polls = g_new0(struct pollfd, pool->count);
    for (;;) {
        int silent = 0;
        for (int i = 0; i < pool->count; i++) {
            bool waiting = pool->children[i].reply.kind == CB_REPLY_NONE;
            polls[i] = (struct pollfd){.fd = waiting ? pool->children[i].socket : -1, .events = POLLIN};
            silent += waiting;
        }
        if (!silent || poll(polls, pool->count, TICK_MS) <= 0)
            return;
        for (int i = 0; i < pool->count; i++)
            if (polls[i].revents)
                cb_child_listen(&pool->children[i]);
    }
}

/* What all workers have said, taken together; `first_failed` is the first that failed. */
static cb_reply combine_replies(const cb_pool *pool, bool overdue, int *first_failed)
{
    int workers = pool->count * pool->world->size;
    g_autofree cb_reply *mine = g_new(cb_reply, pool->count);
    g_autofree cb_reply *all = g_new(cb_reply, workers);
    for (int i = 0; i < pool->count; i++) {
        bool late = overdue && pool->children[i].reply.kind == CB_REPLY_NONE;
        mine[i] = late ? (cb_reply){CB_REPLY_LATE, 0} : pool->children[i].reply;
    }
    cb_world_gather(pool->world, mine, pool->count * sizeof *mine, all);
    static const cb_reply_kind worst_first[] = {CB_REPLY_FAILED, CB_REPLY_LATE, CB_REPLY_NONE};
    for (size_t kind = 0; kind < G_N_ELEMENTS(worst_first); kind++)
        for (*first_failed = 0; *first_failed < workers; ++*first_failed)
            if (all[*first_failed].kind == worst_first[kind])
                return all[*first_failed];
    for (*first_failed = 1; *first_failed < workers; ++*first_failed)
        if (all[*first_failed].kind != all[0].kind || all[*first_failed].bytes != all[0].bytes)
            return (cb_reply){CB_REPLY_FAILED, sizeof(cb_report)};
    return all[0];
}

/* The data of every worker whose reply has `bytes`, and zeros for the others. */
static void *collect(const cb_pool *pool, size_t bytes)
{
    g_autofree char *mine = g_malloc0(pool->count * bytes + 1);
    char *all = g_malloc(pool->count * bytes * pool->world->size + 1);
    for (int i = 0; bytes && i < pool->count; i++)
        if (pool->children[i].reply.bytes == bytes)
            memcpy(mine + i * bytes, pool->children[i].data, bytes);
    if (bytes)
        cb_world_gather(pool->world, mine, pool->count * bytes, all);
    return all;
}

/* A child that cannot be written to has died, which the next poll finds. */
static void pass_on(cb_pool *pool, cb_reply reply)
{
    g_autofree char *all = collect(pool, reply.bytes);
    for (cb_child *child = pool->children; child < pool->children + pool->count; child++) {
        cb_child_reset(child);
        cb_wire_send(child->socket, &reply, sizeof reply);
        cb_wire_send(child->socket, all, (size_t)reply.bytes * pool->count * pool->world->size);
    }
}

static void explain(cb_pool *pool, cb_reply_kind verdict, int first_failed, double timeout_s)
{
    const char *why = pool->reports[first_failed].why.text;
    if (verdict == CB_REPLY_LATE)
        cb_error_set(&pool->failure, "no answer in %g s", timeout_s);
    else
        cb_error_set(&pool->failure, "%s", *why ? why : "the workers fell out of step");
    if (first_failed > 0)
        cb_error_prefix(&pool->failure, "worker %d", first_failed);
    cb_error_classify(&pool->failure, pool->reports[first_failed].why.kind, NULL);
}

/* Serves the workers until all are done, or one is not going to be. Each gather gives them `timeout_s` more. */
static cb_reply_kind supervise(cb_pool *pool, double timeout_s)
{
    cb_reply verdict;
    int first_failed;
    int64_t since_us = g_get_monotonic_time();
    do {
        listen_to_children(pool);
        verdict = combine_replies(pool, (double)(g_get_monotonic_time() - since_us) > timeout_s * 1e6, &first_failed);
        if (verdict.kind == CB_REPLY_GATHER) {
            pass_on(pool, verdict);
            since_us = g_get_monotonic_time();
        }
    } while (verdict.kind == CB_REPLY_NONE || verdict.kind == CB_REPLY_GATHER);
    g_free(pool->reports);
    pool->reports = collect(pool, sizeof(cb_report));
    if (verdict.kind != CB_REPLY_DONE) {
        explain(pool, verdict.kind, first_failed, timeout_s);
        end_children(pool, true);
    }
    for (int i = 0; i < pool->count; i++)
        cb_child_reset(&pool->children[i]);
    return verdict.kind;
}

/* What every supervisor does with an order. */
static cb_reply_kind carry_out(cb_pool *pool, cb_order order, const char *text)
{
    if (order.kind == CB_ORDER_DETECT || order.kind == CB_ORDER_START) {
        pool->count = order.peers.processes / pool->world->size;
        pool->children = g_new(cb_child, pool->count);
        for (int i = 0; i < pool->count; i++)
            cb_child_start(&pool->children[i]);
    }
    for (int i = 0; i < pool->count; i++) {
        order.peers.process = pool->world->rank * pool->count + i;
        cb_wire_send(pool->children[i].socket, &order, sizeof order);
        cb_wire_send(pool->children[i].socket, text, order.text_bytes);
    }
    cb_reply_kind outcome = supervise(pool, order.timeout_s);
    if (order.kind == CB_ORDER_DETECT || order.kind == CB_ORDER_STOP)
        end_children(pool, false);
    return outcome;
}

static cb_reply_kind command(cb_pool *pool, cb_order order, char *text)
{
    cb_world_broadcast(pool->world, &order, sizeof order);
    cb_world_broadcast(pool->world, text, order.text_bytes);
    return order.kind == CB_ORDER_LEAVE ? CB_REPLY_DONE : carry_out(pool, order, text);
}

void cb_pool_follow(const cb_world *world)
{
    cb_pool pool = {.world = world};
    for (;;) {
        cb_order order;
        cb_world_broadcast(world, &order, sizeof order);
        if (order.kind == CB_ORDER_LEAVE)
            break;
        g_autofree char *text = g_malloc(order.text_bytes);
        cb_world_broadcast(world, text, order.text_bytes);
        carry_out(&pool, order, text);
    }
    g_free(pool.reports);
}

cb_pool *cb_pool_new(const cb_world *world)
{
    return g_memdup2(&(cb_pool){.world = world}, sizeof(cb_pool));
}

const cb_world *cb_pool_world(const cb_pool *pool)
{
    return pool->world;
}

static void stop_workers(cb_pool *pool)
{
    enum { STOP_S = 30 };
    if (pool->count)
        command(pool, (cb_order){.kind = CB_ORDER_STOP, .timeout_s = STOP_S}, NULL);
}

void cb_pool_free(cb_pool *pool)
{
    if (!pool)
        return;
    stop_workers(pool);
    command(pool, (cb_order){.kind = CB_ORDER_LEAVE}, NULL);
    g_free(pool->reports);
    g_free(pool);
}

static bool launch(cb_pool *pool, cb_order order, const cb_backend *backend, int processes, char *text, cb_error *err)
{
    stop_workers(pool);
    pool->defined = NULL;
    g_strlcpy(order.backend, backend->name, sizeof order.backend);
    order.peers = (cb_peers){.processes = processes, .nodes = pool->world->nodes};
    order.timeout_s = MAX(order.timeout_s, LEAST_START_S);
    if (command(pool, order, text) == CB_REPLY_DONE)
        return true;
    if (err)
        *err = pool->failure;
    return false;
}

static int count_node_gpus(const cb_pool *pool)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    int gpus = 0;
    for (int rank = 0; rank < pool->world->size / pool->world->nodes; rank++)
        if (g_hash_table_add(seen, pool->reports[rank].inventory.bus_id))
            gpus += pool->reports[rank].inventory.devices;
    return gpus;
}

bool cb_pool_detect(cb_pool *pool, const cb_backend *backend, double timeout_s, cb_inventory *inventory, cb_error *err)
{
    if (!launch(pool, (cb_order){.kind = CB_ORDER_DETECT, .timeout_s = timeout_s}, backend, pool->world->size, NULL,
                err))
        return false;
    const cb_inventory *first = &pool->reports[0].inventory;
    for (int rank = 1; rank < pool->world->size; rank++) {
        const cb_inventory *other = &pool->reports[rank].inventory;
        if (strcmp(other->arch, first->arch) != 0 || strcmp(other->library, first->library) != 0)
            return cb_fail(err, "rank 0 has %s %s, but rank %d has %s %s", first->arch, first->library, rank,
                           other->arch, other->library);
    }
    *inventory = *first;
    inventory->devices = count_node_gpus(pool);
    return true;
}

const char *cb_pool_hosts(const cb_pool *pool)
{
    g_autoptr(GString) hosts = g_string_new(NULL);
    for (int rank = 0; rank < pool->world->size; rank += pool->world->size / pool->world->nodes)
        g_string_append_printf(hosts, "%s%s", rank ? " " : "", pool->reports[rank].host);
    return cb_intern(hosts->str);
}

bool cb_pool_start(cb_pool *pool, const cb_backend *backend, const cb_backend_setup *setup, int processes,
                   const char *variables, const char **observed, cb_error *err)
{
    g_autoptr(GString) text = cb_machine_text(setup->machine);
    g_string_prepend_len(text, variables, (gssize)strlen(variables) + 1);
    cb_order order = {.kind = CB_ORDER_START,
                      .timeout_s = setup->timeout_s,
                      .text_bytes = text->len + 1,
                      .setup = *setup,
                      .wants_idle_gpu = !pool->has_started,
                      .logs = observed != NULL};
    bool started = launch(pool, order, backend, processes, text->str, err);
    pool->has_started |= started;
    if (started && observed)
        *observed = cb_intern(pool->reports[0].observed);
    return started;
}

cb_reading cb_pool_measure(cb_pool *pool, const cb_task *task, double timeout_s)
{
    cb_order order = {.kind = CB_ORDER_MEASURE, .timeout_s = timeout_s, .task = *task};
    const cb_algorithm *algorithm = task->choice.algorithm;
    g_strlcpy(order.algorithm, algorithm ? algorithm->name : "", sizeof order.algorithm);
    g_autofree char *counts = task->call.counts ? cb_counts_format(task->call.counts) : g_strdup("");
    g_autoptr(GString) text = g_string_new_len(counts, (gssize)strlen(counts) + 1);
    if (algorithm && algorithm->text && algorithm != pool->defined) {
        pool->defined = algorithm;
        g_string_append_len(text, algorithm->text, (gssize)algorithm->text_bytes);
    }
    order.text_bytes = text->len;
    cb_reply_kind outcome = command(pool, order, text->str);
    if (outcome != CB_REPLY_DONE)
        return cb_reading_without_time(outcome == CB_REPLY_LATE ? CB_TRIAL_TIMED_OUT : CB_TRIAL_FAILED,
                                       pool->failure.text);
    const cb_report *report = &pool->reports[0];
    cb_reading reading = report->reading;
    reading.ran.choice.algorithm = *report->algorithm ? cb_algorithm_find(report->algorithm, NULL) : NULL;
    reading.why = *report->why.text ? cb_intern(report->why.text) : NULL;
    return reading;
}
