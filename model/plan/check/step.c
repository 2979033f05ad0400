/* One move, signal or wait, on symbols. */
#include <inttypes.h>

#include "model/plan/check/faults.h"

/* A move, as it goes through its blocks. */
typedef struct {
    cb_checker *checker;
    cb_check_lane *lane;
    cb_check_actor *actor;
    cb_touch touch;
    int block;    /* of the message */
    uint32_t nth; /* among those of the move */
    cb_span span;
    GArray *content; /* the reduction of the sources so far */
    int sources;
} step;

static cb_check_port *port_of(const cb_checker *checker, const cb_check_lane *lane, const cb_place *place)
{
    return &lane->ports[place->place + (place->space == CB_FLAG ? checker->plan->fifo_ports : 0)];
}

static cb_check_port *connection_of(const cb_checker *checker, const cb_cursor *at, const cb_place *place)
{
    const cb_check_lane *self = cb_checker_lane(checker, at->rank, at->lane);
    return port_of(checker, place->is_target ? cb_checker_far_end(checker, at, place) : self, place);
}

static uint8_t protocol_of(const cb_op *op)
{
    return op->mover == CB_MOVER_LL || op->mover == CB_MOVER_LL128 ? op->mover : CB_MOVER_VECTOR;
}

static bool connect(const cb_checker *checker, const cb_cursor *at, const cb_place *place, cb_error *err)
{
    const cb_plan *plan = checker->plan;
    const char *kind = place->space == CB_FIFO ? "FIFO" : "flag";
    int ports = place->space == CB_FIFO ? plan->fifo_ports : plan->flag_ports, lane = at->lane + place->lane_shift;
    if (place->place < 0 || place->place >= ports)
        return cb_fail(err, "uses %s port %d of %d", kind, place->place, ports);
    if (lane < 0 || lane >= plan->lanes)
        return cb_fail(err, "names CTA %d of %d", lane, plan->lanes);
    const cb_check_lane *self = cb_checker_lane(checker, at->rank, at->lane),
                        *other = cb_checker_far_end(checker, at, place);
    const cb_check_lane *from = place->is_target ? self : other, *to = place->is_target ? other : self;
    cb_check_port *out = port_of(checker, from, place), *in = port_of(checker, to, place);
    if (out->to && out->to != to)
        return cb_fail(err, "uses %s port %d, on which rank %d sends to both rank %d and rank %d", kind, place->place,
                       from->at.rank, out->to->at.rank, to->at.rank);
    if (in->from && in->from != from)
        return cb_fail(err, "uses %s port %d, on which rank %d receives from both rank %d and rank %d", kind,
                       place->place, to->at.rank, in->from->at.rank, from->at.rank);
    if (in->from && place->space == CB_FIFO && in->mover != protocol_of(at->op))
        return cb_fail(err, "uses a second protocol on the FIFO from rank %d to rank %d", from->at.rank, to->at.rank);
    out->to = to;
    in->from = from;
    in->mover = protocol_of(at->op);
    return true;
}

bool cb_checker_is_blocked(const cb_checker *checker, const cb_cursor *at, const cb_place *place)
{
    if (place->space < CB_FIFO)
        return false;
    guint waiting = connection_of(checker, at, place)->arrived.length;
    return place->is_target ? place->space == CB_FIFO && waiting >= (guint)checker->plan->fifo_slots : waiting == 0;
}

static bool place_suits_op(const cb_cursor *at, const cb_place *place)
{
    if (at->op->kind != CB_OP_MOVE)
        return place->space == CB_FLAG && place->is_target == (at->op->kind == CB_OP_SIGNAL);
    if (cb_op_is_queued(at->op))
        return place->space <= CB_SCRATCH && (place->is_target || place->rank == at->rank);
    return place->space <= CB_FIFO;
}

static bool check_places(const cb_checker *checker, const cb_cursor *at, bool *ready, cb_error *err)
{
    const cb_plan *plan = checker->plan;
    *ready = true;
    for (cb_place place = {0}; cb_cursor_place(plan, at, &place);) {
        bool may_be_idle = place.space == CB_SCRATCH && !cb_op_is_queued(at->op);
        if (place.rank < 0 || place.rank >= (may_be_idle ? plan->gpus : plan->ranks))
            return cb_fail(err, "names rank %d of %d", place.rank, plan->ranks);
        if (!place_suits_op(at, &place))
            return cb_fail(err, "has an operand that such an op cannot have");
        if (place.space >= CB_FIFO && !connect(checker, at, &place, err))
            return false;
        *ready &= !cb_checker_is_blocked(checker, at, &place);
    }
    return true;
}

