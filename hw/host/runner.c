#include "hw/host/runner.h"

#include <string.h>

#include "hw/gpu/address.h"
#include "hw/host/brief.h"
#include "hw/host/payload.h"

static bool start(cb_runner *runner, cb_vendor vendor, const cb_backend_setup *setup, cb_error *err)
{
    const cb_peers *peers = setup->peers;
    if (peers->nodes > 1)
        return cb_cannot_run(err, "collbench's own kernels run on one node; across nodes, only the %s back end does",
                             vendor == CB_CUDA ? "nccl" : "rccl");
    cb_gpu *gpu = runner->gpu = cb_gpu_open(vendor, cb_peers_local(peers), err);
    bool by_vmm = setup->machine->value[CB_P_FIFO_ALLOCATOR] == CB_FIFO_VMM;
    runner->peers = peers;
    runner->seats = g_new0(cb_seat, peers->processes);
    runner->local_ranks = setup->ranks / peers->processes;
    runner->first_rank = peers->process * runner->local_ranks;
    runner->timeout_ns = (uint64_t)(setup->timeout_s * 1e9);
    runner->data = (cb_window){gpu, peers, by_vmm};
    runner->control = (cb_window){gpu, peers, by_vmm, .uncached = true};
    return gpu && cb_code_load(&runner->code, gpu, err) &&
           cb_peers_gather(peers, &gpu->seat, sizeof gpu->seat, runner->seats, err);
}

cb_runner *cb_runner_open(cb_vendor vendor, const cb_backend_setup *setup, cb_error *err)
{
    cb_runner *runner = g_new0(cb_runner, 1);
    if (start(runner, vendor, setup, err))
        return runner;
    cb_runner_close(runner);
    return NULL;
}

static void unload(cb_runner *runner)
{
    g_clear_pointer(&runner->views, g_free);
    g_clear_pointer(&runner->stages, g_array_unref);
}

void cb_runner_close(cb_runner *runner)
{
    if (!runner)
        return;
    unload(runner);
    if (runner->gpu) {
        cb_queues_close(&runner->queues, runner->gpu);
        cb_copy_engines_clear(&runner->copy_engines, runner->gpu);
        cb_window_clear(&runner->data);
        cb_window_clear(&runner->control);
        cb_gpu_release(runner->gpu, runner->tables);
        cb_code_unload(&runner->code);
        cb_gpu_close(runner->gpu);
    }
    g_free(runner->seats);
    g_free(runner);
}

uint64_t cb_runner_share(const cb_runner *runner, const cb_window *window, int rank, uint64_t bytes)
{
    return cb_address(window->bases[rank / runner->local_ranks]) + rank % runner->local_ranks * bytes;
}

cb_patience cb_runner_patience(const cb_runner *runner)
{
    return (cb_patience){cb_code_clock_ns(&runner->code, runner->timeout_ns),
                         cb_address(runner->control.bases[runner->peers->process]) + CB_STATUS_AT};
}

bool cb_runner_reset_control(cb_runner *runner, uint64_t bytes, uint64_t zeroed_bytes, cb_error *err)
{
    unload(runner);
    /* A peer's last kernel may still be returning credits. */
    if (!cb_peers_meet(runner->peers, err) || !cb_window_grow(&runner->control, bytes * runner->local_ranks, err))
        return false;
    for (int rank = runner->first_rank; rank < runner->first_rank + runner->local_ranks; rank++)
        if (!cb_gpu_fill(runner->gpu, cb_pointer(cb_runner_share(runner, &runner->control, rank, bytes)), 0,
                         zeroed_bytes, err))
            return false;
    return cb_gpu_finish(runner->gpu, err) && cb_peers_meet(runner->peers, err);
}

bool cb_runner_finish(cb_runner *runner, cb_error *err)
{
    uint64_t status = 0;
    if (!cb_gpu_download(runner->gpu, &status, cb_pointer(cb_runner_patience(runner).status), sizeof status, err))
        return false;
    uint32_t block = (uint32_t)status, lanes = runner->stages ? runner->footprint.launch.lanes : 1;
    return !status || cb_fail(err, "rank %u, CTA %u gave up in step %d, after waiting for %g s",
                              runner->first_rank + block / lanes, block % lanes, (int)(status >> 32) - 1,
                              (double)runner->timeout_ns / 1e9);
}

