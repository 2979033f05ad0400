/* SDMA engines for the CPU. They decode the packets that an AMD GPU would get, as late as the waits allow: a queue
 * moves only when a thread waits for a counter that one of its packets adds to, or for room in its ring. So a plan
 * that lacks a wait gives wrong results. */
#pragma once

#include <stdbool.h>

#include "hw/sdma/packets.h"

/* Small, so that every test wraps around. */
enum { CB_CPU_RING_BYTES = 256 };

typedef struct cb_cpu_sdma cb_cpu_sdma;

/* Makes `count` queues and describes them in `queues`. Those who wait may be in other processes, unseen from here: with
 * `waiters_elsewhere`, any wait and the end of a kernel run all packets. */
cb_cpu_sdma *cb_cpu_sdma_new(cb_sdma_format format, cb_sdma_queue *queues, int count, bool waiters_elsewhere);
void cb_cpu_sdma_free(cb_cpu_sdma *engines);

/* A thread waits for the counter at this address; 0 means that a kernel has ended. Any thread may call it. */
void cb_cpu_sdma_demand(cb_cpu_sdma *engines, uint64_t counter);

/* True once a queue has stopped at a packet that is not valid in the format. */
bool cb_cpu_sdma_faulted(cb_cpu_sdma *engines);
