/* The closed form of a phase in which all ranks step together: a ring, or moves from peer to peer. */
#include <math.h>

#include "model/cost/closed/walk.h"

static void add_moves(cb_terms *terms, const cb_move_price *price, double moves)
{
    terms->us[CB_TERM_STEPS] += moves * (price->before_us + price->start_us);
    terms->us[cb_flow_term(price)] += moves * price->flow_us;
}

/* One round of a phase in which all ranks step together. */
typedef struct {
    cb_terms terms;
    double sends, send_us;  /* the steps that cross between nodes, and a proxy's time for each */
    double move_us, hop_us; /* of such a step, on average: moving its chunk, and in all */
    double hand_us;         /* moving it to a proxy, if it has wholly arrived */
    double slack_us;        /* by which the next rank can end its step sooner than this one its next */
} round_cost;

/* The flow of a move, given that some lanes have less to move, and that some repeats stay on the node. */
static double mean_flow_us(const cb_walk *self, const cb_step *step, const cb_move_price *price, double fill)
{
    const cb_rates *rates = &self->rates;
    if (step->nic_load == 0 || price->bound_by == CB_RESOURCE_HBM || price->net_bytes == 0)
        return MAX(price->lane_us, price->flow_us * fill);
    double fixed = MIN(1, rates->net_message_us * rates->nic_rate / price->net_bytes), sum_us = 0;
    double nic_us = step->nic_load * price->net_bytes / rates->nic_rate * (fill + (1 - fill) * fixed);
    double link_us =
        (step->link_reads * price->read_bytes + step->link_writes * price->write_bytes) / rates->link_rate * fill;
    for (int sample = 0; sample < step->samples; sample++)
        sum_us += MAX(price->lane_us, MAX(nic_us * step->shares[sample].nic, link_us * step->shares[sample].link));
    return sum_us / step->samples;
}

/* Adds the repeats of a step that goes from peer to peer. `away` is the price of those that reach furthest. */
static void add_trips(const cb_walk *self, const cb_step *step, uint64_t bytes, const cb_move_price *away,
                      cb_terms *terms)
{
    const cb_trips *own = &step->trips[CB_OWN], *near = &step->trips[CB_NEAR];
    add_moves(terms, away, step->away);
    cb_move_price price;
    if (near->count && near->count < step->away) {
        cb_price_move(&self->rates, step, &near->access, bytes, &price);
        terms->us[CB_TERM_STEPS] += near->count * (price.start_us - away->start_us);
    }
    if (own->count) {
        cb_price_move(&self->rates, step, &own->access, bytes, &price);
        price.flow_us = price.lane_us;
        price.bound_by = -1;
        add_moves(terms, &price, own->count);
    }
}

static void add_step(const cb_walk *self, const cb_section *phase, const cb_step *step, uint64_t bytes,
                     round_cost *round, cb_move_price *previous)
{
    const cb_trips *far = &step->trips[CB_FAR];
    cb_move_price price;
    cb_price_move(&self->rates, step, far->count ? &far->access : &step->access, bytes, &price);
    price.flow_us = mean_flow_us(self, step, &price, phase->fill);
    double busy = cb_busy_us(&price), waits = 0;
    /* A peer's chunks are on their way while the lane sends the rest of its own, and takes those that came before. */
    double takes = step > phase->first && !step->access.fills_fifo ? MIN(step->repeat, step[-1].repeat) : 1;
    if (step->access.takes_fifo && previous->deliver_us >= 0)
        waits = MAX(0, cb_trail_us(previous, &price) - MAX(takes, 1) * busy);
    if (step->access.takes_fifo && step->access.fills_fifo)
        waits += (step->repeat - 1) * MAX(0, cb_trail_us(&price, &price) - busy);
    if (step->away)
        add_trips(self, step, bytes, &price, &round->terms);
    else
        add_moves(&round->terms, &price, step->repeat);
    round->terms.us[CB_TERM_SYNC] += waits;
    if (step->proxy_load > 0) {
        if (!round->sends)
            round->send_us = price.send.gap_us + step->proxy_load * price.send.nic_bytes / self->rates.nic_rate;
        round->sends += step->repeat;
        /* The move that hands a whole chunk to a proxy uses no link. */
        round->move_us += step->repeat * (price.head_us < 0 ? MIN(price.lane_us, price.flow_us) : price.flow_us);
        round->hand_us += step->repeat * MIN(price.lane_us, price.flow_us);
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
            add_step(self, phase, step, bytes * step->blocks, &round, &previous);
    if (round.sends > 0) {
        round.move_us /= round.sends;
        round.hand_us /= round.sends;
        round.hop_us /= round.sends;
        round.slack_us /= round.sends;
    }
    return round;
}

/* A hop between nodes, over one within a node. */
static double crossing_us(const cb_walk *self, const round_cost *round)
{
    return round->send_us + self->rates.net_latency_us + round->hand_us - round->hop_us;
}

/* What the network adds to like rounds of a ring. The longest chain of steps either goes round, and pays for each hop
 * between nodes, or stays at a NIC, and pays for each message, or stays with the CTAs, and crosses once. */
static double ring_network_us(const cb_walk *self, const round_cost *round, double rounds)
{
    double hops = rounds * round->sends, gpus = self->node_ranks, crossings = ceil(hops / gpus);
    double lag_us = cb_net_interval_us(self, round->send_us, round->move_us) - round->hop_us;
    double once_us = crossing_us(self, round), spare = hops - 1 - (crossings - 1) * gpus;
    double lap_us = once_us + round->move_us - round->hand_us - (gpus - 1) * round->slack_us;
    double going_us = once_us + (crossings - 1) * lap_us + spare * MAX(0, lag_us);
    double staying_us = hops * lag_us + round->hand_us + self->rates.net_latency_us;
    return MAX(MAX(0, once_us), MAX(staying_us, going_us));
}

void cb_walk_together(cb_walk *self, const cb_section *phase)
{
    round_cost last = price_round(self, phase, phase->last_bytes);
    bool alike = phase->rounds == 1 || phase->last_bytes == phase->chunk_bytes;
    round_cost full = alike ? last : price_round(self, phase, phase->chunk_bytes);
    cb_terms_add(&self->terms, &full.terms, phase->rounds - 1);
    cb_terms_add(&self->terms, &last.terms, 1);
    if (last.sends > 0 && alike) {
        self->terms.us[CB_TERM_NETWORK] += ring_network_us(self, &last, phase->rounds);
    } else if (last.sends > 0) {
        /* A short last round may be held up by something else, and its first crossing is already paid for. */
        double paid_us = CLAMP(crossing_us(self, &last), 0, last.hand_us + self->rates.net_latency_us);
        self->terms.us[CB_TERM_NETWORK] +=
            ring_network_us(self, &full, phase->rounds - 1) + ring_network_us(self, &last, 1) - paid_us;
    }
}