/* How many of this worker's ranks are among the first `ranks`. */
static int own_among(const cb_runner *runner, int ranks)
{
    return CLAMP(ranks - runner->first_rank, 0, runner->local_ranks);
}

static cb_launch_grid whole_grid(const cb_runner *runner)
{
    cb_launch_grid grid = runner->footprint.grid;
    grid.blocks *= own_among(runner, runner->footprint.needs.working_ranks);
    return grid;
}

static bool check_memory(const cb_runner *runner)
{
    const cb_footprint *footprint = &runner->footprint;
    uint64_t bytes = MAX(footprint->data_bytes * runner->local_ranks, runner->data.bytes) +
                     MAX(footprint->control_bytes * runner->local_ranks, runner->control.bytes);
    int sharers = 0;
    for (int process = 0; process < runner->peers->processes; process++)
        sharers += strcmp(runner->seats[process].bus_id, runner->gpu->seat.bus_id) == 0;
    return bytes * sharers <= runner->gpu->seat.free_bytes / 10 * 9;
}

static bool check_room(cb_runner *runner, cb_error *err)
{
    const cb_footprint *footprint = &runner->footprint;
    cb_launch_grid grid = whole_grid(runner);
    int resident = 0;
    if (!cb_code_resident(&runner->code, runner->code.run_plan, grid, &resident, err))
        return false;
    if (footprint->needs.waits && grid.blocks > (uint32_t)resident)
        return cb_cannot_run(
            err, "%u CTAs wait for each other, and this GPU holds %d of them at once; ask for at most %d a rank",
            grid.blocks, resident, resident / (int)(grid.blocks / footprint->grid.blocks));
    if (!check_memory(runner))
        return cb_cannot_run(err,
                             "each rank needs %.1f GB for buffers and FIFOs, and the ranks on this GPU share %.1f GB",
                             (double)(footprint->data_bytes + footprint->control_bytes) / 1e9,
                             (double)runner->gpu->seat.free_bytes / 1e9);
    return !cb_plan_uses(&footprint->needs, CB_MOVER_SDMA) || runner->queues.table ||
           cb_queues_open(&runner->queues, &runner->code, runner->seats, runner->peers->processes, runner->local_ranks,
                          err);
}

/* GPUs may differ, and one worker's refusal must be everyone's. A failure outweighs it. */
static cb_readiness agree(const cb_peers *peers, const cb_error *objection, cb_error *err)
{
    g_autofree cb_error *all = g_new(cb_error, peers->processes);
    if (!cb_peers_gather(peers, objection, sizeof *objection, all, err))
        return CB_BROKEN;
    const cb_error *worst = NULL;
    for (const cb_error *one = all; one < all + peers->processes; one++)
        if (one->text[0] && (!worst || (worst->kind == CB_ERROR_CANNOT_RUN && one->kind != CB_ERROR_CANNOT_RUN)))
            worst = one;
    if (worst) {
        cb_error_set(err, "%s", worst->text);
        cb_error_classify(err, worst->kind, NULL);
    }
    return !worst ? CB_READY : worst->kind == CB_ERROR_CANNOT_RUN ? CB_REFUSED : CB_BROKEN;
}

static cb_rank_view *make_views(const cb_runner *runner, int gpus)
{
    const cb_footprint *footprint = &runner->footprint;
    const cb_call *call = &runner->call;
    cb_rank_view *views = g_new(cb_rank_view, gpus);
    for (int rank = 0; rank < gpus; rank++) {
        uint64_t data = cb_runner_share(runner, &runner->data, rank, footprint->data_bytes);
        for (cb_space space = CB_INPUT; space <= CB_SCRATCH; space++) {
            bool aliased = space != CB_SCRATCH && cb_call_aliases(call);
            views[rank].buffers[space] =
                data + footprint->buffers_at[space] + (aliased ? cb_call_alias_offset(call, space, rank) : 0);
        }
        views[rank].control = cb_runner_share(runner, &runner->control, rank, footprint->control_bytes);
    }
    return views;
}

