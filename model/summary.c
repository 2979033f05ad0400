#include "model/summary.h"

#include <string.h>

#include "model/critical_chain.h"

static void count_operand(cb_access *access, const cb_fabric *fabric, int rank, int other, bool is_source, bool is_fifo,
                          int count)
{
    if (other == rank || (is_source && is_fifo))
        return;
    if (cb_fabric_same_node(fabric, rank, other))
        *(is_source ? &access->peer_reads : &access->peer_writes) += count;
    else if (is_fifo)
        access->net_sends += count;
    else
        *(is_source ? &access->net_reads : &access->net_writes) += count;
}

typedef struct {
    float reads, writes; /* on a NIC, `reads` counts the proxies' chunks */
} load;

typedef struct {
    const cb_machine *machine;
    const cb_plan *plan;
    cb_fabric fabric;
    int engines, root;
    int ranks;    /* that have programs */
    load *loads;  /* by resource; all zero between tallies */
    int *touched; /* the resources that are not */
    int touched_count;
    float *packets; /* by engine, of the rank in hand */
    double remote_packets;
} tally;

static void add_load(tally *sum, int resource, bool as_read, float chunks)
{
    load *on = &sum->loads[resource];
    if (on->reads == 0 && on->writes == 0)
        sum->touched[sum->touched_count++] = resource;
    *(as_read ? &on->reads : &on->writes) += chunks;
}

static void add_operand(tally *sum, int rank, int other, bool is_source, bool is_fifo, float chunks)
{
    const cb_fabric *fabric = &sum->fabric;
    bool far = !cb_fabric_same_node(fabric, rank, other);
    add_load(sum, cb_fabric_hbm(fabric, is_fifo && (is_source || far) ? rank : other % sum->ranks), false, chunks);
    if (other == rank || (is_fifo && is_source))
        return;
    int route[2];
    int hops = cb_fabric_route(fabric, is_source ? other : rank, is_source ? rank : other, route);
    for (int hop = 0; hop < hops; hop++) {
        /* What a node that stands for all puts on another's NIC, some other puts on its own. */
        if (far && sum->ranks < fabric->ranks)
            route[hop] = fabric->first_nic + (route[hop] - fabric->first_nic) % (2 * fabric->nics);
        add_load(sum, route[hop], far ? is_fifo : is_source, chunks);
    }
}

/* Counts the op's operands and, if there is a tally, adds what so many lanes load with them. */
static cb_access visit(const cb_plan *plan, const cb_fabric *fabric, const cb_op *op, int rank, uint32_t repeat,
                       tally *sum, float lanes)
{
    cb_access access = {0};
    for (int i = 0; i < op->sources + op->targets; i++) {
        const cb_operand *operand = cb_plan_operands(plan, op) + i;
        bool is_source = i < op->sources, is_fifo = operand->space == CB_FIFO;
        uint32_t others = operand->rank.per_fan ? operand->fan : 1, each = operand->rank.per_fan ? 1 : operand->fan;
        *(is_source ? &access.sources : &access.targets) += (int)operand->fan;
        *(is_source ? &access.takes_fifo : &access.fills_fifo) |= is_fifo;
        for (uint32_t fan = 0; fan < others; fan++) {
            int other = cb_plan_index(plan, operand->rank, repeat, fan);
            count_operand(&access, fabric, rank, other, is_source, is_fifo, (int)each);
            if (sum)
                add_operand(sum, rank, other, is_source, is_fifo, lanes * (float)each);
        }
    }
    access.feeds_proxy = access.net_sends > 0;
    return access;
}

cb_access cb_access_of(const cb_plan *plan, const cb_fabric *fabric, const cb_op *op, int rank, uint32_t repeat)
{
    return visit(plan, fabric, op, rank, repeat, NULL, 0);
}

/* An engine serves one packet at a time, so only the first that it gets loads the fabric now. */
static void add_packets(tally *sum, cb_step *step, const cb_op *op, int rank, float lanes)
{
    const cb_operand *target = cb_plan_operands(sum->plan, op) + op->sources;
    for (uint32_t repeat = 0; repeat < op->repeat; repeat++) {
        int to = cb_plan_index(sum->plan, target->rank, repeat, 0);
        float *packets = &sum->packets[cb_engine_between(sum->engines, sum->plan->ranks, rank, to)];
        if (*packets == 0 && op->kind == CB_OP_MOVE)
            visit(sum->plan, &sum->fabric, op, rank, repeat, sum, 1);
        *packets += lanes;
        sum->remote_packets += to != rank ? lanes : 0;
        step->engine_load = MAX(step->engine_load, *packets);
    }
}

static void note_last_wave(tally *sum, cb_step *step)
{
    int busy = 0;
    for (int engine = 0; engine < sum->engines; engine++) {
        busy += sum->packets[engine] > 0;
        sum->packets[engine] = 0;
    }
    /* With one wave, its loads are exact. */
    if (busy)
        step->last_wave =
            MAX(step->last_wave, step->engine_load > 1 ? sum->remote_packets / busy - (step->engine_load - 1) : 1);
    sum->remote_packets = 0;
}

