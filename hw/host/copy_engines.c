#include "hw/host/copy_engines.h"

#include "hw/host/address.h"

enum { HIP_CAN_SPARE_CUS = 60200000 };

/* What the ranks do in one step of the plan. */
typedef struct {
    bool has_kernel_op;
    GArray *copies;
} step;

typedef struct {
    const cb_plan *plan;
    const cb_rank_view *views;
    step *steps;
} walk;

static uint64_t address_of(const walk *over, const cb_operand *operand, uint32_t repeat, cb_span span)
{
    const cb_plan *plan = over->plan;
    return over->views[cb_plan_index(plan, operand->rank, repeat, 0)].buffers[operand->space] +
           cb_plan_index(plan, operand->place, repeat, 0) * plan->block_bytes + span.offset;
}

static void add_copies(const walk *over, const cb_op *op, uint32_t phase, int lane)
{
    const cb_plan *plan = over->plan;
    const cb_operand *from = cb_plan_operands(plan, op), *to = from + 1;
    for (uint64_t round = 0; round < plan->phases[phase].rounds; round++) {
        for (uint32_t repeat = 0; repeat < op->repeat; repeat++) {
            cb_span span = cb_plan_span(plan, phase, lane, round, cb_plan_index(plan, op->block, repeat, 0));
            cb_host_copy copy = {.target = address_of(over, to, repeat, span),
                                 .source = address_of(over, from, repeat, span),
                                 .bytes = span.bytes,
                                 .target_shifts = to->space != CB_SCRATCH,
                                 .source_shifts = from->space != CB_SCRATCH,
                                 .target_rank = cb_plan_index(plan, to->rank, repeat, 0)};
            if (copy.bytes && copy.target != copy.source)
                g_array_append_val(over->steps[op->step].copies, copy);
        }
    }
}

static void add_lane(const walk *over, int rank, int lane)
{
    for (uint32_t phase = 0; phase < over->plan->phase_count; phase++) {
        cb_program program = cb_plan_program(over->plan, rank, lane, phase);
        for (uint32_t i = 0; i < program.ops; i++) {
            const cb_op *op = cb_plan_op(over->plan, program.first_op + i);
            if (op->kind == CB_OP_MOVE && op->mover == CB_MOVER_CE)
                add_copies(over, op, phase, lane);
            else
                over->steps[op->step].has_kernel_op = true;
        }
    }
}

static void clear_stage(void *stage)
{
    g_array_unref(((cb_stage *)stage)->copies);
}

GArray *cb_stages_of(const cb_plan *plan, const cb_rank_view *views, int first_rank, int count)
{
    g_autofree step *steps = g_new0(step, plan->steps + 1);
    for (uint32_t i = 0; i <= plan->steps; i++)
        steps[i].copies = g_array_new(FALSE, FALSE, sizeof(cb_host_copy));
    for (int rank = first_rank; rank < first_rank + count; rank++)
        for (int lane = 0; lane < plan->lanes; lane++)
            add_lane(&(walk){plan, views, steps}, rank, lane);

    GArray *stages = g_array_new(FALSE, FALSE, sizeof(cb_stage));
    g_array_set_clear_func(stages, clear_stage);
    cb_stage stage = {0};
    for (uint32_t i = 0; i <= plan->steps; i++) {
        if (steps[i].copies->len || i == plan->steps) {
            stage.end_step = i;
            stage.copies = g_array_ref(steps[i].copies);
            g_array_append_val(stages, stage);
            stage = (cb_stage){.first_step = i};
        }
        stage.has_kernel |= steps[i].has_kernel_op;
        g_array_unref(steps[i].copies);
    }
    return stages;
}

/* Left to itself, HIP makes a copy with a kernel where it finds that quicker. */
static bool issue(cb_gpu *gpu, cb_rt_stream stream, const cb_host_copy *copy, uint64_t shift, cb_error *err)
{
    void *target = cb_pointer(copy->target + copy->target_shifts * shift);
    void *source = cb_pointer(copy->source + copy->source_shifts * shift);
    if (gpu->driver.vendor == CB_HIP && gpu->version >= HIP_CAN_SPARE_CUS)
        return CB_RT(&gpu->driver, err, copy_by_kind, target, source, copy->bytes, CB_HIP_COPY_WITHOUT_CUS, stream);
    return CB_RT(&gpu->driver, err, copy, target, source, copy->bytes, stream);
}

static bool make_event(cb_gpu *gpu, cb_rt_event *event, cb_error *err)
{
    return *event || CB_RT(&gpu->driver, err, event_create, event, CB_RT_EVENT_UNTIMED);
}

static bool fork_stream(cb_copy_engines *engines, cb_gpu *gpu, int side, cb_error *err)
{
    cb_rt_stream *stream = &engines->streams[side];
    return (*stream || CB_RT(&gpu->driver, err, stream_create, stream, CB_RT_STREAM_NON_BLOCKING)) &&
           CB_RT(&gpu->driver, err, stream_await, *stream, engines->fork, 0);
}

static bool join_stream(cb_copy_engines *engines, cb_gpu *gpu, int side, cb_error *err)
{
    return make_event(gpu, &engines->joins[side], err) &&
           CB_RT(&gpu->driver, err, event_record, engines->joins[side], engines->streams[side]) &&
           CB_RT(&gpu->driver, err, stream_await, gpu->stream, engines->joins[side], 0);
}

static bool run_side_by_side(cb_copy_engines *engines, cb_gpu *gpu, const GArray *copies, uint64_t shift, cb_error *err)
{
    if (!make_event(gpu, &engines->fork, err) || !CB_RT(&gpu->driver, err, event_record, engines->fork, gpu->stream))
        return false;
    bool forked[CB_COPY_STREAMS] = {false};
    for (guint i = 0; i < copies->len; i++) {
        const cb_host_copy *copy = &g_array_index(copies, cb_host_copy, i);
        int side = copy->target_rank % CB_COPY_STREAMS;
        if ((!forked[side] && !fork_stream(engines, gpu, side, err)) ||
            !issue(gpu, engines->streams[side], copy, shift, err))
            return false;
        forked[side] = true;
    }
    for (int side = 0; side < CB_COPY_STREAMS; side++)
        if (forked[side] && !join_stream(engines, gpu, side, err))
            return false;
    return true;
}

bool cb_copy_engines_run(cb_copy_engines *engines, cb_gpu *gpu, const GArray *copies, uint64_t shift, cb_error *err)
{
    for (guint i = 1; i < copies->len; i++)
        if (g_array_index(copies, cb_host_copy, i).target_rank != g_array_index(copies, cb_host_copy, 0).target_rank)
            return run_side_by_side(engines, gpu, copies, shift, err);
    for (guint i = 0; i < copies->len; i++)
        if (!issue(gpu, gpu->stream, &g_array_index(copies, cb_host_copy, i), shift, err))
            return false;
    return true;
}

void cb_copy_engines_clear(cb_copy_engines *engines, cb_gpu *gpu)
{
    if (engines->fork)
        CB_RT(&gpu->driver, NULL, event_destroy, engines->fork);
    for (int side = 0; side < CB_COPY_STREAMS; side++) {
        if (engines->joins[side])
            CB_RT(&gpu->driver, NULL, event_destroy, engines->joins[side]);
        if (engines->streams[side])
            CB_RT(&gpu->driver, NULL, stream_destroy, engines->streams[side]);
    }
    *engines = (cb_copy_engines){0};
}
