/* Flags and barriers. Each end has a thread to itself, as far as there are threads. */
#pragma once

#include "hw/device/lane.h"

PORT_INLINE void signal_flags(lane *me, const work *job)
{
    drain_and_meet(me);
    for (uint32_t i = me->thread; i < job->task.ends; i += me->launch.threads)
        port_increment(job->ends[i].posted);
}

PORT_INLINE void await_flags(lane *me, const work *job)
{
    for (uint32_t i = me->thread; i < job->task.ends; i += me->launch.threads)
        acquire_counter(&me->waiter, job->ends[i].awaited, ++account_of(me, &job->ends[i])->mark);
    meet(me);
}

PORT_INLINE void arrive(uint64_t counter, uint64_t barriers, bool publishes)
{
    if (publishes)
        port_publish(counter, barriers);
    else
        port_post(counter, barriers);
}

PORT_INLINE void arrive_at_peers(lane *me, const work *job, bool publishes)
{
    if (publishes)
        drain_and_meet(me);
    for (uint32_t i = me->thread; i < job->task.ends; i += me->launch.threads)
        arrive(job->ends[i].posted, account_of(me, &job->ends[i])->mark + 1, publishes);
}

PORT_INLINE void grid_barrier(lane *me, const work *job)
{
    drain_and_meet(me);
    if (me->thread == 0) {
        port_increment(job->ends->posted);
        acquire_counter(&me->waiter, job->ends->awaited, ++account_of(me, job->ends)->mark * me->launch.lanes);
    }
    meet(me);
}
