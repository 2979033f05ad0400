#include "model/cost/price.h"

#include <math.h>

enum { WARP_THREADS = 64 };

/* The longer of two times, lengthened where they are close: queues build up before a resource is quite full. Equal
 * times grow by the share `knee`, so 0 gives the longer and 1 the sum. */
static double knee_max(double a, double b, double knee)
{
    return knee > 0 ? (a + b + sqrt((a - b) * (a - b) + 4 * knee * knee * a * b)) / 2 : MAX(a, b);
}

static void set_pace(cb_rates *rates, const cb_machine *machine, const cb_call *call, const cb_layout *layout,
                     const double *kernel)
{
    double factor = 1, crowd = kernel[CB_K_CROWD];
    if (call->nodes > 1) {
        factor = kernel[CB_K_NET_ROUND];
        crowd = kernel[CB_K_NET_CROWD];
    } else if (layout->choice.warp_speed && layout->kernel <= CB_KERNEL_RING_SIMPLE) {
        factor = kernel[CB_K_WARP_ROUND];
        crowd = kernel[CB_K_WARP_CROWD];
    }
    /* A call ends with its slowest CTA, and the slowest of many is slower than a lone one. */
    double many = 1 - 1.0 / layout->lanes;
    if (layout->kernel <= CB_KERNEL_RING_SIMPLE && layout->outline.pipelined)
        factor *= kernel[CB_K_LINE];
    rates->round_us = kernel[CB_K_ROUND] * factor;
    if (kernel[CB_K_SCALAR] > 0 && call->collective == CB_ALLGATHER && call->ranks > 1) {
        /* Each thread stores its element to one peer after the other, however few threads have one. */
        rates->round_us = kernel[CB_K_SCALAR];
        rates->grain_bytes = kernel[CB_K_WARPS] * WARP_THREADS * cb_dtype_bytes(call->dtype);
        rates->fan = 1;
        rates->tail = 0;
    }
    /* NCCL halves a CTA's threads until a rank's share of the message fills them, although a chain carries it whole. */
    double least_bytes = kernel[CB_K_LEAST_WARPS] * kernel[CB_K_TILE];
    while (least_bytes > 0 && layout->outline.pipelined && rates->grain_bytes >= 2 * least_bytes &&
           rates->grain_bytes * call->ranks > (double)call->bytes)
        rates->grain_bytes /= 2;
    rates->lag = 1;
    if (kernel[CB_K_JITTER] > 0)
        rates->lag += kernel[CB_K_JITTER] * many / sqrt(1 + (double)call->bytes / layout->lanes / rates->grain_bytes);
    rates->crowd = 1 + crowd * many;
    rates->launch_us += kernel[CB_K_RAMP] * MIN(layout->lanes / machine->value[CB_P_CU_DIES], 1);
}

static double reduce_factor(const double *value, cb_dtype dtype)
{
    int bytes = cb_dtype_bytes(dtype);
    return bytes > 2 ? 1 : value[bytes == 2 ? CB_P_REDUCE_16BIT : CB_P_REDUCE_8BIT];
}

static void set_alignment(cb_rates *rates, const double *value, const cb_call *call, int tdm_windows)
{
    uint32_t offset = call->offset;
    rates->vector_factor = offset % 16 ? value[CB_P_VECTOR_OFFSET] : 1;
    rates->tdm_factor = 1.0 / tdm_windows;
    if (offset % 4)
        rates->tdm_factor *= value[CB_P_TDM_OFFSET_ODD];
    else if (offset % 128)
        rates->tdm_factor *= value[value[CB_P_TDM_FORM] == CB_FORM_FLAT ? CB_P_TDM_OFFSET_FLAT : CB_P_TDM_OFFSET_2D];
    /* Only an aligned copy can do without the descriptors of a tile's head and tail. */
    bool needs_three = offset % 256 || cb_collective_reduces(call->collective);
    rates->descriptors_us = ((needs_three ? 3 : value[CB_P_TDM_DESCRIPTORS]) - 1) * value[CB_P_TDM_DESCRIPTOR];
}

