#include "model/critical_chain.h"

/* A hop between nodes outweighs any number within them. */
enum { NET_HOP = 1 << 15, ALL_WAVES = 0 };

/* A lane of each group on each rank: a vertex of the graph that the FIFOs make. */
typedef struct {
    const cb_op *op;
    int depth;     /* from 1, once it is known */
    int feeder;    /* the rank before it on its longest chain, or -1 */
    uint32_t wave; /* a hash of the kinds of hops on that chain; lanes that share it move at the same time */
} vertex;

typedef struct {
    const cb_machine *machine;
    const cb_plan *plan;
    const cb_fabric *fabric;
    vertex *vertices;  /* by group and rank */
    GHashTable *loads; /* of load */
} graph;

typedef struct {
    int64_t key; /* wave and resource */
    double chunks;
} load;

static vertex *vertex_at(const graph *all, int group, int rank)
{
    return &all->vertices[(size_t)group * all->plan->ranks + rank];
}

/* The rank at the far end of the op's `number`th source or target FIFO, or -1. */
static int fifo_end(const cb_plan *plan, const cb_op *op, bool target, uint32_t number)
{
    const cb_operand *operand = cb_plan_operands(plan, op) + (target ? op->sources : 0);
    for (int left = target ? op->targets : op->sources; left > 0; left--, operand++) {
        if (operand->space == CB_FIFO && number < operand->fan)
            return cb_plan_index(plan, operand->rank, 0, number);
        number -= operand->space == CB_FIFO ? operand->fan : 0;
    }
    return -1;
}

static int depth_of(const graph *all, int group, int rank)
{
    vertex *self = vertex_at(all, group, rank);
    if (self->depth || !self->op)
        return self->depth;
    self->depth = 1;
    self->wave = 1;
    for (int i = 0, from; (from = fifo_end(all->plan, self->op, false, i)) >= 0; i++) {
        int hop = cb_fabric_same_node(all->fabric, from, rank) ? 1 : NET_HOP, depth = depth_of(all, group, from) + hop;
        if (depth > self->depth)
            *self = (vertex){self->op, depth, from, vertex_at(all, group, from)->wave * 2654435761U + hop};
    }
    return self->depth;
}

static double *load_at(const graph *all, uint32_t wave, int resource)
{
    load wanted = {(int64_t)wave * all->fabric->resources + resource};
    load *found = g_hash_table_lookup(all->loads, &wanted);
    if (!found)
        g_hash_table_add(all->loads, found = g_memdup2(&wanted, sizeof wanted));
    return &found->chunks;
}

static void add_loads(const graph *all, int group, int rank)
{
    const vertex *self = vertex_at(all, group, rank);
    int lanes = (all->plan->lanes - group + all->plan->groups - 1) / all->plan->groups, route[2];
    for (int i = 0, to; (to = fifo_end(all->plan, self->op, true, i)) >= 0; i++)
        for (int hop = cb_fabric_route(all->fabric, rank, to, route); hop-- > 0;) {
            double chunks = lanes / cb_fabric_health(all->fabric, all->machine, route[hop]);
            *load_at(all, self->wave, route[hop]) += chunks;
            *load_at(all, ALL_WAVES, route[hop]) += chunks;
        }
}

/* `next` is the rank after it on the chain, or -1. */
static cb_stage stage_of(const graph *all, int group, int rank, int next)
{
    const vertex *self = vertex_at(all, group, rank);
    cb_stage stage = {cb_access_of(all->plan, all->fabric, self->op, rank, 0), .count = 1, .legs = 1};
    int route[2];
    for (int i = 0, to; (to = fifo_end(all->plan, self->op, true, i)) >= 0; i++) {
        bool near = cb_fabric_same_node(all->fabric, rank, to);
        cb_stage_load *most = near ? &stage.link : &stage.nic;
        for (int hop = near || to == next ? cb_fabric_route(all->fabric, rank, to, route) : 0; hop-- > 0;) {
            most->wave = MAX(most->wave, *load_at(all, self->wave, route[hop]));
            most->steady = MAX(most->steady, *load_at(all, ALL_WAVES, route[hop]));
        }
    }
    return stage;
}

static bool same_work(const cb_stage *a, const cb_stage *b)
{
    return a->access.sources == b->access.sources && a->access.takes_fifo == b->access.takes_fifo &&
           a->access.peer_writes == b->access.peer_writes && a->access.net_sends == b->access.net_sends &&
           a->nic.wave == b->nic.wave;
}

static bool same_leg(const cb_stage *a, const cb_stage *b, int count)
{
    for (int i = 0; i < count; i++)
        if (!same_work(&a[i], &b[i]) || a[i].count != b[i].count)
            return false;
    return true;
}

/* Joins like neighbours, and then like legs. Where room runs out, unlike ones are joined too. */
static int compress(const cb_stage *chain, int length, cb_stage *stages)
{
    int count = 0, leg = 0, previous_leg = 0;
    for (const cb_stage *stage = chain; stage < chain + length; stage++) {
        bool ends_leg = stage->nic.wave > 0 || stage + 1 == chain + length;
        cb_stage *last = count > leg ? &stages[count - 1] : NULL;
        if (last && !ends_leg && (same_work(last, stage) || count - leg >= CB_MAX_STAGES / 4)) {
            last->link.wave += (stage->link.wave - last->link.wave) / ++last->count;
            last->link.steady = MAX(last->link.steady, stage->link.steady);
        } else {
            stages[count++] = *stage;
        }
        if (stage->nic.wave == 0)
            continue;
        bool repeats = count - leg == leg - previous_leg && same_leg(&stages[previous_leg], &stages[leg], count - leg);
        if (repeats || count + CB_MAX_STAGES / 4 >= CB_MAX_STAGES) {
            stages[leg - 1].legs++;
            count = leg;
        } else {
            previous_leg = leg;
            leg = count;
        }
    }
    return count;
}

static int follow(const graph *all, int group, int last_rank, cb_stage *stages)
{
    g_autofree cb_stage *chain = g_new(cb_stage, all->plan->ranks);
    int first = all->plan->ranks;
    for (int rank = last_rank, next = -1; rank >= 0; next = rank, rank = vertex_at(all, group, rank)->feeder)
        chain[--first] = stage_of(all, group, rank, next);
    return compress(chain + first, all->plan->ranks - first, stages);
}

int cb_critical_chain(const cb_machine *machine, const cb_plan *plan, const cb_fabric *fabric, uint32_t phase,
                      cb_stage *stages)
{
    int count = plan->groups * plan->ranks, deepest = 0;
    g_autofree vertex *vertices = g_new0(vertex, count);
    g_autoptr(GHashTable) loads = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    graph all = {machine, plan, fabric, vertices, loads};
    for (int i = 0; i < count; i++) {
        cb_program program = cb_plan_program(plan, i % plan->ranks, i / plan->ranks, phase);
        vertices[i] = (vertex){program.ops ? cb_plan_op(plan, program.first_op) : NULL, 0, -1};
    }
    for (int i = 0; i < count; i++) {
        if (depth_of(&all, i / plan->ranks, i % plan->ranks))
            add_loads(&all, i / plan->ranks, i % plan->ranks);
        deepest = vertices[i].depth > vertices[deepest].depth ? i : deepest;
    }
    return vertices[deepest].op ? follow(&all, deepest / plan->ranks, deepest % plan->ranks, stages) : 0;
}
