/* A move by the lane itself. For each FIFO one thread waits for a chunk or a free slot, all move the data, and the same
 * threads tell the other ends. */
#pragma once

#include "hw/device/move_lines.h"
#include "hw/device/move_tiles.h"

/* The ledger remembers what a counter last said, which saves most polls for free slots. */
PORT_INLINE void take_slot(lane *me, const work *job, uint32_t index)
{
    PORT_LDS cb_end *end = &job->ends[index];
    PORT_LDS cb_account *account = account_of(me, end);
    uint64_t mark = ++account->mark, slot_at = account->slot_at, next_at = slot_at + me->launch.slot_bytes;
    account->slot_at = next_at < me->launch.fifo_bytes ? next_at : 0;
    end->address = end->slots + slot_at - job->bias;
    end->mark = mark;
    if (!end->awaited || mark <= account->seen + end->slack)
        return;
    account->seen = await_counter(&me->waiter, end->awaited, mark - end->slack);
    if (index < job->task.sources)
        port_acquire();
}

PORT_INLINE void take_slots(lane *me, const work *job)
{
    for (uint32_t i = me->thread; i < job->task.ends; i += me->launch.threads)
        if (job->ends[i].slots)
            take_slot(me, job, i);
    meet(me);
}

PORT_INLINE void tell_fifos(const lane *me, const work *job)
{
    for (uint32_t i = me->thread; i < job->task.ends; i += me->launch.threads) {
        uint64_t counter = job->ends[i].posted, mark = job->ends[i].mark;
        if (counter && i < job->task.sources)
            port_post(counter, mark);
        else if (counter)
            port_publish(counter, mark);
    }
}

/* Cuts off a head, so that the bulk starts aligned in the first target, and a tail. Ends that do not line up leave no
 * bulk, unless tiles take any address. */
PORT_INLINE void move_plain(lane *me, const work *job)
{
    bool tiled = PORT_TILE_ALIGN && job->task.action == CB_DO_TILES;
    uint64_t bytes = job->bytes, head = -address_of(job, job->task.sources) & (tiled ? 127 : CB_PACK_BYTES - 1);
    if (head > bytes || (job->task.skew_bits && !(tiled && PORT_TILE_ALIGN == 1)))
        head = bytes;
    uint64_t tail = bytes - (bytes - head) % CB_PACK_BYTES;
    if (!tiled)
        move_packs(me, job, head, tail);
#if PORT_TILE_ALIGN
    else if (head < tail)
        move_tiles(me, job, head, tail);
#endif
    /* A loop, so that the narrow code is there once. */
    for (uint64_t from = head ? 0 : tail, to = head ? head : bytes; from < to;) {
        move_narrow(me, job, from, to);
        from = from < tail ? tail : to;
        to = bytes;
    }
}

PORT_INLINE void move(lane *me, const work *job)
{
    if (job->task.has_fifos)
        take_slots(me, job);
    if (job->task.action <= CB_DO_TILES) {
        move_plain(me, job);
        port_drain();
    } else {
        move_lines(me, job);
    }
    meet(me);
    if (job->task.has_fifos)
        tell_fifos(me, job);
}
