#include <math.h>

#include "model/machine/fabric.h"
#include "sim/step/step.h"

static double share_of(double bytes, double time_us, double bytes_per_us)
{
    return bytes > 0 && time_us > 0 ? fmin(bytes / time_us / bytes_per_us, 1) : 0;
}

/* A direct copy reads what it sends, and as much is written. A collective's kernel does that to its FIFOs, and also
 * reads its input and writes its output. */
static double hbm_bytes(const cb_call *call, double sent, bool by_engines)
{
    if (by_engines || call->collective == CB_COPY)
        return 2 * sent;
    return 2 * sent + (double)(cb_call_buffer_bytes(call, CB_INPUT) + cb_call_buffer_bytes(call, CB_OUTPUT));
}

/* The bus bandwidth counts what a rank sends under any good algorithm. */
cb_step_load cb_step_load_of(const cb_machine *machine, const cb_call *call, double time_us, int ctas, bool by_engines)
{
    const double *value = machine->value;
    double sent = cb_call_busbw(call, 1) * 1e3, node_ranks = (double)call->ranks / call->nodes;
    bool pairwise = call->collective == CB_ALLTOALL || call->collective == CB_ALLTOALLV;
    double remote = call->nodes == 1 ? 0 : pairwise ? (call->ranks - node_ranks) / (call->ranks - 1) : 1 / node_ranks;
    double links = value[CB_P_TOPOLOGY] == CB_MESH ? fmax(node_ranks - 1, 1) : 1;
    double nics = value[CB_P_NIC_COUNT] / value[CB_P_NODE_GPUS];
    double engines_rate = value[CB_P_SDMA_ENGINES] * value[CB_P_SDMA_RATE] * 1e3;
    /* Virtual ranks share a GPU and have no links. In a copy only the sender has CTAs. */
    int sharers = cb_has_virtual_ranks(machine->implementation) && call->collective != CB_COPY ? call->ranks : 1;
    cb_step_load load = {.time_us = time_us, .ctas = ctas * sharers};
    if (sharers == 1)
        load.share[CB_STEP_LINKS] =
            share_of(sent * (1 - remote), time_us, links * cb_fabric_nominal(machine, CB_RESOURCE_LINK));
    load.share[CB_STEP_NICS] = share_of(sent * remote, time_us, nics * cb_fabric_nominal(machine, CB_RESOURCE_NIC));
    load.share[CB_STEP_ENGINES] = share_of(by_engines ? sent : 0, time_us, engines_rate);
    load.share[CB_STEP_HBM] =
        share_of(hbm_bytes(call, sent, by_engines) * sharers, time_us, cb_fabric_nominal(machine, CB_RESOURCE_HBM));
    return load;
}

double cb_step_cta_bound(const cb_step_load *load)
{
    return load->share[CB_STEP_ENGINES] > 0 ? 0 : 1 - fmax(load->share[CB_STEP_LINKS], load->share[CB_STEP_NICS]);
}
