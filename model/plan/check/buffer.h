/* A buffer of symbols that notices races. */
#pragma once

#include "model/plan/check/clock.h"
#include "model/plan/check/content.h"

/* Its segments, by the offset at which each begins. g_tree_unref frees it. */
typedef GTree cb_buffer;

cb_buffer *cb_buffer_new(uint64_t bytes);

/* An access at `now` by an actor with that clock. After a failure, `rival` is the access that it races with, and after
 * a read that succeeds, the last write of its last byte. */
typedef struct {
    cb_moment now;
    const cb_clock *clock;
    cb_moment rival;
    bool rival_reads;
} cb_touch;

/* Both want a range that lies within the buffer. A read appends to `content`. */
bool cb_buffer_read(cb_buffer *buffer, uint64_t at, uint64_t bytes, cb_touch *touch, GArray *content);
bool cb_buffer_write(cb_buffer *buffer, uint64_t at, const GArray *content, cb_touch *touch);
