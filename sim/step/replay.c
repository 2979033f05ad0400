/* Work progresses at a rate that holds until something else starts or ends on its rank. A collective holds its CTAs
 * from its own start, moves data once all ranks have started, and ends when the slowest of them has moved it. */
#include <float.h>
#include <math.h>

#include "sim/engine/agenda.h"
#include "sim/step/graph.h"

typedef enum { BLOCKED, STARTING, WAITING_FOR_PEERS, WORKING, ENDING } stream_state;

typedef struct stream_run {
    cb_item item; /* first, so that the agenda's answer is the stream */
    stream_state state;
    uint32_t node, end_node, rank;
    double start_us, since_us, left_us, rate, slowdown;
    double found_ctas;          /* of collectives, which a kernel began beside */
    double alone_us;            /* the work done so far, as time without any slowdown */
    double alone_at_release_us; /* of that, what was done when the last of those CTAs left; NAN until then */
    cb_step_load load;
    bool is_priced;
    struct stream_run *first_blocked, *next_blocked, *next_member, *next_active;
} stream_run;

typedef struct {
    stream_run *first_active;
    int collectives, kernels;
    double since_us;
} rank_run;

typedef struct {
    stream_run *first_member;
    int absent; /* the members that have not yet arrived, and then those that have not yet finished */
} meeting_run;

typedef struct {
    const cb_step_graph *step;
    const cb_machine *machine;
    const cb_step_load *loads;
    const cb_step_observer *observer;
    bool removes_slowdown;
    cb_step_node *nodes;
    double *ends_us; /* by node */
    stream_run *streams;
    rank_run *ranks;
    meeting_run *meetings;
    cb_agenda agenda;
    double now_us;
    cb_step_times times;
} replay;

static bool is_collective(const cb_step_node *node)
{
    return node->op && node->op->kind == CB_TRACED_COLLECTIVE;
}

/* Posts the start of the stream's next node, or blocks it on a stream that it needs. */
static void try_next(replay *self, stream_run *stream, bool is_first)
{
    stream->state = BLOCKED;
    if (stream->node == stream->end_node)
        return;
    const cb_step_node *node = &self->nodes[stream->node];
    double ready_us = MAX(node->earliest_us, is_first ? 0 : self->ends_us[stream->node - 1] + node->lag_us);
    for (uint32_t i = 0; i < node->need_count; i++) {
        const cb_step_need *need = &g_array_index(self->step->needs, cb_step_need, node->first_need + i);
        stream_run *other = &self->streams[need->stream];
        if (other->node <= need->node) {
            stream->next_blocked = other->first_blocked;
            other->first_blocked = stream;
            return;
        }
        ready_us = MAX(ready_us, self->ends_us[need->node] + need->lag_us);
    }
    stream->state = STARTING;
    cb_agenda_post(&self->agenda, &stream->item, MAX(ready_us, self->now_us));
}

static void try_stream(replay *self, stream_run *stream)
{
    const cb_step_stream *whole = &g_array_index(self->step->streams, cb_step_stream, stream - self->streams);
    try_next(self, stream, stream->node == whole->first_node);
}

static const cb_kernel_profile *profile_of(const replay *self, const stream_run *stream)
{
    return &self->step->profiles[self->nodes[stream->node].op->kernel];
}

/* What the collectives of a rank take from it together. */
static cb_step_load load_on(const replay *self, const rank_run *rank)
{
    cb_step_load sum = {0};
    for (const stream_run *at = rank->first_active; at; at = at->next_active) {
        if (!is_collective(&self->nodes[at->node]))
            continue;
        sum.ctas += at->load.ctas;
        for (int resource = 0; at->state == WORKING && resource < CB_STEP_RESOURCE_COUNT; resource++)
            sum.share[resource] += at->load.share[resource];
    }
    return sum;
}

/* What the kernels of a rank do to a collective that its CTAs pace. */
static double slowdown_by_compute(const replay *self, const rank_run *rank, double ctas)
{
    double slowdown = 1;
    for (const stream_run *at = rank->first_active; at; at = at->next_active)
        if (!is_collective(&self->nodes[at->node]))
            slowdown = fmax(slowdown, cb_collective_slowdown(profile_of(self, at), self->machine, ctas));
    return slowdown;
}

/* A traced time has all that slowed it in it. */
static double collective_slowdown(const stream_run *stream, const cb_step_load *on_rank, double by_compute)
{
    if (!stream->is_priced)
        return 1;
    double slowdown = 1 + cb_step_cta_bound(&stream->load) * (by_compute - 1);
    for (int resource = 0; resource < CB_STEP_RESOURCE_COUNT; resource++)
        slowdown = stream->load.share[resource] > 0 ? MAX(slowdown, on_rank->share[resource]) : slowdown;
    return slowdown;
}

/* A collective that is slowed spreads its traffic over more time. */
static double hbm_share_in_use(const replay *self, const rank_run *rank, const cb_step_load *on_rank, double by_compute)
{
    double share = 0;
    for (const stream_run *at = rank->first_active; at; at = at->next_active)
        if (at->state == WORKING && is_collective(&self->nodes[at->node]))
            share += at->load.share[CB_STEP_HBM] / collective_slowdown(at, on_rank, by_compute);
    return share;
}

