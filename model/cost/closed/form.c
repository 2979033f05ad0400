/* The busiest lane is followed through its steps. Its peers are taken to keep pace with it, so what it waits for is
 * its own previous step, one hop later. docs/model.md has the equations. */
#include "model/cost/closed/form.h"

#include <math.h>

#include "model/base/units.h"
#include "model/cost/closed/walk.h"

static void spend(cb_walk *self, cb_term term, double us)
{
    self->terms.us[term] += us;
    self->queued_us = MAX(0, self->queued_us - us);
}

static void issue_packets(cb_walk *self, const cb_section *phase, const cb_step *step)
{
    const cb_rates *rates = &self->rates;
    double bytes = ((phase->rounds - 1) * (double)phase->chunk_bytes + (double)phase->last_bytes) / phase->rounds;
    bytes = step->kind == CB_OP_MOVE ? bytes : 0;
    double alone_us = bytes * MAX(1 / rates->engine_rate, step->link_writes > 0 ? 1 / rates->link_rate : 0);
    double wave_us = bytes * MAX(step->link_writes / rates->link_rate, step->hbm_load / rates->hbm_rate);
    double packets = phase->rounds * step->engine_load;
    double copying_us = phase->rounds * (step->engine_load - 1 + step->last_wave) * wave_us;
    /* A copy within the GPU holds its engine and no link. From the second round on, the other engines go ahead. */
    if (wave_us > 0)
        copying_us += MAX(0, bytes / rates->engine_rate - step->last_wave * wave_us) *
                      (1 + (phase->rounds - 1) * MIN(1, alone_us / wave_us));
    copying_us *= phase->fill;
    /* Engines that share a link drift apart, so that one's pause for a packet partly falls into the others' copies. */
    double served_us = MAX(packets * (rates->packet_us + phase->fill * alone_us),
                           rates->packet_us + hypot((packets - 1) * rates->packet_us, copying_us));
    if (rates->issue_us == 0)
        served_us = MAX(served_us, packets * rates->packet_us + copying_us);
    self->queued_us = MAX(self->queued_us, rates->issue_us) + served_us;
    spend(self, CB_TERM_STEPS, phase->rounds * step->repeat * rates->issue_us);
    self->queued_us = MAX(self->queued_us, rates->packet_us + alone_us);
}

static double sync_us(const cb_walk *self, const cb_section *phase, const cb_step *step)
{
    const cb_rates *rates = &self->rates;
    if (cb_is_barrier(step->kind))
        return step->kind == CB_OP_PEER_BARRIER ? rates->peer_barrier_us : rates->grid_barrier_us;
    /* A wait is for the peers' like of the signal before it. */
    const cb_step *signal = step > phase->first ? step - 1 : step;
    if (cb_mover_is_queued(signal->mover))
        return rates->signal_us;
    return cb_access_distance(&signal->access) == CB_FAR ? rates->net_flag_us : rates->flag_us;
}

static void run_syncs(cb_walk *self, const cb_section *phase)
{
    for (const cb_step *step = phase->first; step < phase->end; step++) {
        if (!step->repeat)
            continue;
        if (cb_mover_is_queued(step->mover)) {
            issue_packets(self, phase, step);
        } else if (step->kind == CB_OP_WAIT || cb_is_barrier(step->kind)) {
            spend(self, CB_TERM_ENGINES, self->queued_us);
            spend(self, CB_TERM_SYNC, phase->rounds * step->repeat * sync_us(self, phase, step));
        }
    }
}

/* Each rank waits for a chunk, moves it on and signals it. The first chunk makes all hops, and the others follow it
 * without waiting. Lanes that share an engine are parted by the first rank's queue, and then pass one at a time. */
static void run_relay(cb_walk *self, const cb_section *phase, const cb_phase_traits *about)
{
    const cb_rates *rates = &self->rates;
    cb_section sends = *phase;
    const cb_step *move = ++sends.first;
    uint64_t bytes = phase->rounds > 1 ? phase->chunk_bytes : phase->last_bytes;
    int later_hops = about->chain.hops - 1;
    if (about->uses_queues) {
        double put_us = rates->packet_us + (double)bytes / MIN(rates->engine_rate, rates->link_rate);
        double hop_us = rates->issue_us + MAX(put_us, rates->issue_us) + rates->packet_us + rates->signal_us;
        run_syncs(self, &sends);
        self->queued_us += rates->signal_us + (later_hops ? later_hops * hop_us + (move->engine_load - 1) * put_us : 0);
        return;
    }
    cb_walk hop = {.rates = *rates, .prepared = self->prepared, .terms.us[CB_TERM_SYNC] = rates->flag_us};
    cb_walk_together(self, &sends);
    spend(self, CB_TERM_SYNC, rates->flag_us);
    sends.rounds = 1;
    sends.last_bytes = bytes;
    cb_walk_together(&hop, &sends);
    cb_terms_add(&self->terms, &hop.terms, later_hops);
}