cb_rates cb_rates_of(const cb_machine *machine, const cb_call *call, const cb_layout *layout)
{
    const double *value = machine->value, *kernel = value + cb_kernel_param(layout->kernel, 0);
    bool stalls = layout->choice.proto != CB_SIMPLE && value[CB_P_POLL_SCOPE] == CB_POLL_NONTEMPORAL &&
                  value[CB_P_FIFO_ALLOCATOR] == CB_FIFO_VMM;
    double far = cb_fabric_distance(machine, call->nodes), net_latency_us = kernel[CB_K_NET_LATENCY] * far;
    cb_rates rates = {
        .launch_us = value[CB_P_LAUNCH] + kernel[CB_K_SETUP] + (call->nodes > 1 ? value[CB_P_LAUNCH_NET] : 0),
        .least_us = layout->choice.ctas * value[CB_P_CU_DISPATCH],
        .flag_us = kernel[CB_K_HOP],
        .net_flag_us = net_latency_us,
        .peer_barrier_us = call->nodes > 1 ? net_latency_us : kernel[CB_K_HOP],
        .grid_barrier_us = value[CB_P_GRID_BARRIER],
        .engines = MAX((int)value[CB_P_SDMA_ENGINES], 1),
        .issue_us = kernel[CB_K_STEP],
        .packet_us = value[CB_P_SDMA_PACKET],
        .signal_us = value[CB_P_SDMA_SIGNAL] + kernel[CB_K_FENCE],
        .engine_rate = 1e3 * value[CB_P_SDMA_RATE],
        .link_rate = cb_fabric_nominal(machine, CB_RESOURCE_LINK),
        .nic_rate = cb_fabric_nominal(machine, CB_RESOURCE_NIC),
        .hbm_rate = cb_fabric_nominal(machine, CB_RESOURCE_HBM),
        .link_latency_us = value[CB_P_LINK_LATENCY],
        .step_us = kernel[CB_K_STEP],
        .tail = kernel[CB_K_TAIL],
        .hop_us = kernel[CB_K_HOP] + (stalls ? value[CB_P_POLL_STALL] : 0),
        .grain_bytes = kernel[CB_K_WARPS] * cb_algorithm_tile(layout->choice.algorithm, machine, layout->kernel),
        .reduce = kernel[CB_K_REDUCE] * reduce_factor(value, call->dtype),
        .fan = kernel[CB_K_FAN],
        .local = value[CB_P_LOCAL],
        .read_wire = kernel[CB_K_WIRE] / MIN(value[CB_P_LINK_READ], MAX(1 / value[CB_P_LINK_EFFICIENCY], 1)),
        .write_wire = kernel[CB_K_WIRE],
        .knee = kernel[CB_K_KNEE],
        .keep = kernel[CB_K_KEEP],
        .fence_us = kernel[CB_K_FENCE],
        .incast = kernel[CB_K_INCAST],
        .end_factor = kernel[CB_K_SPLIT] != 0 ? .5 : 1,
        .oversubscription = value[CB_P_NET_OVERSUBSCRIPTION],
        .net_latency_us = net_latency_us,
        /* Where a kernel's time for a crossing is hard to tell from that for its hops, a fit may leave it too short. */
        .round_trip_us = 2 * MAX(net_latency_us, value[CB_P_NIC_LATENCY] * far),
        .net_gap_us = kernel[CB_K_NET_GAP] * far,
        .net_message_us = kernel[CB_K_NET_MESSAGE],
        .net_wire = kernel[CB_K_NET_WIRE],
        .net_knee = kernel[CB_K_NET_KNEE],
    };
    set_pace(&rates, machine, call, layout, kernel);
    rates.launch_us *= (call->graph ? value[CB_P_LAUNCH_GRAPH] : 1) * MAX(layout->outline.launches, 1);
    set_alignment(&rates, value, call, cb_algorithm_tdm_windows(layout->choice.algorithm, machine));
    return rates;
}

/* The time in which a CTA moves its bytes in flight through these operands. */
static double round_us(const cb_rates *rates, cb_mover mover, const cb_access *access)
{
    int remote = cb_access_remote(access);
    double weight = 1 + rates->fan * MAX(remote - 1, 0) + rates->reduce * (access->sources - 1);
    if (access->targets > 1)
        weight += rates->keep;
    if (!remote && !access->takes_fifo && !access->fills_fifo)
        weight *= rates->local;
    if (access->takes_fifo != access->fills_fifo)
        weight *= rates->end_factor;
    if (mover == CB_MOVER_TDM)
        return weight * (rates->round_us * rates->tdm_factor + rates->descriptors_us);
    return weight * rates->round_us * (mover == CB_MOVER_VECTOR ? rates->vector_factor : 1);
}

static double read_wire(const cb_rates *rates, const cb_step *step)
{
    return rates->read_wire * (1 + rates->incast * step->link_reads);
}

/* Each NIC has its share of its leaf's way to the spines, which may be the narrower. */
static double net_wire(const cb_rates *rates, const cb_step *step)
{
    return MAX(rates->net_wire, rates->oversubscription * step->spine_share);
}

/* The time that the busiest resource needs while all lanes run this step. */
static double shared_us(const cb_rates *rates, const cb_step *step, double wire_bytes, double net_bytes, int *busiest)
{
    double link_us = (step->link_reads * read_wire(rates, step) + step->link_writes * rates->write_wire) * wire_bytes /
                     rates->link_rate;
    double nic_us = step->nic_load * net_bytes / rates->nic_rate,
           hbm_us = step->hbm_load * wire_bytes / rates->hbm_rate;
    double fabric_us = MAX(link_us, nic_us);
    *busiest = hbm_us > fabric_us ? CB_RESOURCE_HBM : nic_us > link_us ? CB_RESOURCE_NIC : CB_RESOURCE_LINK;
    return MAX(fabric_us, hbm_us);
}

/* The host's time for the messages of one NIC, and the NIC's for their bytes, overlap. So do both and the CTA's. A
 * chunk without data is a message too. */
