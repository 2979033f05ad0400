/* What a node's own description says of its GPUs, links and engines. What it does not say is 0. */
#pragma once

#include "model/machine/machine.h"

#define CB_KFD_TOPOLOGY "/sys/class/kfd/kfd/topology"

/* A GPU as the runtime counts them, a partition being one. */
typedef struct {
    uint64_t package; /* the card that it is on */
    int bridge;       /* the PCIe switch that it hangs on, from 1 */
    double pcie_gbps;
    float links_to[CB_MAX_LINKED_GPUS]; /* how many xGMI links or NVLinks join it to each other GPU */
} cb_topology_gpu;

typedef struct {
    const char *source; /* "KFD topology", "topology XML" */
    char arch[24];
    int gpus;
    cb_topology_gpu gpu[CB_MAX_LINKED_GPUS]; /* in the order of the ranks */
    int switch_links;                        /* of a GPU, where they end at a switch */
    double link_gbps;                        /* of one link */
    int cus, cu_warps;
    uint64_t lds_bytes;
    int sdma_engines, sdma_queues; /* the engines that serve links, and the queues of one */
    int nics;
    double nic_gbps; /* GB/s, like link_gbps */
} cb_topology;

/* From the folder that holds `nodes`. GPUs that this process may not read, as in a container, are left out. */
bool cb_topology_read_kfd(const char *folder, cb_topology *topology, cb_error *err);

/* From what RCCL or NCCL writes to NCCL_TOPO_DUMP_FILE. */
bool cb_topology_read_xml(const char *path, cb_topology *topology, cb_error *err);

/* Loads the built-in machine that is most like it. Returns its name, or NULL. */
const char *cb_topology_load_machine(const cb_topology *topology, cb_machine *machine, cb_error *err);

/* Puts the facts into the machine's datasheet and its description. Where they show other GPUs or links than its
 * calibration was made with, that is dropped; the result says whether it was. */
bool cb_topology_apply(const cb_topology *topology, cb_machine *machine);
