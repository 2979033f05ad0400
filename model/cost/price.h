/* What one op costs. The cost model and the simulator take every time from here; the first adds them up in closed
 * form, and the second plays them as events.
 *
 * All lanes start `launch_us` after the call, as far as they are resident, and the call ends with the last lane but
 * no sooner than `least_us`. */
#pragma once

#include "model/cost/summary.h"

/* A machine's parameters as they apply to one call. */
typedef struct {
    double launch_us, least_us;
    double flag_us, net_flag_us;             /* from a lane's signal, which costs it nothing, to the waiter going on */
    double peer_barrier_us, grid_barrier_us; /* from the last arrival to the release */

    /* SDMA and CE. A packet costs its lane `issue_us`, and joins engine cb_rates_engine(), which serves one packet at
     * a time, in order. A copy holds it for `packet_us` and then flows at up to `engine_rate` bytes a microsecond,
     * loading its route and both HBMs with its bytes. A signal holds it for `packet_us`, and is seen `signal_us`
     * later. */
    int engines;
    double issue_us, packet_us, signal_us, engine_rate;

    /* What cb_price_move works from. */
    double link_rate, nic_rate, hbm_rate, link_latency_us;
    double step_us, round_us, crowd, tail, hop_us, grain_bytes, reduce, fan, local, read_wire, write_wire, knee;
    double keep, lag, fence_us, incast, end_factor;
    double vector_factor, tdm_factor, descriptors_us;
    double net_latency_us, net_gap_us, net_message_us, net_wire, net_knee, oversubscription, round_trip_us;
} cb_rates;

cb_rates cb_rates_of(const cb_machine *machine, const cb_call *call, const cb_layout *layout);

static inline int cb_rates_engine(const cb_rates *rates, int ranks, int from, int to)
{
    return cb_engine_between(rates->engines, ranks, from, to);
}

/* A proxy sends one chunk at a time: `gap_us` pass, a flow puts `nic_bytes` on its route, and the rates'
 * `net_latency_us` later, while the proxy goes on, the chunk's head and tail arrive. */
typedef struct {
    double gap_us, nic_bytes;
} cb_send_price;

/* A move by a lane, in the order in which it happens:
 *
 *  1. `before_us` pass.
 *  2. The lane waits for the head of a chunk in each source FIFO, and for a free slot in each target FIFO.
 *  3. `start_us` pass.
 *  4. One flow runs, for `lane_us` or as much longer as max-min sharing makes it. It puts `read_bytes` on the route
 *     from each remote source buffer, `write_bytes` on the route to each target on this node, `net_bytes` on the
 *     route of each buffer on another node, and `hbm_bytes` on the HBM that holds each operand (for a FIFO on
 *     another node, the lane's own).
 *  5. If `head_us` is not negative, the move ends no sooner than `head_us` after the tail of each source chunk.
 *
 * A chunk's tail reaches a FIFO on this node `deliver_us` after the move ends. So does its head, unless `head_us` is
 * not negative (LL and LL128, which forward line by line): then the head arrives `head_us + deliver_us` after the
 * flow starts. A chunk for a FIFO on another node is handed to the connection's proxy when the move ends. */
typedef struct {
    double before_us, start_us, lane_us, head_us, deliver_us;
    double read_bytes, write_bytes, net_bytes, hbm_bytes;
    cb_send_price send;
    double flow_us; /* the flow's time if all lanes run this step together */
    int bound_by;   /* a cb_resource_kind, or -1 for the lane */
} cb_move_price;

/* The price is written in place, since a fit would spend a fifth of its time on copying it. */
void cb_price_move(const cb_rates *rates, const cb_step *step, const cb_access *access, uint64_t bytes,
                   cb_move_price *price);

/* False where the call's time cannot depend on the parameter; this spares a fit from trying. */
bool cb_param_bears_on(int param, const cb_call *call, const cb_algorithm *algorithm);