static int remote_operands(const cb_access *access)
{
    return access->peer_reads + access->peer_writes + access->net_reads + access->net_writes + access->net_sends;
}

static void note_access(cb_access *worst, cb_access access)
{
    cb_access before = *worst;
    if (access.sources + remote_operands(&access) > worst->sources + remote_operands(worst))
        *worst = access;
    worst->takes_fifo = before.takes_fifo || access.takes_fifo;
    worst->fills_fifo = before.fills_fifo || access.fills_fifo;
    worst->feeds_proxy = before.feeds_proxy || access.feeds_proxy;
}

static const cb_op *find_op(const cb_plan *plan, int rank, int group, uint32_t phase, uint32_t step)
{
    cb_program program = cb_plan_program(plan, rank, group, phase);
    for (uint32_t op = program.first_op; op < program.first_op + program.ops; op++)
        if (cb_plan_op(plan, op)->step == step)
            return cb_plan_op(plan, op);
    return NULL;
}

static void add_rank(tally *sum, cb_step *step, uint32_t number, int rank, double progress)
{
    const cb_plan *plan = sum->plan;
    for (int group = 0; group < plan->groups; group++) {
        const cb_op *op = find_op(plan, rank, group, step->phase, number);
        uint32_t repeat = (uint32_t)(progress * step->repeat);
        if (!op || repeat >= op->repeat)
            continue;
        bool alone = plan->phases[step->phase].split == CB_SPLIT_FIRST;
        int lanes = alone ? 1 : (plan->lanes - group + plan->groups - 1) / plan->groups;
        bool queued = cb_mover_is_queued(op->mover), flows = op->kind == CB_OP_MOVE && !queued;
        note_access(&step->access, visit(plan, &sum->fabric, op, rank, repeat, flows ? sum : NULL, (float)lanes));
        if (queued)
            add_packets(sum, step, op, rank, (float)lanes);
    }
    if (cb_mover_is_queued(step->mover))
        note_last_wave(sum, step);
}

/* Of a resource, or of the worst of the links that it stands for. */
static double health_of(const tally *sum, int resource)
{
    int links = sum->fabric.first_nic, stride = links / (sum->fabric.ranks / sum->ranks);
    double health = cb_fabric_health(&sum->fabric, sum->machine, resource);
    for (int link = resource + stride; link < links; link += stride)
        health = MIN(health, cb_fabric_health(&sum->fabric, sum->machine, link));
    return health;
}

/* Adds the busiest resources' loads, times `weight`, to the step, and clears the tally. */
static void settle(tally *sum, cb_step *step, double weight)
{
    cb_step most = {0};
    for (int i = 0; i < sum->touched_count; i++) {
        int resource = sum->touched[i];
        double scale = weight / health_of(sum, resource);
        double reads = sum->loads[resource].reads * scale, writes = sum->loads[resource].writes * scale;
        cb_resource_kind kind = cb_fabric_kind(&sum->fabric, resource);
        if (kind == CB_RESOURCE_HBM) {
            most.hbm_load = MAX(most.hbm_load, writes);
        } else if (kind == CB_RESOURCE_NIC) {
            most.proxy_load = MAX(most.proxy_load, reads);
            most.nic_load = MAX(most.nic_load, writes);
        } else if (reads + writes > most.link_reads + most.link_writes) {
            most.link_reads = reads;
            most.link_writes = writes;
        }
        sum->loads[resource] = (load){0, 0};
    }
    sum->touched_count = 0;
    step->link_reads += most.link_reads;
    step->link_writes += most.link_writes;
    step->nic_load += most.nic_load;
    step->proxy_load += most.proxy_load;
    step->hbm_load += most.hbm_load;
}

static void tally_step(tally *sum, cb_step *step, uint32_t number, double share)
{
    const cb_op *first = find_op(sum->plan, sum->root, 0, step->phase, number);
    bool roams = first && first->targets && !cb_mover_is_queued(first->mover) &&
                 (cb_plan_operands(sum->plan, first)[0].rank.per_repeat ||
                  cb_plan_operands(sum->plan, first)[first->sources].rank.per_repeat);
    int samples = roams ? (int)MIN(step->repeat, CB_MAX_SAMPLES) : 1;
    for (int sample = 0; sample < samples; sample++) {
        for (int rank = 0; rank < sum->ranks; rank++)
            add_rank(sum, step, number, rank, roams ? (sample + .5) / samples : 0);
        double before = step->nic_load;
        settle(sum, step, share / samples);
        step->nic_shares[sample] = (float)(step->nic_load - before);
    }
    step->samples = samples;
    for (int sample = 0; sample < samples && step->nic_load > 0; sample++)
        step->nic_shares[sample] *= (float)(samples / step->nic_load);
}

