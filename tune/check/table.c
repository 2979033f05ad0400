/* Checks a tuner table by replaying it through the policy. */
#include "tune/check/check.h"

#include <inttypes.h>
#include <string.h>

#include "model/base/units.h"
#include "model/policy/tuner/terms.h"

enum { COARSEST = 16 }; /* MSCCL takes multiples of 512 floats, which are 16 grains of 8 ranks */

/* What the replay saw of one row. */
typedef struct {
    bool tried, decides;
    cb_error why_not; /* in the first shape that was tried */
    const char *kind;
} row_use;

typedef struct {
    const cb_check_setting *setting;
    const cb_tuner_table *table;
    cb_findings *findings;
    row_use *uses;
    int gaps;
    /* The shape that is being replayed: */
    cb_call shape;
    cb_tuner_table rows; /* those that serve it */
    GArray *origins;     /* of size_t: their places in the whole table */
    cb_policy *loaded;
} replay;

static cb_decision decide(const replay *in, const cb_policy *policy, cb_call call, uint64_t bytes)
{
    call.bytes = bytes;
    return cb_decide(&(cb_scenario){.predictor = in->setting->predictor, .policy = policy}, &call).decision;
}

static cb_collective collective_of(const cb_tuner_row *row)
{
    cb_collective collective = CB_ALLREDUCE;
    cb_collective_parse(cb_tuner_collectives[row->collective], &collective, NULL);
    return collective;
}

static row_use *use_of(const replay *in, size_t row)
{
    return &in->uses[g_array_index(in->origins, size_t, row)];
}

/* The row's first and last size that is a multiple of the coarsest grain that a path asks for, or of a finer one if it
 * holds none; or else its own ends. */
static cb_size_range span_of(const cb_tuner_row *row, const cb_call *shape)
{
    cb_size_range own = {CLAMP(row->min_bytes, 1, CB_MAX_BYTES), CLAMP(row->max_bytes, 1, CB_MAX_BYTES)};
    for (uint64_t grain = cb_policy_grain(shape) * COARSEST; grain >= cb_policy_grain(shape); grain /= 2) {
        cb_size_range aligned = {cb_round_up(own.first, grain), own.last / grain * grain};
        if (aligned.first <= aligned.last)
            return aligned;
    }
    return own;
}

/* Graph capture is how a call gets regBuff without symmetric windows. */
static cb_call call_for(const replay *in, const cb_tuner_row *row)
{
    cb_call call = in->shape;
    call.graph = call.graph || row->reg_buff == 1;
    return call;
}

static bool repeats_builtin(const replay *in, const cb_tuner_row *row)
{
    const cb_tuner_table *builtin = cb_policy_builtin_rows(in->setting->policy, in->setting->machine);
    for (const cb_tuner_row *own = builtin->rows; own && own < builtin->rows + builtin->row_count; own++)
        if (own->collective == row->collective && own->algo == row->algo && own->proto == row->proto &&
            own->channels == row->channels && own->min_bytes <= row->min_bytes && row->max_bytes <= own->max_bytes)
            return true;
    return false;
}

static void explain_disuse(const replay *in, const cb_tuner_row *row, const cb_decision *decision, row_use *of)
{
    const char *collective = cb_tuner_collectives[row->collective];
    of->kind = "dead-row";
    if (!decision->tuner_asked) {
        cb_error_set(&of->why_not, "the path %s takes these %s sizes before a tuner is asked", decision->path,
                     collective);
    } else if (decision->tuner_row >= 0 && &in->rows.rows[decision->tuner_row] < row) {
        cb_error_set(&of->why_not, "the row on line %d comes first and takes these sizes",
                     in->rows.rows[decision->tuner_row].line);
    } else {
        of->kind = "not-honoured";
        cb_error_set(&of->why_not, "the runtime has no %s/%s for %s on %s, and passes over the row",
                     cb_tuner_algos[row->algo], cb_tuner_protos[row->proto], collective,
                     in->shape.nodes > 1 ? "several nodes" : "one node");
    }
}

