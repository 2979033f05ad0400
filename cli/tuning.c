#include "cli/tuning.h"

#include "cli/usage/command.h"
#include "model/base/names.h"
#include "model/base/units.h"
#include "tune/tune.h"

enum { MOST_SHAPES = 256, MOST_CANDIDATES = 4096 };

static bool add_shape(GArray *shapes, const cb_call *call, cb_error *err)
{
    cb_shapes_add(shapes, call);
    return shapes->len <= MOST_SHAPES ||
           cb_fail(err, "more kinds of call (collective, ranks, nodes and type) than the limit of %d", MOST_SHAPES);
}

/* Appends the shape on each job that the machine was measured on with its collective. False if there is none. */
static bool add_measured_jobs(const GArray *measured, cb_call shape, GArray *shapes)
{
    bool any = false;
    for (guint i = 0; i < measured->len; i++) {
        const cb_measured_shape *seen = &g_array_index(measured, cb_measured_shape, i);
        shape.ranks = seen->ranks;
        shape.nodes = seen->nodes;
        if (seen->collective == shape.collective)
            g_array_append_val(shapes, shape);
        any |= seen->collective == shape.collective;
    }
    return any;
}

static char *collectives_of(const GArray *measured)
{
    unsigned seen = 0;
    for (guint i = 0; i < measured->len; i++)
        seen |= 1U << g_array_index(measured, cb_measured_shape, i).collective;
    GString *list = g_string_new(NULL);
    for (cb_collective collective = 0; collective < CB_COPY; collective++)
        if (seen >> collective & 1)
            g_string_append_printf(list, "%s%s", list->len ? "," : "", cb_collective_name(collective));
    return g_string_free(list->len ? list : g_string_append(list, "allreduce"), FALSE);
}

/* What the options leave open is as it was measured. */
static bool read_shapes(const cli_args *args, const cb_machine *machine, GArray *shapes, cb_error *err)
{
    g_autoptr(GArray) measured = cb_machine_shapes(machine);
    g_autofree char *collectives = collectives_of(measured);
    g_autoptr(GArray) asked = cli_shapes(args, machine, collectives, err);
    g_autoptr(GArray) found = g_array_new(FALSE, FALSE, sizeof(cb_call));
    bool open_job = !cli_has(args, "ranks") && !cli_has(args, "nodes") && cb_machine_has_own_evidence(machine);
    for (guint i = 0; asked && i < asked->len; i++)
        if (!open_job || !add_measured_jobs(measured, g_array_index(asked, cb_call, i), found))
            g_array_append_val(found, g_array_index(asked, cb_call, i));
    for (guint i = 0; i < found->len; i++)
        if (!add_shape(shapes, &g_array_index(found, cb_call, i), err))
            return false;
    return asked != NULL;
}

/* The workload's calls take the place of the shapes. */
static bool read_workload(cli_tuning *tuning, cb_error *err)
{
    cb_job *job = &tuning->job;
    job->workload = &tuning->base->workload;
    /* A limit on CTAs is the user's own trade between the calls and the compute, and has to hold at any size. */
    job->step = job->max_ctas ? NULL : cli_scenario_step(tuning->base);
    g_array_set_size(tuning->shapes, 0);
    for (guint i = 0; i < job->workload->entries->len; i++) {
        const cb_call *call = &g_array_index(job->workload->entries, cb_workload_entry, i).call;
        if (call->ranks == 1)
            continue;
        /* A tuner is not told an AlltoAllv's counts. */
        cb_call shape = *call;
        shape.counts = NULL;
        if (!add_shape(tuning->shapes, &shape, err))
            return cb_fail_in(err, "the workload");
        job->min_bytes = MIN(job->min_bytes, call->bytes);
        job->max_bytes = MAX(job->max_bytes, call->bytes);
    }
    for (guint i = 0; i < job->workload->groups->len; i++) {
        cb_dtype dtype = g_array_index(job->workload->groups, cb_workload_entry, i).call.dtype;
        job->without_fp8 &= dtype != CB_F8E4M3 && dtype != CB_F8E5M2;
    }
    return tuning->shapes->len || cb_fail(err, "the workload has no call among several ranks");
}

static bool read_sizes(const cli_args *args, cb_job *job, cb_error *err)
{
    g_autoptr(GArray) sizes = cli_sizes(args, err);
    if (!sizes)
        return false;
    job->min_bytes = g_array_index(sizes, uint64_t, 0);
    /* A limit on CTAs has to hold at any size. */
    job->max_bytes = job->max_ctas ? CB_MAX_BYTES : MAX(job->min_bytes, 4 * CB_GIB);
    return cli_size(args, "maxbytes", &job->max_bytes, err);
}

static bool names_no_fp8(const cli_args *args, const GArray *shapes)
{
    for (guint i = 0; i < shapes->len; i++)
        if (g_array_index(shapes, cb_call, i).dtype == CB_F8E4M3 ||
            g_array_index(shapes, cb_call, i).dtype == CB_F8E5M2)
            return false;
    return cli_has(args, "datatype");
}

