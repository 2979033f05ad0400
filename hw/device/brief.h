/* Runs a brief script (see launch.h). With no rounds and one unit a thread, what is left of a task is its loads and
 * stores. */
#pragma once

#include "hw/device/move_lines.h"
#include "hw/device/sync.h"

enum { BRIEF_BREADTH = 8 };

PORT_INLINE PORT_LDS cb_brief_row *row_of(const lane *me, uint32_t row)
{
    return LDS(cb_brief_row, &me->waiter.port, CB_LDS_PORT_BYTES) + row;
}

/* The first pack of a cb_brief_end, which is all that a move needs. */
typedef struct {
    uint64_t address, mark;
} place;

PORT_INLINE place place_of(const lane *me, uint32_t row)
{
    pack_halves both = *(PORT_LDS pack_halves *)row_of(me, row);
    return (place){both[0], both[1]};
}

/* Takes all FIFO slots at once. A slot is freed by an earlier launch, so this waits for nothing in this one. */
PORT_INLINE void load_row(lane *me, uint64_t script, uint32_t number)
{
    PORT_GLOBAL cb_brief_row *stored = GLOBAL(cb_brief_row, script) + number;
    cb_brief_row row = *stored;
    cb_brief_end *end = &row.end;
    end->address += end->mark ? ((end->mark - 1) & me->launch.slot_mask) * me->launch.slot_bytes : me->launch.shift;
    *row_of(me, number) = row;
    stored->end.mark = end->mark + end->uses;
    if (end->slack && end->mark > end->seen + end->slack)
        stored->end.seen = await_counter(&me->waiter, end->awaited, end->mark - end->slack);
}

PORT_INLINE void free_slots(const lane *me, uint32_t number)
{
    cb_brief_end end = row_of(me, number)->end;
    if (end.posted && !end.awaited)
        port_post(end.posted, end.mark);
}

PORT_INLINE pack reduce_first(uint32_t dtype, uint32_t redop, pack sum, const pack *got, uint32_t count, flight shape)
{
    PORT_UNROLL
    for (uint32_t s = 1; s < (uint32_t)shape.breadth; s++)
        sum = s < count ? reduce(dtype, redop, sum, got[s], shape.width) : sum;
    return sum;
}

/* Takes the first `count` units into the sum. The commonest reduction has no branch between its sources. */
PORT_INLINE pack fold_units(const lane *me, pack sum, bool is_first, const pack *got, uint32_t count, flight shape)
{
    fold(me, &sum, got, is_first, 1, shape.width);
    if (me->launch.dtype == CB_F32 && me->launch.redop == CB_SUM)
        return reduce_first(CB_F32, CB_SUM, sum, got, count, shape);
    return reduce_first(me->launch.dtype, me->launch.redop, sum, got, count, shape);
}

PORT_INLINE void poll_pieces(lane *me, const place *places, pack *got, int breadth)
{
    spin state = {0, 0};
    bool late;
    do {
        late = false;
        PORT_UNROLL
        for (int s = 0; s < breadth; s++)
            got[s] = port_load_piece(places[s].address + (uint64_t)me->thread * CB_PACK_BYTES, me->launch.nontemporal);
        PORT_UNROLL
        for (int s = 0; s < breadth; s++)
            late |= is_late(got[s], places[s].mark, (piece){.wide = false});
    } while (late && keep_waiting(&me->waiter, &state, 0));
    PORT_UNROLL
    for (int s = 0; s < breadth; s++)
        got[s] = (pack){got[s][0], got[s][2]};
}

/* The sources from `first` on, of which a narrow unit comes in a line. To read the last one several times is quicker
 * than to ask which exist. */
PORT_INLINE pack gather_units(lane *me, cb_brief_task task, uint32_t first, pack sum, flight shape)
{
    for (; first < task.sources; first += shape.breadth) {
        place places[BRIEF_BREADTH];
        pack got[BRIEF_BREADTH];
        PORT_UNROLL
        for (int s = 0; s < shape.breadth; s++) {
            places[s] = place_of(me, task.first_end + (first + s < task.sources ? first + s : task.sources - 1U));
            if (shape.width == CB_PACK_BYTES)
                got[s] = *GLOBAL(pack, places[s].address + (uint64_t)me->thread * CB_PACK_BYTES);
        }
        if (shape.width < CB_PACK_BYTES)
            poll_pieces(me, places, got, shape.breadth);
        sum = fold_units(me, sum, first == 0, got, task.sources - first, shape);
    }
    return sum;
}

PORT_INLINE pack gather_rest(lane *me, cb_brief_task task, uint32_t first, pack sum, int width)
{
    return task.sources - first <= 1 ? gather_units(me, task, first, sum, (flight){width, 1, 1})
                                     : gather_units(me, task, first, sum, (flight){width, 1, BRIEF_BREADTH});
}

PORT_INLINE void move_one_pack(lane *me, cb_brief_task task)
{
    pack sum = gather_rest(me, task, 0, (pack){0}, CB_PACK_BYTES);
    for (uint32_t target = task.sources; target < task.ends; target++)
        *GLOBAL(pack, place_of(me, task.first_end + target).address + (uint64_t)me->thread * CB_PACK_BYTES) = sum;
}

PORT_INLINE void move_one_piece(lane *me, cb_brief_task task)
{
    piece part = piece_of(me->thread, task.threads, task.bytes, (line_flight){.wide = false});
    place own = place_of(me, task.first_end);
    pack sum = gather_rest(me, task, !own.mark, own.mark ? (pack){0} : load_data(own.address, part), 8);
    for (uint32_t target = task.sources; target < task.ends; target++) {
        place to = place_of(me, task.first_end + target);
        if (to.mark)
            send_piece(to.address, sum, to.mark, part);
        else
            store_data(to.address, sum, part);
    }
}

PORT_INLINE void pass_barrier(lane *me, cb_brief_task task)
{
    bool publishes = task.action == CB_DO_PEER_BARRIER;
    if (publishes)
        drain_and_meet(me);
    for (uint32_t i = me->thread; i < task.ends; i += me->launch.threads)
        arrive(row_of(me, task.first_end + i)->end.posted, row_of(me, task.first_end + i)->end.mark, publishes);
    for (uint32_t i = me->thread; i < task.ends; i += me->launch.threads)
        acquire_counter(&me->waiter, row_of(me, task.first_end + i)->end.awaited,
                        row_of(me, task.first_end + i)->end.mark);
}

PORT_INLINE void run_brief_tasks(lane *me)
{
    cb_brief_task task = row_of(me, 0)->task;
    for (uint32_t row = 1; task.action != CB_DO_STOP; row++) {
        cb_brief_task next = row_of(me, row)->task;
        me->waiter.step = task.step;
        if (task.action > CB_DO_LL)
            pass_barrier(me, task);
        else if (me->thread < task.threads && task.action == CB_DO_LL)
            move_one_piece(me, task);
        else if (me->thread < task.threads)
            move_one_pack(me, task);
        meet(me);
        task = next;
    }
}
