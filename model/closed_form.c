/* The busiest lane is followed through its steps. Its peers are taken to keep pace with it, so what it waits for is
 * its own previous step, one hop later. docs/model.md has the equations. */
#include "model/closed_form.h"

#include <math.h>

#include "model/closed_walk.h"
#include "model/units.h"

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

static void add_moves(cb_terms *terms, const cb_move_price *price, double moves)
{
    terms->us[CB_TERM_STEPS] += moves * (price->before_us + price->start_us);
    terms->us[cb_flow_term(price)] += moves * price->flow_us;
}

/* A proxy's time for one chunk, while the others on its NIC send theirs. */
static double send_us(const cb_walk *self, const cb_step *step, const cb_move_price *price)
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
static double mean_flow_us(const cb_walk *self, const cb_step *step, const cb_move_price *price, double fill)
{
    if (step->nic_load == 0 || price->bound_by == CB_RESOURCE_LINK || price->bound_by == CB_RESOURCE_HBM)
        return MAX(price->lane_us, price->flow_us * fill);
    double fixed = MIN(1, self->rates.net_message_us * self->rates.nic_rate / price->net_bytes), sum_us = 0;
    double nic_us = step->nic_load * price->net_bytes / self->rates.nic_rate * (fill + (1 - fill) * fixed);
    for (int sample = 0; sample < step->samples; sample++)
        sum_us += MAX(price->lane_us, nic_us * step->nic_shares[sample]);
    return sum_us / step->samples;
}

static void add_step(const cb_walk *self, const cb_section *phase, const cb_step *step, uint64_t bytes,
                     round_cost *round, cb_move_price *previous)
{
    cb_move_price price = cb_price_move(&self->rates, step, &step->access, bytes);
    if (!step->access.takes_fifo && !step->access.fills_fifo)
        price.flow_us = mean_flow_us(self, step, &price, phase->fill);
    double busy = cb_busy_us(&price), waits = 0;
    /* A peer's chunks are on their way while the lane sends the rest of its own, and takes those that came before. */
    double takes = step > phase->first && !step->access.fills_fifo ? MIN(step->repeat, step[-1].repeat) : 1;
    if (step->access.takes_fifo && previous->deliver_us >= 0)
        waits = MAX(0, cb_trail_us(previous, &price) - MAX(takes, 1) * busy);
    if (step->access.takes_fifo && step->access.fills_fifo)
        waits += (step->repeat - 1) * MAX(0, cb_trail_us(&price, &price) - busy);
    add_moves(&round->terms, &price, step->repeat);
    round->terms.us[CB_TERM_SYNC] += waits;
    if (step->proxy_load > 0) {
        round->send_us = round->sends ? round->send_us : send_us(self, step, &price);
        round->sends += step->repeat;
        /* The move that hands a whole chunk to a proxy uses no link. */
        round->move_us += step->repeat * (price.head_us < 0 ? MIN(price.lane_us, price.flow_us) : price.flow_us);
        round->slack_us += step->repeat * MAX(0, busy - cb_trail_us(&price, &price));
        round->hop_us += step->repeat * busy + waits;
    }
    *previous = price;
    if (!step->access.fills_fifo)
        previous->deliver_us = -1;
}

static round_cost price_round(const cb_walk *self, const cb_section *phase, uint64_t bytes)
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

/* What the network adds to a ring. The longest chain of steps either goes round, and pays for each hop between nodes,
 * or stays at a NIC, and pays for each message, or stays with the CTAs, and crosses once. */
