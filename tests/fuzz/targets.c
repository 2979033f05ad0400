/* One libFuzzer target for each reader, chosen with --target=NAME. scripts/fuzz builds and runs them. */
#include <glib/gstdio.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "db/import/file_kind.h"
#include "db/import/job/workload.h"
#include "db/import/points.h"
#include "hw/topology/topology.h"
#include "model/base/names.h"
#include "model/cost/cost.h"
#include "model/plan/check/check.h"
#include "model/plan/text/file.h"
#include "model/plan/text/msccl.h"
#include "model/policy/env_file.h"
#include "model/policy/policy.h"
#include "sim/sim.h"

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes);

typedef struct {
    const char *path; /* of a file that holds the text */
    const char *text;
    size_t bytes;
} sample;

/* A reader that fails must say why, in one line. */
static bool explained(bool succeeded, const cb_error *err)
{
    if (!succeeded && (!err->text[0] || strchr(err->text, '\n')))
        abort();
    return succeeded;
}

static bool accept_point(G_GNUC_UNUSED const cb_point *point, G_GNUC_UNUSED void *context, G_GNUC_UNUSED cb_error *err)
{
    return true;
}

/* Whatever was stored must be readable again. */
static void read_back(const cb_intake *intake)
{
    cb_store *store = intake->store;
    g_autoptr(GArray) runs = store ? cb_store_runs(store, NULL) : NULL;
    if (store && !runs)
        abort();
    for (guint i = 0; runs && i < runs->len; i++)
        if (!cb_store_each_point(store, g_array_index(runs, cb_run, i).id, accept_point, NULL, NULL))
            abort();
}

static void import_as(const cb_file_kind *kind, const sample *given)
{
    static const cb_import_facts flags[] = {{0}, {.nodes = 2}, {"allreduce", .ranks = 8, .nodes = 1}};
    cb_error err = {{0}};
    g_auto(cb_input) input = {0};
    const char *head = cb_input_open(&input, given->path, &err) ? cb_input_peek(&input, CB_HEAD_BYTES, &err) : NULL;
    if (!explained(head, &err) || (kind->detect && !kind->detect(head)))
        return;
    /* Making a database takes longer than reading an input, so each input is undone in one that stays. */
    static cb_intake *intakes[G_N_ELEMENTS(flags)];
    size_t row = given->bytes % G_N_ELEMENTS(flags);
    cb_intake *intake = intakes[row] = intakes[row] ? intakes[row] : cb_intake_new(NULL, &flags[row]);
    cb_intake_begin_file(intake, input.name);
    if (explained(kind->read(&input, intake, &err), &err))
        read_back(intake);
    if (!cb_intake_end_file(intake, false, &err))
        abort();
}

static void fuzz_text(const sample *given)
{
    import_as(&cb_kind_text, given);
}

static void fuzz_json(const sample *given)
{
    import_as(&cb_kind_json, given);
}

static void fuzz_csv(const sample *given)
{
    import_as(&cb_kind_report_csv, given);
}

static void fuzz_points(const sample *given)
{
    import_as(&cb_kind_points, given);
    cb_error err = {{0}};
    g_autoptr(GArray) rows = cb_points_read(given->path, &err);
    for (guint i = 0; explained(rows, &err) && i < rows->len; i++)
        if (!cb_point_is_modelled(&g_array_index(rows, cb_points_row, i).point))
            abort();
}

static void fuzz_workload(const sample *given)
{
    cb_error err = {{0}};
    g_auto(cb_workload) workload = {0};
    if (!explained(cb_workload_read(given->path, &workload, &err), &err))
        return;
    for (guint i = 0; i < workload.entries->len; i++)
        if (!cb_call_check(&g_array_index(workload.entries, cb_workload_entry, i).call, NULL))
            abort();
}

static const cb_call some_call = {CB_ALLREDUCE, .ranks = 4, .nodes = 1, .bytes = 1 << 20};

/* A machine that loads must price a call, and must load again once it is saved. */
static void fuzz_machine(const sample *given)
{
    static cb_machine machine, again;
    cb_error err = {{0}};
    if (!explained(cb_machine_parse("machine", given->text, given->bytes, &machine, &err), &err))
        return;
    g_autoptr(cb_model) model = cb_model_new(&machine);
    cb_choice choice = cb_choice_with_defaults((cb_choice){cb_algorithm_find("ring", NULL)});
    double time_us = 0;
    explained(cb_model_time(model, &some_call, &choice, &time_us, &err), &err);
    g_autoptr(GString) saved = cb_machine_text(&machine);
    if (!cb_machine_parse("saved", saved->str, saved->len, &again, &err))
        g_error("%s", err.text);
}

static const cb_machine *some_machine(void)
{
    static cb_machine machine;
    if (!machine.name && !cb_machine_load("mi355x", &machine, NULL))
        abort();
    return &machine;
}

static void choose_with(const cb_policy *policy)
{
    cb_error err = {{0}};
    cb_decision decision;
    explained(cb_policy_choose(policy, some_machine(), &some_call, &decision, &err), &err);
    g_strfreev(cb_policy_declined(policy, some_machine(), &some_call));
}

static cb_policy *some_policy(void)
{
    static cb_policy *original;
    original = original ? original : cb_policy_load("rccl-2.31", NULL);
    return cb_policy_copy(original);
}

static void fuzz_policy(const sample *given)
{
    cb_error err = {{0}};
    g_autoptr(cb_policy) policy = cb_policy_load(given->path, &err);
    if (explained(policy, &err))
        choose_with(policy);
}

