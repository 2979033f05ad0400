#include "calibrate/fit/start.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

#include "model/base/intern.h"
#include "model/machine/known_gpus.h"

bool cb_has_real_links(const char *implementation)
{
    return !strchr(implementation, '-') && strcmp(implementation, "cpu") != 0 && strcmp(implementation, "sim") != 0;
}

/* A generic machine's architecture is how all of its vendor's begin. */
static bool has_such_gpus(const cb_machine *machine, const cb_run *run)
{
    const char *arch = cb_is_set(run->arch) ? run->arch : "", *gpu = cb_is_set(run->gpu) ? run->gpu : "";
    const char *library = cb_known_gpu_find(gpu, arch).library;
    if (*arch)
        return cb_arch_matches(arch, machine->arch) || cb_arch_matches(machine->arch, arch);
    return !*library || strcmp(library, cb_known_gpu_find("", machine->arch).library) == 0;
}

static bool check_runs(const cb_machine *machine, const GArray *runs, const char *implementation, cb_error *err)
{
    for (guint i = 0; i < runs->len; i++) {
        const cb_run *run = &g_array_index(runs, cb_run, i);
        if (cb_run_implementation(run) != implementation)
            return cb_fail_needing(err, "run label pool", "the runs are of the back ends %s and %s", implementation,
                                   cb_run_implementation(run));
        if (cb_has_real_links(implementation) && !has_such_gpus(machine, run))
            return cb_fail_needing(err, "machine", "run %" G_GINT64_FORMAT " is of a %s, and machine %s is a %s",
                                   run->id, cb_is_set(run->arch) ? run->arch : run->gpu, machine->name, machine->arch);
    }
    return true;
}

static void name_generic_machine(cb_machine *machine, const cb_run *run)
{
    if (strpbrk(machine->arch, G_CSET_DIGITS) || !g_str_has_prefix(machine->name, "generic"))
        return;
    if (cb_is_set(run->arch))
        machine->arch = cb_intern(run->arch);
    if (cb_is_set(run->gpu)) {
        g_autofree char *description = g_strdup_printf("%s, fitted from no datasheet of its own", run->gpu);
        machine->description = cb_intern(description);
    }
}

/* A job on one node may use a part of it, but jobs that span nodes fill them. */
static void take_node_gpus(cb_machine *machine, const GArray *points, bool may_shrink)
{
    int most = 0, known = (int)machine->value[CB_P_NODE_GPUS];
    bool fills = g_strcmp0(machine->provenance[CB_P_NODE_GPUS].source, CB_SOURCE_UNKNOWN) == 0;
    for (const cb_point *point = (cb_point *)points->data; point < (cb_point *)points->data + points->len; point++)
        if (cb_point_is_modelled(point)) {
            most = MAX(most, point->call.ranks / point->call.nodes);
            fills |= may_shrink && point->call.nodes > 1;
        }
    if (most == 0 || most == known || (most < known && !fills) ||
        g_strcmp0(machine->provenance[CB_P_NODE_GPUS].source, CB_SOURCE_SET) == 0)
        return;
    cb_machine_state(machine, CB_P_NODE_GPUS, most, (cb_provenance){.basis = CB_ASSUMED, .source = "the runs"});
    if (most < known)
        cb_machine_state(machine, CB_P_NIC_COUNT, ceil(machine->value[CB_P_NIC_COUNT] * most / known),
                         machine->provenance[CB_P_NIC_COUNT]);
}

/* 0 if there is none. */
static double primitive_us(const GArray *points, const char *name)
{
    g_autoptr(GArray) times_us = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < points->len; i++) {
        const cb_point *point = &g_array_index(points, cb_point, i);
        if (point->outcome == CB_POINT_OK && !cb_is_set(point->variant) &&
            strcmp(cb_point_collective(point), name) == 0)
            g_array_append_val(times_us, point->time_us);
    }
    return times_us->len ? gsl_stats_median((double *)times_us->data, 1, times_us->len) : 0;
}

static void start_at(cb_machine *machine, const char *pattern, double value, const char *source)
{
    for (int param = cb_param_match(pattern, 0, NULL); value > 0 && param >= 0;
         param = cb_param_match(pattern, param + 1, NULL)) {
        machine->value[param] = MIN(value, cb_params()[param].most);
        machine->provenance[param] = (cb_provenance){.basis = CB_ASSUMED, .source = source};
    }
}

