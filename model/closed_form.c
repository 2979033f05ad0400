/* The busiest lane is followed through its steps. Its peers are taken to keep pace with it, so what it waits for is
 * its own previous step, one hop later. docs/model.md has the equations. */
#include "model/closed_form.h"

#include <math.h>

#include "model/price.h"
#include "model/units.h"

typedef struct {
    cb_rates rates;
    int node_ranks, slots;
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
} stage;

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
} round_cost;

static void add_step(const lane *self, const cb_step *step, uint64_t bytes, round_cost *round, cb_move_price *previous)
{
    cb_move_price price = cb_price_move(&self->rates, step, &step->access, bytes);
    double busy = busy_us(&price), waits = 0;
    if (step->access.takes_fifo && previous->deliver_us >= 0)
        waits = MAX(0, trail_us(previous, &price) - busy);
    if (step->access.takes_fifo && step->access.fills_fifo)
        waits += (step->repeat - 1) * MAX(0, trail_us(&price, &price) - busy);
    add_moves(&round->terms, &price, step->repeat);
    round->terms.us[CB_TERM_SYNC] += waits;
    if (step->proxy_load > 0) {
        round->send_us = round->sends ? round->send_us : send_us(self, step, &price);
        round->sends += step->repeat;
        round->move_us += step->repeat * price.lane_us;
        round->hop_us += step->repeat * busy + waits;
    }
    *previous = price;
    if (!step->access.fills_fifo)
        previous->deliver_us = -1;
}

static round_cost price_round(const lane *self, const stage *phase, uint64_t bytes)
{
    round_cost round = {0};
    cb_move_price previous = {.deliver_us = -1};
    for (const cb_step *step = phase->first; step < phase->end; step++)
        if (step->repeat && step->kind == CB_OP_MOVE)
            add_step(self, step, bytes, &round, &previous);
    if (round.sends > 0) {
        round.move_us /= round.sends;
        round.hop_us /= round.sends;
    }
    return round;
}

/* The least time between two chunks on a connection between nodes: a proxy's, or a slot's way round. */
static double net_interval_us(const lane *self, double send, double move)
{
    return MAX(send, (send + self->rates.net_latency_us + 2 * move) / self->slots);
}

/* What the network adds to a ring. The longest chain of steps either goes round, and pays for each hop between nodes,
 * or stays at a NIC, and pays for each message. */
static double ring_network_us(const lane *self, const stage *phase, const round_cost *full, const round_cost *last)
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
                   spare * MAX(0, rounds > 0 ? full_lag : last_lag);
    return MAX(0, MAX(staying, going));
}

static void run_together(lane *self, const stage *phase)
{
    round_cost last = price_round(self, phase, phase->last_bytes);
    bool alike = phase->rounds == 1 || phase->last_bytes == phase->chunk_bytes;
    round_cost full = alike ? last : price_round(self, phase, phase->chunk_bytes);
    add_terms(&self->terms, &full.terms, phase->rounds - 1);
    add_terms(&self->terms, &last.terms, 1);
    if (last.sends > 0)
        self->terms.us[CB_TERM_NETWORK] += ring_network_us(self, phase, &full, &last);
}

/* Adds the time between `count` further chunks at the end of a chain. */
static void add_intervals(lane *self, const cb_step *step, const cb_move_price *price, double count)
{
    double busy = busy_us(price);
    double slot = (price->start_us + price->flow_us + trail_us(price, price)) / self->slots;
    double net = step->proxy_load > 0 ? net_interval_us(self, send_us(self, step, price), price->flow_us) : 0;
    if (net > MAX(busy, slot))
        self->terms.us[CB_TERM_NETWORK] += count * net;
    else if (slot > busy)
        self->terms.us[CB_TERM_SYNC] += count * slot;
    else
        add_moves(&self->terms, price, count);
}

