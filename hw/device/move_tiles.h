/* The TDM mover: each warp stages tiles in a window of LDS, or in two by turns. */
#pragma once

#include "hw/device/move_vector.h"

#if PORT_TILE_ALIGN
/* A window holds an equal part from each source. The reduction ends up in the first. */
PORT_INLINE void reduce_parts(const lane *me, const work *job, uint32_t window, uint32_t part, uint32_t bytes)
{
    for (uint32_t at = me->thread % PORT_WARP * CB_PACK_BYTES; at < bytes; at += PORT_WARP * CB_PACK_BYTES) {
        PORT_LDS pack *result = LDS(pack, &me->waiter.port, window + at);
        pack sum = *result;
        for (uint32_t source = 1; source < job->task.sources; source++)
            sum = reduce(me->launch.dtype, me->launch.redop, sum, result[source * part / CB_PACK_BYTES], CB_PACK_BYTES);
        *result = sum;
    }
    port_tiles_written();
}

/* No larger than a window allows, nor than it takes to give every warp one. Loads are fastest at 256 bytes. */
PORT_INLINE uint32_t part_bytes(const lane *me, const work *job, uint64_t bytes)
{
    uint32_t warps = me->launch.threads / PORT_WARP, most = me->launch.tile_bytes / job->task.sources;
    most &= most < 256 ? ~15U : ~255U;
    uint32_t share = bytes < (uint64_t)most * warps ? ((uint32_t)bytes / warps + 256) & ~255U : most;
    return share < most ? share : most;
}

PORT_INLINE void move_tiles(lane *me, const work *job, uint64_t from, uint64_t to)
{
    port_thread *port = &me->waiter.port;
    uint32_t warp = me->thread / PORT_WARP, warps = me->launch.threads / PORT_WARP;
    uint32_t part = part_bytes(me, job, to - from), tiles = 0;
    port_tiles_begin(port);
    for (uint64_t at = from + (uint64_t)warp * part; at < to; at += (uint64_t)warps * part, tiles++) {
        uint32_t bytes = to - at < part ? (uint32_t)(to - at) : part;
        uint32_t second = me->launch.tile_windows > 1 && tiles % 2 ? warps : 0;
        uint32_t window = me->launch.tiles_at + (second + warp) * me->launch.tile_bytes;
        if (tiles && me->launch.tile_windows == 1)
            port_tiles_wait(port);
        for (uint32_t source = 0; source < job->task.sources; source++)
            port_tile_load(port, window + source * part, address_of(job, source) + at, bytes);
        port_tiles_wait(port);
        if (job->task.sources > 1)
            reduce_parts(me, job, window, part, bytes);
        for (uint32_t target = job->task.sources; target < job->task.ends; target++)
            port_tile_store(port, address_of(job, target) + at, window, bytes);
    }
    port_tiles_end(port);
}
#endif
