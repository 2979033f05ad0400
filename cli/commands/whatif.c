#include <math.h>
#include <string.h>

#include "cli/command.h"
#include "cli/progress.h"
#include "cli/question.h"
#include "cli/runtime.h"
#include "cli/whatif/print.h"
#include "db/workload.h"
#include "model/names.h"
#include "model/policy/field.h"

enum { MOST_POINTS = 1 << 18, SCAN_SIZES_AN_OCTAVE = 8 };

static const cli_option options[] = {
    {"against", 0, "NAME|FILE", "change to another policy"},
    {"given", 0, "NAME=VALUE", "as --set, but before the change as well as after it; may be repeated"},
    {"scan", 0, "NAME=LO..HI", "find the best value, of a range or of A,B,C; several are scanned in turn"},
    {"engine", 0, "model|sim", "where the times come from (default model)"},
    {"ranges", 0, NULL, "print the ranges that change, without each size"},
    {"all", 0, NULL, "print the sizes that do not change too"},
    {0},
};

typedef struct {
    cb_machine machine;
    cb_policy *policy;
    cb_pricer *pricer;
} world;

typedef struct {
    const cli_args *args;
    cli_format format;
    cli_progress progress;
    cb_engine engine;
    world was, is;
    cb_whatif_side before, after;
    GArray *shapes, *sizes;
    GArray *workload; /* of cb_whatif_point, or NULL */
    bool scanned_in_vain;
} question;

static void clear_question(question *ask)
{
    cb_policy_free(ask->was.policy);
    cb_policy_free(ask->is.policy);
    cb_pricer_free(ask->was.pricer);
    cb_pricer_free(ask->is.pricer);
    g_clear_pointer(&ask->shapes, g_array_unref);
    g_clear_pointer(&ask->sizes, g_array_unref);
    g_clear_pointer(&ask->workload, g_array_unref);
}

static void show_progress(void *context, double share)
{
    cli_progress_show(context, share, NULL);
}

static bool load_world(const cli_args *args, const char *policy, world *into, cb_error *err)
{
    if (!cb_machine_load(cli_text(args, "machine", CLI_DEFAULT_MACHINE), &into->machine, err))
        return false;
    policy = policy ? policy : cli_text(args, "policy", cb_policy_for_machine(&into->machine));
    return (into->policy = cb_policy_load(policy, err)) &&
           cli_runtime_set_all(args, "given", &into->machine, into->policy, err);
}

static bool names_a_change(const cli_args *args)
{
    static const char *const changes[] = {"set", "env-file", "tuner", "against", "scan", "link-spread"};
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++)
        if (cli_has(args, changes[i]))
            return true;
    return false;
}

/* Call it again after each change to the second world. */
static void price_second_world(question *ask)
{
    bool same = memcmp(ask->was.machine.value, ask->is.machine.value, sizeof ask->is.machine.value) == 0; // NOLINT
    cb_pricer_free(ask->is.pricer);
    ask->is.pricer = same ? NULL : cb_pricer_new(&ask->is.machine, ask->engine);
    ask->after.pricer = same ? ask->was.pricer : ask->is.pricer;
}

static bool read_sides(question *ask, cb_error *err)
{
    static const char *const engines[] = {"model", "sim"};
    const cli_args *args = ask->args;
    const char *spread = cli_text(args, "link-spread", NULL);
    int engine = cb_names_find(CB_NAMES(engines), "engine", cli_text(args, "engine", "model"), err);
    g_autoptr(GArray) forced = engine < 0 ? NULL : cli_choices(args, err);
    if (!forced || !load_world(args, NULL, &ask->was, err) ||
        !load_world(args, cli_text(args, "against", NULL), &ask->is, err) ||
        (spread && !cb_machine_set(&ask->is.machine, "link.spread", spread, err)) ||
        !cli_runtime_adjust(args, &ask->is.machine, ask->is.policy, err))
        return false;
    if (forced->len > 1)
        return cb_fail(err, "whatif forces one choice; to compare several, use collbench predict");
    if (!names_a_change(args) && !cli_has(args, "registered"))
        return cb_fail(err, "name a change: --set, --scan, --env-file, --tuner, --against or --registered");
    ask->engine = (cb_engine){engine, show_progress, &ask->progress};
    ask->was.pricer = cb_pricer_new(&ask->was.machine, ask->engine);
    ask->before = (cb_whatif_side){ask->was.pricer, ask->was.policy, g_array_index(forced, cb_choice, 0)};
    ask->after = (cb_whatif_side){NULL, ask->is.policy, ask->before.forced, .registers = !names_a_change(args)};
    price_second_world(ask);
    return true;
}

