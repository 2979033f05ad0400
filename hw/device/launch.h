/* What host and kernel agree on: the arguments, and the layout of the memory that they name. Addresses are numbers,
 * so that this reads the same in every address space. */
#pragma once

#include <stdint.h>

enum {
    CB_MOST_THREADS = 512,   /* in a block */
    CB_PACK_BYTES = 16,      /* what a thread moves at once */
    CB_LDS_PORT_BYTES = 128, /* the start of LDS is the port's own */
};

/* A rank's memory, as this process has it mapped. */
typedef struct {
    uint64_t buffers[3]; /* by cb_space */
    uint64_t control;
} cb_rank_view;

/* A source or target of the current move. */
typedef struct {
    uint64_t address;
    uint64_t mark;    /* for a FIFO, how many chunks it has carried with this one; 0 for a buffer */
    uint64_t counter; /* where the other end is told of that, or 0 */
} cb_place;

/* The words of a lane's ledger, in which it counts from launch to launch, so that nothing is reset between them.
 * The ports' words follow. */
enum { CB_LEDGER_PEER_BARRIERS, CB_LEDGER_GRID_BARRIERS, CB_LEDGER_PORTS };
enum { CB_LEDGER_SENT, CB_LEDGER_FREED, CB_LEDGER_RECEIVED, CB_LEDGER_WAITED, CB_LEDGER_PORT_WORDS };

/* A rank's control memory, which its peers write, starts with a row of counters for each lane. A row has these for
 * each port or peer. The FIFOs follow. */
enum { CB_COUNTER_FLAG, CB_COUNTER_FILLED, CB_COUNTER_FREED, CB_COUNTER_ARRIVED, CB_COUNTER_KINDS };
enum { CB_GRID_COUNTER_BYTES = 128 };

/* How long a spin may last, and where the first that gives up says so. */
typedef struct {
    uint64_t timeout_ns, status;
} cb_patience;

typedef struct {
    cb_patience patience;
    uint64_t images;     /* for each rank of this launch and each group: the views of all ranks, then its plan */
    uint64_t ledgers;    /* for each block */
    uint64_t queues;     /* a cb_sdma_queue for each rank of this launch and each target rank */
    uint64_t shift;      /* added to every input and output */
    uint64_t fifos_at;   /* in control memory */
    uint64_t slot_bytes; /* with the flags */
    uint32_t image_bytes, ledger_words, row_bytes;
    uint32_t plan_at, ledger_at, places_at, tiles_at; /* in LDS, where the image follows the port's bytes */
    uint32_t first_rank, lanes, groups, threads;
    uint32_t first_step, end_step;
    uint32_t flight_bytes; /* the most that a block loads from one source before it stores: whole packs for each thread */
    uint32_t tile_bytes, tile_windows;
    uint32_t sdma_format, put_bytes, queues_per_rank;
    uint32_t nontemporal; /* LL and LL128 poll with non-temporal loads, which may read a stale line for long */
} cb_launch;

/* The argument of the kernel that bounces a flag. Block b plays side first_side + b. */
typedef struct {
    cb_patience patience;
    uint64_t first_flag, second_flag;
    uint32_t first_side, trips;
} cb_bounce;

static inline uint64_t cb_counter_offset(uint32_t row_bytes, int lane, int kind, int port)
{
    return CB_GRID_COUNTER_BYTES + (uint64_t)lane * row_bytes + (uint64_t)(port * CB_COUNTER_KINDS + kind) * 8;
}

/* A status is 0, or says who gave up. */
static inline uint64_t cb_status_of(int rank, int lane, uint32_t step)
{
    return (uint64_t)(step + 1) << 48 | (uint64_t)rank << 32 | (uint32_t)lane;
}
