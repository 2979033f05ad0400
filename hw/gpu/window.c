#include "hw/gpu/window.h"

#include <unistd.h>

#include "hw/host/descriptors.h"
#include "model/base/units.h"

enum { HIP_TAKES_DESCRIPTORS_BY_VALUE = 70100000 };

static bool create_by_ipc(cb_window *window, cb_error *err)
{
    const cb_driver *driver = &window->gpu->driver;
    const cb_peers *peers = window->peers;
    void **mine = &window->bases[peers->process];
    *mine = (window->uncached ? cb_gpu_allocate_uncached : cb_gpu_allocate)(window->gpu, window->bytes, err);
    if (!*mine || peers->processes == 1)
        return *mine != NULL;
    cb_rt_ipc_handle handle = {{0}};
    g_autofree cb_rt_ipc_handle *all = g_new(cb_rt_ipc_handle, peers->processes);
    if (!CB_RT(driver, err, ipc_export, &handle, *mine) || !cb_peers_gather(peers, &handle, sizeof handle, all, err))
        return false;
    for (int process = 0; process < peers->processes; process++)
        if (process != peers->process &&
            !CB_RT(driver, err, ipc_open, &window->bases[process], all[process], CB_RT_IPC_PEER_ACCESS))
            return false;
    return true;
}

static bool map(cb_window *window, int process, cb_error *err)
{
    const cb_driver *driver = &window->gpu->driver;
    cb_rt_vmm_access access = {{CB_RT_VMM_ON_DEVICE, window->gpu->ordinal}, CB_RT_VMM_READ_WRITE};
    return CB_RT(driver, err, vmm_reserve, &window->bases[process], window->bytes, 0, NULL, 0) &&
           CB_RT(driver, err, vmm_map, window->bases[process], window->bytes, 0, window->handles[process], 0) &&
           CB_RT(driver, err, vmm_allow, window->bases[process], window->bytes, &access, 1);
}

static bool import(cb_window *window, int process, int descriptor, cb_error *err)
{
    const cb_gpu *gpu = window->gpu;
    bool by_pointer = gpu->driver.vendor == CB_HIP && gpu->version < HIP_TAKES_DESCRIPTORS_BY_VALUE;
    void *shared = by_pointer ? &descriptor : GINT_TO_POINTER(descriptor); /* NOLINT(performance-no-int-to-ptr) */
    return CB_RT(&gpu->driver, err, vmm_import, &window->handles[process], shared, CB_RT_VMM_DESCRIPTOR) &&
           map(window, process, err);
}

static bool share_by_vmm(cb_window *window, cb_error *err)
{
    const cb_peers *peers = window->peers;
    int mine = -1;
    if (!CB_RT(&window->gpu->driver, err, vmm_export, &mine, window->handles[peers->process], CB_RT_VMM_DESCRIPTOR, 0))
        return false;
    g_autofree int *all = g_new(int, peers->processes);
    bool ok = cb_descriptors_gather(peers, mine, all, err);
    close(mine);
    for (int process = 0; process < peers->processes; process++) {
        if (all[process] >= 0) {
            ok = ok && import(window, process, all[process], err);
            close(all[process]);
        }
    }
    return ok;
}

static bool create_by_vmm(cb_window *window, cb_error *err)
{
    const cb_driver *driver = &window->gpu->driver;
    bool uncached = window->uncached && driver->vendor == CB_HIP && window->gpu->version >= CB_HIP_HAS_UNCACHED_VMM;
    cb_rt_vmm_request request = {.memory = uncached ? CB_HIP_VMM_UNCACHED : CB_RT_VMM_PINNED,
                                 .handle_kinds = CB_RT_VMM_DESCRIPTOR,
                                 .location = {CB_RT_VMM_ON_DEVICE, window->gpu->ordinal}};
    size_t grain = 1;
    if (!CB_RT(driver, err, vmm_granularity, &grain, &request, CB_RT_VMM_RECOMMENDED))
        return false;
    window->bytes = cb_round_up(window->bytes, grain);
    int me = window->peers->process;
    return CB_RT(driver, err, vmm_create, &window->handles[me], window->bytes, &request, 0) && map(window, me, err) &&
           (window->peers->processes == 1 || share_by_vmm(window, err));
}

static void unmap(cb_window *window, int process)
{
    const cb_driver *driver = &window->gpu->driver;
    void *base = g_steal_pointer(&window->bases[process]);
    cb_rt_vmm_handle handle = g_steal_pointer(&window->handles[process]);
    if (base && window->by_vmm) {
        CB_RT(driver, NULL, vmm_unmap, base, window->bytes);
        CB_RT(driver, NULL, vmm_unreserve, base, window->bytes);
    } else if (base && process != window->peers->process) {
        CB_RT(driver, NULL, ipc_close, base);
    } else {
        cb_gpu_release(window->gpu, base);
    }
    if (handle)
        CB_RT(driver, NULL, vmm_release, handle);
}

static void unmap_peers(cb_window *window)
{
    for (int process = 0; window->bases && process < window->peers->processes; process++)
        if (process != window->peers->process)
            unmap(window, process);
}

void cb_window_clear(cb_window *window)
{
    unmap_peers(window);
    if (window->bases)
        unmap(window, window->peers->process);
    g_clear_pointer(&window->bases, g_free);
    g_clear_pointer(&window->handles, g_free);
    window->bytes = 0;
}

bool cb_window_grow(cb_window *window, uint64_t bytes, cb_error *err)
{
    if (window->bases && bytes <= window->bytes)
        return true;
    /* Memory must not be freed while a peer has it mapped. */
    unmap_peers(window);
    if (!cb_peers_meet(window->peers, err))
        return false;
    cb_window_clear(window);
    window->bytes = MAX(bytes, 1);
    window->bases = g_new0(void *, window->peers->processes);
    window->handles = g_new0(cb_rt_vmm_handle, window->peers->processes);
    if ((window->by_vmm ? create_by_vmm : create_by_ipc)(window, err))
        return cb_peers_meet(window->peers, err);
    cb_window_clear(window);
    return cb_fail_in(err, "cannot share %s by %s", cb_format_size(bytes).text, window->by_vmm ? "VMM" : "IPC");
}
