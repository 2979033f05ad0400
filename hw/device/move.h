/* A move by the lane itself: one thread for each place finds it and waits for it, all move the data, and the same
 * threads tell the other ends of the FIFOs. */
#pragma once

#include "hw/device/move_lines.h"
#include "hw/device/move_tiles.h"

PORT_INLINE bool has_lines(const task *job)
{
    return job->op->mover == CB_MOVER_LL || job->op->mover == CB_MOVER_LL128;
}

PORT_INLINE uint64_t slot_address(const lane *me, int receiver, int port, uint64_t mark)
{
    uint32_t slots = me->plan->fifo_slots;
    uint64_t fifo = (uint64_t)me->number * me->plan->fifo_ports + port;
    return view_of(me, receiver)->control + me->launch.fifos_at +
           (fifo * slots + (mark - 1) % slots) * me->launch.slot_bytes;
}

PORT_INLINE cb_place await_chunk(lane *me, const task *job, end from)
{
    uint64_t mark = ++port_ledger(me, from.place)[CB_LEDGER_RECEIVED];
    if (!has_lines(job))
        acquire_counter(&me->waiter, counter_address(me, me->rank, CB_COUNTER_FILLED, from.place), mark);
    return (cb_place){slot_address(me, me->rank, from.place, mark), mark,
                      counter_address(me, from.rank, CB_COUNTER_FREED, from.place)};
}

/* The ledger remembers how many slots were last seen freed, which saves most polls. */
PORT_INLINE cb_place await_slot(lane *me, const task *job, end to)
{
    PORT_LDS uint64_t *counts = port_ledger(me, to.place);
    uint64_t mark = ++counts[CB_LEDGER_SENT], slots = me->plan->fifo_slots;
    if (mark > counts[CB_LEDGER_FREED] + slots)
        counts[CB_LEDGER_FREED] =
            await_counter(&me->waiter, counter_address(me, me->rank, CB_COUNTER_FREED, to.place), mark - slots);
    return (cb_place){slot_address(me, to.rank, to.place, mark), mark,
                      has_lines(job) ? 0 : counter_address(me, to.rank, CB_COUNTER_FILLED, to.place)};
}

PORT_INLINE void find_places(lane *me, const task *job)
{
    for (uint32_t i = me->thread; i < job->ends; i += me->launch.threads) {
        end at = task_end(me, job, i);
        places(me)[i] = at.space != CB_FIFO ? (cb_place){buffer_address(me, job, at), 0, 0}
                        : i < job->sources  ? await_chunk(me, job, at)
                                            : await_slot(me, job, at);
    }
}

PORT_INLINE void tell_fifos(const lane *me, const task *job)
{
    for (uint32_t i = me->thread; i < job->ends; i += me->launch.threads) {
        cb_place place = places(me)[i];
        if (place.counter && i < job->sources)
            port_post(place.counter, place.mark);
        else if (place.counter)
            port_publish(place.counter, place.mark);
    }
}

/* Cuts off a head, so that the bulk starts aligned in the first target, and a tail. Places that do not line up leave
 * no bulk, unless tiles take any address. */
PORT_INLINE void move_plain(lane *me, const task *job)
{
    uint64_t target = places(me)[job->sources].address, bytes = job->span.bytes, addresses = 0, skew = 0;
    for (uint32_t i = 0; i < job->ends; i++) {
        addresses |= places(me)[i].address;
        skew |= places(me)[i].address ^ target;
    }
    bool tiled = PORT_TILE_ALIGN && job->op->mover == CB_MOVER_TDM;
    uint64_t head = -target & (tiled ? 127 : CB_PACK_BYTES - 1);
    if (head > bytes || skew & (tiled ? PORT_TILE_ALIGN - 1 : CB_PACK_BYTES - 1))
        head = bytes;
    uint64_t tail = bytes - (bytes - head) % CB_PACK_BYTES;
    if (!tiled)
        move_packs(me, job, head, tail);
#if PORT_TILE_ALIGN
    else if (head < tail)
        move_tiles(me, job, head, tail);
#endif
    /* A loop, so that the narrow code is there once. */
    for (uint64_t from = head ? 0 : tail, to = head ? head : bytes; from < to; from = from < tail ? tail : to, to = bytes)
        move_narrow(me, job, addresses, from, to);
}

PORT_INLINE void move(lane *me, const task *job)
{
    find_places(me, job);
    meet(me);
    if (job->op->mover == CB_MOVER_LL) {
        move_lines(me, job, false);
    } else if (job->op->mover == CB_MOVER_LL128) {
        move_lines(me, job, true);
    } else {
        move_plain(me, job);
        port_drain();
    }
    meet(me);
    tell_fifos(me, job);
}
