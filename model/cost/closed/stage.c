#include "model/cost/closed/stage.h"

#include <math.h>

#include "model/base/units.h"

/* Waves that meet on a resource drift in and out of step. This share of another's chunk holds up one's own, as a mean
 * of simulations. */
static const double HOLDS_UP = 0.35;

/* A short chunk's lead over the others doubles in about so many flows. */
static const double DOUBLING_FLOWS = 1.5;

cb_pipeline cb_pipeline_of(const cb_walk *walk, const cb_section *phase, const cb_fifo_chain *chain)
{
    const cb_layout *layout = &walk->prepared->layout;
    uint64_t slice_bytes = MIN(walk->prepared->phases[chain->phase].slice_bytes, layout->block_bytes);
    uint64_t short_bytes = (layout->block_bytes - 1) % slice_bytes + 1;
    cb_pipeline pipeline = {.walk = walk,
                            .step = phase->first,
                            .rounds = phase->rounds,
                            .chunk_bytes = phase->chunk_bytes,
                            .last_bytes = phase->last_bytes};
    if (chain->group == layout->lanes - 1) {
        uint64_t rounds = cb_div_up(short_bytes, pipeline.chunk_bytes);
        pipeline.rounds = (double)rounds;
        pipeline.chunk_bytes = MIN(pipeline.chunk_bytes, short_bytes);
        pipeline.last_bytes = short_bytes - (rounds - 1) * pipeline.chunk_bytes;
    } else {
        pipeline.lack = 1 - (double)short_bytes / (double)slice_bytes;
    }
    pipeline.chunks = pipeline.rounds - 1 + (double)pipeline.last_bytes / (double)pipeline.chunk_bytes;
    /* A lone short chunk runs ahead, and soon loads each link before the others get there. */
    if (pipeline.rounds == 1 && pipeline.lack > 0) {
        double flows = 1 - log2(pipeline.lack) * DOUBLING_FLOWS;
        double together = flows / chain->flows[cb_passage_of(phase->first->mover)] - chain->phase;
        pipeline.lack = 1 - (1 - pipeline.lack) * CLAMP(together, 0, 1);
    }
    return pipeline;
}

static double chunks_of(const cb_pipeline *pipeline, const cb_stage_load *load, cb_meeting kind)
{
    return load->meets[kind].chunks - pipeline->lack * load->meets[kind].last;
}

/* The chunks of other waves on a resource: those that hold up one of the pipeline's, and those that pass with all. */
typedef struct {
    double one, all;
} overlap;

/* Pipelines overlap by their length less the time between them. */
static overlap overlap_of(const cb_pipeline *pipeline, const cb_stage_load *load, double hop_us, double crossing_us,
                          double pace_us)
{
    const cb_cross_traffic *other = &load->meets[CB_MEETS_REST];
    if (other->chunks == 0)
        return (overlap){0};
    double apart_us = fabs(other->hops * hop_us + other->crossings * crossing_us);
    double together = MAX(0, pipeline->chunks - apart_us / pace_us), chunks = chunks_of(pipeline, load, CB_MEETS_REST);
    return (overlap){chunks * MIN(together, 1) * HOLDS_UP, chunks * together};
}

/* The share of a pause in which none of them flows. */
static double idle_share(const cb_pipeline *pipeline, const cb_stage_load *load, overlap met)
{
    double own = pipeline->chunks * load->meets[CB_MEETS_WAVE].chunks;
    return own / (own + met.all);
}

/* A stage, priced among the chunks of its own wave. */
typedef struct {
    double link_chunks, nic_chunks;
    double link_us, nic_us; /* for one chunk */
    double wire_us;         /* the part of the latter that grows with its bytes */
    double busy_us, crossing_us;
} wave;

static void share_link(const cb_pipeline *pipeline, const cb_stage *stage, const wave *own, double pace_us,
                       cb_stage_price *price)
{
    cb_move_price *move = &price->move;
    overlap met = overlap_of(pipeline, &stage->link, price->hop_us, own->crossing_us, own->busy_us);
    if (met.all == 0)
        return;
    /* Chunks that come at a slower pace than the stage could pass them meet less often. */
    double chunks = own->link_chunks + met.one * own->busy_us / MAX(pace_us, own->busy_us);
    double more_us = MAX(0, chunks * own->link_us - move->flow_us);
    move->flow_us += more_us;
    price->hop_us += move->head_us < 0 ? more_us : 0;
    /* Whole chunks keep the waves in step, since each stage starts as the one before it ends. */
    double idle = move->head_us < 0 ? 1 : idle_share(pipeline, &stage->link, met);
    double pause_us = (move->before_us + move->start_us) * idle;
    double carried_us = (pipeline->chunks * own->link_chunks + met.all) * own->link_us;
    price->backlog = (cb_wait){carried_us + (pipeline->rounds - 1) * pause_us - move->flow_us, CB_TERM_LINKS};
}