static bool upload_tables(cb_runner *runner, cb_error *err)
{
    cb_launch *launch = &runner->footprint.launch;
    uint64_t ledgers_bytes = (uint64_t)whole_grid(runner).blocks * launch->ledger_bytes, bytes = ledgers_bytes;
    for (guint i = 0; i < runner->stages->len; i++)
        bytes += g_array_index(runner->stages, cb_script_stage, i).scripts_bytes;
    if (bytes > runner->tables_bytes) {
        cb_gpu_release(runner->gpu, runner->tables);
        runner->tables_bytes = bytes;
        if (!(runner->tables = cb_gpu_allocate(runner->gpu, bytes, err)))
            return false;
    }
    launch->ledgers = cb_address(runner->tables);
    launch->scripts = launch->ledgers + ledgers_bytes;
    bool ok = cb_gpu_fill(runner->gpu, runner->tables, 0, ledgers_bytes, err);
    for (uint64_t i = 0, at = launch->scripts; ok && i < runner->stages->len; i++) {
        const cb_script_stage *stage = &g_array_index(runner->stages, cb_script_stage, i);
        ok = cb_gpu_upload(runner->gpu, cb_pointer(at), stage->scripts, stage->scripts_bytes, err);
        at += stage->scripts_bytes;
    }
    return ok;
}

/* Changes to brief scripts where it can. A plan that never waits has no counters to save on. */
static bool abridge(cb_runner *runner, cb_error *err)
{
    cb_footprint *footprint = &runner->footprint;
    if (runner->stages->len != 1 || !footprint->needs.waits)
        return true;
    cb_script_stage *stage = &g_array_index(runner->stages, cb_script_stage, 0);
    uint32_t rows = 0;
    g_autofree cb_brief_row *scripts = cb_brief_scripts(stage, &footprint->launch, runner->code.warp_threads, &rows);
    if (!scripts)
        return true;
    uint32_t script_bytes = rows * (uint32_t)sizeof *scripts;
    cb_launch_grid grid = whole_grid(runner);
    grid.lds_bytes = CB_LDS_PORT_BYTES + script_bytes;
    int resident = 0;
    if (!cb_code_resident(&runner->code, runner->code.run_brief_plan, grid, &resident, err))
        return false;
    if (grid.blocks > (uint32_t)resident)
        return true;
    g_free(stage->scripts);
    stage->scripts = (char *)g_steal_pointer(&scripts);
    stage->scripts_bytes = (size_t)grid.blocks * script_bytes;
    footprint->launch.script_bytes = script_bytes;
    footprint->launch.ledger_bytes = 0;
    footprint->grid.lds_bytes = grid.lds_bytes;
    runner->kernel = runner->code.run_brief_plan;
    return true;
}

static bool install(cb_runner *runner, const cb_plan *plan, cb_error *err)
{
    cb_footprint *footprint = &runner->footprint;
    if (!cb_window_grow(&runner->data, footprint->data_bytes * runner->local_ranks, err) ||
        !cb_runner_reset_control(runner, footprint->control_bytes, footprint->zeroed_bytes, err))
        return false;
    footprint->launch.patience = cb_runner_patience(runner);
    runner->views = make_views(runner, plan->gpus);
    runner->stages = cb_stages_of(
        &(cb_script_setting){plan, footprint, runner->views, runner->first_rank,
                             own_among(runner, footprint->needs.working_ranks), cb_address(runner->queues.table),
                             runner->local_ranks * runner->peers->processes, .queue_count = runner->queues.count});
    runner->kernel = runner->code.run_plan;
    return abridge(runner, err) && upload_tables(runner, err);
}

