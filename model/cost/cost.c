/* Keeps the summaries of plans, and prices calls from them. */
#include "model/cost/cost.h"

#include <string.h>

#include "model/cost/closed/form.h"

/* All that a summary depends on, beside the machine. */
typedef struct {
    const cb_algorithm *algorithm;
    int collective, proto, ranks, nodes, root, aliases, lanes, groups, rings;
    int is_base; /* others are scaled from it */
} shape;

struct cb_model {
    const cb_machine *machine;
    GHashTable *summaries; /* by shape */
    shape last_shape;
    const cb_summary *last_summary;
};

static guint hash_shape(const void *key)
{
    const shape *s = key;
    guint hash = g_direct_hash(s->algorithm);
    const int parts[] = {s->collective, s->proto, s->ranks, s->nodes, s->root, s->lanes};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        hash = hash * 8191 + parts[i];
    return hash;
}

static gboolean same_shape(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(shape)) == 0;
}

cb_model *cb_model_new(const cb_machine *machine)
{
    cb_model *model = g_new0(cb_model, 1);
    model->machine = machine;
    model->summaries = g_hash_table_new_full(hash_shape, same_shape, g_free, g_free);
    return model;
}

void cb_model_free(cb_model *model)
{
    if (!model)
        return;
    g_hash_table_unref(model->summaries);
    g_free(model);
}

const cb_machine *cb_model_machine(const cb_model *model)
{
    return model->machine;
}

static shape shape_of(const cb_call *call, const cb_layout *layout, bool is_base)
{
    const cb_choice *choice = &layout->choice;
    return (shape){.algorithm = choice->algorithm,
                   .collective = call->collective,
                   .proto = choice->proto,
                   .ranks = call->ranks,
                   .nodes = call->nodes,
                   .root = call->root,
                   .aliases = cb_call_aliases(call),
                   .lanes = layout->lanes,
                   .groups = layout->groups,
                   .rings = choice->rings,
                   .is_base = is_base};
}

/* The job whose plan is built in place of this one's. A tree's shape depends on whether its nodes are odd in number. */
static cb_call stand_in(const cb_call *call, const cb_layout *layout)
{
    if (call->nodes <= CB_CHAIN_NODES || !layout->outline.pipelined)
        return *call;
    cb_call fewer = *call;
    int node_ranks = call->ranks / call->nodes;
    fewer.nodes = CB_CHAIN_NODES - call->nodes % 2;
    fewer.ranks = fewer.nodes * node_ranks;
    fewer.root = call->root % node_ranks;
    return fewer;
}

/* The summary of the plan with a `times`th of the lanes, all resident, and under one protocol if all are alike. */
static const cb_summary *base_of(cb_model *model, const cb_call *call, cb_layout layout, int times, cb_error *err)
{
    layout.lanes = layout.resident_lanes = layout.lanes / times;
    if (layout.choice.algorithm->protocols_alike)
        layout.choice.proto = CB_SIMPLE;
    shape key = shape_of(call, &layout, true);
    cb_summary *base = g_hash_table_lookup(model->summaries, &key);
    cb_call built = stand_in(call, &layout);
    if (base || !cb_plan_summarise(model->machine, &built, &layout, NULL, &base, err))
        return base;
    cb_fifo_chain *chains = cb_summary_chains(base);
    for (cb_fifo_chain *chain = chains; chain < chains + base->chain_count; chain++)
        cb_chain_lengthen(chain, cb_summary_stages(base) + chain->first_stage, built.nodes, call->nodes);
    g_hash_table_insert(model->summaries, g_memdup2(&key, sizeof key), base);
    return base;
}

/* Building a plan is dear. Where all groups have as many lanes, the loads are multiples of those with one each. */
static cb_summary *summarise(cb_model *model, const cb_call *call, const cb_layout *layout, cb_error *err)
{
    cb_call built = stand_in(call, layout);
    int groups = cb_plan_groups(model->machine, &built, layout),
        times = layout->lanes % groups ? 1 : layout->lanes / groups;
    const cb_summary *base = base_of(model, call, *layout, times, err);
    for (uint32_t phase = 0; base && times > 1 && phase < base->plan.phase_count; phase++)
        if (base->plan.phases[phase].uses_queues)
            base = base_of(model, call, *layout, times = 1, err);
    return base ? cb_summary_scale(base, layout, times) : NULL;
}

