/* The busiest lane is followed through its steps. Its peers are taken to keep pace with it, so what it waits for is
 * its own previous step, one hop later. docs/model.md has the equations. */
#include "model/closed_form.h"

#include <math.h>

#include "model/price.h"
#include "model/units.h"

typedef struct {
    cb_rates rates;
    int node_ranks, slots;
    const cb_summary *summary;
    int chains; /* of the summary's, those that are done */
    cb_terms terms;
    double queued_us; /* until the engines have served all that was issued */
    bool signalled_by_queue, signalled;
} lane;

/* The steps of one phase, and the chunks that pass through them: `rounds` of which the last may be short. */
typedef struct {
    const cb_step *first, *end;
    cb_chain chain;
    double rounds;
    uint64_t chunk_bytes, last_bytes;
    double fill; /* what the lanes of the busiest group move, over what they would if none had a short slice */
} section;

double cb_terms_total(const cb_terms *terms)
{
    double total = 0;
    for (int term = 0; term < CB_TERM_COUNT; term++)
        total += terms->us[term];
    return total;
}

static void add_terms(cb_terms *sum, const cb_terms *terms, double times)
{
    for (int term = 0; term < CB_TERM_COUNT; term++)
        sum->us[term] += times * terms->us[term];
}

static cb_term flow_term(const cb_move_price *price)
{
    static const cb_term terms[] = {
        [CB_RESOURCE_LINK] = CB_TERM_LINKS, [CB_RESOURCE_NIC] = CB_TERM_NETWORK, [CB_RESOURCE_HBM] = CB_TERM_HBM};
    return price->bound_by < 0 ? CB_TERM_CTAS : terms[price->bound_by];
}

static double busy_us(const cb_move_price *price)
{
    return price->before_us + price->start_us + price->flow_us;
}

static void add_moves(cb_terms *terms, const cb_move_price *price, double moves)
{
    terms->us[CB_TERM_STEPS] += moves * (price->before_us + price->start_us);
    terms->us[flow_term(price)] += moves * price->flow_us;
}

/* How much later than its sender's a move can end, when it takes a chunk from a FIFO. */
static double trail_us(const cb_move_price *sent, const cb_move_price *taken)
{
    if (taken->head_us < 0)
        return sent->deliver_us + taken->start_us + taken->flow_us;
    double after_head = sent->head_us - sent->flow_us + taken->start_us + taken->flow_us;
    return sent->deliver_us + MAX(after_head, taken->head_us);
}

/* A proxy's time for one chunk, while the others on its NIC send theirs. */
static double send_us(const lane *self, const cb_step *step, const cb_move_price *price)
{
    return price->send.gap_us + step->proxy_load * price->send.nic_bytes / self->rates.nic_rate;
}

/* One round of a phase in which all ranks step together. */
typedef struct {
    cb_terms terms;
    double sends, send_us;  /* the steps that cross between nodes, and a proxy's time for each */
    double move_us, hop_us; /* of such a step, on average: moving its chunk, and in all */
    double slack_us;        /* by which the next rank can end its step sooner than this one its next */
} round_cost;

/* The flow of a move without FIFOs, given that some lanes have less to move, and some repeats stay on the node. */
static double mean_flow_us(const lane *self, const cb_step *step, const cb_move_price *price, double fill)
{
    if (step->nic_load == 0 || price->bound_by == CB_RESOURCE_LINK || price->bound_by == CB_RESOURCE_HBM)
        return MAX(price->lane_us, price->flow_us * fill);
    double fixed = MIN(1, self->rates.net_message_us * self->rates.nic_rate / price->net_bytes), sum_us = 0;
    double nic_us = step->nic_load * price->net_bytes / self->rates.nic_rate * (fill + (1 - fill) * fixed);
    for (int sample = 0; sample < step->samples; sample++)
        sum_us += MAX(price->lane_us, nic_us * step->nic_shares[sample]);
    return sum_us / step->samples;
}

