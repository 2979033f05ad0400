#include "diagnose/health/wording.h"

#include <math.h>

#include "diagnose/curves.h"
#include "diagnose/logged.h"
#include "model/base/intern.h"
#include "model/base/units.h"
#include "model/machine/fabric.h"
#include "model/machine/known_gpus.h"

static const char *const fault_words[] = {[CB_FAULT_SLOW] = "slow",
                                          [CB_FAULT_SHORT] = "below the expected bandwidth",
                                          [CB_FAULT_CRASHED] = "crashed or broke off",
                                          [CB_FAULT_WRONG] = "wrong results"};

static const char *groups_word(const cb_health_test *test)
{
    return test->nodes == 1 ? "hosts" : test->nodes == 2 ? "pairs" : "groups";
}

/* "slow in allreduce" */
static const char *fault_text(const cb_test_finding *finding)
{
    const cb_point *point = finding->test->point;
    return cb_intern_line("%s%s%s", fault_words[finding->fault], point ? " in " : "",
                          point ? cb_point_collective(point) : "");
}

/* What one run adds to that, in brackets, and the cause that its log shows. */
static const char *detail_text(const cb_test_finding *finding, const cb_entry *entry)
{
    const cb_health_test *test = finding->test;
    if (finding->fault == CB_FAULT_CRASHED)
        return *entry->run->failure ? cb_intern_line(" (%.160s)", entry->run->failure) : "";
    if (finding->fault == CB_FAULT_WRONG)
        return "";
    const char *figure = finding->fault == CB_FAULT_SHORT ? cb_intern_line("%.1f GB/s", entry->busbw)
                         : entry->busbw < 0.95 * test->usual_busbw && entry->size_class + 1 == CB_SIZE_CLASSES
                             ? cb_intern_line("%.1f GB/s against the usual %.1f", entry->busbw, test->usual_busbw)
                             : cb_intern_line("%s sizes take %.2f times the usual time",
                                              cb_size_class_name(entry->size_class), entry->slowdown);
    cb_cause cause = cb_logged_cause_of(entry->run, test->nodes, finding->sound);
    return cb_intern_line(" (%s)%s%s", figure, cause.name ? "; " : "", cause.name ? cause.advice : "");
}

const char *cb_group_evidence(const cb_test_finding *finding, const cb_entry *entry)
{
    return cb_intern_line("%s%s", fault_text(finding), detail_text(finding, entry));
}

const char *cb_host_evidence(const cb_test_finding *finding, const cb_tested_host *host, const cb_entry *entry)
{
    const cb_blame *blame = finding->blame;
    if (finding->test->nodes == 1)
        return cb_intern_line("alone, %s", cb_group_evidence(finding, entry));
    return cb_intern_line("%s in %d of its %u %s, and %d of the %u others%s%s", fault_text(finding), host->faulty,
                          host->groups->len, groups_word(finding->test), blame->faulty - host->faulty,
                          blame->groups->len - host->groups->len, detail_text(finding, entry),
                          host->cut_off ? "; it is sound only with other bad hosts" : "");
}

/* A host that only has sound groups, or failing that, none that are unexplained. */
static const char *sound_host(const cb_blame *blame)
{
    for (guint i = 0; i < blame->hosts->len; i++) {
        const cb_tested_host *host = blame->hosts->pdata[i];
        if (host->cleared && !host->blamed && !host->open_faulty)
            return host->name;
    }
    return "a host that is known to be sound";
}

const char *cb_host_next_test(const cb_test_finding *finding, const cb_tested_host *host)
{
    if (finding->test->nodes > 1 && !host->blamed)
        return cb_intern_line("pair it with %s, and with one more sound host", sound_host(finding->blame));
    if (finding->fault == CB_FAULT_WRONG)
        return "take it out of service, read its GPUs' ECC and link error counts, and run it again with -c 1";
    if (finding->fault == CB_FAULT_CRASHED)
        return "run it again with NCCL_DEBUG=INFO, and read its kernel log";
    if (host->cut_off)
        return "test the uplinks of the switch that it shares with the other bad hosts";
    return finding->test->nodes == 1
               ? "time copies between each pair of its GPUs (TransferBench, nvbandwidth), and read their clocks"
               : "run it alone; if that is sound, time each of its NICs (ib_write_bw) and read their error counts";
}

const char *cb_all_over_evidence(const cb_test_finding *finding, const cb_entry *entry)
{
    return cb_intern_line("%d of %u %s%s, and no host explains it: %s", finding->blame->faulty,
                          finding->blame->groups->len, groups_word(finding->test),
                          finding->fault == CB_FAULT_SLOW ? " fall behind the fastest" : " fail",
                          cb_group_evidence(finding, entry));
}

const char *cb_usual_run_fault(const cb_health_test *test)
{
    guint over_tcp = 0;
    cb_cause cause = {0};
    for (guint i = 0; test->point && i < test->entries->len; i++) {
        const cb_entry *entry = &g_array_index(test->entries, cb_entry, i);
        bool falls_back = g_strcmp0(cb_lines_value(entry->run->observed, CB_OBSERVED_NETWORK), "Socket") == 0;
        if (!entry->faults[CB_FAULT_SLOW] && falls_back && !over_tcp++)
            cause = cb_logged_cause_of(entry->run, test->nodes, NULL);
    }
    return cause.name && 2 * over_tcp > test->entries->len ? cb_intern_line("in most runs %s", cause.advice) : NULL;
}

/* GB/s that the links and NICs of a built-in machine signal at, for a ring. NAN for an unknown GPU. */
static double datasheet_busbw(const char *name, const cb_call *call)
{
    g_autofree cb_machine *machine = g_new(cb_machine, 1);
    if (!cb_machine_load(name, machine, NULL))
        return NAN;
    cb_fabric fabric = cb_fabric_of(machine, call->ranks, call->nodes);
    double links = machine->value[CB_P_LINK_PEAK] * (fabric.mesh ? fabric.node_ranks - 1 : 1);
    return fmin(fabric.node_ranks > 1 ? links : INFINITY,
                call->nodes > 1 ? fabric.nics * machine->value[CB_P_NIC_PEAK] : INFINITY);
}

const char *cb_usual_run_remark(const cb_health_test *test)
{
    const cb_entry *entry = &g_array_index(test->entries, cb_entry, 0);
    const cb_point *point = test->point;
    if (!point || !cb_point_is_modelled(point) || point->forced || point->call.ranks < 2 ||
        point->call.collective > CB_REDUCESCATTER || entry->most_bytes < 128 * CB_MIB)
        return NULL;
    cb_known_gpu gpu = cb_known_gpu_find(entry->run->gpu, "");
    double peak = *gpu.arch ? datasheet_busbw(gpu.machine, &point->call) : NAN;
    if (!(test->usual_busbw < peak / 4))
        return NULL;
    return cb_intern_line(
        "the usual %s on %d ranks reaches %.1f GB/s, where the datasheet of machine %s allows %.0f: if "
        "this cluster is built like it, it is slow all over",
        cb_point_collective(point), point->call.ranks, test->usual_busbw, gpu.machine, peak);
}