static bool is_asked(const question *ask, cb_collective collective)
{
    for (guint i = 0; i < ask->shapes->len; i++)
        if (g_array_index(ask->shapes, cb_call, i).collective == collective)
            return true;
    return false;
}

static bool read_workload(question *ask, const char *path, cb_error *err)
{
    g_auto(cb_workload) job = {0};
    if (!cb_workload_read(path, &job, err))
        return false;
    const cb_call *flags = &g_array_index(ask->shapes, cb_call, 0);
    int gpus = (int)ask->was.machine.value[CB_P_NODE_GPUS];
    ask->workload = g_array_new(FALSE, FALSE, sizeof(cb_whatif_point));
    for (guint i = 0; i < job.entries->len; i++) {
        const cb_workload_entry *entry = &g_array_index(job.entries, cb_workload_entry, i);
        cb_whatif_point point = {entry->call, entry->count};
        cb_call *call = &point.call;
        call->nodes = job.nodes_known ? call->nodes : (int)cb_div_up(call->ranks, gpus);
        call->registered = call->registered || flags->registered;
        call->graph = call->graph || flags->graph;
        call->grouped = call->grouped || flags->grouped;
        call->partition = cli_has(ask->args, "partition") ? flags->partition : call->partition;
        call->offset = cli_has(ask->args, "offset") ? flags->offset : call->offset;
        if (!cb_call_check(call, err))
            return cb_fail_in(err, "%s", path);
        if (entry->count > 0 && (!cli_has(ask->args, "collective") || is_asked(ask, call->collective)))
            g_array_append_val(ask->workload, point);
    }
    if (job.unmodelled > 0)
        cli_note("%s: %.0f calls of kinds that collbench does not model are left out", path, job.unmodelled);
    return ask->workload->len || cb_fail(err, "%s has no call of these collectives", path);
}

static bool read_calls(question *ask, cb_error *err)
{
    const char *workload = cli_text(ask->args, "workload", NULL);
    if (!(ask->shapes = cli_shapes(ask->args, &ask->was.machine, "all", err)) ||
        !(ask->sizes = cli_sizes(ask->args, err)))
        return false;
    if ((uint64_t)ask->shapes->len * ask->sizes->len > MOST_POINTS)
        return cb_fail(err, "more sizes over all collectives than the limit of %d", MOST_POINTS);
    for (guint i = 0; ask->after.registers && i < ask->shapes->len; i++)
        g_array_index(ask->shapes, cb_call, i).registered = false;
    return !workload || read_workload(ask, workload, err);
}

static GArray *compare_shapes(question *ask, const GArray *shapes, bool prices_all)
{
    GArray *points = g_array_new(FALSE, FALSE, sizeof(cb_whatif_point));
    for (guint i = 0; i < shapes->len; i++)
        cb_whatif_lay_out(&ask->before, &ask->after, &g_array_index(shapes, cb_call, i), ask->sizes, points);
    cb_whatif_compare(&ask->before, &ask->after, points, prices_all);
    cli_progress_clear(&ask->progress);
    return points;
}

static int count_changed(const GArray *points)
{
    return cb_whatif_sum((const cb_whatif_point *)points->data, points->len).changed;
}

static void print_heading(const question *ask)
{
    g_autoptr(GString) change = g_string_new(ask->after.registers ? " registering the buffers" : "");
    for (guint i = 0; i < ask->args->given->len; i++) {
        const cli_given *given = &g_array_index(ask->args->given, cli_given, i);
        cli_args one = {g_array_append_vals(g_array_new(FALSE, FALSE, sizeof *given), given, 1)};
        if (names_a_change(&one))
            g_string_append_printf(change, " --%s %s", given->name, given->value);
        g_array_unref(one.given);
    }
    const cb_call *shape = &g_array_index(ask->shapes, cb_call, 0);
    g_autofree char *job = ask->workload ? g_strdup(cli_text(ask->args, "workload", ""))
                                         : g_strdup_printf("%d ranks on %d node%s", shape->ranks, shape->nodes,
                                                           shape->nodes > 1 ? "s" : "");
    cli_caption(ask->format, "%s times on %s, %s%s, under %s.", ask->engine.simulates ? "Simulated" : "Predicted",
                ask->was.machine.name, job, shape->registered ? ", registered" : "", cb_policy_name(ask->was.policy));
    cli_caption(ask->format, "Change:%s. Gain is before / after - 1, with its 90%% interval.\n", change->str);
}