static void run_phase(cb_walk *self, const cb_section *phase, const cb_phase_traits *about)
{
    if (cb_is_relay(&self->prepared->summary->plan, phase->first->phase)) {
        if (about->chain.hops)
            run_relay(self, phase, about);
        return;
    }
    if (about->uses_fifos && !about->chain.cyclic && self->prepared->summary->chain_count)
        cb_walk_chains(self, phase);
    else if (about->moves && !about->uses_queues)
        cb_walk_together(self, phase);
    if (!about->uses_fifos)
        run_syncs(self, phase);
}

/* CTAs beyond those that are resident run in waves, of which the last may load the fabric less. */
static void run_waves(cb_walk *self, const cb_section *phase, const cb_phase_traits *about, const cb_layout *layout)
{
    cb_walk wave = {.rates = self->rates, .prepared = self->prepared};
    run_phase(&wave, phase, about);
    int full_waves = layout->lanes / layout->resident_lanes, left = layout->lanes % layout->resident_lanes;
    cb_terms_add(&self->terms, &wave.terms, full_waves);
    for (const cb_step *step = phase->first; left && step < phase->end; step++) {
        double share = (double)left / layout->resident_lanes;
        cb_step lighter = *step;
        lighter.link_reads *= share;
        lighter.link_writes *= share;
        lighter.hbm_load *= share;
        cb_section alone = *phase;
        alone.first = &lighter;
        alone.end = &lighter + 1;
        cb_walk_together(self, &alone);
    }
}

/* Sets what the last lane's short slice means for the busiest resource. */
static void note_short_slice(const cb_prepared *prepared, cb_phase cut, bool uses_fifos, cb_section *phase)
{
    const cb_layout *layout = &prepared->layout;
    double slices = (double)layout->block_bytes / (double)MIN(cut.slice_bytes, layout->block_bytes);
    int groups = prepared->summary->plan.groups, lanes = layout->lanes;
    if (cut.split == CB_SPLIT_GROUP || !uses_fifos) {
        phase->fill = slices / lanes * (cut.split == CB_SPLIT_GROUP ? groups : 1);
        return;
    }
    /* Where groups take links of their own, the short slice helps only if its group alone has one lane more. */
    groups = prepared->call.nodes == 1 && phase->first->link_writes >= lanes ? 1 : groups;
    if ((lanes - 1) % groups)
        return;
    int others = (lanes - 1) / groups;
    phase->fill = (others + MAX(0, slices - (lanes - 1))) / (others + 1);
}

static cb_section section_of(const cb_prepared *prepared, const cb_step *first, const cb_step *end)
{
    const cb_phase_traits *about = &prepared->summary->plan.phases[first->phase];
    cb_phase cut = prepared->phases[first->phase];
    uint64_t last_bytes = MIN(cut.slice_bytes, prepared->layout.block_bytes) - (cut.rounds - 1) * cut.chunk_bytes;
    cb_section phase = {.first = first,
                        .end = first,
                        .rounds = (double)cut.rounds,
                        .chunk_bytes = cut.chunk_bytes,
                        .last_bytes = last_bytes,
                        .fill = 1};
    if (about->moves && cut.split != CB_SPLIT_FIRST)
        note_short_slice(prepared, cut, about->uses_fifos, &phase);
    while (phase.end < end && phase.end->phase == first->phase)
        phase.end++;
    return phase;
}

/* `before` and `between` are the lane's terms before each of two phases that different ranks run side by side. */
static void keep_longer(cb_walk *self, const cb_terms *before, const cb_terms *between)
{
    cb_terms second = self->terms;
    cb_terms_add(&second, between, -1);
    cb_terms_add(&second, before, 1);
    self->terms = cb_terms_total(&second) > cb_terms_total(between) ? second : *between;
}

cb_terms cb_closed_form(const cb_machine *machine, const cb_prepared *prepared, bool alone)
{
    const cb_call *call = &prepared->call;
    const cb_layout *layout = &prepared->layout;
    const cb_summary *summary = prepared->summary;
    cb_walk self = {.rates = cb_rates_of(machine, call, layout),
                    .node_ranks = call->ranks / call->nodes,
                    .slots = (int)machine->value[CB_P_FIFO_SLOTS],
                    .prepared = prepared,
                    .overlaps = !alone && cb_calls_overlap(summary)};
    self.terms.us[CB_TERM_LAUNCH] = self.rates.launch_us;
    cb_terms before = self.terms;
    const cb_step *end = summary->steps + summary->step_count;
    for (const cb_step *first = summary->steps; first < end;) {
        const cb_phase_traits *about = &summary->plan.phases[first->phase];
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