/* Finds each step's phase and kind, and its most repeats. */
static void survey_steps(const cb_plan *plan, int ranks, cb_step *steps)
{
    for (int rank = 0; rank < ranks; rank++)
        for (int group = 0; group < plan->groups; group++)
            for (uint32_t phase = 0; phase < plan->phase_count; phase++) {
                cb_program program = cb_plan_program(plan, rank, group, phase);
                for (uint32_t at = 0; at < program.ops; at++) {
                    const cb_op *op = cb_plan_op(plan, program.first_op + at);
                    steps[op->step].kind = op->kind;
                    steps[op->step].mover = op->mover;
                    steps[op->step].phase = phase;
                    steps[op->step].repeat = MAX(steps[op->step].repeat, op->repeat);
                }
            }
    /* A step that no rank runs stays with the one before it. */
    for (uint32_t step = 1; step < plan->steps; step++)
        steps[step].phase = MAX(steps[step].phase, steps[step - 1].phase);
}

static bool runs_alongside(const cb_plan *plan, int ranks, const cb_phase_summary *phases, uint32_t phase)
{
    for (uint32_t i = phase - 1; i <= phase; i++)
        if (!phases[i].moves || phases[i].uses_fifos || phases[i].uses_queues)
            return false;
    for (int rank = 0; rank < ranks; rank++)
        if (cb_plan_program(plan, rank, 0, phase - 1).ops && cb_plan_program(plan, rank, 0, phase).ops)
            return false;
    return true;
}

static double resident_share(const cb_layout *layout)
{
    return MIN(1, (double)layout->resident_lanes / layout->lanes);
}

cb_summary *cb_summary_make(const cb_machine *machine, const cb_call *call, const cb_layout *layout,
                            const cb_plan *plan, int ranks, const cb_phase_summary *phases)
{
    cb_summary *summary = g_malloc0(sizeof *summary + plan->steps * sizeof(cb_step));
    summary->groups = plan->groups;
    summary->phase_count = plan->phase_count;
    summary->step_count = plan->steps;
    memcpy(summary->phases, phases, sizeof summary->phases);
    survey_steps(plan, ranks, summary->steps);
    for (uint32_t phase = 1; phase < plan->phase_count; phase++)
        summary->phases[phase].alongside = runs_alongside(plan, ranks, phases, phase);

    tally sum = {
        machine, plan, cb_fabric_of(machine, call), MAX((int)machine->value[CB_P_SDMA_ENGINES], 1), call->root % ranks,
        ranks};
    sum.loads = g_new0(load, sum.fabric.resources);
    sum.packets = g_new0(float, sum.engines);
    sum.touched = g_new(int, sum.fabric.resources);
    for (uint32_t number = 0; number < plan->steps; number++) {
        cb_step *step = &summary->steps[number];
        if (step->kind == CB_OP_PEER_BARRIER || step->kind == CB_OP_GRID_BARRIER)
            summary->has_barriers = true;
        else
            tally_step(&sum, step, number, resident_share(layout));
        summary->synchronises |= step->kind != CB_OP_MOVE || step->access.takes_fifo;
        summary->fills_queues |= step->mover == CB_MOVER_SDMA;
    }
    for (uint32_t phase = 0, chain = 0; phase < plan->phase_count; phase++)
        if (phases[phase].uses_fifos && !phases[phase].chain.cyclic) {
            g_assert(chain < CB_MAX_CHAINS);
            summary->chains[chain].count =
                cb_critical_chain(machine, plan, &sum.fabric, phase, summary->chains[chain].stages);
            chain++;
        }
    g_free(sum.loads);
    g_free(sum.packets);
    g_free(sum.touched);
    return summary;
}

cb_summary *cb_summary_scale(const cb_summary *base, const cb_layout *layout, int times)
{
    cb_summary *summary = g_memdup2(base, sizeof *base + base->step_count * sizeof(cb_step));
    for (cb_step *step = summary->steps; step < summary->steps + summary->step_count; step++) {
        double factor = resident_share(layout) * (summary->phases[step->phase].split == CB_SPLIT_FIRST ? 1 : times);
        step->link_reads *= factor;
        step->link_writes *= factor;
        step->nic_load *= factor;
        step->proxy_load *= factor;
        step->hbm_load *= factor;
        if (layout->choice.algorithm->protocols_alike)
            step->mover = cb_mover_of(&layout->choice);
    }
    for (int chain = 0; chain < CB_MAX_CHAINS; chain++)
        for (int i = 0; i < summary->chains[chain].count; i++) {
            cb_stage *stage = &summary->chains[chain].stages[i];
            stage->link = (cb_stage_load){stage->link.wave * times, stage->link.steady * times};
            stage->nic = (cb_stage_load){stage->nic.wave * times, stage->nic.steady * times};
        }
    return summary;
}