static void share_nic(const cb_pipeline *pipeline, const cb_stage *stage, const wave *own, cb_stage_price *price)
{
    overlap met = overlap_of(pipeline, &stage->nic, price->hop_us, own->crossing_us, MAX(price->send_us, own->busy_us));
    if (met.all == 0)
        return;
    price->send_us += met.one * own->nic_us;
    /* However short the last chunk, it costs a message. */
    double last_us = MAX(own->nic_us * (pipeline->chunks - pipeline->rounds + 1), pipeline->walk->rates.net_message_us);
    double pipeline_us = (pipeline->rounds - 1) * own->nic_us + MIN(last_us, own->nic_us);
    double carried_us = (own->nic_chunks + met.all / pipeline->chunks) * pipeline_us;
    double pauses_us = pipeline->rounds * price->move.send.gap_us * idle_share(pipeline, &stage->nic, met);
    price->backlog = cb_longer(price->backlog, (cb_wait){carried_us + pauses_us - price->send_us, CB_TERM_NETWORK});
}

static cb_wait pace_of(const cb_walk *walk, const cb_stage *stage, const wave *own, const cb_stage_price *price)
{
    const cb_move_price *move = &price->move;
    cb_wait pace = {own->busy_us, cb_flow_term(move)};
    if (stage->access.peer_writes) {
        double slot_us = move->start_us + move->flow_us + cb_trail_us(move, move);
        pace = cb_longer(pace, (cb_wait){slot_us / walk->slots, CB_TERM_SYNC});
    }
    if (cb_stage_crosses(stage))
        pace = cb_longer(pace, (cb_wait){cb_net_interval_us(walk, price->send_us, move->flow_us), CB_TERM_NETWORK});
    return pace;
}

void cb_price_stage(const cb_pipeline *pipeline, const cb_stage *stage, uint64_t bytes, double pace_us,
                    cb_stage_price *price)
{
    const cb_rates *rates = &pipeline->walk->rates;
    cb_move_price *move = &price->move;
    cb_price_move(rates, pipeline->step, &stage->access, bytes, move);
    price->pace = price->backlog = (cb_wait){0};
    wave own = {.link_chunks = chunks_of(pipeline, &stage->link, CB_MEETS_WAVE),
                .nic_chunks = chunks_of(pipeline, &stage->nic, CB_MEETS_WAVE),
                .link_us = move->write_bytes / rates->link_rate,
                .nic_us = move->send.nic_bytes / rates->nic_rate,
                .wire_us = (double)bytes * rates->net_wire / rates->nic_rate};
    double link_us = own.link_chunks * own.link_us;
    if (pipeline->step->mover == CB_MOVER_MULTIMEM) {
        /* The step's loads are of two trees, which take turns. A port also carries its own share of the other way. */
        link_us = move->flow_us / 2;
        double both_ways = move->bound_by == CB_RESOURCE_LINK ? 1 + 1.0 / pipeline->walk->node_ranks : 1;
        price->backlog = (cb_wait){pipeline->chunks * move->flow_us * both_ways - link_us, cb_flow_term(move)};
    }
    move->flow_us = MAX(move->lane_us, link_us);
    price->hop_us = (move->head_us < 0 ? move->flow_us : move->head_us) + move->deliver_us + move->start_us;
    price->send_us = move->send.gap_us + own.nic_chunks * own.nic_us;
    price->move_gain_us = (pipeline->rounds - pipeline->chunks) * move->flow_us;
    price->net_gain_us = (pipeline->rounds - pipeline->chunks) * own.nic_chunks * own.wire_us;
    own.busy_us = cb_busy_us(move);
    own.crossing_us = move->start_us + move->flow_us + rates->net_latency_us +
                      (cb_stage_crosses(stage) ? price->send_us : rates->net_gap_us + own.link_chunks * own.wire_us);
    if (stage->access.peer_writes)
        share_link(pipeline, stage, &own, pace_us, price);
    move->bound_by = move->flow_us > move->lane_us ? CB_RESOURCE_LINK : -1;
    if (pipeline->rounds > 1)
        price->pace = pace_of(pipeline->walk, stage, &own, price);
    if (cb_stage_crosses(stage))
        share_nic(pipeline, stage, &own, price);
}
