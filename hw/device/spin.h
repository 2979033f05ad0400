/* Bounded spins. A thread that has given up waits for nothing more, so its kernel ends, with wrong data and a status.
 * No address depends on data, so it harms nothing on the way. */
#pragma once

#include "hw/device/port.h"

typedef struct {
    port_thread port;
    cb_patience patience;
    uint32_t step; /* to report on giving up */
    bool gave_up;
} waiter;

typedef struct {
    uint32_t polls;
    uint64_t since_ns;
} spin;

enum { POLLS_PER_LOOK = 256 };

/* To be called after each poll that failed, with the counter or else 0. One thread's giving up ends the spins of all.
 */
PORT_INLINE bool keep_waiting(waiter *me, spin *state, uint64_t counter)
{
    if (me->gave_up)
        return false;
    port_pause(&me->port, counter, state->polls);
    if (++state->polls % POLLS_PER_LOOK)
        return true;
    uint64_t now_ns = port_clock_ns();
    if (!state->since_ns)
        state->since_ns = now_ns;
    if (port_poll(me->patience.status)) {
        me->gave_up = true;
    } else if (now_ns - state->since_ns > me->patience.timeout_ns) {
        port_post(me->patience.status, cb_status_of(me->port.block, me->step));
        me->gave_up = true;
    }
    return !me->gave_up;
}

/* Waits until a counter is at least `least`, and returns what it saw last. It acquires nothing. */
PORT_INLINE uint64_t await_counter(waiter *me, uint64_t counter, uint64_t least)
{
    spin state = {0, 0};
    uint64_t seen;
    do
        seen = port_poll(counter);
    while (seen < least && keep_waiting(me, &state, counter));
    return seen;
}

PORT_INLINE void acquire_counter(waiter *me, uint64_t counter, uint64_t least)
{
    await_counter(me, counter, least);
    port_acquire();
}
