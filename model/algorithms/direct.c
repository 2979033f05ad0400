/* Every rank writes its data straight to each peer that needs it, with lanes of its own for each. */
#include "model/algorithms/patterns.h"

static cb_outline outline(const cb_call *call, G_GNUC_UNUSED cb_proto proto)
{
    bool one_peer = call->collective == CB_SENDRECV || call->collective == CB_GATHER;
    return (cb_outline){call->collective == CB_SENDRECV ? 1 : call->ranks, one_peer ? 0 : call->ranks - 1,
                        .nodes_alike = call->collective != CB_GATHER && call->collective != CB_SCATTER};
}

/* Where this rank's data goes on the rank `to`. */
static cb_operand target_on(const cb_builder *b, cb_index to)
{
    cb_collective collective = b->call->collective;
    bool one_block = collective == CB_SCATTER || collective == CB_SENDRECV;
    return cb_on(to, collective == CB_REDUCESCATTER ? CB_SCRATCH : CB_OUTPUT, cb_at(one_block ? 0 : b->rank));
}

static void write_direct(cb_builder *b)
{
    cb_collective collective = b->call->collective;
    bool is_root = b->rank == b->call->root, rooted = collective == CB_GATHER || collective == CB_SCATTER;
    cb_peers peers = cb_peers_of(b, 1);
    if (collective == CB_SENDRECV)
        peers = (cb_peers){1, cb_at((b->rank + 1) % b->ranks)};
    else if (collective == CB_GATHER)
        peers = (cb_peers){!is_root, cb_at(b->call->root)};
    else if (collective == CB_SCATTER && !is_root)
        peers.count = 0;

    cb_peer_barrier(b);
    cb_build_phase(b, b->layout->outline.peer_lanes ? CB_SPLIT_GROUP : CB_SPLIT_LANES);
    cb_build_move(b, b->mover, peers.count, cb_at(0),
                  (cb_ends){{cb_input_for(b, peers.ahead)}, {target_on(b, peers.ahead)}});
    if (collective == CB_REDUCESCATTER) {
        cb_world_barrier(b);
        cb_reduce_scratch(b);
        return;
    }
    bool keeps_a_block = collective != CB_SENDRECV && !cb_call_aliases(b->call) && (is_root || !rooted);
    cb_move_phase(b, keeps_a_block, cb_at(0),
                  (cb_ends){{cb_input_for(b, cb_at(b->rank))}, {target_on(b, cb_at(b->rank))}});
    cb_peer_barrier(b);
}

const cb_algorithm cb_algorithm_direct = {
    .name = "direct",
    .summary = "every rank sends to every peer",
    .collectives = 1 << CB_ALLGATHER | 1 << CB_REDUCESCATTER | 1 << CB_ALLTOALL | 1 << CB_GATHER | 1 << CB_SCATTER |
                   1 << CB_SENDRECV,
    .kernels = {[CB_SIMPLE] = CB_KERNEL_DIRECT},
    .default_ctas = 64,
    .crosses_nodes = true,
    .outline = outline,
    .write = write_direct,
};
