/* The LL and LL128 movers, whose FIFO lines carry their own flags. A thread handles a piece of 16 bytes at a time.
 *
 *     LL      data flag data flag, 4 bytes each
 *     LL128   all data, but the last piece of a line has 8 bytes of data and 8 of flag */
#pragma once

#include "hw/device/move_vector.h"

enum { LINE_BYTES = PORT_LINE_PIECES * CB_PACK_BYTES, LINE_DATA_BYTES = LINE_BYTES - 8 };

/* What a thread has in flight: `depth` pieces from each of `breadth` sources. The counts are constants. */
typedef struct {
    bool wide;   /* LL128 */
    bool ragged; /* the buffers need not be whole, aligned words of 8 bytes */
    int depth, breadth;
} line_flight;

enum { MOST_PIECES = 4 };

typedef struct {
    bool wide, ragged;
    bool exists; /* alike in a warp */
    bool ends_line;
    uint32_t wire_at, at; /* in a slot, and in a buffer */
    int bytes;            /* of data from there; none if negative */
} piece;

PORT_INLINE uint64_t load_word(uint64_t address, int bytes, bool ragged)
{
    if (!ragged)
        return bytes > 0 ? *GLOBAL(uint64_t, address) : 0;
    uint64_t value = 0;
    PORT_UNROLL
    for (int i = 0; i < 8; i++)
        value |= (uint64_t)(i < bytes ? *GLOBAL(uint8_t, address + i) : 0) << 8 * i;
    return value;
}

PORT_INLINE void store_word(uint64_t address, uint64_t value, int bytes, bool ragged)
{
    if (!ragged) {
        if (bytes > 0)
            *GLOBAL(uint64_t, address) = value;
        return;
    }
    PORT_UNROLL
    for (int i = 0; i < 8; i++)
        if (i < bytes)
            *GLOBAL(uint8_t, address + i) = (uint8_t)(value >> 8 * i);
}

PORT_INLINE pack load_data(uint64_t buffer, piece part)
{
    return (pack)(pack_halves){load_word(buffer + part.at, part.bytes, part.ragged),
                               part.wide ? load_word(buffer + part.at + 8, part.bytes - 8, part.ragged) : 0};
}

PORT_INLINE void store_data(uint64_t buffer, pack data, piece part)
{
    store_word(buffer + part.at, ((pack_halves)data)[0], part.bytes, part.ragged);
    if (part.wide)
        store_word(buffer + part.at + 8, ((pack_halves)data)[1], part.bytes - 8, part.ragged);
}

PORT_INLINE void send_piece(uint64_t slot, pack data, uint64_t mark, piece part)
{
    if (!part.wide)
        port_store_piece(slot + part.wire_at, (pack){data[0], (uint32_t)mark, data[1], (uint32_t)mark});
    else
        port_store_line(slot + part.wire_at,
                        (pack)(pack_halves){((pack_halves)data)[0], part.ends_line ? mark : ((pack_halves)data)[1]},
                        part.ends_line);
}

PORT_INLINE uint32_t polled_at(piece part)
{
    return part.wide && PORT_LINE_RUN > 1 ? part.wire_at | (LINE_BYTES - CB_PACK_BYTES) : part.wire_at;
}

/* Whether what was polled has yet to arrive. In LL128 only the end of a line tells. */
PORT_INLINE bool is_late(pack polled, uint64_t mark, piece part)
{
    if (!part.wide)
        return polled[1] != (uint32_t)mark || polled[3] != (uint32_t)mark;
    return (PORT_LINE_RUN > 1 || part.ends_line) && ((pack_halves)polled)[1] != mark;
}

/* Reads several sources at once. The warp polls as one. If it has not loaded its lines in one instruction, a thread
 * may hold data older than the flag that another saw, and all load once more. */