static void catch_up(const replay *self, stream_run *stream)
{
    double passed_us = self->now_us - stream->since_us;
    stream->left_us = MAX(stream->left_us - passed_us * stream->rate, 0);
    stream->alone_us += passed_us / stream->slowdown;
    stream->since_us = self->now_us;
}

/* What a kernel of this much work has left at the release of the CUs. */
static double remainder_us(const replay *self, const stream_run *stream, double work_us)
{
    double done = work_us > 0 ? fmin(stream->alone_at_release_us / work_us, 1) : 1;
    return work_us * cb_kernel_remainder(profile_of(self, stream), self->machine, stream->found_ctas, done);
}

/* The work that gives the kernel its traced time. The remainder grows with the work, so bisection finds that. */
static double traced_work_us(const replay *self, const stream_run *stream)
{
    if (isnan(stream->alone_at_release_us))
        return stream->alone_us;
    double low_us = stream->alone_at_release_us, high_us = self->now_us - stream->start_us;
    for (int i = 0; i < FLT_MANT_DIG; i++) {
        double middle_us = (low_us + high_us) / 2;
        bool too_much = stream->alone_at_release_us + remainder_us(self, stream, middle_us) > stream->alone_us;
        *(too_much ? &high_us : &low_us) = middle_us;
    }
    return high_us;
}

static void set_rates(replay *self, const rank_run *rank)
{
    cb_step_load on_rank = rank->collectives ? load_on(self, rank) : (cb_step_load){0};
    double by_compute = rank->collectives && self->loads ? slowdown_by_compute(self, rank, on_rank.ctas) : 1;
    double hbm_share = rank->collectives ? hbm_share_in_use(self, rank, &on_rank, by_compute) : 0;
    for (stream_run *at = rank->first_active; at; at = at->next_active) {
        if (at->state != WORKING)
            continue;
        const cb_step_node *node = &self->nodes[at->node];
        double slowdown = !rank->collectives ? 1
                          : is_collective(node)
                              ? collective_slowdown(at, &on_rank, by_compute)
                              : cb_kernel_slowdown(profile_of(self, at), self->machine, on_rank.ctas, hbm_share);
        if (isnan(at->found_ctas))
            at->found_ctas = is_collective(node) ? 0 : on_rank.ctas;
        bool released = at->found_ctas > 0 && on_rank.ctas == 0 && isnan(at->alone_at_release_us);
        if (slowdown == at->slowdown && at->item.posted && !released)
            continue;
        catch_up(self, at);
        if (released) {
            at->alone_at_release_us = at->alone_us;
            at->left_us = self->removes_slowdown ? at->left_us : remainder_us(self, at, node->work_us);
        }
        at->slowdown = slowdown;
        at->rate = self->removes_slowdown ? 1 : 1 / slowdown;
        cb_agenda_post(&self->agenda, &at->item, self->now_us + at->left_us / at->rate);
    }
}

/* Counts a node in (1) or out (-1). */
static void count_active(replay *self, rank_run *rank, const cb_step_node *node, int change)
{
    self->times.exposed_us += rank->collectives && !rank->kernels ? self->now_us - rank->since_us : 0;
    rank->since_us = self->now_us;
    *(is_collective(node) ? &rank->collectives : &rank->kernels) += change;
}

static void begin_work(replay *self, stream_run *stream)
{
    stream->state = WORKING;
    stream->since_us = self->now_us;
    stream->left_us = stream->is_priced ? stream->load.time_us : self->nodes[stream->node].work_us;
    stream->alone_us = 0;
    stream->found_ctas = stream->alone_at_release_us = NAN;
    stream->slowdown = stream->rate = 1;
    set_rates(self, &self->ranks[stream->rank]);
}

static cb_step_load traced_load(const replay *self, const cb_step_node *node)
{
    const cb_recording *recording = self->step->recording;
    cb_step_load load = {0};
    if (node->op->group != CB_NO_INDEX)
        load = cb_step_load_of(self->machine, &self->step->calls[node->op->group], node->work_us, 0, false);
    /* On another GPU than the traced one, it holds the same share of the CUs. */
    load.ctas = g_array_index(recording->kernels, cb_traced_kernel, node->op->kernel).ctas *
                (recording->gpu.cus ? self->machine->value[CB_P_CU_COUNT] / recording->gpu.cus : 1);
    return load;
}