static bool check_candidates(const GArray *candidates, const GArray *shapes, cb_error *err)
{
    if (candidates->len > MOST_CANDIDATES)
        return cb_fail(err, "more candidates than the limit of %d", MOST_CANDIDATES);
    for (guint i = 0; i < candidates->len; i++) {
        const cb_algorithm *algorithm = g_array_index(candidates, cb_choice, i).algorithm;
        bool serves = !algorithm;
        for (guint k = 0; !serves && k < shapes->len; k++)
            serves = cb_algorithm_serves(algorithm, g_array_index(shapes, cb_call, k).collective);
        if (!serves)
            return cb_fail(err, "--algo: %s does not run %s; see collbench algorithms", algorithm->name,
                           cb_collective_name(g_array_index(shapes, cb_call, 0).collective));
    }
    return true;
}

/* Of the collectives that no option named, those go that none of the named algorithms runs. */
static void keep_served(const GArray *candidates, GArray *shapes)
{
    for (guint k = shapes->len; k-- > 0;) {
        bool served = false;
        for (guint i = 0; !served && i < candidates->len; i++) {
            const cb_algorithm *algorithm = g_array_index(candidates, cb_choice, i).algorithm;
            served = !algorithm || cb_algorithm_serves(algorithm, g_array_index(shapes, cb_call, k).collective);
        }
        if (!served)
            g_array_remove_index(shapes, k);
    }
}

/* Shapes that the machine cannot hold at all are an error, and not a table of sizes without a price. */
static bool check_shapes(const cli_tuning *tuning, cb_error *err)
{
    int gpus = (int)tuning->job.machine->value[CB_P_NODE_GPUS];
    for (guint i = 0; i < tuning->shapes->len; i++) {
        const cb_call *shape = &g_array_index(tuning->shapes, cb_call, i);
        if (shape->ranks == 1)
            return cb_fail(err, "one rank has nothing to tune");
        if (shape->ranks / shape->nodes > gpus)
            return cb_fail(err, "%d ranks a node, but a node of %s has %d GPUs", shape->ranks / shape->nodes,
                           tuning->job.machine->name, gpus);
    }
    return true;
}

bool cli_tuning_load(const cli_args *args, bool adjusted, cli_tuning *tuning, cb_error *err)
{
    cli_scenario *base = tuning->base = cli_scenario_load(args, adjusted ? CLI_ADJUSTED : 0, err);
    if (!base || !cli_refuse(args, "stepfactor stepbytes root inplace",
                             "here: a tuner sees every size, but no root and no placing", err))
        return false;
    cb_job *job = &tuning->job;
    tuning->shapes = g_array_new(FALSE, FALSE, sizeof(cb_call));
    *job = (cb_job){&base->machine, base->scenario, base->measurements, tuning->shapes};
    if (!cli_int(args, "max-ctas", 1, CB_MAX_CTAS, &job->max_ctas, err) || !read_sizes(args, job, err) ||
        !read_shapes(args, tuning->job.machine, tuning->shapes, err) || !(tuning->candidates = cli_choices(args, err)))
        return false;
    job->candidates = tuning->candidates;
    job->without_fp8 = names_no_fp8(args, tuning->shapes);
    if ((cli_has(args, "workload") && !read_workload(tuning, err)) || !check_shapes(tuning, err) ||
        !check_candidates(tuning->candidates, tuning->shapes, err))
        return false;
    if (!cli_has(args, "collective"))
        keep_served(tuning->candidates, tuning->shapes);
    return true;
}

void cli_tuning_clear(cli_tuning *tuning)
{
    g_clear_pointer(&tuning->base, cli_scenario_free);
    g_clear_pointer(&tuning->shapes, g_array_unref);
    g_clear_pointer(&tuning->candidates, g_array_unref);
}

static void add_word(GString *line, const char *word)
{
    g_autofree char *quoted = cb_shell_word(word);
    g_string_append_printf(line, " %s", quoted);
}

char *cli_command_line(const char *command, const cli_args *args)
{
    GString *line = g_string_append(g_string_new("collbench "), command);
    for (guint i = 0; i < args->given->len; i++) {
        const cli_given *given = &g_array_index(args->given, cli_given, i);
        g_string_append_printf(line, " --%s", given->name);
        if (given->value && *given->value)
            add_word(line, given->value);
    }
    for (int i = 0; i < args->operand_count; i++)
        add_word(line, args->operands[i]);
    return g_string_free(line, FALSE);
}

char *cli_export_command(const cli_args *args)
{
    g_autoptr(GArray) given = g_array_new(FALSE, FALSE, sizeof(cli_given));
    for (guint i = 0; i < args->given->len; i++) {
        cli_given option = g_array_index(args->given, cli_given, i);
        option.name = strcmp(option.name, "given") == 0 ? "set" : option.name;
        if (!g_strv_contains((const char *[]){"output", "format", "all", NULL}, option.name))
            g_array_append_val(given, option);
    }
    return cli_command_line("export", &(cli_args){given});
}
