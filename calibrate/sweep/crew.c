#include "calibrate/sweep/crew.h"

#include <poll.h>
#include <string.h>

#include "calibrate/sweep/child.h"
#include "model/intern.h"

/* Supervisors compare notes this often, so that all soon learn of one worker's death. */
enum { TICK_MS = 100 };

/* Loading and connecting RCCL takes far longer than any point. */
static const double LEAST_START_S = 300;

struct cb_crew {
    const cb_world *world;
    cb_child *children;
    int count; /* of this supervisor's children */
    bool has_started;
    cb_report *reports; /* of all workers, on the last order */
    cb_error failure;
};

static void dismiss(cb_crew *crew, bool by_force)
{
    cb_children_end(crew->children, crew->count, by_force);
    g_clear_pointer(&crew->children, g_free);
    crew->count = 0;
}

/* Returns when every child has replied, or after a tick in which none did. */
static void listen_to_children(cb_crew *crew)
{
    g_autofree struct pollfd *polls = g_new0(struct pollfd, crew->count);
    for (;;) {
        int silent = 0;
        for (int i = 0; i < crew->count; i++) {
            bool waiting = crew->children[i].reply.kind == CB_REPLY_NONE;
            polls[i] = (struct pollfd){.fd = waiting ? crew->children[i].socket : -1, .events = POLLIN};
            silent += waiting;
        }
        if (!silent || poll(polls, crew->count, TICK_MS) <= 0)
            return;
        for (int i = 0; i < crew->count; i++)
            if (polls[i].revents)
                cb_child_listen(&crew->children[i]);
    }
}

/* What all workers have said, taken together; `culprit` is the first that failed. */
static cb_reply compare_notes(const cb_crew *crew, bool overdue, int *culprit)
{
    int workers = crew->count * crew->world->size;
    g_autofree cb_reply *mine = g_new(cb_reply, crew->count);
    g_autofree cb_reply *all = g_new(cb_reply, workers);
    for (int i = 0; i < crew->count; i++) {
        bool late = overdue && crew->children[i].reply.kind == CB_REPLY_NONE;
        mine[i] = late ? (cb_reply){CB_REPLY_LATE, 0} : crew->children[i].reply;
    }
    cb_world_gather(crew->world, mine, crew->count * sizeof *mine, all);
    static const cb_reply_kind worst_first[] = {CB_REPLY_FAILED, CB_REPLY_LATE, CB_REPLY_NONE};
    for (size_t kind = 0; kind < G_N_ELEMENTS(worst_first); kind++)
        for (*culprit = 0; *culprit < workers; ++*culprit)
            if (all[*culprit].kind == worst_first[kind])
                return all[*culprit];
    for (*culprit = 1; *culprit < workers; ++*culprit)
        if (all[*culprit].kind != all[0].kind || all[*culprit].bytes != all[0].bytes)
            return (cb_reply){CB_REPLY_FAILED, sizeof(cb_report)};
    return all[0];
}

/* The data of every worker whose reply has `bytes`, and zeros for the others. */
static void *collect(const cb_crew *crew, size_t bytes)
{
    g_autofree char *mine = g_malloc0(crew->count * bytes + 1);
    char *all = g_malloc(crew->count * bytes * crew->world->size + 1);
    for (int i = 0; bytes && i < crew->count; i++)
        if (crew->children[i].reply.bytes == bytes)
            memcpy(mine + i * bytes, crew->children[i].data, bytes);
    if (bytes)
        cb_world_gather(crew->world, mine, crew->count * bytes, all);
    return all;
}

/* A child that cannot be written to has died, which the next poll finds. */
static void pass_on(cb_crew *crew, cb_reply reply)
{
    g_autofree char *all = collect(crew, reply.bytes);
    for (cb_child *child = crew->children; child < crew->children + crew->count; child++) {
        cb_child_reset(child);
        cb_wire_send(child->socket, &reply, sizeof reply);
        cb_wire_send(child->socket, all, (size_t)reply.bytes * crew->count * crew->world->size);
    }
}

static void explain(cb_crew *crew, cb_reply_kind verdict, int culprit, double timeout_s)
{
    const char *why = crew->reports[culprit].why.text;
    if (verdict == CB_REPLY_LATE)
        cb_error_set(&crew->failure, "no answer in %g s", timeout_s);
    else
        cb_error_set(&crew->failure, "%s", *why ? why : "the workers fell out of step");
    if (culprit > 0)
        cb_error_prefix(&crew->failure, "worker %d", culprit);
}

/* Serves the workers until all are done, or one is not going to be. Each gather gives them `timeout_s` more. */
static cb_reply_kind attend(cb_crew *crew, double timeout_s)
{
    cb_reply verdict;
    int culprit;
    int64_t since_us = g_get_monotonic_time();
    do {
        listen_to_children(crew);
        verdict = compare_notes(crew, (double)(g_get_monotonic_time() - since_us) > timeout_s * 1e6, &culprit);
        if (verdict.kind == CB_REPLY_GATHER) {
            pass_on(crew, verdict);
            since_us = g_get_monotonic_time();
        }
    } while (verdict.kind == CB_REPLY_NONE || verdict.kind == CB_REPLY_GATHER);
    g_free(crew->reports);
    crew->reports = collect(crew, sizeof(cb_report));
    if (verdict.kind != CB_REPLY_DONE) {
        explain(crew, verdict.kind, culprit, timeout_s);
        dismiss(crew, true);
    }
    for (int i = 0; i < crew->count; i++)
        cb_child_reset(&crew->children[i]);
    return verdict.kind;
}