static double ring_network_us(const cb_walk *self, const cb_section *phase, const round_cost *full,
                              const round_cost *last)
{
    double latency = self->rates.net_latency_us, rounds = phase->rounds - 1, gpus = self->node_ranks;
    const round_cost *usual = rounds > 0 ? full : last;
    double full_lag = cb_net_interval_us(self, full->send_us, full->move_us) - full->hop_us;
    double last_lag = cb_net_interval_us(self, last->send_us, last->move_us) - last->hop_us;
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

static void run_together(cb_walk *self, const cb_section *phase)
{
    round_cost last = price_round(self, phase, phase->last_bytes);
    bool alike = phase->rounds == 1 || phase->last_bytes == phase->chunk_bytes;
    round_cost full = alike ? last : price_round(self, phase, phase->chunk_bytes);
    add_terms(&self->terms, &full.terms, phase->rounds - 1);
    add_terms(&self->terms, &last.terms, 1);
    if (last.sends > 0)
        self->terms.us[CB_TERM_NETWORK] += ring_network_us(self, phase, &full, &last);
    /* Where groups take the links in turn, a lane with a short slice finds one idle, runs further ahead with each step,
     * and delays a group by anything from nothing to a step. Half a step is charged. */
    if (self->has_runaway)
        self->terms.us[CB_TERM_LINKS] += last.terms.us[CB_TERM_LINKS] / (2 * (phase->first->repeat + 1));
}

static void spend(cb_walk *self, cb_term term, double us)
{
    self->terms.us[term] += us;
    self->queued_us = MAX(0, self->queued_us - us);
}

/* Returns the time of one packet. */
static double issue_packets(cb_walk *self, const cb_section *phase, const cb_step *step)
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

static void run_syncs(cb_walk *self, const cb_section *phase)
{
    const cb_rates *rates = &self->rates;
    double hop_us = rates->signal_us + rates->issue_us;
    for (const cb_step *step = phase->first; step < phase->end; step++) {
        double times = phase->rounds * step->repeat;
        if (step->repeat && cb_mover_is_queued(step->mover) && !(self->relayed && step->kind == CB_OP_SIGNAL))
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
    /* Where issuing takes time, the first hop's signals queue behind all its puts, which costs as much again. */
    self->relayed = phase->chain.hops > 1 && rates->issue_us == 0;
    if (phase->chain.hops > 1 && self->queued_us > 0)
        self->queued_us += (phase->chain.hops - 1) * hop_us;
}

static void run_phase(cb_walk *self, const cb_section *phase, const cb_phase_summary *about)
{
    if (about->uses_fifos && !about->chain.cyclic)
        cb_walk_chain(self, phase);
    else if (about->moves && !about->uses_queues)
        run_together(self, phase);
    if (!about->uses_fifos)
        run_syncs(self, phase);
}

/* CTAs beyond those that are resident run in waves, of which the last may load the fabric less. */
static void run_waves(cb_walk *self, const cb_section *phase, const cb_phase_summary *about, const cb_layout *layout)
{
    cb_walk wave = {.rates = self->rates};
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
            self, &(cb_section){
                      &lighter, &lighter + 1, {0}, phase->rounds, phase->chunk_bytes, phase->last_bytes, phase->fill});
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

static cb_section section_of(const cb_prepared *prepared, const cb_step *first, const cb_step *end)
{
    const cb_phase_summary *about = &prepared->summary->phases[first->phase];
    cb_phase cut = prepared->phases[first->phase];
    uint64_t last_bytes = MIN(cut.slice_bytes, prepared->layout.block_bytes) - (cut.rounds - 1) * cut.chunk_bytes;
    cb_section phase = {first,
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
static void keep_longer(cb_walk *self, const cb_terms *before, const cb_terms *between)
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
    cb_walk self = {cb_rates_of(machine, call, layout), call->ranks / call->nodes, (int)machine->value[CB_P_FIFO_SLOTS],
                    summary};
    self.has_runaway = layout->outline.rotates && layout->groups > 2 &&
                       prepared->phases[0].slice_bytes * layout->lanes > layout->block_bytes;
    self.terms.us[CB_TERM_LAUNCH] = self.rates.launch_us;
    cb_terms before = self.terms;
    const cb_step *end = summary->steps + summary->step_count;
    for (const cb_step *first = summary->steps; first < end;) {
        const cb_phase_summary *about = &summary->phases[first->phase];
        cb_section phase = section_of(prepared, first, end);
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