static void start(replay *self, stream_run *stream)
{
    const cb_step_node *node = &self->nodes[stream->node];
    rank_run *rank = &self->ranks[stream->rank];
    stream->start_us = self->now_us;
    if (!node->op) {
        stream->state = ENDING;
        cb_agenda_post(&self->agenda, &stream->item, self->now_us + node->work_us);
        return;
    }
    stream->is_priced = self->loads && node->op->group != CB_NO_INDEX && !isnan(self->loads[node->op->group].time_us);
    if (is_collective(node))
        stream->load = stream->is_priced ? self->loads[node->op->group] : traced_load(self, node);
    count_active(self, rank, node, 1);
    stream->next_active = rank->first_active;
    rank->first_active = stream;
    if (node->meeting == CB_NO_INDEX) {
        begin_work(self, stream);
        return;
    }
    meeting_run *meeting = &self->meetings[node->meeting];
    stream->state = WAITING_FOR_PEERS;
    stream->next_member = meeting->first_member;
    meeting->first_member = stream;
    if (--meeting->absent > 0) {
        set_rates(self, rank);
        return;
    }
    meeting->absent = self->step->members[node->meeting];
    for (stream_run *member = stream; member; member = member->next_member)
        begin_work(self, member);
}

static void account(replay *self, const stream_run *stream, cb_step_node *node)
{
    double time_us = self->now_us - stream->start_us;
    self->times.step_us = self->now_us;
    if (is_collective(node))
        self->times.cta_us += stream->load.ctas * time_us;
    else
        self->times.compute_us += time_us;
    if (self->removes_slowdown && !is_collective(node))
        node->work_us = (float)traced_work_us(self, stream);
    if (self->observer)
        self->observer->see(self->observer->context, &self->step->timelines[stream->rank], node->op, stream->start_us,
                            self->now_us);
}

static void end(replay *self, stream_run *stream)
{
    cb_step_node *node = &self->nodes[stream->node];
    rank_run *rank = &self->ranks[stream->rank];
    if (node->op) {
        stream_run **link = &rank->first_active;
        while (*link && *link != stream)
            link = &(*link)->next_active;
        *link = stream->next_active;
        count_active(self, rank, node, -1);
        account(self, stream, node);
        set_rates(self, rank);
    }
    self->ends_us[stream->node++] = self->now_us;
    try_next(self, stream, false);
    for (stream_run *blocked = g_steal_pointer(&stream->first_blocked), *next; blocked; blocked = next) {
        next = blocked->next_blocked;
        try_stream(self, blocked);
    }
}

static void finish_work(replay *self, stream_run *stream)
{
    int index = self->nodes[stream->node].meeting;
    catch_up(self, stream);
    if (index == CB_NO_INDEX) {
        end(self, stream);
        return;
    }
    stream->state = WAITING_FOR_PEERS;
    set_rates(self, &self->ranks[stream->rank]);
    if (--self->meetings[index].absent > 0)
        return;
    for (stream_run *member = self->meetings[index].first_member; member; member = member->next_member) {
        member->state = ENDING;
        cb_agenda_post(&self->agenda, &member->item,
                       self->now_us + (member->is_priced ? 0 : self->nodes[member->node].tail_us));
    }
}

static void run(replay *self)
{
    for (guint i = 0; i < self->step->streams->len; i++) {
        const cb_step_stream *whole = &g_array_index(self->step->streams, cb_step_stream, i);
        self->streams[i] = (stream_run){.node = whole->first_node, .end_node = whole->end_node, .rank = whole->rank};
    }
    for (int i = 0; i < self->step->recording->instances; i++)
        self->meetings[i].absent = self->step->members[i];
    for (guint i = 0; i < self->step->streams->len; i++)
        try_stream(self, &self->streams[i]);
    for (stream_run *stream; (stream = (stream_run *)cb_agenda_first(&self->agenda));) {
        self->now_us = MAX(self->now_us, stream->item.key);
        stream->item.posted = false;
        (stream->state == STARTING ? start : stream->state == WORKING ? finish_work : end)(self, stream);
        if (!stream->item.posted)
            cb_agenda_withdraw(&self->agenda, &stream->item);
    }
    cb_agenda_clear(&self->agenda);
    for (guint i = 0; i < self->step->streams->len; i++)
        self->times.step_us = self->streams[i].node < self->streams[i].end_node ? NAN : self->times.step_us;
}

static cb_step_times replay_step(replay self)
{
    const cb_step_graph *step = self.step;
    g_autofree double *ends_us = self.ends_us = g_new(double, step->nodes->len);
    g_autofree stream_run *streams = self.streams = g_new0(stream_run, step->streams->len);
    g_autofree rank_run *ranks = self.ranks = g_new0(rank_run, step->ranks);
    g_autofree meeting_run *meetings = self.meetings = g_new0(meeting_run, step->recording->instances + 1);
    self.nodes = (cb_step_node *)step->nodes->data;
    run(&self);
    return (cb_step_times){.step_us = self.times.step_us,
                           .compute_us = self.times.compute_us / step->ranks,
                           .exposed_us = self.times.exposed_us / step->ranks,
                           .cta_us = self.times.cta_us / step->ranks};
}

cb_step_times cb_step_replay(const cb_step_graph *step, const cb_machine *machine, const cb_step_load *loads,
                             const cb_step_observer *observer)
{
    return replay_step((replay){.step = step, .machine = machine, .loads = loads, .observer = observer});
}

void cb_step_remove_slowdown(cb_step_graph *step, const cb_machine *machine)
{
    replay_step((replay){.step = step, .machine = machine, .removes_slowdown = true});
}
