/* From an op to the ports that it uses, its price and the path of its flow. */
#include <math.h>

#include "sim/engine/engine.h"

cb_port *cb_engine_port(const cb_sim_engine *engine, const cb_lane *lane, const cb_place *place)
{
    const cb_plan *plan = engine->plan;
    size_t gpu = place->is_target ? cb_symmetry_index(&engine->symmetry, place->rank) : lane->gpu;
    size_t receiver = gpu * engine->folds + lane->fold;
    receiver += place->is_target ? place->lane_shift : 0;
    int port = place->place + (place->space == CB_FLAG ? plan->fifo_ports : 0);
    return &engine->ports[receiver * (plan->fifo_ports + plan->flag_ports) + port];
}

static void load(cb_sim_engine *engine, int id, double bytes)
{
    double nominal = engine->nominal[cb_fabric_kind(&engine->fabric, id)];
    if (bytes <= 0 || isinf(nominal))
        return;
    cb_resource *resource = cb_flows_find(&engine->flows, id);
    if (!resource) {
        double health = engine->healthy ? 1 : cb_fabric_health(&engine->fabric, engine->machine, id);
        resource = cb_flows_add(&engine->flows, id, nominal * health);
    }
    cb_flows_load(&engine->flows, resource, bytes);
}

void cb_engine_load_route(cb_sim_engine *engine, int from, int to, double bytes)
{
    int ids[CB_MAX_ROUTE];
    for (int i = 0, count = cb_symmetry_route(&engine->symmetry, &engine->fabric, from, to, ids); i < count; i++)
        load(engine, ids[i], bytes);
}

void cb_engine_load_hbm(cb_sim_engine *engine, int rank, double bytes)
{
    load(engine, cb_symmetry_hbm(&engine->symmetry, &engine->fabric, rank), bytes);
}

static void load_place(cb_sim_engine *engine, const cb_lane *lane, const cb_place *place, const cb_move_price *price)
{
    int rank = lane->at.rank;
    bool near = cb_fabric_same_node(&engine->fabric, rank, place->rank);
    if (place->space == CB_FIFO && !(place->is_target && near)) {
        cb_engine_load_hbm(engine, rank, lane->copies * price->hbm_bytes);
        return;
    }
    double bytes = !near ? price->net_bytes : place->is_target ? price->write_bytes : price->read_bytes;
    cb_engine_load_route(engine, place->is_target ? rank : place->rank, place->is_target ? place->rank : rank,
                         lane->copies * bytes);
    cb_engine_load_hbm(engine, place->rank, lane->copies * price->hbm_bytes);
}

/* The switch joins a source's fan, or copies to a target's, so the lane's own port carries the bytes once. Even its own
 * rank's share goes through the switch. */
static void load_multimem(cb_sim_engine *engine, const cb_lane *lane, const cb_place *place, const cb_move_price *price)
{
    double bytes = lane->copies * (place->is_target ? price->write_bytes : price->read_bytes);
    load(engine, cb_symmetry_port(&engine->symmetry, &engine->fabric, place->rank, place->is_target), bytes);
    if (place->next_fan == 1)
        load(engine, cb_symmetry_port(&engine->symmetry, &engine->fabric, lane->at.rank, !place->is_target), bytes);
    cb_engine_load_hbm(engine, place->rank, lane->copies * price->hbm_bytes);
}

static void price_move(cb_sim_engine *engine, cb_lane *lane, cb_sim_task *task)
{
    const cb_cursor *at = &lane->at;
    cb_access access = cb_access_of(engine->plan, &engine->fabric, at->op, at->rank, at->repeat);
    cb_move_price price;
    cb_price_move(&engine->rates, &engine->summary->steps[at->op->step], &access, task->bytes, &price);
    task->before_us = price.before_us;
    task->start_us = price.start_us;
    task->lane_us = price.lane_us;
    task->head_us = price.head_us;
    task->deliver_us = price.deliver_us;
    task->send = price.send;
    for (cb_place place = {0}; cb_cursor_place(engine->plan, at, &place);) {
        bool multimem = cb_operand_is_multimem(at->op, cb_plan_operands(engine->plan, at->op) + place.next_operand);
        (multimem ? load_multimem : load_place)(engine, lane, &place, &price);
        bool sends = place.rank != at->rank && (place.is_target || place.space != CB_FIFO);
        task->transfers += sends && task->bytes ? lane->copies : 0;
    }
    cb_flows_seal(&engine->flows, &lane->flow, &task->path, (double)task->bytes, price.lane_us);
}

static void connect(cb_sim_engine *engine, const cb_lane *lane, cb_sim_task *task)
{
    for (cb_place place = {0}; cb_cursor_place(engine->plan, &lane->at, &place);) {
        const cb_operand *operand = &cb_plan_operands(engine->plan, task->op)[place.next_operand];
        task->steps |= operand->rank.per_repeat || (place.space >= CB_FIFO && operand->place.per_repeat);
        if (place.space < CB_FIFO)
            continue;
        cb_port *port = task->ports[task->ins + task->outs] = cb_engine_port(engine, lane, &place);
        ++*(place.is_target ? &task->outs : &task->ins);
        if (place.is_target && place.space == CB_FIFO && !port->proxy &&
            !cb_fabric_same_node(&engine->fabric, lane->at.rank, place.rank))
            port->proxy = cb_proxy_new(engine, port, lane, place.rank);
    }
}

cb_sim_task *cb_task_make(cb_sim_engine *engine, cb_lane *lane, uint64_t bytes, cb_sim_task *old)
{
    const cb_op *op = lane->at.op;
    cb_route path = old ? old->path : (cb_route){0};
    cb_sim_task *task = old;
    if (!old || old->op != op)
        task = g_realloc(old, sizeof *task + cb_op_places(engine->plan, op) * sizeof(cb_port *));
    *task = (cb_sim_task){.op = op, .bytes = bytes, .repeat = lane->at.repeat, .path = path};
    connect(engine, lane, task);
    if (op->kind == CB_OP_MOVE)
        price_move(engine, lane, task);
    return task;
}

void cb_task_free(cb_sim_task *task)
{
    if (task)
        g_free(task->path.uses);
    g_free(task);
}