void cb_check_message_free(void *message)
{
    cb_check_message *old = message;
    cb_clock_clear(&old->clock);
    if (old->contents)
        g_ptr_array_unref(old->contents);
    g_free(old);
}

static void post(cb_checker *checker, GQueue *queue, const cb_clock *clock, GPtrArray *contents, uint64_t bytes)
{
    cb_check_message *message = g_new(cb_check_message, 1);
    *message = (cb_check_message){{0}, contents ? g_ptr_array_ref(contents) : NULL, bytes};
    cb_clock_join(&message->clock, clock);
    checker->queued_ticks += message->clock.count;
    g_queue_push_tail(queue, message);
}

static void drop_first(cb_checker *checker, GQueue *queue)
{
    cb_check_message *message = g_queue_pop_head(queue);
    checker->queued_ticks -= message->clock.count;
    cb_check_message_free(message);
}

/* A packet follows its lane, and those packets in its queue that are sure to have been issued before it. */
static cb_check_actor *queue_packet(cb_checker *checker, cb_check_lane *lane, int target)
{
    if (!lane->queues)
        lane->queues = g_new0(cb_check_actor *, checker->plan->ranks);
    if (!lane->queues[target])
        lane->queues[target] = cb_checker_add_actor(checker, lane->at.rank, lane->at.lane, target);
    cb_check_actor *queue = lane->queues[target];
    queue->issued = cb_checker_tick(lane->self, lane->at.op);
    cb_clock_join(&queue->clock, &lane->self->clock);
    for (int i = 0; i < checker->plan->lanes; i++) {
        const cb_check_lane *other = cb_checker_lane(checker, lane->at.rank, i);
        const cb_check_actor *earlier = other->queues ? other->queues[target] : NULL;
        if (earlier && cb_clock_has_seen(&lane->self->clock, earlier->issued))
            cb_clock_join(&queue->clock, &earlier->clock);
    }
    return queue;
}

/* Learns what the senders of the awaited chunks and signals knew, and the receivers that freed the slots. */
static void catch_up(const cb_checker *checker, cb_check_lane *lane)
{
    for (cb_place place = {0}; cb_cursor_place(checker->plan, &lane->at, &place);) {
        if (place.space < CB_FIFO)
            continue;
        cb_check_port *port = connection_of(checker, &lane->at, &place);
        bool reuses_slot = place.space == CB_FIFO && port->sent >= (uint64_t)checker->plan->fifo_slots;
        cb_check_message *message = g_queue_peek_head(place.is_target ? &port->freed : &port->arrived);
        if (message && (!place.is_target || reuses_slot))
            cb_clock_join(&lane->self->clock, &message->clock);
    }
}

static bool run_flags(cb_checker *checker, cb_check_lane *lane, cb_error *err)
{
    for (cb_place place = {0}; cb_cursor_place(checker->plan, &lane->at, &place);) {
        cb_check_port *port = connection_of(checker, &lane->at, &place);
        if (!place.is_target) {
            if (!port->arrived.length)
                return cb_fail(err, "waits twice for rank %d", place.rank);
            drop_first(checker, &port->arrived);
            continue;
        }
        cb_check_actor *actor = cb_op_is_queued(lane->at.op) ? queue_packet(checker, lane, place.rank) : lane->self;
        if (!cb_clock_has_seen(&actor->clock, port->last_sent))
            return cb_fail(err, "sends rank %d a signal that may overtake one that is still queued", place.rank);
        port->last_sent = cb_checker_tick(actor, lane->at.op);
        post(checker, &port->arrived, &actor->clock, NULL, 0);
    }
    return true;
}

static cb_byte_range range_of(const step *move, const cb_place *place)
{
    uint64_t block_at = ((uint64_t)place->place + move->nth) * move->checker->plan->block_bytes;
    return (cb_byte_range){place->rank, place->space, block_at + move->span.offset, move->span.bytes};
}

