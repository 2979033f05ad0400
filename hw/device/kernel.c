/* The kernel that executes any plan (model/plan.h), and the two that measure a launch and a flag. A block is a lane.
 * One launch may hold the lanes of several ranks, and may cover only some steps, since the host drives copy engines. */
#include "hw/device/move.h"
#include "hw/device/move_sdma.h"
#include "hw/device/sync.h"

PORT_INLINE void run_task(lane *me, const task *job)
{
    bool by_sdma = job->op->mover == CB_MOVER_SDMA;
    switch (job->op->kind) {
    case CB_OP_MOVE:
        if (by_sdma)
            put(me, job);
        else if (job->op->mover != CB_MOVER_CE)
            move(me, job);
        break;
    case CB_OP_SIGNAL:
        /* The stream puts this launch after the host's copies, so their signal is an ordinary one. */
        if (by_sdma)
            signal_after_puts(me, job);
        else
            signal_flags(me, job);
        break;
    case CB_OP_WAIT:
        await_flags(me, job);
        break;
    case CB_OP_PEER_BARRIER:
        peer_barrier(me);
        break;
    default:
        grid_barrier(me);
    }
    me->has_worked = true;
}

PORT_INLINE void run_op(lane *me, const PORT_LDS cb_op *op, uint32_t phase, uint64_t round)
{
    if (op->step < me->launch.first_step || op->step >= me->launch.end_step)
        return;
    me->waiter.status = cb_status_of(me->rank, me->number, op->step);
    for (task job = task_of(me, op); job.repeat < op->repeat; job.repeat++) {
        if (op->kind == CB_OP_MOVE)
            job.span = cb_plan_span(me->plan, phase, me->number, round, cb_plan_index(me->plan, op->block, job.repeat, 0));
        run_task(me, &job);
    }
}

/* The image has the programs of one rank, as rank 0. */
PORT_INLINE void run_lane(lane *me)
{
    for (uint32_t phase = 0; phase < me->plan->phase_count; phase++) {
        cb_program program = cb_plan_program(me->plan, 0, me->number, phase);
        for (uint64_t round = 0; program.ops && round < me->plan->phases[phase].rounds; round++)
            for (uint32_t op = 0; op < program.ops; op++)
                run_op(me, cb_plan_op(me->plan, program.first_op + op), phase, round);
    }
}

PORT_INLINE PORT_GLOBAL uint64_t *saved_ledger(const lane *me)
{
    return GLOBAL(uint64_t, me->launch.ledgers) + (uint64_t)me->waiter.port.block * me->launch.ledger_words;
}

/* An acquire empties the caches, so all that the lane will look up goes to LDS first. A thread's first loads of image
 * and ledger are in flight together, and they are usually its only ones. */
PORT_INLINE void stage(lane *me, uint32_t image)
{
    const PORT_GLOBAL pack *packs = GLOBAL(const pack, me->launch.images + (uint64_t)image * me->launch.image_bytes);
    uint32_t pack_count = me->launch.image_bytes / CB_PACK_BYTES, words = me->launch.ledger_words;
    for (uint32_t i = me->thread; i < pack_count || i < words; i += me->launch.threads) {
        pack part = i < pack_count ? packs[i] : (pack){0};
        uint64_t count = i < words ? saved_ledger(me)[i] : 0;
        if (i < pack_count)
            LDS(pack, &me->waiter.port, CB_LDS_PORT_BYTES)[i] = part;
        if (i < words)
            ledger(me)[i] = count;
    }
    meet(me);
}

PORT_KERNEL(cb_run_plan, cb_launch launch)
{
    lane me = {.waiter = {.port = PORT_START, .patience = launch.patience}, .launch = launch};
    uint32_t local_rank = me.waiter.port.block / launch.lanes, number = me.waiter.port.block % launch.lanes;
    me.plan = LDS(const cb_plan, &me.waiter.port, launch.plan_at);
    me.thread = me.waiter.port.thread;
    me.rank = (int)(launch.first_rank + local_rank);
    me.number = (int)number;
    stage(&me, local_rank * launch.groups + number % launch.groups);
    run_lane(&me);
    for (uint32_t i = me.thread; i < launch.ledger_words; i += launch.threads)
        saved_ledger(&me)[i] = ledger(&me)[i];
}

PORT_KERNEL(cb_bounce_flag, cb_bounce bounce)
{
    waiter me = {.port = PORT_START, .patience = bounce.patience};
    uint32_t side = bounce.first_side + me.port.block;
    uint64_t mine = side ? bounce.second_flag : bounce.first_flag, theirs = side ? bounce.first_flag : bounce.second_flag;
    me.status = cb_status_of((int)side, 0, 0);
    for (uint32_t trip = 1; trip <= bounce.trips; trip++) {
        if (side == 0)
            port_post(theirs, trip);
        await_counter(&me, mine, trip);
        if (side == 1)
            port_post(theirs, trip);
    }
}

PORT_KERNEL(cb_do_nothing, PORT_UNUSED cb_bounce unused)
{
    (void)PORT_START;
}
