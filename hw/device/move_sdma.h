/* The SDMA mover: a lane's first thread adds packets to a queue that all lanes of the rank share. */
#pragma once

#include <stddef.h>

#include "hw/device/lane.h"
#include "hw/sdma/packets.h"

PORT_INLINE void submit(lane *me, uint64_t address, cb_sdma_packet packet)
{
    const PORT_GLOBAL cb_sdma_queue *queue = GLOBAL(const cb_sdma_queue, address);
    uint64_t published = address + offsetof(cb_sdma_queue, published);
    uint64_t begin = port_reserve(address + offsetof(cb_sdma_queue, reserved), sizeof packet);
    uint64_t after = begin + sizeof packet;

    /* The ring must never be quite full, or the engine would take it for empty. */
    if (after >= queue->ring_bytes)
        await_counter(&me->waiter, queue->read_position, after - queue->ring_bytes + 1);
    acquire_counter(&me->waiter, published, begin);
    if (me->waiter.gave_up)
        return;
    uint64_t slot = queue->ring + (begin & (queue->ring_bytes - 1));
    *GLOBAL(pack, slot) = (pack){packet.words[0], packet.words[1], packet.words[2], packet.words[3]};
    *GLOBAL(pack, slot + CB_PACK_BYTES) = (pack){packet.words[4], packet.words[5], packet.words[6], packet.words[7]};
    port_publish(queue->write_position, after);
    port_publish(queue->doorbell, after);
    port_publish(published, after);
}

PORT_INLINE void put(lane *me, const work *job)
{
    drain_and_meet(me);
    for (uint64_t at = 0; me->thread == 0 && at < job->bytes; at += me->launch.put_bytes) {
        uint32_t bytes = job->bytes - at < me->launch.put_bytes ? (uint32_t)(job->bytes - at) : me->launch.put_bytes;
        submit(me, job->ends[1].posted,
               cb_sdma_copy(me->launch.sdma_format, address_of(job, 1) + at, address_of(job, 0) + at, bytes));
    }
}

PORT_INLINE void signal_after_puts(lane *me, const work *job)
{
    drain_and_meet(me);
    for (uint32_t i = 0; me->thread == 0 && i < job->task.ends; i++)
        submit(me, job->ends[i].posted, cb_sdma_add(me->launch.sdma_format, job->ends[i].address, 1));
}