static void add_step(const lane *self, const section *phase, const cb_step *step, uint64_t bytes, round_cost *round,
                     cb_move_price *previous)
{
    cb_move_price price = cb_price_move(&self->rates, step, &step->access, bytes);
    if (!step->access.takes_fifo && !step->access.fills_fifo)
        price.flow_us = mean_flow_us(self, step, &price, phase->fill);
    double busy = busy_us(&price), waits = 0;
    /* A peer's chunks are on their way while the lane sends the rest of its own, and takes those that came before. */
    double takes = step > phase->first && !step->access.fills_fifo ? MIN(step->repeat, step[-1].repeat) : 1;
    if (step->access.takes_fifo && previous->deliver_us >= 0)
        waits = MAX(0, trail_us(previous, &price) - MAX(takes, 1) * busy);
    if (step->access.takes_fifo && step->access.fills_fifo)
        waits += (step->repeat - 1) * MAX(0, trail_us(&price, &price) - busy);
    add_moves(&round->terms, &price, step->repeat);
    round->terms.us[CB_TERM_SYNC] += waits;
    if (step->proxy_load > 0) {
        round->send_us = round->sends ? round->send_us : send_us(self, step, &price);
        round->sends += step->repeat;
        /* The move that hands a whole chunk to a proxy uses no link. */
        round->move_us += step->repeat * (price.head_us < 0 ? MIN(price.lane_us, price.flow_us) : price.flow_us);
        round->slack_us += step->repeat * MAX(0, busy - trail_us(&price, &price));
        round->hop_us += step->repeat * busy + waits;
    }
    *previous = price;
    if (!step->access.fills_fifo)
        previous->deliver_us = -1;
}

static round_cost price_round(const lane *self, const section *phase, uint64_t bytes)
{
    round_cost round = {0};
    cb_move_price previous = {.deliver_us = -1};
    for (const cb_step *step = phase->first; step < phase->end; step++)
        if (step->repeat && step->kind == CB_OP_MOVE)
            add_step(self, phase, step, bytes, &round, &previous);
    if (round.sends > 0) {
        round.move_us /= round.sends;
        round.hop_us /= round.sends;
        round.slack_us /= round.sends;
    }
    return round;
}

/* The least time between two chunks on a connection between nodes: a proxy's, or a slot's way round. */
static double net_interval_us(const lane *self, double send, double move)
{
    return MAX(send, (send + self->rates.net_latency_us + 2 * move) / self->slots);
}

/* What the network adds to a ring. The longest chain of steps either goes round, and pays for each hop between nodes,
 * or stays at a NIC, and pays for each message, or stays with the CTAs, and crosses once. */
static double ring_network_us(const lane *self, const section *phase, const round_cost *full, const round_cost *last)
{
    double latency = self->rates.net_latency_us, rounds = phase->rounds - 1, gpus = self->node_ranks;
    const round_cost *usual = rounds > 0 ? full : last;
    double full_lag = net_interval_us(self, full->send_us, full->move_us) - full->hop_us;
    double last_lag = net_interval_us(self, last->send_us, last->move_us) - last->hop_us;
    double staying = rounds * full->sends * full_lag + last->sends * last_lag + usual->move_us + latency;

    double hops = phase->rounds * last->sends, crossings = ceil(hops / gpus);
    double full_crossing = full->send_us + latency + full->move_us - full->hop_us;
    double last_crossing = last->send_us + latency + last->move_us - last->hop_us;
    double spare = hops - 1 - (crossings - 1) * gpus;
    double going = crossings * (rounds * full_crossing + last_crossing) / phase->rounds +
                   spare * MAX(0, rounds > 0 ? full_lag : last_lag) -
                   (crossings - 1) * (gpus - 1) * (rounds * full->slack_us + last->slack_us) / phase->rounds;
    double once = rounds > 0 ? full_crossing : last_crossing;
    return MAX(MAX(0, once), MAX(staying, going));
}

static void run_together(lane *self, const section *phase)
{
    round_cost last = price_round(self, phase, phase->last_bytes);
    bool alike = phase->rounds == 1 || phase->last_bytes == phase->chunk_bytes;
    round_cost full = alike ? last : price_round(self, phase, phase->chunk_bytes);
    add_terms(&self->terms, &full.terms, phase->rounds - 1);
    add_terms(&self->terms, &last.terms, 1);
    if (last.sends > 0)
        self->terms.us[CB_TERM_NETWORK] += ring_network_us(self, phase, &full, &last);
}

/* What a stage of a chain takes for one chunk, with the loads of a lone wave of them. */
typedef struct {
    cb_move_price move;
    double chunk_us; /* a link's time for it */
    double hop_us;   /* from the start of its flow to that of the next stage's, on the node */
    double send_us, nic_us;
} stage_price;