static const cb_summary *summary_of(cb_model *model, const cb_call *call, const cb_layout *layout, cb_error *err)
{
    shape key = shape_of(call, layout, false);
    if (same_shape(&key, &model->last_shape))
        return model->last_summary;
    cb_summary *summary = g_hash_table_lookup(model->summaries, &key);
    if (!summary) {
        if (!(summary = summarise(model, call, layout, err)))
            return NULL;
        g_hash_table_insert(model->summaries, g_memdup2(&key, sizeof key), summary);
    }
    model->last_shape = key;
    return model->last_summary = summary;
}

/* Where groups take the links in turn, a lane with a short slice runs ahead into the next group's. On even links that
 * costs at most one move of its last round, which is little of several rounds, and nothing while the links have room.
 */
static bool is_overtaken(const cb_machine *machine, const cb_prepared *prepared)
{
    const cb_layout *layout = &prepared->layout;
    const cb_phase *cut = &prepared->phases[0];
    if (!layout->outline.rotates || layout->groups <= 2 || cut->slice_bytes * layout->lanes <= layout->block_bytes)
        return false;
    return !cb_fabric_is_even(machine) ||
           (cut->rounds == 1 && cb_closed_form(machine, prepared, true).us[CB_TERM_LINKS] > 0);
}

bool cb_model_prepare(cb_model *model, const cb_call *call, const cb_choice *choice, cb_prepared *prepared,
                      cb_error *err)
{
    cb_layout *layout = &prepared->layout;
    if (!cb_layout_make(model->machine, call, choice, layout, err) ||
        !cb_fabric_check(model->machine, call->ranks, call->nodes, err))
        return false;
    const cb_summary *summary = summary_of(model, call, layout, err);
    if (!summary || !cb_layout_fits(model->machine, call, layout, &summary->plan, err))
        return false;
    prepared->call = *call;
    prepared->summary = summary;
    for (uint32_t phase = 0; phase < summary->plan.phase_count; phase++)
        prepared->phases[phase] = cb_layout_phase(model->machine, call, layout, &summary->plan.phases[phase]);
    prepared->has_closed_form = summary->has_closed_form && !is_overtaken(model->machine, prepared);
    return true;
}

double cb_prepared_time(const cb_machine *machine, const cb_prepared *prepared)
{
    cb_terms terms = cb_closed_form(machine, prepared, false);
    return cb_terms_total(&terms);
}

double cb_prepared_latency(const cb_machine *machine, const cb_prepared *prepared)
{
    cb_terms terms = cb_closed_form(machine, prepared, true);
    return cb_terms_total(&terms);
}

double cb_prepared_overlap(const cb_machine *machine, const cb_prepared *prepared)
{
    if (!cb_calls_overlap(prepared->summary))
        return 1;
    double latency_us = cb_prepared_latency(machine, prepared);
    return latency_us > 0 ? cb_prepared_time(machine, prepared) / latency_us : 1;
}

bool cb_model_explain(cb_model *model, const cb_call *call, const cb_choice *choice, double terms_us[CB_TERM_COUNT],
                      cb_error *err)
{
    cb_prepared prepared;
    if (!cb_model_prepare(model, call, choice, &prepared, err))
        return false;
    cb_terms terms = cb_closed_form(model->machine, &prepared, false);
    memcpy(terms_us, terms.us, sizeof terms.us);
    return true;
}

bool cb_model_time(cb_model *model, const cb_call *call, const cb_choice *choice, double *time_us, cb_error *err)
{
    cb_prepared prepared;
    if (!cb_model_prepare(model, call, choice, &prepared, err))
        return false;
    *time_us = cb_prepared_time(model->machine, &prepared);
    return true;
}

const char *cb_term_name(cb_term term)
{
    static const char *const names[] = {"launch", "sync", "steps", "ctas", "links", "hbm", "network", "engines"};
    return names[term];
}