PORT_INLINE void receive_pieces(lane *me, const work *job, uint32_t first, const piece *parts, line_flight shape,
                                pack got[][MOST_PIECES])
{
    uint64_t addresses[MOST_BREADTH], marks[MOST_BREADTH];
    PORT_UNROLL
    for (int s = 0; s < shape.breadth; s++) {
        bool exists = first + s < job->task.sources;
        addresses[s] = exists ? address_of(job, first + s) : 0;
        marks[s] = exists ? job->ends[first + s].mark : 0;
        PORT_UNROLL
        for (int p = 0; p < shape.depth; p++)
            got[s][p] = exists && !marks[s] ? load_data(addresses[s], parts[p]) : (pack){0};
    }
    spin state = {0, 0};
    bool late, whole;
    do {
        late = false;
        whole = !shape.wide || port_in_step();
        PORT_UNROLL
        for (int i = 0; i < shape.breadth * shape.depth; i++) {
            int s = i / shape.depth, p = i % shape.depth;
            if (marks[s] && parts[p].exists)
                got[s][p] = port_load_piece(addresses[s] + polled_at(parts[p]), me->launch.nontemporal);
        }
        PORT_UNROLL
        for (int i = 0; i < shape.breadth * shape.depth; i++) {
            int s = i / shape.depth, p = i % shape.depth;
            late |= marks[s] && parts[p].exists && is_late(got[s][p], marks[s], parts[p]);
        }
    } while (port_any(late) && !port_any(!keep_waiting(&me->waiter, &state, 0)));
    PORT_UNROLL
    for (int i = 0; i < shape.breadth * shape.depth; i++) {
        int s = i / shape.depth, p = i % shape.depth;
        if (marks[s] && !shape.wide)
            got[s][p] = (pack){got[s][p][0], got[s][p][2]};
        else if (marks[s] && parts[p].exists && !whole)
            got[s][p] = port_load_piece(addresses[s] + parts[p].wire_at, false);
    }
}

PORT_INLINE void move_pieces(lane *me, const work *job, const piece *parts, line_flight shape)
{
    pack sums[MOST_PIECES] = {{0}}, got[MOST_BREADTH][MOST_PIECES];
    for (uint32_t first = 0; first < job->task.sources; first += shape.breadth) {
        receive_pieces(me, job, first, parts, shape, got);
        PORT_UNROLL
        for (int s = 0; s < shape.breadth; s++)
            if (first + s < job->task.sources)
                fold(me, sums, got[s], first + s == 0, shape.depth, shape.wide ? CB_PACK_BYTES : 8);
    }
    for (uint32_t target = job->task.sources; target < job->task.ends; target++) {
        uint64_t address = address_of(job, target), mark = job->ends[target].mark;
        PORT_UNROLL
        for (int p = 0; p < shape.depth; p++) {
            if (!mark)
                store_data(address, sums[p], parts[p]);
            else if (parts[p].exists)
                send_piece(address, sums[p], mark, parts[p]);
        }
    }
}

PORT_INLINE piece piece_of(uint32_t number, uint32_t pieces, uint32_t bytes, line_flight shape)
{
    piece part = {shape.wide, shape.ragged, number < pieces, shape.wide && (number + 1) % PORT_LINE_PIECES == 0};
    part.wire_at = number * CB_PACK_BYTES;
    part.at = shape.wide ? part.wire_at - number / PORT_LINE_PIECES * 8 : number * 8;
    part.bytes = part.ends_line && part.at + 8 < bytes ? 8 : (int)(bytes - part.at);
    return part;
}

/* Whole warps take part, and even an empty chunk has a line, so that its receiver waits for it. */
PORT_INLINE void move_chunk(lane *me, const work *job, line_flight shape)
{
    uint32_t bytes = (uint32_t)job->bytes, least = bytes ? bytes : 1;
    uint32_t pieces = shape.wide ? (least + LINE_DATA_BYTES - 1) / LINE_DATA_BYTES * PORT_LINE_PIECES : (least + 7) / 8;
    pieces = (pieces + PORT_WARP - 1) / PORT_WARP * PORT_WARP;
    uint32_t run = shape.wide ? PORT_LINE_RUN : 1, stride = me->launch.threads * run;
    for (uint32_t first = me->thread * run; first < pieces; first += stride * shape.depth) {
        for (uint32_t i = 0; i < run; i++) {
            piece parts[MOST_PIECES];
            PORT_UNROLL
            for (int p = 0; p < shape.depth; p++)
                parts[p] = piece_of(first + i + p * stride, pieces, bytes, shape);
            move_pieces(me, job, parts, shape);
        }
    }
}

/* A small chunk is quickest with the fewest instructions, and a large one with the most loads in flight. */
PORT_INLINE void move_lines(lane *me, const work *job)
{
    bool wide = job->task.action == CB_DO_LL128, ragged = (job->bytes | job->task.odd_bits) % 8 != 0;
    bool small = job->bytes <= (uint64_t)me->launch.threads * (wide ? CB_PACK_BYTES : 8);
    if (wide && (ragged || small))
        move_chunk(me, job, (line_flight){true, ragged, 1, 2});
    else if (wide)
        move_chunk(me, job, (line_flight){true, false, MOST_PIECES, 2});
    else if (ragged)
        move_chunk(me, job, (line_flight){false, true, 1, 1});
    else if (!small)
        move_chunk(me, job, (line_flight){false, false, MOST_PIECES, 2});
    else if (job->task.sources == 1)
        move_chunk(me, job, (line_flight){false, false, 1, 1});
    else
        move_chunk(me, job, (line_flight){false, false, 1, MOST_BREADTH});
}
