/* A back end runs one call at a time and says how long it took. A sweep drives all of them through this table.
 *
 * A back end lives in a worker: a disposable process that owns the GPU and never calls MPI. The workers of a job call
 * the same operations with the same arguments, in the same order. An operation may hang or crash; the supervisors then
 * end all workers and start new ones. So one that fails need not keep in step with its peers: it returns, and only
 * `close` follows. Warm-up, repeats, medians and the order of points are the sweep's business. */
#pragma once

#include "hw/gpu/driver.h"
#include "model/cost/step/products.h"
#include "model/machine/machine.h"
#include "model/plan/algorithm.h"

/* The workers of a job, numbered node by node. */
typedef struct cb_peers {
    int process, processes;
    int nodes; /* each has processes / nodes workers; this one takes GPU cb_peers_local() modulo the visible GPUs */
    /* Every worker gives `bytes` (the same count on all, at most CB_PEERS_MOST_BYTES) and receives all of them, in
     * order, in `all`. It goes through the supervisors and takes tens of microseconds. With 0 bytes it is a barrier.
     * It carries no file descriptors: gather the name of a socket to send those over. NULL where processes is 1. */
    bool (*gather)(const struct cb_peers *peers, const void *mine, size_t bytes, void *all, cb_error *err);
    void *context;
} cb_peers;

enum { CB_PEERS_MOST_BYTES = 1 << 16 };

#define CB_PEERS_ALONE ((cb_peers){.processes = 1, .nodes = 1})

bool cb_peers_gather(const cb_peers *peers, const void *mine, size_t bytes, void *all, cb_error *err);
bool cb_peers_meet(const cb_peers *peers, cb_error *err);

static inline int cb_peers_local(const cb_peers *peers)
{
    return peers->process % (peers->processes / peers->nodes);
}

/* What a back end finds on this node, without creating a context on a GPU. What it cannot tell is "" or 0. */
typedef struct {
    int devices;       /* the visible GPUs; 0 for a back end that needs none */
    char name[96];     /* of the first: "AMD Instinct MI355X" */
    char bus_id[24];   /* of the first */
    char arch[24];     /* "gfx950", "sm_90", "cpu" */
    char versions[96]; /* of driver and runtime: "HIP 7.1.0" */
    char library[32];  /* the release of RCCL or NCCL, for the back ends that time it: "2.28.3" */
    bool caches_vmm;   /* this HIP has no uncached VMM memory, so flags in VMM windows are cached */
} cb_inventory;

typedef struct {
    const cb_peers *peers; /* outlives the back end */
    /* In all, and a multiple of peers->processes. A worker has ranks / processes consecutive ones. More than one are
     * virtual ranks: they share the worker's GPU, and their times say nothing about links. A call may use fewer ranks
     * (a copy has two); those are the first, and the other workers idle but still meet. */
    int ranks;
    const cb_machine *machine; /* what plans are laid out for, with --set applied; outlives the back end */
    bool shares_gpus;          /* some workers have the same GPU */
    uint64_t most_bytes;       /* of the largest buffer to come */
    double timeout_s;          /* a spin that lasts this long gives up */
    const char *source;        /* replay: the points file */
    cb_product_series beside;  /* what the worker runs beside each call */
} cb_backend_setup;

/* The GPU that a worker took. */
typedef struct {
    char bus_id[24];     /* "0000:05:00.0", or "" for no GPU. Workers of a node with the same one share it. */
    uint64_t free_bytes; /* of its memory, before the back end allocated any */
} cb_seat;

typedef enum {
    CB_READY,
    CB_REFUSED, /* it cannot run this point, for the reason in the error; all workers say so, and may go on */
    CB_BROKEN,
} cb_readiness;

/* What really runs, which may not be what was asked for. */
typedef struct {
    cb_choice choice;         /* a member is open where the runtime chose and did not tell */
    char other_algorithm[24]; /* the library's name for one that no plan describes ("nvls") */
    int ctas_used;            /* those that had data, or 0 */
    bool is_reported;         /* the library named the algorithm and protocol itself */
    int tuner_version;        /* of the interface through which the library took the steering plugin, or 0 */
    bool asked_tuner;         /* and it asked that about this call */
    int cu_warps;             /* how many warps of the kernel a CU holds; or 0 */
} cb_ran;

/* What is measured beside calls. Copies by mover, CTAs and size are calls of CB_COPY. */
typedef enum {
    CB_EMPTY_LAUNCH,    /* an empty kernel, one after another in a stream */
    CB_FLAG_ROUND_TRIP, /* a flag from rank 0 to rank 1 and back, inside one kernel */
    CB_PRIMITIVE_COUNT
} cb_primitive;

typedef struct {
    const char *name;
    cb_vendor vendor;   /* for `detect` and `open`, which several back ends share */
    bool is_library;    /* times RCCL or NCCL: one rank a worker, and an open choice is the runtime's own */
    bool is_computed;   /* simulated or replayed: one worker, any ranks and nodes, and a repeat gives the same time */
    bool virtual_ranks; /* a worker can hold several ranks */

    /* Fails with what is missing ("libamdhip64.so is not installed", "HIP finds no GPU"). */
    bool (*detect)(cb_vendor vendor, cb_inventory *inventory, cb_error *err);

    /* Takes a GPU and connects to the peers. Returns the state that the other operations take, or NULL. */
    void *(*open)(cb_vendor vendor, const cb_backend_setup *setup, cb_seat *seat, cb_error *err);
    void (*close)(void *state);

    /* Makes this the current point. The choice names an algorithm unless the back end is a library or computed. */
    cb_readiness (*prepare)(void *state, const cb_call *call, const cb_choice *choice, cb_error *err);

    /* Fills the inputs, poisons the outputs, runs the current point once, and counts the wrong elements of this
     * worker's ranks. It is called after `prepare`, and again after the last `time`. */
    bool (*check)(void *state, uint64_t *wrong, cb_ran *ran, cb_error *err);

    /* Runs it `calls` times back to back, and gives this worker's mean. The workers have just met. */
    bool (*time)(void *state, int calls, double *time_us, cb_error *err);

    /* The same for a primitive; a worker that takes no part gives 0. It ends the current point. May be NULL. */
    cb_readiness (*time_primitive)(void *state, cb_primitive primitive, int calls, double *time_us, cb_error *err);

    /* The GPU on whose stream `time` runs. May be NULL. */
    struct cb_gpu *(*gpu)(void *state);
} cb_backend;

extern const cb_backend cb_backend_rccl, cb_backend_nccl;                /* hw/library/ */
extern const cb_backend cb_backend_hip, cb_backend_cuda, cb_backend_cpu; /* hw/host/ */
