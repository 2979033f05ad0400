#include "calibrate/sweep/backends/site.h"

#include <stdlib.h>
#include <string.h>

#include "hw/library/paths.h"
#include "model/base/intern.h"
#include "model/base/names.h"

enum { USUAL_VIRTUAL_RANKS = 4, MOST_SHARING_PROCESSES = 16 };

#define WITHOUT_GPU "The back ends sim and cpu need no GPU"

/* A node with a GPU but no library gets no other back end unasked: its times would be of other kernels. */
static bool detect_library(cb_site *site, cb_pool *pool, cb_error *err)
{
    static const cb_backend *const pairs[][2] = {{&cb_backend_rccl, &cb_backend_hip},
                                                 {&cb_backend_nccl, &cb_backend_cuda}};
    cb_error why[G_N_ELEMENTS(pairs)];
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        site->backend = pairs[i][0];
        if (cb_pool_detect(pool, pairs[i][0], site->timeout_s, &site->inventory, &why[i]))
            return true;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
        if (why[i].kind != CB_ERROR_CANNOT_RUN)
            return cb_fail(err, "%s", why[i].text);
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++)
        if (cb_pool_detect(pool, pairs[i][1], site->timeout_s, &site->inventory, NULL))
            return cb_fail_needing(err, "backend", "%.400s. The back end %s times collbench's own kernels on this %s",
                                   why[i].text, pairs[i][1]->name, site->inventory.name);
    return cb_fail_needing(err, "backend", "found no GPU (%.*s; %.*s). " WITHOUT_GPU, (int)strcspn(why[0].text, ":"),
                           why[0].text, (int)strcspn(why[1].text, ":"), why[1].text);
}

static bool detect(cb_site *site, cb_pool *pool, const cb_backend *wanted, cb_error *err)
{
    if (!cb_pool_world(pool)->in_node_order)
        return cb_fail(err, "every node needs the same number of ranks, in one block; use mpirun --map-by ppr:8:node "
                            "or srun --ntasks-per-node=8 --distribution=block");
    if (!wanted)
        return detect_library(site, pool, err);
    site->backend = wanted;
    cb_error why;
    if (wanted->is_computed || cb_pool_detect(pool, wanted, site->timeout_s, &site->inventory, &why))
        return true;
    return cb_fail(err, "back end %s: %.600s. " WITHOUT_GPU, wanted->name, why.text);
}

bool cb_site_detect(cb_site *site, cb_pool *pool, const cb_backend *wanted, cb_error *err)
{
    if (!detect(site, pool, wanted, err))
        return false;
    const char *versions = site->inventory.versions;
    g_autofree char *hip =
        g_str_has_prefix(versions, "HIP ") ? g_strdup_printf("hip=%s\n", versions + strlen("HIP ")) : NULL;
    site->observed = cb_intern(hip ? hip : "");
    site->hosts = site->backend->is_computed ? "" : cb_pool_hosts(pool);
    return true;
}

static void count_processes(cb_site *site, const cb_world *world, int ranks)
{
    int gpus = site->inventory.devices;
    if (world->size > 1) {
        site->processes = world->size;
        site->ranks = ranks ? ranks : world->size;
        return;
    }
    site->ranks = ranks ? ranks : gpus > 1 ? gpus : site->backend->is_library ? 1 : USUAL_VIRTUAL_RANKS;
    site->processes = site->backend->virtual_ranks && gpus <= 1 ? 1 : site->ranks;
}

bool cb_site_seat(cb_site *site, const cb_world *world, int ranks, cb_error *err)
{
    if (site->backend->is_computed)
        return true;
    count_processes(site, world, ranks);
    int gpus = site->inventory.devices, node_ranks = site->ranks / world->nodes;
    site->virtual_ranks = node_ranks > gpus;
    site->nodes = site->backend->is_library && site->virtual_ranks ? site->ranks : world->nodes;
    if (site->ranks % site->processes || (site->ranks > site->processes && !site->backend->virtual_ranks))
        return cb_fail(err, "%d ranks do not fit the %d processes that were launched", site->ranks, site->processes);
    if (site->ranks < 2)
        return cb_fail_needing(err, "ranks", "a sweep needs two ranks or more, which may share one GPU for a test");
    if (site->virtual_ranks && gpus > 0 && (gpus > 1 || world->nodes > 1))
        return cb_fail(err, "%d ranks on a node with %d GPU%s; ranks share a GPU only where it is the job's only one",
                       node_ranks, gpus, gpus > 1 ? "s" : "");
    if (site->virtual_ranks && gpus > 0 && site->processes > MOST_SHARING_PROCESSES)
        return cb_fail(err, "at most %d processes share a GPU, not %d", MOST_SHARING_PROCESSES, site->processes);
    return true;
}

bool cb_site_uses_device_kernel(const cb_site *site, cb_collective collective)
{
    return strcmp(cb_policy_name(site->policy), CB_DEVICE_KERNEL_POLICY) == 0 && cb_path_has_device_kernels(collective);
}

GString *cb_site_environment(void)
{
    static const char *const prefixes[] = {"NCCL_", "RCCL_", "HSA_", "HIP_", "ROCR_", "GPU_MAX_", "CUDA_VISIBLE_"};
    g_auto(GStrv) all = g_get_environ();
    qsort(all, g_strv_length(all), sizeof *all, cb_compare_texts);
    GString *lines = g_string_new(NULL);
    for (char **setting = all; *setting; setting++)
        for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
            if (g_str_has_prefix(*setting, prefixes[i]))
                g_string_append_printf(lines, "%s\n", g_strdelimit(*setting, "\n", ' '));
    return lines;
}
