/* A Tensor Data Mover for one CPU thread. It decodes the descriptors that gfx1250 would get, and executes them in the
 * most hostile order that the waits allow: a load spoils its LDS at once, and nothing moves until a wait, when stores
 * go first. So code that lacks a wait gives wrong results. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "hw/device/tdm.h"

typedef struct {
    char *lds;
    uint32_t lds_bytes;
    int ignored_wait; /* for tests: which wait, counting from 1, has no effect */
    int waits;
    bool faulted; /* a descriptor was not a flat copy inside LDS, and was dropped */
    /* Not a GArray, whose allocator ThreadSanitizer takes for a race. */
    struct cb_cpu_transfer *pending;
    size_t pending_count;
} cb_cpu_tdm;

void cb_cpu_tdm_issue(cb_cpu_tdm *unit, bool store, cb_tdm_descriptor words);
void cb_cpu_tdm_wait(cb_cpu_tdm *unit);

/* Drops what is still pending. */
void cb_cpu_tdm_clear(cb_cpu_tdm *unit);
