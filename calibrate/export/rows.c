#include "calibrate/export/rows.h"

#include "calibrate/tune/tune.h"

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

static void add_ranges(GArray *rows, const cb_tuning *tuning, cb_row_origin origin, const cb_job *job)
{
    for (guint i = 0; i < tuning->ranges->len; i++) {
        const cb_range *range = &g_array_index(tuning->ranges, cb_range, i);
        if (range->offer.key.means != CB_MEANS_TUNER)
            continue;
        const cb_choice *choice = &range->offer.choice;
        cb_call call = tuning->shape;
        call.bytes = cb_tuning_step(tuning, range->first_step)->point.bytes;
        cb_tuner_row row = {.min_bytes = range->min_bytes,
                            .max_bytes = range->max_bytes,
                            .collective = tuner_collective(&call),
                            .algo = cb_tuner_number(cb_tuner_algos, choice->algorithm->name),
                            .proto = cb_tuner_number(cb_tuner_protos, cb_proto_name(choice->proto)),
                            .channels = choice->ctas * cb_policy_channel_scale(job->policy, job->machine, &call),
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
    cb_policy *loaded = cb_policy_copy(policy);
    cb_policy_attach(loaded, &(cb_tuner_table){.rows = plain, .row_count = rows->len});
    return loaded;
}

typedef struct {
    const cb_job *job;
    const cb_policy *loaded;
} loading;

static void list_lost_choice(const void *context, const cb_call *call, const cb_priced *runtime, GArray *offers)
{
    const loading *in = context;
    cb_offer offer = cb_offer_keep(runtime);
    cb_priced after;
    if (cb_job_change(in->job, in->loaded, call, runtime, &after, &offer.gain) && runtime->priced &&
        runtime->decision.tuner_asked && after.decision.tuner_row < 0)
        offer.key.means = CB_MEANS_TUNER;
    g_array_append_val(offers, offer);
}

/* Loading any table switches some of RCCL's own rules off, for every collective and size of a communicator. */
static void restore(GArray *rows, const cb_job *job)
{
    cb_job wide = cb_job_widened(job);
    g_autoptr(cb_policy) loaded = cb_policy_with_rows(job->policy, rows);
    g_autoptr(GArray) shapes = cb_job_shapes_touched(job);
    for (guint i = 0; i < shapes->len; i++) {
        const cb_call *shape = &g_array_index(shapes, cb_call, i);
        if (tuner_collective(shape) < 0)
            continue;
        g_auto(cb_tuning) lost =
            cb_choose_ranges(&(cb_chooser){&wide, *shape, list_lost_choice, &(loading){&wide, loaded}, loaded});
        add_ranges(rows, &lost, CB_ROW_RESTORED, job);
    }
}

GArray *cb_export_rows(const cb_job *job, const cb_tuner_table *current)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(cb_export_row));
    for (guint i = 0; i < job->shapes->len; i++) {
        const cb_call *shape = &g_array_index(job->shapes, cb_call, i);
        if (tuner_collective(shape) < 0)
            continue;
        g_auto(cb_tuning) tuning = cb_tune(job, shape, CB_REACH_TUNER);
        add_ranges(rows, &tuning, CB_ROW_TUNED, job);
    }
    guint tuned = rows->len;
    for (size_t i = 0; i < current->row_count; i++)
        add_uncovered(rows, tuned, (cb_export_row){current->rows[i], CB_ROW_CARRIED});
    restore(rows, job);
    return rows;
}