/* A kernel's registers may let a CU hold fewer warps than the datasheet says. That is a fact of these runs' kernel, so
 * what an earlier fit took from another's is dropped. */
static void limit_warps(cb_machine *machine, const GArray *runs)
{
    static const char source[] = "what the kernel's registers allow";
    if (g_strcmp0(machine->provenance[CB_P_CU_WARPS].source, source) == 0)
        cb_machine_state(machine, CB_P_CU_WARPS, machine->datasheet_value[CB_P_CU_WARPS],
                         machine->datasheet_provenance[CB_P_CU_WARPS]);
    int warps = INT_MAX;
    for (guint i = 0; i < runs->len; i++)
        warps = MIN(warps, cb_run_cu_warps(&g_array_index(runs, cb_run, i)));
    if (!warps || g_strcmp0(machine->provenance[CB_P_CU_WARPS].source, CB_SOURCE_SET) == 0)
        return;
    for (int param = cb_param_match("*.warps", 0, NULL); param >= 0; param = cb_param_match("*.warps", param + 1, NULL))
        if (machine->value[param] > warps)
            start_at(machine, cb_params()[param].name, warps, source);
}

/* Times that did not cross a real link get a machine of their own name, which no export accepts. */
static void make_stand_in(cb_machine *machine, const char *implementation)
{
    g_autofree char *name = g_strconcat(machine->name, "-", implementation, NULL);
    g_autofree char *description =
        g_strdup_printf("the back end %s, shaped like %s; its links are not real ones", implementation, machine->name);
    machine->name = cb_intern(name);
    machine->description = cb_intern(description);
    if (cb_has_virtual_ranks(implementation)) {
        start_at(machine, "link.peak", machine->value[CB_P_HBM_RATE] / 2, "virtual ranks share one HBM");
        start_at(machine, "sdma.rate", machine->value[CB_P_HBM_RATE] / 2, "virtual ranks share one HBM");
    }
}

/* The datasheets describe the libraries' kernels. collbench's own move vectors, and their trees keep their warps
 * together. */
static void start_own_kernels(cb_machine *machine)
{
    static const char *const patterns[] = {"lsa.scalar", "tree.*.split"};
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++)
        for (int param = cb_param_match(patterns[i], 0, NULL); param >= 0;
             param = cb_param_match(patterns[i], param + 1, NULL)) {
            machine->value[param] = 0;
            machine->provenance[param] = (cb_provenance){.basis = CB_ASSUMED, .source = "collbench's own kernel"};
        }
}

bool cb_fit_start(cb_machine *machine, const GArray *runs, const GArray *points, const cb_fit_request *request,
                  cb_error *err)
{
    const char *implementation = cb_run_implementation(&g_array_index(runs, cb_run, 0));
    if (!request->pool && !check_runs(machine, runs, implementation, err))
        return false;
    for (guint i = 1; i < runs->len; i++) {
        const char *other = cb_run_implementation(&g_array_index(runs, cb_run, i));
        if (other != implementation && !(cb_has_real_links(other) && cb_has_real_links(implementation)))
            return cb_fail(err, "times of %s and %s cannot be pooled: only one of them is of real links",
                           implementation, other);
        implementation = other == implementation ? other : cb_intern("pooled");
    }
    if (strcmp(machine->implementation, implementation) != 0) {
        if (strcmp(implementation, "sim") != 0)
            cb_machine_forget(machine, !cb_has_real_links(machine->implementation));
        if (!cb_has_real_links(implementation))
            make_stand_in(machine, implementation);
        if (!g_strv_contains((const char *const[]){"rccl", "nccl", "pooled", "sim", NULL}, implementation))
            start_own_kernels(machine);
        machine->implementation = implementation;
    }
    name_generic_machine(machine, &g_array_index(runs, cb_run, 0));
    if (!request->relative)
        take_node_gpus(machine, points, !request->machine_given);
    limit_warps(machine, runs);
    start_at(machine, "kernel.launch", primitive_us(points, CB_PRIMITIVE_LAUNCH), "an empty kernel, measured");
    start_at(machine, "*.hop", primitive_us(points, CB_PRIMITIVE_FLAG) / 2, "half a flag's round trip, measured");
    return true;
}
