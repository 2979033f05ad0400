/* The back ends rccl and nccl, which time the installed library. */
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

#include "hw/host/payload.h"
#include "hw/library/api.h"
#include "hw/library/steering.h"
#include "hw/module.h"
#include "model/base/units.h"
#include "model/policy/policy.h"

enum { MOST_OFFSET = 1 << 20, WINDOW_ALIGNMENT = 4096 };

typedef struct {
    char *memory[2];
    cb_nccl_window windows[2];
} buffers;

typedef struct {
    cb_nccl nccl;
    cb_gpu *gpu;
    cb_steering *steering;
    cb_nccl_part part;
    int ranks;
    uint64_t buffer_bytes;
    buffers plain, registered; /* each is allocated when a call first needs it */
    cb_call call;
    cb_choice choice;
    uint32_t checks;
    bool has_result; /* of a call on fresh inputs, which no check has yet looked at */
} library;

static bool detect(cb_vendor vendor, cb_inventory *inventory, cb_error *err)
{
    cb_nccl nccl;
    int code = 0;
    if (!cb_gpu_detect(vendor, inventory, err) || !cb_nccl_load(vendor, &nccl, err) ||
        !CB_NCCL(&nccl, err, GetVersion, &code))
        return false;
    snprintf(inventory->library, sizeof inventory->library, "%d.%d.%d", code / 10000, code / 100 % 100, code % 100);
    return true;
}

static bool load_steering(library *self, cb_error *err)
{
    g_autofree char *path = cb_module_path(CB_STEERING_FILE, err);
    if (!path)
        return false;
    void *plugin = dlopen(path, RTLD_NOW);
    self->steering = plugin ? dlsym(plugin, CB_STEERING_SYMBOL) : NULL;
    if (!self->steering)
        return cb_fail(err, "%s", dlerror());
    if (g_strcmp0(g_getenv("NCCL_TUNER_PLUGIN"), CB_STEERING_FILE) == 0)
        g_setenv("NCCL_TUNER_PLUGIN", path, TRUE);
    g_setenv("NCCL_PROFILER_PLUGIN", path, FALSE);
    return true;
}

/* The library refuses two ranks on one GPU, unless each passes for a node of its own and they talk over loopback. */
static void pose_as_node(int rank)
{
    static const char *const settings[][2] = {{"NCCL_NET", "Socket"},      {"NCCL_SOCKET_IFNAME", "lo"},
                                              {"NCCL_NET_PLUGIN", "none"}, {"NCCL_IB_DISABLE", "1"},
                                              {"NCCL_RAS_ENABLE", "0"},    {"NCCL_NVLS_ENABLE", "0"}};
    g_autofree char *host = g_strdup_printf("collbench-%d", rank);
    g_setenv("NCCL_HOSTID", host, TRUE);
    for (size_t i = 0; i < G_N_ELEMENTS(settings); i++)
        g_setenv(settings[i][0], settings[i][1], TRUE);
}

static bool connect_ranks(library *self, const cb_peers *peers, cb_error *err)
{
    cb_nccl_id mine = {{0}};
    g_autofree cb_nccl_id *all = g_new(cb_nccl_id, peers->processes);
    return (peers->process > 0 || CB_NCCL(&self->nccl, err, GetUniqueId, &mine)) &&
           cb_peers_gather(peers, &mine, sizeof mine, all, err) &&
           CB_NCCL(&self->nccl, err, CommInitRank, &self->part.comm, peers->processes, all[0], peers->process);
}

static bool allocate(library *self, bool registered, int which, cb_error *err)
{
    buffers *pair = registered ? &self->registered : &self->plain;
    if (pair->memory[which])
        return true;
    if (!registered)
        return (pair->memory[which] = cb_gpu_allocate(self->gpu, self->buffer_bytes, err)) != NULL;
    return CB_NCCL(&self->nccl, err, MemAlloc, (void **)&pair->memory[which], self->buffer_bytes) &&
           CB_NCCL(&self->nccl, err, CommWindowRegister, self->part.comm, pair->memory[which], self->buffer_bytes,
                   &pair->windows[which], CB_NCCL_WINDOW_SYMMETRIC);
}