static void check_channels(replay *in, const cb_tuner_row *row, cb_size_range span, const cb_choice *choice)
{
    const cb_machine *machine = in->setting->machine;
    cb_call first = in->shape, last = in->shape;
    first.bytes = span.first;
    last.bytes = span.last;
    /* The limits of a count depend on the algorithm alone, and without a protocol no row is replayed for them. */
    cb_row_terms terms = cb_policy_row_terms(in->loaded, machine, &last, &(cb_choice){.algorithm = choice->algorithm});
    int scale = choice->warp_speed ? cb_policy_channel_scale(in->loaded, machine, &last) : 1;
    if (row->channels > terms.most_channels)
        cb_findings_add(in->findings, CB_FAULT, "count-misread", row->line,
                        "a library built without WarpSpeed misreads more than %d channels, and divides by zero at 256; "
                        "if yours has WarpSpeed, set warpspeed.built=1",
                        terms.most_channels);
    else if (row->channels > scale * choice->ctas)
        cb_findings_add(in->findings, CB_NOTE, "channels", row->line,
                        "more channels than the communicator's %d, to which they are cut; if yours has more, set "
                        "channels.found",
                        scale * choice->ctas);
    else if (!terms.scale_known && scale == 1)
        cb_findings_add(in->findings, CB_NOTE, "channels", row->line,
                        "if the library was built with WarpSpeed, four of these channels are one CTA");
    if (scale > 1 && choice->ctas < cb_policy_channels(in->loaded, machine, &last)) {
        bool straddles = cb_policy_channel_scale(in->loaded, machine, &first) != scale &&
                         decide(in, in->loaded, first, first.bytes).tuner_asked;
        cb_findings_add(in->findings, straddles, "channels", row->line,
                        "under WarpSpeed%s a tuner's channels are %d to a CTA, so %d channels are only %d CTAs",
                        straddles ? ", which starts inside this row," : "", scale, row->channels, choice->ctas);
    }
}

/* Some releases overwrite a tuner's protocol, and RCCL_OVERRIDE_PROTO does on all. */
static void check_protocol(replay *in, const cb_tuner_row *row, const cb_decision *decision)
{
    const char *asked = cb_tuner_protos[row->proto], *taken = cb_proto_name(decision->choice.proto);
    if (decision->tuner_row == row - in->rows.rows && strcmp(asked, taken) != 0)
        cb_findings_add(
            in->findings, CB_FAULT, "proto-overwritten", row->line,
            "the runtime overwrites the row's protocol, unless NCCL_PROTO is set and RCCL_OVERRIDE_PROTO is not");
}

static void check_row(replay *in, size_t index)
{
    const cb_tuner_row *row = &in->rows.rows[index];
    row_use *of = use_of(in, index);
    cb_size_range span = span_of(row, &in->shape);
    cb_decision first = decide(in, in->loaded, call_for(in, row), span.first);
    cb_decision last = decide(in, in->loaded, call_for(in, row), span.last);
    /* Built-in rows are worth carrying forward even behind a faster path: they serve the calls that it declines. */
    bool is_carried = !first.tuner_asked && repeats_builtin(in, row);
    of->decides = of->decides || first.tuner_row == (int)index || last.tuner_row == (int)index || is_carried;
    if (!of->tried)
        explain_disuse(in, row, last.tuner_asked ? &last : &first, of);
    of->tried = true;
    if (!first.tuner_asked && last.tuner_row == (int)index)
        cb_findings_add(in->findings, CB_NOTE, "partly-dead", row->line, "the path %s takes the smaller sizes first",
                        first.path);
    check_protocol(in, row, &first);
    check_protocol(in, row, &last);
    if (last.tuner_row != (int)index)
        return;
    if (row->channels > 0)
        check_channels(in, row, span, &last.choice);
    if (row->algo == CB_TUNER_RING && row->collective == CB_TUNER_ALLREDUCE && in->shape.ranks > 8)
        cb_findings_add(
            in->findings, CB_NOTE, "fp8", row->line,
            "a tuner sees no data type, so this also puts fp8 sums on Ring above 8 ranks, which the runtime "
            "avoids for precision");
}

/* Marks the rows that decide some size, and counts the ranges between two of them that none covers. */
static void mark_deciders(replay *in)
{
    g_autoptr(GArray) ranges = cb_policy_ranges(in->loaded, in->setting->machine, &in->shape);
    bool after_row = false, in_gap = false;
    for (guint i = 0; i < ranges->len; i++) {
        cb_decision decision = decide(in, in->loaded, in->shape, g_array_index(ranges, cb_size_range, i).first);
        if (decision.tuner_row >= 0) {
            use_of(in, decision.tuner_row)->decides = true;
            in->gaps += in_gap;
        }
        after_row = after_row || decision.tuner_row >= 0;
        in_gap = after_row && decision.tuner_asked && decision.tuner_row < 0;
    }
}

