/* The closed form of a pipeline along a line, a tree or a fan, from the stages of its longest chain. */
#include "model/closed_walk.h"

/* What a stage of a chain takes for one chunk, with the loads of a lone wave of them. */
typedef struct {
    cb_move_price move;
    double chunk_us; /* a link's time for it */
    double hop_us;   /* from the start of its flow to that of the next stage's, on the node */
    double send_us, nic_us;
} stage_price;

static stage_price price_stage(const cb_walk *self, const cb_section *phase, const cb_stage *stage, uint64_t bytes)
{
    stage_price price = {cb_price_move(&self->rates, phase->first, &stage->access, bytes)};
    cb_move_price *move = &price.move;
    price.chunk_us = phase->fill * move->write_bytes / self->rates.link_rate;
    move->flow_us = MAX(move->lane_us, stage->link.wave * price.chunk_us);
    price.hop_us = (move->head_us < 0 ? move->flow_us : move->head_us) + move->deliver_us + move->start_us;
    if (stage->link.wave > 0) {
        /* Lines let a wave's stages overlap, and then those that share a link slow each other. */
        double others = stage->link.steady / stage->link.wave - 1;
        move->flow_us = MAX(move->flow_us, stage->link.steady * price.chunk_us - others * price.hop_us);
    }
    move->bound_by = move->flow_us > move->lane_us ? CB_RESOURCE_LINK : -1;
    price.nic_us = move->send.nic_bytes / self->rates.nic_rate;
    price.send_us = move->send.gap_us + stage->nic.wave * price.nic_us;
    return price;
}

typedef struct {
    double us;
    cb_term term;
} interval;

static interval longer(interval a, interval b)
{
    return b.us > a.us ? b : a;
}

/* A resource carries the chunks of all its stages, and the first wave's passage has given it time for some. */
static double shared_interval_us(cb_stage_load load, double chunk_us, double hop_us, double flow_us, double rounds)
{
    double given_us = (load.steady / load.wave - 1) * hop_us + MAX(flow_us, load.wave * chunk_us);
    return (rounds * load.steady * chunk_us - given_us) / (rounds - 1);
}

/* The time that a stage needs for each further chunk, of `rounds` in all. */
static interval interval_of(const cb_walk *self, const cb_stage *stage, const stage_price *price, double rounds)
{
    const cb_move_price *move = &price->move;
    interval pace = {cb_busy_us(move), cb_flow_term(move)};
    if (stage->link.wave > 0) {
        double link = shared_interval_us(stage->link, price->chunk_us, price->hop_us, move->flow_us, rounds);
        pace = longer(pace, (interval){move->before_us + move->start_us + link, CB_TERM_LINKS});
        pace = longer(
            pace, (interval){(move->start_us + move->flow_us + cb_trail_us(move, move)) / self->slots, CB_TERM_SYNC});
    }
    if (stage->nic.wave > 0) {
        double hop_us = price->send_us + self->rates.net_latency_us + move->flow_us;
        double send =
            MAX(price->send_us, move->send.gap_us + shared_interval_us(stage->nic, price->nic_us, hop_us, 0, rounds));
        pace = longer(pace, (interval){cb_net_interval_us(self, send, move->flow_us), CB_TERM_NETWORK});
    }
    return pace;
}

/* Where a chunk is on a leg: when its head and its tail have reached the next stage. */
typedef struct {
    double head_us, tail_us;
} passage;

static passage pass_stage(passage at, const stage_price *price, int count)
{
    const cb_move_price *move = &price->move;
    double start_us = at.head_us + move->start_us + (count - 1) * price->hop_us, end_us = start_us + move->flow_us;
    if (move->head_us < 0)
        return (passage){end_us + move->deliver_us, end_us + move->deliver_us};
    if (at.tail_us > 0)
        end_us = MAX(end_us, at.tail_us + count * (move->head_us + move->deliver_us) - move->deliver_us);
    return (passage){start_us + move->head_us + move->deliver_us, end_us + move->deliver_us};
}

/* What the first chunk finds on its way down a chain. */
typedef struct {
    const cb_stage *slowest;
    interval pace;
    double full_link_us;             /* the busiest link's time for a chunk of each of its stages */
    double queues_us, most_queue_us; /* what full links would add to all legs, and to the worst */
} survey;

static void note_stage(const cb_walk *self, const cb_section *phase, const cb_stage *stage, const stage_price *price,
                       survey *seen, double *queue_us)
{
    interval own = interval_of(self, stage, price, phase->rounds);
    seen->slowest = own.us > seen->pace.us ? stage : seen->slowest;
    seen->pace = longer(seen->pace, own);
    if (stage->link.wave == 0 || price->move.head_us >= 0)
        return;
    /* Queues form as the chunks that follow the first reach the stages that share the link. */
    double full_us = stage->link.steady * price->chunk_us;
    double filled = MIN(1, (phase->rounds - 1) * stage->link.wave / stage->link.steady / 2);
    *queue_us += stage->count * MAX(0, full_us - price->move.flow_us) * filled;
    seen->full_link_us = MAX(seen->full_link_us, full_us);
}

/* Returns the stage after the leg. */
static const cb_stage *pass_leg(cb_walk *self, const cb_section *phase, const cb_stage *stage, const cb_stage *end,
                                survey *seen)
{
    interval flow = {0};
    passage at = {0};
    stage_price price;
    double queue_us = 0;
    for (;; stage++) {
        price = price_stage(self, phase, stage, phase->rounds > 1 ? phase->chunk_bytes : phase->last_bytes);
        at = pass_stage(at, &price, stage->count);
        flow = longer(flow, (interval){price.move.flow_us, cb_flow_term(&price.move)});
        if (phase->rounds > 1)
            note_stage(self, phase, stage, &price, seen, &queue_us);
        if (stage->nic.wave > 0 || stage + 1 == end)
            break;
    }
    self->terms.us[flow.term] += stage->legs * flow.us;
    self->terms.us[CB_TERM_SYNC] += stage->legs * MAX(0, at.tail_us - price.move.deliver_us - flow.us);
    if (stage->nic.wave > 0)
        self->terms.us[CB_TERM_NETWORK] += stage->legs * (price.send_us + self->rates.net_latency_us);
    seen->queues_us += stage->legs * queue_us;
    seen->most_queue_us = MAX(seen->most_queue_us, queue_us);
    return stage + 1;
}

/* The first chunk runs down the whole chain, and the others follow at the pace of its slowest stage. That pace
 * already holds the queue of one leg. */
void cb_walk_chain(cb_walk *self, const cb_section *phase)
{
    const cb_stage *stage = self->summary->chains[self->chains].stages;
    const cb_stage *end = stage + self->summary->chains[self->chains++].count;
    survey seen = {stage};
    self->terms.us[CB_TERM_STEPS] += self->rates.step_us;
    while (stage < end)
        stage = pass_leg(self, phase, stage, end, &seen);
    if (seen.pace.us == 0)
        return;
    self->terms.us[CB_TERM_LINKS] += (seen.queues_us - seen.most_queue_us) * MIN(1, seen.full_link_us / seen.pace.us);
    self->terms.us[seen.pace.term] += (phase->rounds - 2) * seen.pace.us;
    if (phase->last_bytes != phase->chunk_bytes) {
        stage_price price = price_stage(self, phase, seen.slowest, phase->last_bytes);
        seen.pace = interval_of(self, seen.slowest, &price, phase->rounds);
    }
    self->terms.us[seen.pace.term] += seen.pace.us;
}