/* The first chunk runs down the whole chain, and the others follow at the pace of its slowest stage. */
static void run_chain(lane *self, const stage *phase)
{
    const cb_step *step = phase->first;
    uint64_t bytes = phase->rounds > 1 ? phase->chunk_bytes : phase->last_bytes;
    cb_move_price price = cb_price_move(&self->rates, step, &step->access, bytes), end = price;
    end.start_us = 0;
    end.flow_us = MIN(price.lane_us, price.flow_us);
    int net_hops = step->proxy_load > 0 ? phase->chain.net_hops : 0, hops = phase->chain.hops - net_hops;
    add_moves(&self->terms, &price, 1);
    if (hops > 0)
        self->terms.us[CB_TERM_SYNC] += (hops - 1) * trail_us(&price, &price) + trail_us(&price, &end);
    if (net_hops > 0)
        self->terms.us[CB_TERM_NETWORK] +=
            net_hops * (send_us(self, step, &price) + self->rates.net_latency_us + end.flow_us);
    if (phase->rounds == 1)
        return;
    add_intervals(self, step, &price, phase->rounds - 2);
    if (phase->last_bytes != bytes)
        price = cb_price_move(&self->rates, step, &step->access, phase->last_bytes);
    add_intervals(self, step, &price, 1);
}

static void spend(lane *self, cb_term term, double us)
{
    self->terms.us[term] += us;
    self->queued_us = MAX(0, self->queued_us - us);
}

/* An engine's time for a copy, while `share` of the others copy too. */
static double put_us(const cb_rates *rates, const cb_step *step, double bytes, double share)
{
    double link = step->link_writes * share / rates->link_rate, hbm = step->hbm_load * share / rates->hbm_rate;
    double alone = MAX(1 / rates->engine_rate, step->link_writes > 0 ? 1 / rates->link_rate : 0);
    return rates->packet_us + bytes * MAX(alone, MAX(link, hbm));
}

/* Returns the time of one packet. */
static double issue_packets(lane *self, const stage *phase, const cb_step *step)
{
    const cb_rates *rates = &self->rates;
    double bytes = ((phase->rounds - 1) * (double)phase->chunk_bytes + (double)phase->last_bytes) / phase->rounds;
    bytes = step->kind == CB_OP_MOVE ? bytes : 0;
    double one = put_us(rates, step, bytes, 1);
    double served = phase->rounds * ((step->engine_load - 1) * one + put_us(rates, step, bytes, step->last_wave));
    self->queued_us = MAX(self->queued_us, rates->issue_us) + served;
    spend(self, CB_TERM_STEPS, phase->rounds * step->repeat * rates->issue_us);
    self->queued_us = MAX(self->queued_us, put_us(rates, step, bytes, 0));
    return one;
}

static void run_syncs(lane *self, const stage *phase)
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

static void run_phase(lane *self, const stage *phase, const cb_phase_summary *about)
{
    if (about->uses_fifos && !about->chain.cyclic)
        run_chain(self, phase);
    else if (about->moves && !about->uses_queues)
        run_together(self, phase);
    if (!about->uses_fifos)
        run_syncs(self, phase);
}

/* CTAs beyond those that are resident run in waves, of which the last may load the fabric less. */
static void run_waves(lane *self, const stage *phase, const cb_phase_summary *about, const cb_layout *layout)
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
        run_together(self, &(stage){&lighter, &lighter + 1, {0}, phase->rounds, phase->chunk_bytes, phase->last_bytes});
    }
}

cb_terms cb_closed_form(const cb_machine *machine, const cb_prepared *prepared)
{
    const cb_call *call = &prepared->call;
    const cb_layout *layout = &prepared->layout;
    const cb_summary *summary = prepared->summary;
    lane self = {cb_rates_of(machine, call, layout), call->ranks / call->nodes, (int)machine->value[CB_P_FIFO_SLOTS]};
    self.terms.us[CB_TERM_LAUNCH] = self.rates.launch_us;
    const cb_step *end = summary->steps + summary->step_count;
    for (const cb_step *first = summary->steps; first < end;) {
        const cb_phase_summary *about = &summary->phases[first->phase];
        cb_phase cut = prepared->phases[first->phase];
        stage phase = {first,           first,
                       about->chain,    (double)cut.rounds,
                       cut.chunk_bytes, MIN(cut.slice_bytes, layout->block_bytes) - (cut.rounds - 1) * cut.chunk_bytes};
        while (phase.end < end && phase.end->phase == first->phase)
            phase.end++;
        if (layout->lanes > layout->resident_lanes)
            run_waves(&self, &phase, about, layout);
        else
            run_phase(&self, &phase, about);
        first = phase.end;
    }
    self.terms.us[CB_TERM_LAUNCH] += MAX(0, self.rates.least_us - cb_terms_total(&self.terms));
    return self.terms;
}
