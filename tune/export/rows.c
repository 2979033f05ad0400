#include "tune/export/rows.h"

#include "model/policy/tuner/terms.h"

/* Bounds the work on made-up machines: the largest real node is a rack of 72. */
enum { MOST_LOCAL_RANKS = 72 };

const char *cb_row_origin_name(cb_row_origin origin)
{
    static const char *const names[] = {"tuned", "carried", "restored"};
    return names[origin];
}

static bool hides(const cb_tuner_row *earlier, const cb_tuner_row *row)
{
    return earlier->collective == row->collective && earlier->nodes == row->nodes && earlier->ranks == row->ranks &&
           earlier->min_bytes <= row->max_bytes && earlier->max_bytes >= row->min_bytes;
}

/* Appends the parts of the row that none of the first `rivals` rows takes. */
static void add_uncovered(GArray *rows, guint rivals, cb_export_row added)
{
    for (bool rest = true; rest;) {
        const cb_tuner_row *first = NULL;
        for (guint i = 0; i < rivals; i++) {
            const cb_tuner_row *earlier = &g_array_index(rows, cb_export_row, i).row;
            if (hides(earlier, &added.row) && (!first || earlier->min_bytes < first->min_bytes))
                first = earlier;
        }
        cb_export_row part = added;
        bool starts_free = !first || first->min_bytes > added.row.min_bytes;
        rest = first && first->max_bytes < added.row.max_bytes;
        if (first) {
            part.row.max_bytes = first->min_bytes - 1;
            added.row.min_bytes = first->max_bytes + 1;
        }
        if (starts_free)
            g_array_append_val(rows, part);
    }
}

static int tuner_collective(const cb_call *shape)
{
    return cb_tuner_number(cb_tuner_collectives, cb_collective_name(shape->collective));
}

void cb_rows_add(GArray *rows, const cb_tuning *tuning, cb_row_origin origin, const cb_job *job)
{
    for (guint i = 0; i < tuning->ranges->len; i++) {
        const cb_range *range = &g_array_index(tuning->ranges, cb_range, i);
        if (range->offer.key.means != CB_MEANS_TUNER)
            continue;
        const cb_choice *choice = &range->offer.choice;
        cb_call call = tuning->shape;
        call.bytes = cb_tuning_step(tuning, range->first_step)->point.bytes;
        cb_row_terms terms = cb_policy_row_terms(job->scenario.policy, job->machine, &call, choice);
        /* A choice that is restored may do without its count, where the runtime could misread that. */
        if (!terms.scale_known || terms.channels > terms.most_channels)
            terms.channels = CB_TUNER_ANY;
        cb_tuner_row row = {.min_bytes = range->min_bytes,
                            .max_bytes = range->max_bytes,
                            .collective = tuner_collective(&call),
                            .algo = cb_tuner_algo_of(choice->algorithm->name),
                            .proto = cb_tuner_number(cb_tuner_protos, cb_proto_name(choice->proto)),
                            .channels = terms.channels,
                            .nodes = call.nodes,
                            .ranks = call.ranks,
                            .pipe_ops = CB_TUNER_ANY,
                            .reg_buff = CB_TUNER_ANY};
        add_uncovered(rows, rows->len, (cb_export_row){row, origin});
    }
}

cb_policy *cb_policy_with_rows(const cb_policy *policy, const GArray *rows)
{
    g_autofree cb_tuner_row *plain = g_new(cb_tuner_row, rows->len);
    for (guint i = 0; i < rows->len; i++)
        plain[i] = g_array_index(rows, cb_export_row, i).row;
    return cb_policy_with_table(policy, &(cb_tuner_table){.rows = plain, .row_count = rows->len});
}

typedef struct {
    const cb_job *job;
    const cb_policy *loaded;
} loading;

static bool is_lost(const cb_decision *before, const cb_decision *after)
{
    return before->tuner_asked && after->tuner_row < 0 &&
           (!cb_same_kernel(&before->choice, &after->choice) || before->choice.ctas != after->choice.ctas);
}

static void list_lost_choice(const void *context, const cb_call *call, const cb_answer *runtime, GArray *offers)
{
    const loading *in = context;
    cb_offer offer = cb_offer_keep(runtime);
    cb_answer after;
    if (cb_job_change(in->job, in->loaded, call, runtime, &after, &offer.gain) && !runtime->refusal &&
        is_lost(&runtime->decision, &after.decision))
        offer.key.means = CB_MEANS_TUNER;
    g_array_append_val(offers, offer);
}

/* The job's shapes with every collective, and then plain calls of all communicators that a job may make within a
 * node, for they all load the same file. */
static GArray *shapes_that_load(const cb_job *job)
{
    GArray *shapes = cb_job_shapes_touched(job);
    cb_call local = {.nodes = 1, .partition = g_array_index(job->shapes, cb_call, 0).partition};
    int most_ranks = MIN((int)job->machine->value[CB_P_NODE_GPUS], MOST_LOCAL_RANKS);
    for (local.ranks = 2; local.ranks <= most_ranks; local.ranks++)
        for (local.collective = 0; local.collective < CB_COPY; local.collective++)
            cb_shapes_add(shapes, &local);
    return shapes;
}

/* Far quicker than pricing the sizes, which few shapes need. */
static bool loses_a_choice(const cb_job *job, const cb_policy *loaded, const cb_call *shape)
{
    const cb_policy *policies[] = {job->scenario.policy, loaded};
    for (size_t i = 0; i < G_N_ELEMENTS(policies); i++) {
        g_autoptr(GArray) ranges = cb_policy_ranges(policies[i], job->machine, shape);
        for (guint j = 0; j < ranges->len; j++) {
            cb_call call = *shape;
            call.bytes = g_array_index(ranges, cb_size_range, j).first;
            cb_decision before, after;
            if (cb_policy_choose(job->scenario.policy, job->machine, &call, &before, NULL) &&
                cb_policy_choose(loaded, job->machine, &call, &after, NULL) && is_lost(&before, &after))
                return true;
        }
    }
    return false;
}

/* Loading any table switches some of RCCL's own rules off, for every communicator, collective and size. */
static void restore(GArray *rows, const cb_job *job, const cb_policy *policy)
{
    cb_job wide = cb_job_widened(job);
    g_autoptr(cb_policy) loaded = cb_policy_with_rows(policy, rows);
    g_autoptr(GArray) shapes = shapes_that_load(job);
    for (guint i = 0; i < shapes->len; i++) {
        const cb_call *shape = &g_array_index(shapes, cb_call, i);
        if (tuner_collective(shape) < 0 || !loses_a_choice(job, loaded, shape))
            continue;
        g_auto(cb_tuning) lost =
            cb_choose_ranges(&(cb_chooser){&wide, *shape, list_lost_choice, &(loading){&wide, loaded}, loaded});
        cb_rows_add(rows, &lost, CB_ROW_RESTORED, job);
    }
}

void cb_rows_complete(GArray *rows, const cb_job *job, const cb_policy *policy, const cb_tuner_table *current)
{
    guint tuned = rows->len;
    for (size_t i = 0; i < current->row_count; i++)
        add_uncovered(rows, tuned, (cb_export_row){current->rows[i], CB_ROW_CARRIED});
    restore(rows, job, policy);
}
