/* The LL and LL128 movers, whose FIFO lines carry their own flags. A thread handles a piece of 16 bytes at a time.
 *
 *     LL      data flag data flag, 4 bytes each
 *     LL128   all data, but the last piece of a line has 8 bytes of data and 8 of flag */
#pragma once

#include "hw/device/move_vector.h"

enum { LINE_BYTES = PORT_LINE_PIECES * CB_PACK_BYTES, LINE_DATA_BYTES = LINE_BYTES - 8 };

/* Up to 8 bytes of a buffer, at any address. `bytes` may be negative. */
PORT_INLINE uint64_t load_bytes(uint64_t address, int bytes)
{
    if (bytes >= 8 && address % 8 == 0)
        return *GLOBAL(uint64_t, address);
    uint64_t value = 0;
    if (bytes <= 0)
        return value;
    PORT_UNROLL
    for (int i = 0; i < 8; i++)
        value |= (uint64_t)(i < bytes ? *GLOBAL(uint8_t, address + i) : 0) << 8 * i;
    return value;
}

PORT_INLINE void store_bytes(uint64_t address, uint64_t value, int bytes)
{
    if (bytes >= 8 && address % 8 == 0) {
        *GLOBAL(uint64_t, address) = value;
        return;
    }
    for (int i = 0; i < bytes && i < 8; i++)
        *GLOBAL(uint8_t, address + i) = (uint8_t)(value >> 8 * i);
}

PORT_INLINE bool ends_line(uint64_t address)
{
    return address % LINE_BYTES == LINE_BYTES - CB_PACK_BYTES;
}

/* The warp polls as one, since only a thread that holds the end of a line sees its flag. */
PORT_INLINE pack receive_piece(lane *me, uint64_t address, uint64_t mark, bool wide)
{
    uint64_t polled = wide && PORT_LINE_RUN > 1 ? address | (LINE_BYTES - CB_PACK_BYTES) : address;
    spin state = {0, 0};
    pack piece;
    bool late;
    do {
        piece = port_load_piece(polled, me->launch.nontemporal);
        late = wide ? ends_line(polled) && ((pack_halves)piece)[1] != mark
                    : piece[1] != (uint32_t)mark || piece[3] != (uint32_t)mark;
    } while (port_any(late) && !port_any(!keep_waiting(&me->waiter, &state, polled)));
    if (!wide)
        return (pack){piece[0], piece[2]};
    return polled == address ? piece : port_load_piece(address, false);
}

PORT_INLINE void send_piece(uint64_t address, pack data, uint64_t mark, bool wide)
{
    if (!wide)
        data = (pack){data[0], (uint32_t)mark, data[1], (uint32_t)mark};
    else if (ends_line(address))
        data = (pack){data[0], data[1], (uint32_t)mark, (uint32_t)(mark >> 32)};
    port_store_piece(address, data);
}

PORT_INLINE void move_piece(lane *me, const task *job, uint32_t piece, bool wide)
{
    uint64_t wire_at = (uint64_t)piece * CB_PACK_BYTES;
    uint64_t at = wide ? wire_at - (uint64_t)(piece / PORT_LINE_PIECES) * 8 : wire_at / 2;
    int room = wide && !ends_line(wire_at) ? CB_PACK_BYTES : 8;
    int bytes = at + room <= job->span.bytes ? room : (int)(job->span.bytes - at);
    pack sum = {0};
    for (uint32_t source = 0; source < job->sources; source++) {
        cb_place from = places(me)[source];
        pack data = from.mark ? receive_piece(me, from.address + wire_at, from.mark, wide)
                              : (pack)(pack_halves){load_bytes(from.address + at, bytes),
                                                    wide ? load_bytes(from.address + at + 8, bytes - 8) : 0};
        sum = source ? reduce(reduction_of(me), sum, data, wide ? CB_PACK_BYTES : 8) : data;
    }
    for (uint32_t target = job->sources; target < job->ends; target++) {
        cb_place to = places(me)[target];
        if (to.mark) {
            send_piece(to.address + wire_at, sum, to.mark, wide);
            continue;
        }
        store_bytes(to.address + at, ((pack_halves)sum)[0], bytes);
        if (wide)
            store_bytes(to.address + at + 8, ((pack_halves)sum)[1], bytes - 8);
    }
}

/* Whole warps take part, and even an empty chunk has a line, so that its receiver waits for it. */
PORT_INLINE void move_lines(lane *me, const task *job, bool wide)
{
    uint32_t bytes = job->span.bytes ? (uint32_t)job->span.bytes : 1, run = wide ? PORT_LINE_RUN : 1;
    uint32_t pieces = wide ? (bytes + LINE_DATA_BYTES - 1) / LINE_DATA_BYTES * PORT_LINE_PIECES : (bytes + 7) / 8;
    pieces = (pieces + PORT_WARP - 1) / PORT_WARP * PORT_WARP;
    for (uint32_t first = me->thread * run; first < pieces; first += me->launch.threads * run)
        for (uint32_t piece = first; piece < first + run; piece++)
            move_piece(me, job, piece, wide);
}