cb_readiness cb_runner_load(cb_runner *runner, const cb_call *call, const cb_plan *plan, const cb_run_style *style,
                            cb_error *err)
{
    runner->call = *call;
    runner->calls = 0;
    int ranks = runner->local_ranks * runner->peers->processes;
    cb_error objection = {{0}};
    if (call->ranks > ranks || call->nodes > 1)
        (void)cb_cannot_run(&objection, "the call has %d ranks on %d nodes, and the job has %d on one", call->ranks,
                            call->nodes, ranks);
    else if (plan->gpus > ranks)
        (void)cb_cannot_run(&objection, "the plan also uses idle GPUs, %d in all, and the job has %d", plan->gpus,
                            ranks);
    else if (cb_footprint_make(&runner->code, call, plan, style, &runner->footprint, &objection))
        check_room(runner, &objection);
    cb_readiness readiness = agree(runner->peers, &objection, err);
    return readiness != CB_READY || install(runner, plan, err) ? readiness : CB_BROKEN;
}

static uint64_t next_shift(const cb_runner *runner)
{
    return runner->calls % runner->footprint.shifts * runner->footprint.shift_bytes;
}

static bool enqueue_call(void *context, cb_error *err)
{
    cb_runner *runner = context;
    cb_launch launch = runner->footprint.launch;
    launch.shift = next_shift(runner);
    runner->calls++;
    for (guint i = 0; i < runner->stages->len; i++) {
        const cb_script_stage *stage = &g_array_index(runner->stages, cb_script_stage, i);
        if ((stage->scripts_bytes &&
             !cb_code_launch(&runner->code, runner->kernel, whole_grid(runner), &launch, err)) ||
            !cb_copy_engines_run(&runner->copy_engines, runner->gpu, stage->copies, launch.shift, err))
            return false;
        launch.scripts += stage->scripts_bytes;
    }
    return true;
}

bool cb_runner_time(cb_runner *runner, int calls, double *time_us, cb_error *err)
{
    double mine_us = 0;
    g_autofree double *all_us = g_new(double, runner->peers->processes);
    /* Where the host drives the copy engines, its time is part of the algorithm. */
    bool runs_ahead = !runner->call.graph && !cb_plan_uses(&runner->footprint.needs, CB_MOVER_CE);
    if ((runs_ahead && !cb_code_run_ahead(&runner->code, calls, err)) ||
        !cb_gpu_time(runner->gpu, enqueue_call, runner, calls, runner->call.graph, &mine_us, err) ||
        !cb_runner_finish(runner, err) || !cb_peers_gather(runner->peers, &mine_us, sizeof mine_us, all_us, err))
        return false;
    *time_us = 0;
    for (int process = 0; process < runner->peers->processes; process++)
        *time_us = MAX(*time_us, all_us[process]);
    return true;
}

static cb_payload payload_of(const cb_runner *runner, int rank, uint64_t shift)
{
    const uint64_t *buffers = runner->views[rank].buffers;
    return (cb_payload){&runner->call, rank, runner->checks, cb_pointer(buffers[CB_INPUT] + shift),
                        cb_pointer(buffers[CB_OUTPUT] + shift)};
}

/* A copy has no barrier of its own, so the workers meet before and after the call. */
bool cb_runner_check(cb_runner *runner, uint64_t *wrong, cb_error *err)
{
    int first = runner->first_rank, end = first + own_among(runner, runner->call.ranks);
    uint64_t shift = next_shift(runner);
    runner->checks++;
    bool ok = cb_peers_meet(runner->peers, err);
    for (int rank = first; ok && rank < end; rank++) {
        cb_payload payload = payload_of(runner, rank, shift);
        ok = cb_payload_fill(runner->gpu, &payload, err);
    }
    ok = ok && cb_peers_meet(runner->peers, err) &&
         cb_gpu_run(runner->gpu, enqueue_call, runner, runner->call.graph, err) && cb_runner_finish(runner, err) &&
         cb_peers_meet(runner->peers, err);
    *wrong = 0;
    for (int rank = first; ok && rank < end; rank++) {
        cb_payload payload = payload_of(runner, rank, shift);
        ok = cb_payload_verify(runner->gpu, &payload, wrong, err);
    }
    return ok;
}
