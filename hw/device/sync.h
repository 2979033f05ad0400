/* Flags and barriers. */
#pragma once

#include "hw/device/lane.h"

PORT_INLINE void signal_flags(lane *me, const task *job)
{
    drain_and_meet(me);
    for (uint32_t i = job->sources + me->thread; i < job->ends; i += me->launch.threads) {
        end flag = task_end(me, job, i);
        port_increment(counter_address(me, flag.rank, CB_COUNTER_FLAG, flag.place));
    }
}

PORT_INLINE void await_flags(lane *me, const task *job)
{
    for (uint32_t i = me->thread; i < job->sources; i += me->launch.threads) {
        int port = task_end(me, job, i).place;
        uint64_t signals = ++port_ledger(me, port)[CB_LEDGER_WAITED];
        acquire_counter(&me->waiter, counter_address(me, me->rank, CB_COUNTER_FLAG, port), signals);
    }
    meet(me);
}

PORT_INLINE uint64_t begin_barrier(lane *me, int kind)
{
    if (me->thread == 0)
        ledger(me)[kind]++;
    drain_and_meet(me);
    return ledger(me)[kind];
}

PORT_INLINE void peer_barrier(lane *me)
{
    uint64_t barriers = begin_barrier(me, CB_LEDGER_PEER_BARRIERS);
    for (int peer = (int)me->thread; peer < me->plan->ranks; peer += (int)me->launch.threads) {
        uint64_t arrived = counter_address(me, peer, CB_COUNTER_ARRIVED, me->rank);
        if (me->has_worked)
            port_publish(arrived, barriers);
        else
            port_post(arrived, barriers);
    }
    for (int peer = (int)me->thread; peer < me->plan->ranks; peer += (int)me->launch.threads)
        acquire_counter(&me->waiter, counter_address(me, me->rank, CB_COUNTER_ARRIVED, peer), barriers);
    meet(me);
}

PORT_INLINE void grid_barrier(lane *me)
{
    uint64_t barriers = begin_barrier(me, CB_LEDGER_GRID_BARRIERS);
    if (me->thread == 0) {
        uint64_t arrivals = view_of(me, me->rank)->control;
        port_increment(arrivals);
        acquire_counter(&me->waiter, arrivals, barriers * me->launch.lanes);
    }
    meet(me);
}