static void fuzz_env(const sample *given)
{
    cb_error err = {{0}};
    g_autoptr(cb_policy) policy = some_policy();
    g_autoptr(GArray) entries = cb_env_file_read(given->path, &err);
    if (explained(entries && cb_policy_apply_env(policy, given->path, entries, &err), &err))
        choose_with(policy);
}

static void fuzz_tuner(const sample *given)
{
    cb_error err = {{0}};
    cb_tuner_table table = {0};
    if (explained(cb_tuner_table_parse(given->text, given->bytes, &table, &err), &err)) {
        g_autoptr(cb_policy) policy = some_policy();
        cb_policy_attach(policy, &table);
        choose_with(policy);
    }
    cb_tuner_table_clear(&table);
}

static void apply_topology(const cb_topology *topology)
{
    static cb_machine machine;
    machine = *some_machine();
    cb_topology_apply(topology, &machine);
}

static void fuzz_xml(const sample *given)
{
    cb_error err = {{0}};
    cb_topology topology = {0};
    if (explained(cb_topology_read_xml(given->path, &topology, &err), &err))
        apply_topology(&topology);
}

/* The text is a tree's files, between lines of "--". */
static void fuzz_kfd(const sample *given)
{
    static const char *const files[] = {
        "0/properties", "1/properties",           "1/io_links/0/properties", "1/io_links/1/properties",
        "2/properties", "2/io_links/0/properties"};
    g_autofree char *text = g_strndup(given->text, given->bytes);
    g_auto(GStrv) parts = g_strsplit(text ? text : "", "\n--\n", G_N_ELEMENTS(files));
    for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = g_build_filename("kfd", "nodes", files[i], NULL);
        g_autofree char *folder = g_path_get_dirname(path);
        g_mkdir_with_parents(folder, 0777);
        g_file_set_contents_full(path, i < g_strv_length(parts) ? parts[i] : "", -1, 0, 0666, NULL);
    }
    cb_error err = {{0}};
    cb_topology topology = {0};
    if (explained(cb_topology_read_kfd("kfd", &topology, &err), &err))
        apply_topology(&topology);
}

/* What the proof accepts must be right at another size, and must simulate to its end. */
static void try_algorithm(const cb_algorithm *algorithm, cb_call call, size_t seed)
{
    cb_error err = {{0}};
    cb_proof proof;
    if (call.ranks > 4 ||
        !explained(cb_algorithm_file_prove(algorithm, some_machine(), call.ranks, 1, &proof, &err), &err))
        return;
    call.bytes = (uint64_t)call.ranks * 4 * (1 + seed * 7919 % 6000);
    cb_choice choice = {algorithm, .chunk_bytes = seed % 2 * 2048};
    g_autofree cb_plan *plan = cb_plan_make(some_machine(), &call, &choice, &err);
    cb_sim_result result;
    if (explained(plan, &err) && plan->lanes <= 128 &&
        !(cb_plan_check(plan, &call, &err) && cb_simulate(some_machine(), &call, &choice, &result, &err)) &&
        err.kind != CB_ERROR_CANNOT_RUN)
        g_error("%s", err.text);
}

static void read_algorithm(const sample *given, bool as_xml)
{
    if (cb_msccl_detect(given->text, given->bytes) != as_xml)
        return;
    cb_error err = {{0}};
    g_autoptr(GBytes) text = g_bytes_new_static(given->text, given->bytes);
    cb_algorithm *algorithm = cb_algorithm_file_read("algorithm", text, &err);
    if (!explained(algorithm, &err))
        return;
    cb_call call = {g_bit_nth_lsf(algorithm->collectives, -1), .ranks = 3, .nodes = 1};
    try_algorithm(algorithm, cb_algorithm_file_example(algorithm, some_machine(), call), given->bytes);
    cb_algorithm_file_free(algorithm);
}

static void fuzz_algorithm(const sample *given)
{
    read_algorithm(given, false);
}

static void fuzz_msccl(const sample *given)
{
    read_algorithm(given, true);
}

static const struct {
    const char *name;
    void (*run)(const sample *given);
} targets[] = {
    {"points", fuzz_points},     {"text", fuzz_text},       {"json", fuzz_json},     {"csv", fuzz_csv},
    {"workload", fuzz_workload}, {"machine", fuzz_machine}, {"policy", fuzz_policy}, {"env", fuzz_env},
    {"tuner", fuzz_tuner},       {"xml", fuzz_xml},         {"kfd", fuzz_kfd},       {"algorithm", fuzz_algorithm},
    {"msccl", fuzz_msccl},
};

/* libFuzzer's interface has no place for these. */
static int chosen, descriptor;
static char sample_path[32];

int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    const char *name = "";
    for (int i = 1; i < *argc; i++)
        if (g_str_has_prefix((*argv)[i], "--target="))
            name = strchr((*argv)[i], '=') + 1;
    cb_error err;
    if ((chosen = cb_names_find(CB_NAMES(targets), "--target", name, &err)) < 0) {
        fprintf(stderr, "%s\n", err.text);
        exit(2);
    }
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    descriptor = memfd_create("sample", 0);
    snprintf(sample_path, sizeof sample_path, "/proc/self/fd/%d", descriptor);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes)
{
    if (ftruncate(descriptor, 0) != 0 || pwrite(descriptor, data, bytes, 0) != (ssize_t)bytes)
        abort();
    targets[chosen].run(&(sample){sample_path, (const char *)data, bytes});
    return 0;
}