static bool place_buffers(library *self, const cb_call *call, cb_error *err)
{
    bool aliases = cb_call_aliases(call);
    if (!allocate(self, call->registered, 0, err) || (!aliases && !allocate(self, call->registered, 1, err)))
        return false;
    char *const *memory = call->registered ? self->registered.memory : self->plain.memory;
    int rank = self->part.rank;
    self->call = *call;
    self->part.input = memory[0] + call->offset + (aliases ? cb_call_alias_offset(call, CB_INPUT, rank) : 0);
    self->part.output = call->offset + (aliases ? memory[0] + cb_call_alias_offset(call, CB_OUTPUT, rank) : memory[1]);
    return true;
}

static bool enqueue(void *state, cb_error *err)
{
    library *self = state;
    return cb_nccl_enqueue(&self->nccl, &self->call, &self->part, err);
}

static void listen_for(cb_steering *steering, int events)
{
    if (steering->event_mask)
        __atomic_store_n(steering->event_mask, events, __ATOMIC_RELAXED);
}

/* Runs the current call once, and leaves what the plugin saw of it. */
static bool run_watched(library *self, cb_error *err)
{
    double time_us;
    self->steering->seen = (cb_sighting){0};
    listen_for(self->steering, CB_EVENT_COLLECTIVE | CB_EVENT_SEND_RECV);
    bool ok = cb_gpu_time(self->gpu, enqueue, self, 1, self->call.graph, &time_us, err);
    listen_for(self->steering, 0);
    return ok;
}

static void close_library(void *state)
{
    library *self = state;
    for (int which = 0; which < 2; which++) {
        if (self->registered.windows[which])
            self->nccl.CommWindowDeregister(self->part.comm, self->registered.windows[which]);
        if (self->registered.memory[which])
            self->nccl.MemFree(self->registered.memory[which]);
        cb_gpu_release(self->gpu, self->plain.memory[which]);
    }
    if (self->part.comm)
        self->nccl.CommDestroy(self->part.comm);
    cb_gpu_close(self->gpu);
    g_free(self);
}

static bool start(library *self, cb_vendor vendor, const cb_backend_setup *setup, cb_error *err)
{
    if (setup->shares_gpus)
        pose_as_node(setup->peers->process);
    if (!load_steering(self, err))
        return false;
    self->gpu = cb_gpu_open(vendor, cb_peers_local(setup->peers), err);
    if (!self->gpu || !cb_nccl_load(vendor, &self->nccl, err) || !connect_ranks(self, setup->peers, err))
        return false;
    self->part.stream = self->gpu->stream;
    self->part.rank = setup->peers->process;
    self->ranks = setup->ranks;
    self->buffer_bytes = cb_round_up(setup->most_bytes + MOST_OFFSET, WINDOW_ALIGNMENT);
    return true;
}

static void *open_library(cb_vendor vendor, const cb_backend_setup *setup, cb_seat *seat, cb_error *err)
{
    library *self = g_new0(library, 1);
    if (!start(self, vendor, setup, err)) {
        close_library(self);
        return NULL;
    }
    *seat = self->gpu->seat;
    return self;
}

static bool can_express(const library *self, const cb_call *call, const cb_choice *choice, cb_error *err)
{
    const char *name = self->nccl.name;
    if (call->ranks != self->ranks)
        return cb_fail(err, "%s runs every call on all %d ranks", name, self->ranks);
    if (call->op == CB_MULSUM)
        return cb_fail(err, "mulsum is not measured on %s", name);
    if (choice->chunk_bytes)
        return cb_fail(err, "%s chooses its chunks itself", name);
    if (call->registered && !self->nccl.CommWindowRegister)
        return cb_fail(err, "this %s has no symmetric windows", name);
    if (choice->algorithm && !self->steering->tuner_version)
        return cb_fail(err, "%s did not load the tuner plugin %s", name, CB_STEERING_FILE);
    return true;
}

/* Direct is made of sends and receives, and its ReduceScatter asks the tuner about a last step. A path that shows
 * nothing at all is none of the classic ones. */
static bool took_the_path(const library *self, cb_error *err)
{
    const cb_sighting *seen = &self->steering->seen;
    const cb_algorithm *algorithm = self->choice.algorithm;
    const char *name = self->nccl.name;
    if (!algorithm)
        return true;
    if (!cb_tuner_can_name(algorithm)) {
        bool is_direct = strcmp(algorithm->name, "direct") == 0,
             is_silent = !seen->questions && !seen->sends_and_receives;
        bool taken = is_direct && self->steering->profiler_version ? seen->sends_and_receives > 0 : is_silent;
        return taken || cb_fail(err, "%s declined to run %s", name, algorithm->name);
    }
    if (!seen->questions || seen->sends_and_receives)
        return cb_fail(err, "%s took another path, which no tuner steers", name);
    return !seen->unavailable ||
           cb_fail(err, "%s does not offer %s/%s here", name, algorithm->name, cb_proto_name(self->choice.proto));
}