/* What every supervisor does with an order. */
static cb_reply_kind carry_out(cb_crew *crew, cb_order order, const char *text)
{
    if (order.kind == CB_ORDER_DETECT || order.kind == CB_ORDER_START) {
        crew->count = order.peers.processes / crew->world->size;
        crew->children = g_new(cb_child, crew->count);
        for (int i = 0; i < crew->count; i++)
            cb_child_start(&crew->children[i]);
    }
    for (int i = 0; i < crew->count; i++) {
        order.peers.process = crew->world->rank * crew->count + i;
        cb_wire_send(crew->children[i].socket, &order, sizeof order);
        cb_wire_send(crew->children[i].socket, text, order.text_bytes);
    }
    cb_reply_kind outcome = attend(crew, order.timeout_s);
    if (order.kind == CB_ORDER_DETECT || order.kind == CB_ORDER_STOP)
        dismiss(crew, false);
    return outcome;
}

static cb_reply_kind command(cb_crew *crew, cb_order order, char *text)
{
    cb_world_broadcast(crew->world, &order, sizeof order);
    cb_world_broadcast(crew->world, text, order.text_bytes);
    return order.kind == CB_ORDER_LEAVE ? CB_REPLY_DONE : carry_out(crew, order, text);
}

void cb_crew_follow(const cb_world *world)
{
    cb_crew crew = {.world = world};
    for (;;) {
        cb_order order;
        cb_world_broadcast(world, &order, sizeof order);
        if (order.kind == CB_ORDER_LEAVE)
            break;
        g_autofree char *text = g_malloc(order.text_bytes);
        cb_world_broadcast(world, text, order.text_bytes);
        carry_out(&crew, order, text);
    }
    g_free(crew.reports);
}

cb_crew *cb_crew_new(const cb_world *world)
{
    return g_memdup2(&(cb_crew){.world = world}, sizeof(cb_crew));
}

const cb_world *cb_crew_world(const cb_crew *crew)
{
    return crew->world;
}

static void stop_workers(cb_crew *crew)
{
    enum { STOP_S = 30 };
    if (crew->count)
        command(crew, (cb_order){.kind = CB_ORDER_STOP, .timeout_s = STOP_S}, NULL);
}

void cb_crew_free(cb_crew *crew)
{
    if (!crew)
        return;
    stop_workers(crew);
    command(crew, (cb_order){.kind = CB_ORDER_LEAVE}, NULL);
    g_free(crew->reports);
    g_free(crew);
}

static bool launch(cb_crew *crew, cb_order order, const cb_backend *backend, int processes, char *text, cb_error *err)
{
    stop_workers(crew);
    g_strlcpy(order.backend, backend->name, sizeof order.backend);
    order.peers = (cb_peers){.processes = processes, .nodes = crew->world->nodes};
    order.timeout_s = MAX(order.timeout_s, LEAST_START_S);
    return command(crew, order, text) == CB_REPLY_DONE || cb_fail(err, "%s", crew->failure.text);
}

static int count_node_gpus(const cb_crew *crew)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    int gpus = 0;
    for (int rank = 0; rank < crew->world->size / crew->world->nodes; rank++)
        if (g_hash_table_add(seen, crew->reports[rank].inventory.bus_id))
            gpus += crew->reports[rank].inventory.devices;
    return gpus;
}

bool cb_crew_detect(cb_crew *crew, const cb_backend *backend, double timeout_s, cb_inventory *inventory, cb_error *err)
{
    if (!launch(crew, (cb_order){.kind = CB_ORDER_DETECT, .timeout_s = timeout_s}, backend, crew->world->size, NULL,
                err))
        return false;
    const cb_inventory *first = &crew->reports[0].inventory;
    for (int rank = 1; rank < crew->world->size; rank++) {
        const cb_inventory *other = &crew->reports[rank].inventory;
        if (strcmp(other->arch, first->arch) != 0 || strcmp(other->library, first->library) != 0)
            return cb_fail(err, "rank 0 has %s %s, but rank %d has %s %s", first->arch, first->library, rank,
                           other->arch, other->library);
    }
    *inventory = *first;
    inventory->devices = count_node_gpus(crew);
    return true;
}

bool cb_crew_start(cb_crew *crew, const cb_backend *backend, const cb_backend_setup *setup, int processes,
                   const char *variables, cb_error *err)
{
    g_autoptr(GString) text = cb_machine_text(setup->machine);
    g_string_prepend_len(text, variables, (gssize)strlen(variables) + 1);
    cb_order order = {.kind = CB_ORDER_START,
                      .timeout_s = setup->timeout_s,
                      .text_bytes = text->len + 1,
                      .setup = *setup,
                      .wants_idle_gpu = !crew->has_started};
    bool started = launch(crew, order, backend, processes, text->str, err);
    crew->has_started |= started;
    return started;
}

cb_reading cb_crew_measure(cb_crew *crew, const cb_task *task, double timeout_s)
{
    cb_order order = {.kind = CB_ORDER_MEASURE,
                      .timeout_s = timeout_s,
                      .task = *task,
                      .algorithm = cb_wire_number(task->choice.algorithm)};
    cb_reply_kind outcome = command(crew, order, NULL);
    if (outcome != CB_REPLY_DONE)
        return cb_reading_without_time(outcome == CB_REPLY_LATE ? CB_TRIAL_TIMED_OUT : CB_TRIAL_FAILED,
                                       crew->failure.text);
    const cb_report *report = &crew->reports[0];
    cb_reading reading = report->reading;
    reading.ran.choice.algorithm = cb_wire_algorithm(report->algorithm);
    reading.why = *report->why.text ? cb_intern(report->why.text) : NULL;
    return reading;
}