static bool loses_choice(const replay *in, const cb_call *shape, uint64_t bytes)
{
    cb_decision own = decide(in, in->setting->policy, *shape, bytes), now = decide(in, in->loaded, *shape, bytes);
    return own.tuner_asked && now.tuner_asked && now.tuner_row < 0 && !cb_same_choice(&own.choice, &now.choice);
}

/* Loading any table drops the runtime's own rows, and the rules that hold only while no tuner is loaded. */
static bool find_lost_rows(replay *in, const cb_call *shape, const char *where)
{
    g_autoptr(GArray) edges = cb_policy_edges(in->setting->policy, in->setting->machine, shape);
    g_autoptr(GArray) more = cb_policy_edges(in->loaded, in->setting->machine, shape);
    uint64_t end = CB_MAX_BYTES + 1, start = 1, lost_from = 0;
    g_array_sort(g_array_append_val(g_array_append_vals(edges, more->data, more->len), end), cb_compare_sizes);
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i <= edges->len; i++, start = end) {
        end = g_array_index(edges, uint64_t, MIN(i, edges->len - 1));
        if (start == end && i < edges->len)
            continue;
        uint64_t aligned = cb_aligned_size(shape, end - 1);
        bool is_lost = start < end && loses_choice(in, shape, aligned >= start ? aligned : end - 1);
        if (lost_from && !is_lost)
            g_string_append_printf(list, ", %" PRIu64 " to %" PRIu64, lost_from, start - 1);
        lost_from = !is_lost ? 0 : lost_from ? lost_from : start;
    }
    if (list->len)
        cb_findings_add(
            in->findings, CB_FAULT, "gap", 0,
            "loading a table drops the runtime's built-in choice%s, and no row covers %s of %.400s bytes at "
            "%d ranks",
            where, cb_collective_name(shape->collective), list->str + 2, shape->ranks);
    return list->len > 0;
}

static bool continues(const cb_tuner_row *row, const cb_tuner_row *before)
{
    return row->min_bytes && row->min_bytes - 1 == before->max_bytes && row->algo == before->algo &&
           row->proto == before->proto && row->pipe_ops == before->pipe_ops && row->reg_buff == before->reg_buff;
}

/* Joins neighbours that differ in their channels alone. The same sizes stay covered, with far fewer edges to find. */
static void join_rows(cb_tuner_table *table)
{
    size_t kept = 0;
    for (const cb_tuner_row *row = table->rows; row && row < table->rows + table->row_count; row++)
        if (kept && continues(row, &table->rows[kept - 1]))
            table->rows[kept - 1].max_bytes = row->max_bytes;
        else
            table->rows[kept++] = *row;
    table->row_count = kept;
}

static bool replay_shape(replay *in, const cb_call *shape, bool is_job, cb_error *err)
{
    in->shape = *shape;
    int collective = cb_tuner_number(cb_tuner_collectives, cb_collective_name(shape->collective));
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(cb_tuner_row));
    g_array_set_size(in->origins, 0);
    for (size_t i = 0; i < in->table->row_count; i++) {
        const cb_tuner_row *row = &in->table->rows[i];
        /* Rows for groups of calls are not replayed, and those that can match nothing are faults already. */
        if (row->collective == collective && cb_tuner_row_serves(row, shape->nodes, shape->ranks) &&
            row->min_bytes <= MIN(row->max_bytes, CB_MAX_BYTES) && ABS(row->pipe_ops) == 1 && ABS(row->reg_buff) <= 1) {
            g_array_append_val(rows, *row);
            g_array_append_val(in->origins, i);
        }
    }
    if (rows->len > CB_CHECK_SHAPE_ROWS)
        return cb_fail(err, "more rows for %s on %d ranks than the limit of %d", cb_collective_name(shape->collective),
                       shape->ranks, CB_CHECK_SHAPE_ROWS);
    in->rows = (cb_tuner_table){.rows = (cb_tuner_row *)rows->data, .row_count = rows->len};
    cb_policy_attach(in->loaded, &in->rows);
    mark_deciders(in);
    for (size_t i = 0; i < rows->len; i++)
        check_row(in, i);
    join_rows(&in->rows);
    cb_policy_attach(in->loaded, &in->rows);
    cb_call in_group = *shape;
    in_group.grouped = true;
    if (is_job && !find_lost_rows(in, shape, ""))
        find_lost_rows(in, &in_group, " for calls that the faster paths decline");
    return true;
}

