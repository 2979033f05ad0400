#include "model/critical_chain.h"

/* A hop between nodes outweighs any number within them. */
enum { NET_HOP = 1 << 15 };

/* A lane of each group on each rank: a vertex of the graph that the FIFOs make. */
typedef struct {
    const cb_op *op;
    guint sources; /* where they start in the graph's */
    int depth;     /* from 1, once it is known */
    int feeder;    /* the rank before it on its longest chain, or -1 */
    uint32_t wave; /* a hash of the kinds of hops on that chain; lanes that share it move at the same time */
} vertex;

typedef struct {
    const cb_machine *machine;
    const cb_plan *plan;
    const cb_fabric *fabric;
    vertex *vertices;   /* by group and rank */
    GArray *sources;    /* ranks; each vertex's end with -1 */
    GArray *loads;      /* of load; the first is unused */
    guint *first_loads; /* by resource */
} graph;

/* What one vertex puts on a resource. */
typedef struct {
    double chunks;
    uint32_t wave;
    guint next; /* on the same resource, or 0 */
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

/* Chains jump about in a plan, which is too large for the caches. So it is read once, in order. */
static void add_vertex(const graph *all, int group, int rank, uint32_t phase)
{
    cb_program program = cb_plan_program(all->plan, rank, group, phase);
    const cb_op *op = program.ops ? cb_plan_op(all->plan, program.first_op) : NULL;
    *vertex_at(all, group, rank) = (vertex){op, all->sources->len, 0, -1};
    for (int i = 0, from = 0; op && from >= 0; i++) {
        from = fifo_end(all->plan, op, false, i);
        g_array_append_val(all->sources, from);
    }
}

static int depth_of(const graph *all, int group, int rank)
{
    vertex *self = vertex_at(all, group, rank);
    if (self->depth || !self->op)
        return self->depth;
    self->depth = 1;
    self->wave = 1;
    for (int i = 0, from; (from = g_array_index(all->sources, int, self->sources + i)) >= 0; i++) {
        int hop = cb_fabric_same_node(all->fabric, from, rank) ? 1 : NET_HOP, depth = depth_of(all, group, from) + hop;
        if (depth > self->depth)
            *self =
                (vertex){self->op, self->sources, depth, from, vertex_at(all, group, from)->wave * 2654435761U + hop};
    }
    return self->depth;
}

static cb_stage_load load_on(const graph *all, uint32_t wave, int resource)
{
    cb_stage_load sum = {0};
    const load *loads = (const load *)all->loads->data;
    for (guint at = all->first_loads[resource]; at; at = loads[at].next) {
        sum.wave += loads[at].wave == wave ? loads[at].chunks : 0;
        sum.steady += loads[at].chunks;
    }
    double health = cb_fabric_health(all->fabric, all->machine, resource);
    return (cb_stage_load){sum.wave / health, sum.steady / health};
}

static void add_loads(const graph *all, int group, int rank)
{
    const vertex *self = vertex_at(all, group, rank);
    int lanes = (all->plan->lanes - group + all->plan->groups - 1) / all->plan->groups, route[2];
    for (int i = 0, to; (to = fifo_end(all->plan, self->op, true, i)) >= 0; i++)
        for (int hop = cb_fabric_route(all->fabric, rank, to, route); hop-- > 0;) {
            load more = {lanes, self->wave, all->first_loads[route[hop]]};
            all->first_loads[route[hop]] = all->loads->len;
            g_array_append_val(all->loads, more);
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
            cb_stage_load on = load_on(all, self->wave, route[hop]);
            *most = (cb_stage_load){MAX(most->wave, on.wave), MAX(most->steady, on.steady)};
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
    g_autoptr(GArray) loads = g_array_set_size(g_array_sized_new(FALSE, FALSE, sizeof(load), count), 1);
    g_autofree guint *first_loads = g_new0(guint, fabric->resources);
    g_autoptr(GArray) sources = g_array_sized_new(FALSE, FALSE, sizeof(int), 2 * count);
    graph all = {machine, plan, fabric, vertices, sources, loads, first_loads};
    for (int i = 0; i < count; i++)
        add_vertex(&all, i % plan->groups, i / plan->groups, phase);
    for (int i = 0; i < count; i++) {
        int depth = depth_of(&all, i / plan->ranks, i % plan->ranks);
        deepest = depth > vertices[deepest].depth ? i : deepest;
    }
    for (int i = 0; i < count; i++)
        if (vertex_at(&all, i % plan->groups, i / plan->groups)->op)
            add_loads(&all, i % plan->groups, i / plan->groups);
    return vertices[deepest].op ? follow(&all, deepest / plan->ranks, deepest % plan->ranks, stages) : 0;
}
