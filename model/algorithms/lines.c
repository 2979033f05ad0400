#include "model/algorithms/lines.h"

#include "model/algorithms/patterns.h"

static cb_operand to_all(const cb_builder *b)
{
    return cb_times(b->ranks, cb_on(cb_by_fan(b->rank, 1), CB_FIFO, cb_by_fan(0, 1)));
}

static cb_operand from_all(const cb_builder *b)
{
    return cb_times(b->ranks, cb_on(cb_by_fan(0, 1), CB_FIFO, cb_by_fan(b->rank, -1)));
}

static void send(cb_builder *b, cb_peers peers)
{
    cb_build_move(b, b->mover, peers.count, peers.ahead,
                  (cb_ends){{cb_input_for(b, peers.ahead)}, {cb_on(peers.ahead, CB_FIFO, peers.distance)}});
}

static void receive(cb_builder *b, cb_peers peers)
{
    cb_build_move(b, b->mover, peers.count, peers.behind,
                  (cb_ends){{cb_on(peers.behind, CB_FIFO, peers.distance)}, {cb_own(b, CB_OUTPUT, peers.behind)}});
}

/* Every lane visits every rank, and the groups start at different ones so that all links are busy. */
static void write_by_blocks(cb_builder *b)
{
    cb_build_groups(b, b->ranks);
    cb_peers all = {b->ranks, cb_by_repeat(b->rank + b->group, 1), cb_by_repeat(b->rank - b->group, -1),
                    cb_by_repeat(b->group, 1)};
    bool gathers = b->call->collective == CB_ALLREDUCE;
    send(b, all);
    cb_build_move(b, b->mover, 1, cb_at(b->rank),
                  (cb_ends){{from_all(b)}, {gathers ? to_all(b) : cb_reduced_output(b)}});
    if (gathers)
        receive(b, all);
}

static void write_broadcast(cb_builder *b)
{
    int root = b->call->root, distance = (b->rank - root + b->ranks) % b->ranks;
    cb_operand others = cb_times(b->ranks - 1, cb_on(cb_by_fan(root + 1, 1), CB_FIFO, cb_by_fan(1, 1)));
    cb_operand output = cb_own(b, CB_OUTPUT, cb_at(0));
    cb_build_chain(b, (cb_chain){.hops = 1});
    cb_build_move(b, b->mover, 1, cb_at(0),
                  distance ? (cb_ends){{cb_on(cb_at(root), CB_FIFO, cb_at(distance))}, {output}}
                           : (cb_ends){{cb_own(b, CB_INPUT, cb_at(0))}, {output, others}});
}

void cb_write_lines(cb_builder *b)
{
    const cb_outline *outline = &b->layout->outline;
    cb_build_phase(b, outline->peer_lanes ? CB_SPLIT_GROUP : CB_SPLIT_LANES);
    if (b->call->collective == CB_BROADCAST) {
        write_broadcast(b);
        return;
    }
    cb_build_chain(b, (cb_chain){.hops = 1, .cyclic = true});
    if (outline->peer_lanes) {
        send(b, cb_peers_of(b, 0));
        receive(b, cb_peers_of(b, 0));
    } else if (outline->blocks > 1) {
        write_by_blocks(b);
    } else {
        cb_build_move(b, b->mover, 1, cb_at(0), (cb_ends){{cb_own(b, CB_INPUT, cb_at(0))}, {to_all(b)}});
        cb_build_move(b, b->mover, 1, cb_at(0), (cb_ends){{from_all(b)}, {cb_own(b, CB_OUTPUT, cb_at(0))}});
    }
}