static stage_price price_stage(const lane *self, const section *phase, const cb_stage *stage, uint64_t bytes)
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
static interval interval_of(const lane *self, const cb_stage *stage, const stage_price *price, double rounds)
{
    const cb_move_price *move = &price->move;
    interval pace = {busy_us(move), flow_term(move)};
    if (stage->link.wave > 0) {
        double link = shared_interval_us(stage->link, price->chunk_us, price->hop_us, move->flow_us, rounds);
        pace = longer(pace, (interval){move->before_us + move->start_us + link, CB_TERM_LINKS});
        pace = longer(pace,
                      (interval){(move->start_us + move->flow_us + trail_us(move, move)) / self->slots, CB_TERM_SYNC});
    }
    if (stage->nic.wave > 0) {
        double hop_us = price->send_us + self->rates.net_latency_us + move->flow_us;
        double send =
            MAX(price->send_us, move->send.gap_us + shared_interval_us(stage->nic, price->nic_us, hop_us, 0, rounds));
        pace = longer(pace, (interval){net_interval_us(self, send, move->flow_us), CB_TERM_NETWORK});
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

static void note_stage(const lane *self, const section *phase, const cb_stage *stage, const stage_price *price,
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
static const cb_stage *pass_leg(lane *self, const section *phase, const cb_stage *stage, const cb_stage *end,
                                survey *seen)
{
    interval flow = {0};
    passage at = {0};
    stage_price price;
    double queue_us = 0;
    for (;; stage++) {
        price = price_stage(self, phase, stage, phase->rounds > 1 ? phase->chunk_bytes : phase->last_bytes);
        at = pass_stage(at, &price, stage->count);
        flow = longer(flow, (interval){price.move.flow_us, flow_term(&price.move)});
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
static void run_chain(lane *self, const section *phase)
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

static void spend(lane *self, cb_term term, double us)
{
    self->terms.us[term] += us;
    self->queued_us = MAX(0, self->queued_us - us);
}

/* Returns the time of one packet. */
static double issue_packets(lane *self, const section *phase, const cb_step *step)
{
    const cb_rates *rates = &self->rates;
    double bytes = ((phase->rounds - 1) * (double)phase->chunk_bytes + (double)phase->last_bytes) / phase->rounds;
    bytes = step->kind == CB_OP_MOVE ? bytes : 0;
    double alone_us = bytes * MAX(1 / rates->engine_rate, step->link_writes > 0 ? 1 / rates->link_rate : 0);
    double wave_us = bytes * MAX(step->link_writes / rates->link_rate, step->hbm_load / rates->hbm_rate);
    double packets = phase->rounds * step->engine_load;
    double copying_us = phase->fill * phase->rounds * (step->engine_load - 1 + step->last_wave) * wave_us;
    /* Engines that share a link drift apart, so that one's pause for a packet partly falls into the others' copies. */
    double served_us = MAX(packets * (rates->packet_us + phase->fill * alone_us),
                           rates->packet_us + hypot((packets - 1) * rates->packet_us, copying_us));
    if (rates->issue_us == 0)
        served_us = MAX(served_us, packets * rates->packet_us + copying_us);
    self->queued_us = MAX(self->queued_us, rates->issue_us) + served_us;
    spend(self, CB_TERM_STEPS, phase->rounds * step->repeat * rates->issue_us);
    self->queued_us = MAX(self->queued_us, rates->packet_us + alone_us);
    return rates->packet_us + alone_us;
}

static void run_syncs(lane *self, const section *phase)
{
    const cb_rates *rates = &self->rates;
    double hop_us = rates->signal_us + rates->issue_us;
    for (const cb_step *step = phase->first; step < phase->end; step++) {
        double times = phase->rounds * step->repeat;
        if (step->repeat && cb_mover_is_queued(step->mover))
            hop_us += issue_packets(self, phase, step);
        if (step->kind == CB_OP_PEER_BARRIER || step->kind == CB_OP_GRID_BARRIER) {
            spend(self, CB_TERM_ENGINES, self->queued_us);
            spend(self, CB_TERM_SYNC,
                  times * (step->kind == CB_OP_PEER_BARRIER ? rates->peer_barrier_us : rates->grid_barrier_us));
        } else if (step->kind == CB_OP_SIGNAL) {
            self->signalled = true;
            self->signalled_by_queue = cb_mover_is_queued(step->mover);
        } else if (step->kind == CB_OP_WAIT && self->signalled) {
            spend(self, CB_TERM_ENGINES, self->queued_us);
            spend(self, CB_TERM_SYNC, times * (self->signalled_by_queue ? rates->signal_us : rates->flag_us));
            self->signalled = false;
        }
    }
    if (phase->chain.hops > 1 && self->queued_us > 0)
        self->queued_us += (phase->chain.hops - 1) * hop_us;
}

static void run_phase(lane *self, const section *phase, const cb_phase_summary *about)
{
    if (about->uses_fifos && !about->chain.cyclic)
        run_chain(self, phase);
    else if (about->moves && !about->uses_queues)
        run_together(self, phase);
    if (!about->uses_fifos)
        run_syncs(self, phase);
}

/* CTAs beyond those that are resident run in waves, of which the last may load the fabric less. */
static void run_waves(lane *self, const section *phase, const cb_phase_summary *about, const cb_layout *layout)
{
    lane wave = {.rates = self->rates};
    run_phase(&wave, phase, about);
    int full_waves = layout->lanes / layout->resident_lanes, left = layout->lanes % layout->resident_lanes;
    add_terms(&self->terms, &wave.terms, full_waves);
    for (const cb_step *step = phase->first; left && step < phase->end; step++) {
        double share = (double)left / layout->resident_lanes;
        cb_step lighter = *step;
        lighter.link_reads *= share;
        lighter.link_writes *= share;
        lighter.hbm_load *= share;
        run_together(
            self,
            &(section){&lighter, &lighter + 1, {0}, phase->rounds, phase->chunk_bytes, phase->last_bytes, phase->fill});
    }
}

static double fill_of(const cb_prepared *prepared, cb_phase cut, bool uses_fifos)
{
    const cb_layout *layout = &prepared->layout;
    double slices = (double)layout->block_bytes / (double)MIN(cut.slice_bytes, layout->block_bytes);
    int groups = prepared->summary->groups, lanes = layout->lanes;
    if (cut.split == CB_SPLIT_FIRST)
        return 1;
    if (cut.split == CB_SPLIT_GROUP || !uses_fifos)
        return slices / lanes * (cut.split == CB_SPLIT_GROUP ? groups : 1);
    /* Groups take links of their own, so the short slice helps only if its group alone has one lane more. */
    int others = (lanes - 1) / groups;
    return (lanes - 1) % groups ? 1 : (others + MAX(0, slices - (lanes - 1))) / (others + 1);
}

static section section_of(const cb_prepared *prepared, const cb_step *first, const cb_step *end)
{
    const cb_phase_summary *about = &prepared->summary->phases[first->phase];
    cb_phase cut = prepared->phases[first->phase];
    uint64_t last_bytes = MIN(cut.slice_bytes, prepared->layout.block_bytes) - (cut.rounds - 1) * cut.chunk_bytes;
    section phase = {first,
                     first,
                     about->chain,
                     (double)cut.rounds,
                     cut.chunk_bytes,
                     last_bytes,
                     about->moves ? fill_of(prepared, cut, about->uses_fifos) : 1};
    while (phase.end < end && phase.end->phase == first->phase)
        phase.end++;
    return phase;
}

/* `before` and `between` are the lane's terms before each of two phases that different ranks run side by side. */
static void keep_longer(lane *self, const cb_terms *before, const cb_terms *between)
{
    cb_terms second = self->terms;
    add_terms(&second, between, -1);
    add_terms(&second, before, 1);
    self->terms = cb_terms_total(&second) > cb_terms_total(between) ? second : *between;
}

cb_terms cb_closed_form(const cb_machine *machine, const cb_prepared *prepared)
{
    const cb_call *call = &prepared->call;
    const cb_layout *layout = &prepared->layout;
    const cb_summary *summary = prepared->summary;
    lane self = {cb_rates_of(machine, call, layout), call->ranks / call->nodes, (int)machine->value[CB_P_FIFO_SLOTS],
                 summary};
    self.terms.us[CB_TERM_LAUNCH] = self.rates.launch_us;
    cb_terms before = self.terms;
    const cb_step *end = summary->steps + summary->step_count;
    for (const cb_step *first = summary->steps; first < end;) {
        const cb_phase_summary *about = &summary->phases[first->phase];
        section phase = section_of(prepared, first, end);
        cb_terms between = self.terms;
        if (layout->lanes > layout->resident_lanes)
            run_waves(&self, &phase, about, layout);
        else
            run_phase(&self, &phase, about);
        if (about->alongside)
            keep_longer(&self, &before, &between);
        before = between;
        first = phase.end;
    }
    self.terms.us[CB_TERM_LAUNCH] += MAX(0, self.rates.least_us - cb_terms_total(&self.terms));
    return self.terms;
}