static cb_send_price price_send(const cb_rates *rates, const cb_step *step, const cb_access *access, double bytes,
                                double flow_us)
{
    double sharers = step->proxy_load;
    if (!access->feeds_proxy || sharers == 0)
        return (cb_send_price){0};
    double wire_us = sharers * bytes * net_wire(rates, step) / rates->nic_rate;
    double us = knee_max(rates->net_gap_us + sharers * rates->net_message_us, wire_us, rates->net_knee);
    if (flow_us > 0)
        us *= knee_max(flow_us, us, rates->knee) / MAX(flow_us, us);
    double gap_us = MIN(rates->net_gap_us, us - wire_us);
    return (cb_send_price){gap_us, (us - gap_us) * (rates->nic_rate / sharers)};
}

void cb_price_move(const cb_rates *rates, const cb_step *step, const cb_access *access, uint64_t bytes,
                   cb_move_price *price)
{
    bool by_lines = cb_passage_of(step->mover) == CB_BY_LINES;
    if (bytes == 0) {
        *price = (cb_move_price){.before_us = rates->step_us,
                                 .head_us = by_lines ? 0 : -1,
                                 .deliver_us = rates->hop_us,
                                 .send = price_send(rates, step, access, 0, 0),
                                 .bound_by = -1};
        return;
    }
    double data = (double)bytes, wire = data * (step->mover == CB_MOVER_LL ? 2 : by_lines ? 128.0 / 120 : 1), net = 0;
    if (step->nic_load > 0)
        net = knee_max(rates->net_message_us * rates->nic_rate, data * net_wire(rates, step), rates->net_knee);

    /* CTAs get in each other's way only once they stream, so the first round is a lone CTA's. */
    double round = round_us(rates, step->mover, access), grains = data / rates->grain_bytes;
    double rounds = ceil(grains) - rates->tail * (ceil(grains) - grains);
    double first = MIN(rounds, 1) * round, streaming = MAX(rounds - 1, 0) * round * rates->crowd;
    int busiest = 0;
    double shared = shared_us(rates, step, wire, net, &busiest), drain = 0, start_us = 0;
    if (access->peer_reads + access->peer_writes)
        start_us = rates->link_latency_us;
    if (access->net_reads + access->net_writes)
        start_us = rates->net_gap_us;
    if (access->takes_fifo || access->fills_fifo) {
        streaming += first;
    } else {
        /* Stores into a FIFO are posted. Any other move waits out its first round, and then its last bytes. */
        start_us += first + (access->peer_writes ? rates->fence_us : 0);
        drain = shared / MAX(grains, 1);
    }
    double lane_us = streaming + drain,
           flow_us = (drain + knee_max(streaming, shared - drain, rates->knee)) * rates->lag;

    /* Sharing alone would give the longer of the two times. What the knee adds is charged as more work. */
    double plain = MAX(lane_us, shared), more = plain > 0 ? flow_us / plain : 1;
    *price = (cb_move_price){
        .before_us = rates->step_us,
        .start_us = start_us,
        .lane_us = lane_us * more,
        .head_us = by_lines ? first : -1,
        .deliver_us = rates->hop_us,
        .read_bytes = wire * read_wire(rates, step) * more,
        .write_bytes = wire * rates->write_wire * more,
        .net_bytes = net * more,
        .hbm_bytes = wire * more,
        .send = price_send(rates, step, access, data, flow_us),
        .flow_us = flow_us,
        .bound_by = lane_us > shared ? -1 : busiest,
    };
}

static bool shared_param_bears_on(int param, const cb_call *call, const cb_algorithm *algorithm)
{
    switch (param) {
    case CB_P_LAUNCH_NET:
    case CB_P_NIC_EFFICIENCY:
    case CB_P_NET_HOP:
        return call->nodes > 1;
    case CB_P_LAUNCH_GRAPH:
        return call->graph;
    case CB_P_VECTOR_OFFSET:
    case CB_P_TDM_OFFSET_FLAT:
    case CB_P_TDM_OFFSET_2D:
    case CB_P_TDM_OFFSET_ODD:
        return call->offset != 0;
    case CB_P_TDM_DESCRIPTOR:
        return algorithm->needs_tdm;
    case CB_P_REDUCE_16BIT:
    case CB_P_REDUCE_8BIT:
        return cb_dtype_bytes(call->dtype) <= 2;
    default:
        return true;
    }
}

bool cb_param_bears_on(int param, const cb_call *call, const cb_algorithm *algorithm)
{
    if (param < CB_P_SHARED_COUNT)
        return shared_param_bears_on(param, call, algorithm);
    int field = (param - CB_P_SHARED_COUNT) % CB_K_FIELD_COUNT;
    if (field == CB_K_SCALAR)
        return call->collective == CB_ALLGATHER;
    if (field == CB_K_LINE)
        return call->collective == CB_BROADCAST || call->collective == CB_REDUCE;
    if (field == CB_K_CROWD || field == CB_K_WARP_ROUND || field == CB_K_WARP_CROWD)
        return call->nodes == 1;
    return call->nodes > 1 || field < CB_K_NET_CHUNK;
}
