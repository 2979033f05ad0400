/* The vector mover: loads and stores, as wide as the ends' alignment allows. */
#pragma once

#include "hw/device/lane.h"
#include "hw/device/reduce.h"

/* Takes `count` packs from a source, of which the first `bytes` matter, into the results so far. */
PORT_INLINE void fold(const lane *me, pack *results, const pack *source, bool is_first, int count, int bytes)
{
    PORT_UNROLL
    for (int i = 0; i < count; i++)
        results[i] = is_first ? source[i] : reduce(me->launch.dtype, me->launch.redop, results[i], source[i], bytes);
}

PORT_INLINE pack load_unit(uint64_t address, int width)
{
    if (width == CB_PACK_BYTES)
        return *GLOBAL(pack, address);
    return (pack){width == 4   ? *GLOBAL(uint32_t, address)
                  : width == 2 ? *GLOBAL(uint16_t, address)
                               : *GLOBAL(uint8_t, address)};
}

PORT_INLINE void store_unit(uint64_t address, pack unit, int width)
{
    if (width == CB_PACK_BYTES)
        *GLOBAL(pack, address) = unit;
    else if (width == 4)
        *GLOBAL(uint32_t, address) = unit[0];
    else if (width == 2)
        *GLOBAL(uint16_t, address) = (uint16_t)unit[0];
    else
        *GLOBAL(uint8_t, address) = (uint8_t)unit[0];
}

/* What a thread has in flight: `depth` units of `width` bytes from each of `breadth` sources. All are constants. */
typedef struct {
    int width, depth, breadth;
} flight;

enum { MOST_DEPTH = 8, MOST_BREADTH = 4 };

/* The units of one thread in one turn of the loop. */
typedef struct {
    uint64_t at;
    uint32_t stride, left; /* bytes from one to the next, and bytes from `at` that may be touched */
    pack units[MOST_DEPTH];
} handful;

PORT_INLINE void gather_sources(const lane *me, const work *job, handful *hand, uint32_t first, uint32_t sources,
                                flight shape)
{
    pack got[MOST_BREADTH][MOST_DEPTH];
    PORT_UNROLL
    for (int s = 0; s < shape.breadth; s++) {
        uint32_t left = first + s < sources ? hand->left : 0;
        uint64_t address = left ? address_of(job, first + s) + hand->at : 0;
        PORT_UNROLL
        for (uint32_t u = 0, offset = 0; u < (uint32_t)shape.depth; u++, offset += hand->stride)
            got[s][u] = offset < left ? load_unit(address + offset, shape.width) : (pack){0};
    }
    PORT_UNROLL
    for (int s = 0; s < shape.breadth; s++)
        if (first + s < sources)
            fold(me, hand->units, got[s], first + s == 0, shape.depth, shape.width);
}

/* `sources` is apart from the task's so that a copy can pass a constant. */
PORT_INLINE void move_units(const lane *me, const work *job, uint32_t sources, uint64_t from, uint64_t to, flight shape)
{
    uint32_t stride = me->launch.threads * shape.width, turn = stride * shape.depth;
    turn = turn < me->launch.flight_bytes ? turn : me->launch.flight_bytes;
    for (uint64_t at = from + (uint64_t)me->thread * shape.width; at < to; at += turn) {
        handful hand = {.at = at, .stride = stride, .left = to - at < turn ? (uint32_t)(to - at) : turn};
        for (uint32_t first = 0; first < sources; first += shape.breadth)
            gather_sources(me, job, &hand, first, sources, shape);
        for (uint32_t target = sources; target < job->task.ends; target++) {
            uint64_t address = address_of(job, target) + at;
            PORT_UNROLL
            for (uint32_t u = 0, offset = 0; u < (uint32_t)shape.depth; u++, offset += stride)
                if (offset < hand.left)
                    store_unit(address + offset, hand.units[u], shape.width);
        }
    }
}

/* Every end is aligned to a pack at `from`, and `to` is a whole number of packs later. */
PORT_INLINE void move_packs(const lane *me, const work *job, uint64_t from, uint64_t to)
{
    if (job->task.sources == 1)
        move_units(me, job, 1, from, to, (flight){CB_PACK_BYTES, MOST_DEPTH, 1});
    else
        move_units(me, job, job->task.sources, from, to, (flight){CB_PACK_BYTES, 2, MOST_BREADTH});
}

/* What is reduced is at least aligned to its elements. */
PORT_INLINE void move_narrow(const lane *me, const work *job, uint64_t from, uint64_t to)
{
    uint64_t odd = job->task.odd_bits | from | to;
    if (odd % 4 == 0)
        move_units(me, job, job->task.sources, from, to, (flight){4, MOST_DEPTH, 1});
    else if (odd % 2 == 0)
        move_units(me, job, job->task.sources, from, to, (flight){2, 4, 1});
    else
        move_units(me, job, 1, from, to, (flight){1, 4, 1});
}