static bool has_started(const step *move, int rank)
{
    const cb_checker *checker = move->checker;
    for (int i = 0; i < checker->plan->lanes; i++) {
        const cb_check_lane *lane = cb_checker_lane(checker, rank, (move->lane->at.lane + i) % checker->plan->lanes);
        if (cb_clock_has_seen(&move->actor->clock, (cb_moment){lane->self->id, 1}))
            return true;
    }
    return cb_checker_is_passive(checker, rank);
}

/* An idle GPU's scratch is free once all ranks have left the call before. */
static bool check_started(const step *move, int gpu, cb_error *err)
{
    int ranks = move->checker->plan->ranks;
    for (int rank = 0; gpu >= ranks && rank < ranks; rank++)
        if (!has_started(move, rank))
            return cb_fail(err, "touches idle GPU %d's scratch, which rank %d's last call may still use", gpu, rank);
    return gpu >= ranks || has_started(move, gpu) ||
           cb_fail(err, "touches rank %d's buffers, whose kernel may not have started", gpu);
}

static bool blame_rival(const step *move, cb_error *err)
{
    const cb_op *op = cb_fault_op(move->checker, move->touch.rival);
    if (err && op) {
        cb_error fault = *err;
        cb_error_set(err, "%s with %s, which %s it at %s", fault.text,
                     cb_fault_actor(move->checker, move->touch.rival.actor).text,
                     move->touch.rival_reads ? "reads" : "writes", cb_fault_line(move->checker, op).text);
    }
    return false;
}

static bool check_chunk(const step *move, const cb_check_message *chunk, int sender, cb_error *err)
{
    const cb_cursor *at = &move->lane->at;
    uint64_t bytes = cb_cursor_span(move->checker->plan, at).bytes;
    if (chunk->contents->len != at->op->more_blocks + 1)
        return cb_fail(err, "expects %u blocks from rank %d, which sent %u", at->op->more_blocks + 1, sender,
                       chunk->contents->len);
    return chunk->bytes == bytes ||
           cb_fail(err, "expects %" PRIu64 " bytes from rank %d, which sent %" PRIu64, bytes, sender, chunk->bytes);
}

static bool take_chunk(step *move, const cb_place *place, GArray **content, cb_error *err)
{
    cb_check_port *port = connection_of(move->checker, &move->lane->at, place);
    const cb_check_message *chunk = g_queue_peek_head(&port->arrived);
    if (!chunk)
        return cb_fail(err, "reads the FIFO from rank %d twice", place->rank);
    if (move->nth == 0 && !check_chunk(move, chunk, place->rank, err))
        return false;
    *content = g_array_ref(chunk->contents->pdata[move->nth]);
    if (move->nth == move->lane->at.op->more_blocks) {
        drop_first(move->checker, &port->arrived);
        post(move->checker, &port->freed, &move->actor->clock, NULL, 0);
    }
    return true;
}

static bool read_buffer(step *move, const cb_place *place, GArray **content, cb_error *err)
{
    *content = cb_content_new();
    return !move->span.bytes ||
           (check_started(move, place->rank, err) &&
            (cb_memory_read(move->checker->memory, range_of(move, place), &move->touch, *content, err) ||
             blame_rival(move, err)));
}

static bool read_source(step *move, const cb_place *place, cb_error *err)
{
    g_autoptr(GArray) content = NULL;
    if (!(place->space == CB_FIFO ? take_chunk : read_buffer)(move, place, &content, err))
        return false;
    g_autoptr(GArray) before = move->content;
    move->content = move->sources++ ? cb_content_reduce(before, content) : g_steal_pointer(&content);
    return true;
}

static bool fill_slot(step *move, const cb_place *place, GPtrArray *contents, cb_error *err)
{
    const cb_plan *plan = move->checker->plan;
    cb_check_port *port = connection_of(move->checker, &move->lane->at, place);
    uint64_t bytes = cb_cursor_span(plan, &move->lane->at).bytes;
    if (bytes > plan->slot_bytes)
        return cb_fail(err, "puts %" PRIu64 " bytes into a slot of %" PRIu64, bytes, plan->slot_bytes);
    if (port->sent && port->last_sent.tick == move->touch.now.tick)
        return cb_fail(err, "fills the FIFO to rank %d twice", place->rank);
    if (port->sent++ >= (uint64_t)plan->fifo_slots)
        drop_first(move->checker, &port->freed);
    port->last_sent = move->touch.now;
    post(move->checker, &port->arrived, &move->actor->clock, contents, bytes);
    return true;
}

