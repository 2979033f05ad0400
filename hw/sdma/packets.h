/* SDMA packets, as pure functions that host and device share. The layouts are those of ROCr's sdma_registers.h. */
#pragma once

#include <stdint.h>

typedef enum { CB_SDMA_GFX9, CB_SDMA_GFX1250 } cb_sdma_format;

enum {
    CB_SDMA_NOP = 0,
    CB_SDMA_COPY = 1,
    CB_SDMA_ATOMIC = 10,
    CB_SDMA_ADD_64 = 47,
    CB_SDMA_SYSTEM = 3, /* a scope, which only gfx1250 takes */
    CB_SDMA_COPY_WORDS = 7,
    CB_SDMA_ADD_WORDS = 8,
    CB_SDMA_MOST_COPY_BYTES = 0x3FFFFFE0,
};

/* A packet, and no-ops after it. With one size that divides the ring's, no packet can cross the ring's end. */
typedef struct {
    uint32_t words[8];
} cb_sdma_packet;

/* `bytes` is from 1 to CB_SDMA_MOST_COPY_BYTES. */
static inline cb_sdma_packet cb_sdma_copy(cb_sdma_format format, uint64_t target, uint64_t source, uint32_t bytes)
{
    uint32_t scope = format == CB_SDMA_GFX1250 ? CB_SDMA_SYSTEM : 0, independent = format == CB_SDMA_GFX1250;
    return (cb_sdma_packet){{CB_SDMA_COPY | independent << 28, bytes - 1, scope << 18 | scope << 26, (uint32_t)source,
                             (uint32_t)(source >> 32), (uint32_t)target, (uint32_t)(target >> 32), CB_SDMA_NOP}};
}

/* Adds to a 64-bit counter, after the earlier packets of the queue. */
static inline cb_sdma_packet cb_sdma_add(cb_sdma_format format, uint64_t counter, uint64_t addend)
{
    uint32_t scope = format == CB_SDMA_GFX1250 ? CB_SDMA_SYSTEM : 0;
    return (cb_sdma_packet){{CB_SDMA_ATOMIC | scope << 20 | (uint32_t)CB_SDMA_ADD_64 << 25, (uint32_t)counter,
                             (uint32_t)(counter >> 32), (uint32_t)addend, (uint32_t)(addend >> 32), 0, 0, 0}};
}

/* A queue as its producers see it. Positions count bytes and only grow. */
typedef struct {
    uint64_t ring, read_position, write_position, doorbell; /* addresses */
    uint64_t ring_bytes;                                    /* a power of two */
    uint64_t reserved, published;                           /* positions that the producers keep among themselves */
} cb_sdma_queue;