/* The runtime's variables are shared, so a change that is meant for one collective may move others. */
static void print_others(question *ask)
{
    g_autoptr(GArray) shapes = g_array_new(FALSE, FALSE, sizeof(cb_call));
    cb_call shape = g_array_index(ask->shapes, cb_call, 0);
    for (shape.collective = 0; shape.collective < CB_COPY; shape.collective++)
        if (!is_asked(ask, shape.collective))
            g_array_append_val(shapes, shape);
    if (!shapes->len || ask->before.pricer != ask->after.pricer || ask->after.registers || ask->before.forced.algorithm ||
        cli_has(ask->args, "against"))
        return;
    g_autoptr(GArray) points = compare_shapes(ask, shapes, false);
    cli_caption(ask->format, count_changed(points) ? "\nIt also moves:" : "\nIt moves no other collective at these sizes.");
    cli_whatif_print_ranges(ask->format, points, true);
}

static void explain_no_change(question *ask)
{
    cli_caption(ask->format, "Nothing changes for these calls.");
    g_autoptr(GPtrArray) settings = cli_all(ask->args, "set");
    for (guint i = 0; i < settings->len; i++) {
        const char *value = NULL;
        cb_unit unit;
        g_autofree char *name = cli_setting(settings->pdata[i], &value, NULL);
        int field = cb_policy_field_of(ask->is.policy, name, &unit);
        if (field >= 0 && *cb_policy_field(ask->is.policy, field)->help)
            cli_caption(ask->format, "  %s: %s", name, cb_policy_field(ask->is.policy, field)->help);
    }
    if (ask->after.registers || g_array_index(ask->shapes, cb_call, 0).registered)
        return;
    ask->before.registers = ask->after.registers = true;
    g_autoptr(GArray) points = compare_shapes(ask, ask->shapes, false);
    ask->before.registers = ask->after.registers = false;
    if (count_changed(points))
        cli_caption(ask->format, "It would with --registered.");
}

static void answer_sizes(question *ask, bool beside_scan)
{
    const cli_args *args = ask->args;
    bool only_ranges = beside_scan || cli_has(args, "ranges"), is_table = ask->format == CLI_FORMAT_TABLE;
    bool all = !is_table || cli_has(args, "all") || cli_has(args, "minbytes") || cli_has(args, "maxbytes");
    g_autoptr(GArray) points = compare_shapes(ask, ask->shapes, !only_ranges);
    bool changes = count_changed(points) > 0;
    if (!only_ranges && (changes || all))
        cli_whatif_print_points(ask->format, points, all);
    if (changes && !only_ranges)
        cli_caption(ask->format, "\nRanges that change:");
    if (!cli_whatif_print_ranges(ask->format, points, beside_scan || !only_ranges))
        explain_no_change(ask);
    print_others(ask);
    cli_whatif_print_basis(ask->format, points);
}

static void answer_workload(question *ask, bool beside_scan)
{
    cb_whatif_compare(&ask->before, &ask->after, ask->workload, true);
    cli_progress_clear(&ask->progress);
    if (!beside_scan || ask->format == CLI_FORMAT_TABLE)
        cli_whatif_print_workload(ask->format, ask->workload,
                                  ask->format != CLI_FORMAT_TABLE || cli_has(ask->args, "all"));
    cli_whatif_print_basis(ask->format, ask->workload);
}

/* Every value of a scan is judged on the same sizes, which are evenly spread so that none weighs more. */
static GArray *scan_points(const question *ask)
{
    if (ask->workload)
        return g_array_copy(ask->workload);
    g_autoptr(GArray) sizes = g_array_copy(ask->sizes);
    if (!cli_has(ask->args, "stepbytes") && !cli_has(ask->args, "stepfactor")) {
        double first = (double)g_array_index(sizes, uint64_t, 0);
        double octaves = log2((double)g_array_index(sizes, uint64_t, sizes->len - 1) / first);
        g_array_set_size(sizes, (guint)lround(octaves * SCAN_SIZES_AN_OCTAVE) + 1);
        for (guint i = 0; i < sizes->len; i++)
            g_array_index(sizes, uint64_t, i) = (uint64_t)(first * exp2((double)i / SCAN_SIZES_AN_OCTAVE));
    }
    GArray *points = g_array_new(FALSE, FALSE, sizeof(cb_whatif_point));
    for (guint i = 0; i < ask->shapes->len; i++)
        cb_whatif_lay_out(NULL, NULL, &g_array_index(ask->shapes, cb_call, i), sizes, points);
    return points;
}