static cb_payload payload_of(const library *self)
{
    return (cb_payload){&self->call, self->part.rank, self->checks, self->part.input, self->part.output};
}

/* A graph is launched twice, which a call in place does not survive. So its data is checked on a plain call. */
static bool run_on_fresh_inputs(library *self, cb_error *err)
{
    self->checks++;
    cb_payload payload = payload_of(self);
    bool plainly = self->call.graph && cb_call_aliases(&self->call);
    self->has_result = (!plainly || run_watched(self, err)) && cb_payload_fill(self->gpu, &payload, err) &&
                       (plainly ? enqueue(self, err) && cb_gpu_finish(self->gpu, err) : run_watched(self, err));
    return self->has_result;
}

/* Only a call shows which path the library takes. The same call serves the first check. */
static cb_readiness prepare(void *state, const cb_call *call, const cb_choice *choice, cb_error *err)
{
    library *self = state;
    if (!can_express(self, call, choice, err))
        return CB_REFUSED;
    self->choice = *choice;
    self->steering->steers = cb_tuner_can_name(choice->algorithm);
    self->steering->algo = choice->algorithm ? cb_tuner_algo_of(choice->algorithm->name) : -1;
    self->steering->proto = cb_tuner_number(cb_tuner_protos, cb_proto_name(choice->proto));
    self->steering->channels = choice->ctas;
    if (!place_buffers(self, call, err) || !run_on_fresh_inputs(self, err))
        return CB_BROKEN;
    return took_the_path(self, err) ? CB_READY : CB_REFUSED;
}

/* The profiler's names are those of the classic path, and mean nothing for a symmetric kernel. A hierarchical call
 * shows as several collectives, or as one of another size. */
static cb_ran what_ran(const library *self)
{
    const cb_sighting *seen = &self->steering->seen;
    cb_ran ran = {.choice = self->choice,
                  .tuner_version = self->steering->tuner_version,
                  .asked_tuner = seen->questions && !seen->sends_and_receives};
    bool classic = seen->questions || (!self->choice.algorithm && !self->call.registered);
    bool whole = seen->count == cb_nccl_count(&self->call) || seen->count == cb_call_slice_bytes(&self->call);
    if (!classic || seen->collectives != 1 || seen->sends_and_receives || !whole)
        return ran;
    g_autofree char *algo = g_strdelimit(g_ascii_strdown(seen->algo, -1), "_", '-');
    ran.choice.algorithm = cb_algorithm_find(algo, NULL);
    if (!ran.choice.algorithm)
        g_strlcpy(ran.other_algorithm, algo, sizeof ran.other_algorithm);
    cb_proto_parse(seen->proto, &ran.choice.proto, NULL);
    ran.is_reported = true;
    if (self->steering->profiler_version > 3)
        ran.ctas_used = seen->channels;
    else if (!ran.choice.ctas)
        ran.choice.ctas = seen->channels;
    return ran;
}

static bool check(void *state, uint64_t *wrong, cb_ran *ran, cb_error *err)
{
    library *self = state;
    *wrong = 0;
    if (!self->has_result && !run_on_fresh_inputs(self, err))
        return false;
    self->has_result = false;
    cb_payload payload = payload_of(self);
    *ran = what_ran(self);
    return cb_payload_verify(self->gpu, &payload, wrong, err);
}

static bool time_calls(void *state, int calls, double *time_us, cb_error *err)
{
    library *self = state;
    self->has_result = false;
    return cb_gpu_time(self->gpu, enqueue, self, calls, self->call.graph, time_us, err);
}

static cb_gpu *gpu_of(void *opened)
{
    return ((library *)opened)->gpu;
}

#define SHARED_OPERATIONS                                                                                              \
    .is_library = true, .gpu = gpu_of, .detect = detect, .open = open_library, .close = close_library,                 \
    .prepare = prepare, .check = check, .time = time_calls

const cb_backend cb_backend_rccl = {.name = "rccl", .vendor = CB_HIP, SHARED_OPERATIONS};
const cb_backend cb_backend_nccl = {.name = "nccl", .vendor = CB_CUDA, SHARED_OPERATIONS};
