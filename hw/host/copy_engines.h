/* The moves of a plan that the host gives to the copy engines. They cut a call into stages: the kernel runs the steps
 * before such a move, the copies run side by side, and the stream goes on when all have ended. */
#pragma once

#include "hw/device/launch.h"
#include "hw/host/gpu.h"
#include "model/plan.h"

typedef struct {
    uint64_t target, source, bytes;
    bool target_shifts, source_shifts; /* as cb_launch.shift says */
    int target_rank;
} cb_host_copy;

typedef struct {
    uint32_t first_step, end_step;
    bool has_kernel; /* these ranks have ops in those steps */
    GArray *copies;  /* of cb_host_copy, after the kernel */
} cb_stage;

/* The cb_stages of `count` ranks from `first_rank`. A plan without such moves has one. */
GArray *cb_stages_of(const cb_plan *plan, const cb_rank_view *views, int first_rank, int count);

enum { CB_COPY_STREAMS = 8 };

/* Streams beside the GPU's own, made as they are needed. All zero is a valid start. */
typedef struct {
    cb_rt_event fork, joins[CB_COPY_STREAMS];
    cb_rt_stream streams[CB_COPY_STREAMS];
} cb_copy_engines;

/* Adds the copies to the GPU's stream. Those for one target rank share a side stream. */
bool cb_copy_engines_run(cb_copy_engines *engines, cb_gpu *gpu, const GArray *copies, uint64_t shift, cb_error *err);
void cb_copy_engines_clear(cb_copy_engines *engines, cb_gpu *gpu);
