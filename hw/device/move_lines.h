/* The LL and LL128 movers, whose FIFO lines carry their own flags. A thread handles a piece of 16 bytes at a time.
 *
 *     LL      data flag data flag, 4 bytes each
 *     LL128   all data, but the last piece of a line has 8 bytes of data and 8 of flag */
#pragma once

#include "hw/device/move_vector.h"

enum { LINE_BYTES = PORT_LINE_PIECES * CB_PACK_BYTES, LINE_DATA_BYTES = LINE_BYTES - 8 };

typedef struct {
    bool wide;   /* LL128; a constant */
    int breadth; /* sources that are polled together; a constant */
    bool ragged; /* the buffers are not whole, aligned words of 8 bytes */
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

/* Loads this thread's piece, and says whether it has yet to arrive. In LL128 only the end of a line tells. */
PORT_INLINE bool is_late(const lane *me, uint64_t slot, uint64_t mark, piece part, pack *data)
{
    if (!part.wide) {
        pack wire = port_load_piece(slot + part.wire_at, me->launch.nontemporal);
        *data = (pack){wire[0], wire[2]};
        return wire[1] != (uint32_t)mark || wire[3] != (uint32_t)mark;
    }
    uint32_t polled_at = PORT_LINE_RUN > 1 ? part.wire_at | (LINE_BYTES - CB_PACK_BYTES) : part.wire_at;
    *data = port_load_piece(slot + polled_at, me->launch.nontemporal);
    return (PORT_LINE_RUN > 1 || part.ends_line) && ((pack_halves)*data)[1] != mark;
}

/* Reads several sources at once. The warp polls as one. If it has not loaded its lines in one instruction, a thread
 * may hold data older than the flag that another saw, and all load once more. */
PORT_INLINE void receive_pieces(lane *me, const work *job, uint32_t first, piece part, pack *got)
{
    uint64_t addresses[MOST_BREADTH], marks[MOST_BREADTH];
    PORT_UNROLL
    for (int s = 0; s < part.breadth; s++) {
        bool exists = first + s < job->task.sources;
        addresses[s] = exists ? address_of(job, first + s) : 0;
        marks[s] = exists ? job->ends[first + s].mark : 0;
        got[s] = exists && !marks[s] ? load_data(addresses[s], part) : (pack){0};
    }
    spin state = {0, 0};
    bool late, whole;
    do {
        late = false;
        whole = !part.wide || port_in_step();
        PORT_UNROLL
        for (int s = 0; s < part.breadth; s++)
            if (marks[s])
                late |= is_late(me, addresses[s], marks[s], part, &got[s]);
    } while (port_any(late) && !port_any(!keep_waiting(&me->waiter, &state, 0)));
    PORT_UNROLL
    for (int s = 0; s < part.breadth; s++)
        if (!whole && marks[s])
            got[s] = port_load_piece(addresses[s] + part.wire_at, false);
}

PORT_INLINE void move_piece(lane *me, const work *job, piece part)
{
    pack sum = {0}, got[MOST_BREADTH];
    for (uint32_t first = 0; first < job->task.sources; first += part.breadth) {
        receive_pieces(me, job, first, part, got);
        PORT_UNROLL
        for (int s = 0; s < part.breadth; s++)
            if (first + s < job->task.sources)
                sum = first + s ? reduce(reduction_of(me), sum, got[s], part.wide ? CB_PACK_BYTES : 8) : got[s];
    }
    for (uint32_t target = job->task.sources; target < job->task.ends; target++) {
        if (job->ends[target].mark)
            send_piece(address_of(job, target), sum, job->ends[target].mark, part);
        else
            store_data(address_of(job, target), sum, part);
    }
}

/* Whole warps take part, and even an empty chunk has a line, so that its receiver waits for it. */
PORT_INLINE void move_pieces(lane *me, const work *job, bool wide, int breadth)
{
    uint32_t bytes = (uint32_t)job->bytes, least = bytes ? bytes : 1, run = wide ? PORT_LINE_RUN : 1;
    uint32_t pieces = wide ? (least + LINE_DATA_BYTES - 1) / LINE_DATA_BYTES * PORT_LINE_PIECES : (least + 7) / 8;
    pieces = (pieces + PORT_WARP - 1) / PORT_WARP * PORT_WARP;
    piece part = {wide, breadth, (bytes | job->task.odd_bits) % 8 != 0};
    for (uint32_t first = me->thread * run; first < pieces; first += me->launch.threads * run) {
        for (uint32_t i = 0; i < run; i++) {
            uint32_t number = first + i;
            part.ends_line = wide && (number + 1) % PORT_LINE_PIECES == 0;
            part.wire_at = number * CB_PACK_BYTES;
            part.at = wide ? part.wire_at - number / PORT_LINE_PIECES * 8 : number * 8;
            part.bytes = part.ends_line && part.at + 8 < bytes ? 8 : (int)(bytes - part.at);
            move_piece(me, job, part);
        }
    }
}

PORT_INLINE void move_lines(lane *me, const work *job)
{
    if (job->task.action == CB_DO_LL128)
        move_pieces(me, job, true, 2);
    else if (job->task.sources <= 2)
        move_pieces(me, job, false, 2);
    else
        move_pieces(me, job, false, MOST_BREADTH);
}