static bool write_target(step *move, const cb_place *place, cb_error *err)
{
    cb_memory *memory = move->checker->memory;
    cb_byte_range to = cb_memory_address(memory, range_of(move, place));
    uint64_t reach = to.bytes + move->lane->at.op->more_blocks * move->checker->plan->block_bytes;
    for (cb_place source = {0}; cb_cursor_place(move->checker->plan, &move->lane->at, &source) && !source.is_target;) {
        if (source.space == CB_FIFO)
            continue;
        cb_byte_range from = cb_memory_address(memory, range_of(move, &source));
        if (from.rank != to.rank || from.space != to.space || from.at + reach <= to.at || to.at + reach <= from.at)
            continue;
        if (from.at != to.at)
            return cb_fail(err, "has a source and a target that overlap in part");
        if (move->sources == 1)
            return true; /* bytes that are copied onto themselves do not change, whoever else reads them */
    }
    return check_started(move, place->rank, err) &&
           (cb_memory_write(memory, range_of(move, place), &move->touch, move->content, err) || blame_rival(move, err));
}

static bool check_length(const step *move, cb_error *err)
{
    const cb_checker *checker = move->checker;
    if (!checker->source || !checker->source->uneven_blocks || !move->content->len)
        return true;
    const cb_symbol *data = &g_array_index(move->content, cb_piece, 0).symbol;
    int carried = (int)(data->input_at / checker->plan->block_bytes);
    return !cb_symbol_is_data(data) || carried == move->block ||
           cb_fail(err, "carries block %d of the message as block %d, which may have another length", carried,
                   move->block);
}

/* Moves one block, and leaves its content for the FIFOs. */
static bool run_block(step *move, cb_error *err)
{
    const cb_cursor *at = &move->lane->at;
    move->span = cb_plan_span(move->checker->plan, at->phase, at->lane, at->round, move->block);
    move->sources = 0;
    if (move->span.bytes && (move->span.offset | move->span.bytes) % cb_dtype_bytes(move->checker->call->dtype))
        return cb_fail(err, "cuts an element in two");
    for (cb_place place = {0}; cb_cursor_place(move->checker->plan, at, &place);) {
        if (place.is_target && !move->sources)
            break;
        bool done = !place.is_target ? read_source(move, &place, err)
                                     : place.space == CB_FIFO || !move->span.bytes || write_target(move, &place, err);
        if (!done)
            return false;
    }
    return move->sources ? check_length(move, err) : cb_fail(err, "has a move without a source");
}

static bool run_move(cb_checker *checker, cb_check_lane *lane, cb_error *err)
{
    const cb_op *op = lane->at.op;
    step move = {checker, lane, lane->self, .block = cb_plan_block(checker->plan, op, lane->at.rank, lane->at.repeat)};
    cb_place target = {.next_operand = op->sources};
    if (cb_op_is_queued(op)) {
        cb_place only = target;
        if (cb_op_places(checker->plan, op) != 2 || !cb_cursor_place(checker->plan, &lane->at, &only))
            return cb_fail(err, "queues a copy that has not one source and one target");
        move.actor = queue_packet(checker, lane, only.rank);
    }
    move.touch = (cb_touch){cb_checker_tick(move.actor, op), &move.actor->clock};
    g_autoptr(GPtrArray) contents = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (; move.nth <= op->more_blocks; move.nth++, move.block++) {
        bool valid = run_block(&move, err);
        if (move.content)
            g_ptr_array_add(contents, g_steal_pointer(&move.content));
        if (!valid)
            return false;
    }
    while (cb_cursor_place(checker->plan, &lane->at, &target))
        if (target.space == CB_FIFO && !fill_slot(&move, &target, contents, err))
            return false;
    return true;
}

bool cb_checker_step(cb_checker *checker, cb_check_lane *lane, bool *ran, cb_error *err)
{
    if (!check_places(checker, &lane->at, ran, err))
        return false;
    if (!*ran)
        return true;
    catch_up(checker, lane);
    return lane->at.op->kind == CB_OP_MOVE ? run_move(checker, lane, err) : run_flags(checker, lane, err);
}
