/* The closed form of a pipeline along a line, a tree or a fan, from the stages of its longest chains. */
#include "model/cost/closed/stage.h"

/* Where a chunk is on a leg: when its head and its tail have reached the next stage. */
typedef struct {
    double head_us, tail_us;
} position;

static position pass_stage(position at, const cb_stage_price *price, int count)
{
    const cb_move_price *move = &price->move;
    double start_us = at.head_us + move->start_us + (count - 1) * price->hop_us, end_us = start_us + move->flow_us;
    if (move->head_us < 0)
        return (position){end_us + move->deliver_us, end_us + move->deliver_us};
    if (at.tail_us > 0)
        end_us = MAX(end_us, at.tail_us + count * (move->head_us + move->deliver_us) - move->deliver_us);
    return (position){start_us + move->head_us + move->deliver_us, end_us + move->deliver_us};
}

/* What the first chunk finds on its way down a chain. */
typedef struct {
    cb_terms terms;
    const cb_stage *slowest;
    cb_wait pace, backlog;
    double gain_us; /* what a short last chunk makes up after the slowest stage */
    double lag_us;  /* by which it still trails the chunk before it, because of the later stages alone */
} survey;

static void catch_up(survey *seen, double gain_us, double short_pace_us)
{
    seen->gain_us += gain_us;
    seen->lag_us = MAX(seen->lag_us - gain_us, short_pace_us);
}

/* Returns the stage after the leg. */
static const cb_stage *pass_leg(const cb_pipeline *pipeline, const cb_stage *first, const cb_stage *end, survey *seen)
{
    const cb_stage *stage = first;
    cb_wait flow = {0};
    position at = {0};
    cb_stage_price price;
    double gain_us = 0, short_pace_us = 0;
    for (;; stage++) {
        cb_price_stage(pipeline, stage, pipeline->chunk_bytes, seen->pace.us, &price);
        at = pass_stage(at, &price, stage->count);
        flow = cb_longer(flow, (cb_wait){price.move.flow_us, cb_flow_term(&price.move)});
        seen->slowest = price.pace.us > seen->pace.us ? stage : seen->slowest;
        seen->pace = cb_longer(seen->pace, price.pace);
        seen->backlog = cb_longer(seen->backlog, price.backlog);
        /* Lines pass the stages of a leg together, so there the gains do not add up. */
        double more_us =
            price.move.head_us < 0 ? stage->count * price.move_gain_us : MAX(0, price.move_gain_us - gain_us);
        gain_us += more_us;
        short_pace_us = MAX(short_pace_us - more_us, cb_busy_us(&price.move) - price.move_gain_us);
        if (cb_stage_crosses(stage) || stage + 1 == end)
            break;
    }
    seen->terms.us[flow.term] += stage->legs * flow.us;
    seen->terms.us[CB_TERM_SYNC] += stage->legs * MAX(0, at.tail_us - price.move.deliver_us - flow.us);
    if (seen->slowest < first)
        catch_up(seen, stage->legs * gain_us, short_pace_us);
    else
        seen->gain_us = seen->lag_us = 0;
    if (cb_stage_crosses(stage)) {
        seen->terms.us[CB_TERM_NETWORK] += stage->legs * (price.send_us + pipeline->walk->rates.net_latency_us);
        if (seen->slowest < stage || seen->pace.term != CB_TERM_NETWORK)
            catch_up(seen, stage->legs * price.net_gain_us, price.send_us - price.net_gain_us);
    }
    return stage + 1;
}

/* The first chunk runs down the whole chain. The others follow at the pace of its slowest stage, or as the fullest
 * link or NIC lets them. */
static cb_terms run_pipeline(const cb_pipeline *pipeline, const cb_stage *stage, const cb_stage *end)
{
    survey seen = {.terms.us[CB_TERM_STEPS] = pipeline->walk->rates.step_us, .slowest = stage};
    while (stage < end)
        stage = pass_leg(pipeline, stage, end, &seen);
    if (pipeline->rounds == 1)
        return seen.terms;
    cb_wait rest = {(pipeline->rounds - 1) * seen.pace.us, seen.pace.term};
    if (pipeline->last_bytes != pipeline->chunk_bytes) {
        cb_stage_price last;
        cb_price_stage(pipeline, seen.slowest, pipeline->last_bytes, seen.pace.us, &last);
        rest.us += MIN(last.pace.us, MAX(last.pace.us - seen.gain_us, seen.lag_us)) - seen.pace.us;
    }
    rest = cb_longer(rest, seen.backlog);
    seen.terms.us[rest.term] += rest.us;
    return seen.terms;
}

/* Calls in a row fill the chain, and then leave it at the pace of its slowest stage. A proxy takes up a connection's
 * next call only when this one is done, so between nodes each call waits a round trip, beside its launch. */
static cb_terms run_behind_others(const cb_pipeline *pipeline, const cb_stage *stage, const cb_stage *end)
{
    const cb_rates *rates = &pipeline->walk->rates;
    cb_terms slowest = {0};
    for (; stage < end; stage++) {
        cb_stage_price full, last;
        cb_price_stage(pipeline, stage, pipeline->chunk_bytes, 0, &full);
        cb_price_stage(pipeline, stage, pipeline->last_bytes, 0, &last);
        cb_terms terms = {0};
        terms.us[full.pace.term] += (pipeline->rounds - 1) * full.pace.us;
        terms.us[cb_flow_term(&last.move)] += cb_busy_us(&last.move);
        if (cb_stage_crosses(stage))
            terms.us[CB_TERM_NETWORK] += MAX(0, rates->round_trip_us + last.send_us - rates->launch_us);
        slowest = cb_terms_total(&terms) > cb_terms_total(&slowest) ? terms : slowest;
    }
    return slowest;
}

void cb_walk_chains(cb_walk *self, const cb_section *phase)
{
    const cb_summary *summary = self->prepared->summary;
    const cb_fifo_chain *chains = cb_summary_chains(summary);
    cb_terms longest = {0};
    for (const cb_fifo_chain *chain = chains; chain < chains + summary->chain_count; chain++) {
        if (chain->phase != phase->first->phase || !chain->may_decide[cb_passage_of(phase->first->mover)])
            continue;
        const cb_stage *first = cb_summary_stages(summary) + chain->first_stage;
        cb_pipeline pipeline = cb_pipeline_of(self, phase, chain);
        cb_terms terms = (self->overlaps ? run_behind_others : run_pipeline)(&pipeline, first, first + chain->stages);
        longest = cb_terms_total(&terms) > cb_terms_total(&longest) ? terms : longest;
    }
    cb_terms_add(&self->terms, &longest, 1);
}
