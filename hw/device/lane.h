/* What each thread of a lane knows, and how it finds what an op names. */
#pragma once

#include "hw/device/spin.h"

#include "model/plan.h"

typedef struct {
    waiter waiter;
    cb_launch launch;
    const PORT_LDS cb_plan *plan;
    uint32_t thread;
    int rank, number;
    bool has_worked; /* false until the first op of this launch has ended: there is nothing to publish yet */
} lane;

/* One repeat of an op. Its ends are its operands with their fans spread out, the sources first. */
typedef struct {
    const PORT_LDS cb_op *op;
    uint32_t repeat;
    uint32_t sources, ends;
    cb_span span;
} task;

typedef struct {
    uint32_t space;
    int rank, place;
} end;

PORT_INLINE task task_of(const lane *me, const PORT_LDS cb_op *op)
{
    task made = {.op = op};
    const PORT_LDS cb_operand *operands = cb_plan_operands(me->plan, op);
    for (int i = 0; i < op->sources + op->targets; i++) {
        made.ends += operands[i].fan;
        made.sources = i < op->sources ? made.ends : made.sources;
    }
    return made;
}

PORT_INLINE end task_end(const lane *me, const task *job, uint32_t index)
{
    const PORT_LDS cb_operand *operand = cb_plan_operands(me->plan, job->op);
    for (; index >= operand->fan; operand++)
        index -= operand->fan;
    return (end){operand->space, cb_plan_index(me->plan, operand->rank, job->repeat, index),
                 cb_plan_index(me->plan, operand->place, job->repeat, index)};
}

PORT_INLINE const PORT_LDS cb_rank_view *view_of(const lane *me, int rank)
{
    return LDS(const cb_rank_view, &me->waiter.port, CB_LDS_PORT_BYTES) + rank;
}

PORT_INLINE uint64_t buffer_address(const lane *me, const task *job, end at)
{
    return view_of(me, at.rank)->buffers[at.space] + (at.space == CB_SCRATCH ? 0 : me->launch.shift) +
           (uint64_t)at.place * me->plan->block_bytes + job->span.offset;
}

PORT_INLINE uint64_t counter_address(const lane *me, int rank, int kind, int port)
{
    return view_of(me, rank)->control + cb_counter_offset(me->launch.row_bytes, me->number, kind, port);
}

PORT_INLINE PORT_LDS uint64_t *ledger(const lane *me)
{
    return LDS(uint64_t, &me->waiter.port, me->launch.ledger_at);
}

PORT_INLINE PORT_LDS uint64_t *port_ledger(const lane *me, int port)
{
    return &ledger(me)[CB_LEDGER_PORTS + port * CB_LEDGER_PORT_WORDS];
}

PORT_INLINE PORT_LDS cb_place *places(const lane *me)
{
    return LDS(cb_place, &me->waiter.port, me->launch.places_at);
}

PORT_INLINE void meet(lane *me)
{
    port_barrier(&me->waiter.port);
}

/* After this, a release by any thread publishes what the whole lane has written. */
PORT_INLINE void drain_and_meet(lane *me)
{
    port_drain();
    meet(me);
}