static bool add_shape(GArray *shapes, const cb_call *shape, cb_error *err)
{
    for (guint i = shapes->len; i-- > 0;)
        if (cb_same_to_tuner(&g_array_index(shapes, cb_call, i), shape))
            return true;
    g_array_append_val(shapes, *shape);
    return shapes->len <= CB_CHECK_SHAPES ||
           cb_fail(err, "more combinations of collective, nodes and ranks than the limit of %d", CB_CHECK_SHAPES);
}

/* The shape that a row names, with a wildcard filled from the other column. */
static bool add_row_shape(replay *in, const cb_tuner_row *row, GArray *shapes, cb_error *err)
{
    int gpus = (int)in->setting->machine->value[CB_P_NODE_GPUS];
    if (row->nodes < 1 && row->ranks < 1)
        return true;
    cb_call shape = g_array_index(in->setting->jobs, cb_call, 0);
    shape.collective = collective_of(row);
    shape.root = 0;
    shape.nodes = row->nodes > 0 ? row->nodes : (int)cb_div_up(row->ranks, gpus);
    shape.ranks = row->ranks > 0 ? row->ranks : (int)MIN((int64_t)row->nodes * gpus, G_MAXINT);
    cb_error fault;
    if (shape.ranks < shape.nodes)
        cb_findings_add(in->findings, CB_FAULT, "dead-row", row->line,
                        "never applies: there are fewer ranks than nodes; nNodes comes before nRanks");
    else if (!cb_call_check(&shape, &fault))
        cb_findings_add(in->findings, CB_NOTE, "unchecked", row->line, "not replayed: %s", fault.text);
    else
        return add_shape(shapes, &shape, err);
    return true;
}

static bool replay_all(replay *in, cb_error *err)
{
    g_autoptr(GArray) shapes = g_array_new(FALSE, FALSE, sizeof(cb_call));
    for (guint i = 0; i < in->setting->jobs->len; i++)
        for (cb_tuner_row each = {0}; each.collective < CB_TUNER_COLLECTIVES; each.collective++) {
            cb_call shape = g_array_index(in->setting->jobs, cb_call, i);
            shape.collective = collective_of(&each);
            add_shape(shapes, &shape, NULL);
        }
    guint job_shapes = shapes->len;
    for (size_t i = 0; i < in->table->row_count; i++)
        if (!add_row_shape(in, &in->table->rows[i], shapes, err))
            return false;
    for (guint i = 0; i < shapes->len; i++)
        if (!replay_shape(in, &g_array_index(shapes, cb_call, i), i < job_shapes, err))
            return false;
    return true;
}

bool cb_check_table(const cb_check_setting *setting, const cb_tuner_table *table, cb_findings *findings, cb_error *err)
{
    for (size_t i = 0; i < table->fault_count; i++) {
        const cb_tuner_fault *fault = &table->faults[i];
        cb_findings_add(findings, CB_FAULT, fault->skipped ? "skipped" : "misread", fault->line, "%s", fault->text);
    }
    if (!table->row_count && !table->fault_count)
        cb_findings_add(findings, CB_NOTE, "empty", 0, "the table has no row");
    g_autofree row_use *uses = g_new0(row_use, table->row_count);
    g_autoptr(GArray) origins = g_array_new(FALSE, FALSE, sizeof(size_t));
    g_autoptr(cb_policy) loaded = cb_policy_copy(setting->policy);
    replay in = {
        .setting = setting, .table = table, .findings = findings, .uses = uses, .origins = origins, .loaded = loaded};
    if (!replay_all(&in, err))
        return false;
    for (size_t i = 0; i < table->row_count; i++) {
        const cb_tuner_row *row = &table->rows[i];
        if (uses[i].tried && !uses[i].decides)
            cb_findings_add(findings, CB_FAULT, uses[i].kind, row->line, "never applies: %s", uses[i].why_not.text);
        if (row->reg_buff == 0 || row->reg_buff == 1)
            cb_findings_add(findings, CB_FAULT, "ranks-differ", row->line,
                            "regBuff is each rank's own, so ranks that register differently choose differently and "
                            "hang; write -1");
    }
    if (in.gaps)
        cb_findings_add(findings, CB_NOTE, "uncovered", 0,
                        "%d range%s between rows match%s none, and get%s the runtime's own choice", in.gaps,
                        in.gaps > 1 ? "s" : "", in.gaps > 1 ? "" : "es", in.gaps > 1 ? "" : "s");
    return true;
}