typedef struct {
    char *name;
    cb_scan scan;
} named_scan;

static void clear_scan(void *data)
{
    named_scan *each = data;
    g_free(each->name);
    g_clear_pointer(&each->scan.rows, g_array_unref);
}

/* Leaves the second world at the best value, unless the one that it has is better still. */
static bool scan_one(question *ask, const char *text, const GArray *points, named_scan *done, cb_error *err)
{
    const char *range = NULL;
    world *is = &ask->is;
    if (!(done->name = cli_setting(text, &range, err)) || !cli_runtime_knows(is->policy, done->name, err))
        return false;
    g_autoptr(GPtrArray) values = cb_scan_values(is->policy, done->name, range, err);
    if (!values || !cb_scan_run(&ask->after, done->name, values, points, &done->scan, err))
        return false;
    const cb_scan_row *rows = (const cb_scan_row *)done->scan.rows->data;
    if (done->scan.best >= 0 && rows[done->scan.best].gain.mean > 0 &&
        !cli_runtime_set(&is->machine, is->policy, done->name, rows[done->scan.best].value, err))
        return false;
    price_second_world(ask);
    return true;
}

static bool answer_scans(question *ask, cb_error *err)
{
    g_autoptr(GPtrArray) texts = cli_all(ask->args, "scan");
    g_autoptr(GArray) points = scan_points(ask);
    g_autoptr(GArray) scans = g_array_new(FALSE, TRUE, sizeof(named_scan));
    g_array_set_clear_func(scans, clear_scan);
    named_scan *done = (named_scan *)g_array_set_size(scans, texts->len)->data;
    int affected = 0;
    for (guint i = 0; i < texts->len; i++) {
        if (!scan_one(ask, texts->pdata[i], points, &done[i], err))
            return cb_fail_in(err, "--scan");
        affected += done[i].scan.affected;
    }
    cli_progress_clear(&ask->progress);
    print_heading(ask);
    if (ask->format != CLI_FORMAT_TABLE || (affected && !cli_has(ask->args, "ranges"))) {
        cli_table *table = cli_whatif_scan_table(ask->format);
        for (guint i = 0; i < scans->len; i++)
            cli_whatif_add_scan(table, done[i].name, &done[i].scan);
        cli_table_end(table);
        cli_caption(ask->format, "%s", "");
    }
    for (guint i = 0; i < scans->len; i++)
        cli_whatif_print_best(ask->format, done[i].name, &done[i].scan);
    if (affected)
        cli_caption(ask->format, "\nWith each value that gains:");
    else
        cli_caption(ask->format, "collbench policies %s lists the fields that are read; some need --registered.",
                    cb_policy_name(ask->is.policy));
    ask->scanned_in_vain = !affected;
    return true;
}

static bool answer(question *ask, cb_error *err)
{
    bool scans = cli_has(ask->args, "scan");
    if (!cli_format_of(ask->args, &ask->format, err) || !read_sides(ask, err) || !read_calls(ask, err) ||
        (scans && !answer_scans(ask, err)))
        return false;
    if (!scans)
        print_heading(ask);
    if (ask->scanned_in_vain)
        return true;
    (ask->workload ? answer_workload : answer_sizes)(ask, scans);
    return true;
}

static int run(const cli_args *args, cb_error *err)
{
    g_autofree question *ask = g_new0(question, 1);
    ask->args = args;
    ask->progress = cli_progress_start("simulating");
    bool answered = answer(ask, err);
    clear_question(ask);
    return answered ? CLI_OK : CLI_ERROR;
}

const cli_command cli_command_whatif = {
    .name = "whatif",
    .order = 10,
    .summary = "try a threshold, a tuner table or another release offline: choices and times before and after",
    .example = "collbench whatif --set RCCL_DDA_THRESHOLD=32M\n"
               "collbench whatif -c alltoall --registered --scan NCCL_GIN_A2A_SDMA_MIN_BYTES=1M..256M\n"
               "collbench whatif -m mi455x --against rccl-2.32 --ranges\n"
               "collbench whatif -c allreduce --registered",
    .shared = CLI_RUNTIME_OPTIONS CLI_SHAPE_OPTIONS CLI_SIZE_OPTIONS CLI_CHOICE_OPTIONS "workload format",
    .options = options,
    .run = run,
};
