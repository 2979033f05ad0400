/* Turns thread blocks into lanes. As in RCCL's msccl_parser.cc, `nop` steps hand their dependencies to the next step,
 * and reductions into one chunk that follow each other are one transfer. As in msccl_kernel_impl.h, a thread block
 * counts its steps and publishes the count after each one with `hasdep`, and a dependency waits for a count. */
#include "model/plan/text/msccl.h"

#include <string.h>

#include "model/base/intern.h"
#include "model/plan/text/msccl_xml.h"

/* A FIFO of RCCL has 8 steps, of which a send takes 4 under Simple. */
enum { MOST_FUSED = 16, LINE_SLOTS = 8, SIMPLE_SLOTS = 2 };

/* The places of a transfer's ops among the steps of the plan, each of which has one kind and one mover. */
enum { AT_WAIT, AT_LOCAL_MOVE, AT_FIFO_MOVE, AT_SIGNAL, PLACES };

typedef struct {
    const cb_msccl_step *waits, *first, *end; /* its nops, and then the steps that move data */
    int count;                                /* of steps, as its thread block publishes it */
    uint64_t waiters[CB_FILE_MAX_GROUPS / 64];
} transfer;

typedef struct {
    const cb_msccl_xml *xml;
    cb_schedule *schedule;
    int rank;
    GArray *transfers;                    /* of the rank's thread blocks, one after the other */
    guint firsts[CB_FILE_MAX_GROUPS + 1]; /* of each among them */
    GArray *awaited; /* of int: for each step of the file, the transfer that it waits for + 1, or 0 */
    int line;
    cb_error *err;
} converter;

bool cb_msccl_detect(const char *text, size_t bytes)
{
    size_t at = 0;
    while (at < bytes && strchr("\xef\xbb\xbf\xff\xfe \t\r\n", text[at])) /* which also finds a zero byte */
        at++;
    return at < bytes && text[at] == '<';
}

static transfer *transfer_at(const converter *with, guint number)
{
    return &g_array_index(with->transfers, transfer, number);
}

static int *awaited_by(const converter *with, const cb_msccl_step *step)
{
    return &g_array_index(with->awaited, int, step - (const cb_msccl_step *)with->xml->steps->data);
}

static bool continues(const transfer *so_far, const cb_msccl_step *step)
{
    const cb_msccl_step *last = step - 1;
    return last->type->reads_target && step->type->reads_target && !last->is_awaited && step->awaited_block < 0 &&
           last->source == step->source && last->target == step->target && last->target_at == step->target_at &&
           last->count == step->count && step - so_far->first < MOST_FUSED;
}

static bool add_transfers(converter *with, const cb_msccl_block *block)
{
    if (!block->steps)
        return true;
    const cb_msccl_step *step = &g_array_index(with->xml->steps, cb_msccl_step, block->first_step),
                        *end = step + block->steps;
    for (int count = -1;;) {
        transfer next = {.waits = step};
        int waits = 0;
        for (; step < end && !step->type->writes && !step->type->sends; step++)
            waits += step->awaited_block >= 0;
        if (step == end)
            return true;
        with->line = step->line;
        if (waits && step->awaited_block < 0)
            return cb_fail(with->err, "RCCL refuses a step without a dependency after a nop that has one");
        next.first = step++;
        while (step < end && continues(&next, step))
            step++;
        next.end = step;
        next.count = count += waits + (int)(step - next.first);
        g_array_append_val(with->transfers, next);
    }
}

static bool resolve(converter *with, const cb_msccl_step *step)
{
    int block = step->awaited_block;
    with->line = step->line;
    if (block >= with->xml->most_blocks || !cb_msccl_block_at(with->xml, with->rank, block)->line)
        return cb_fail(with->err, "the step depends on tb %d, which gpu %d does not have", block, with->rank);
    for (guint at = with->firsts[block]; at < with->firsts[block + 1]; at++)
        if (transfer_at(with, at)->count >= step->awaited_step && transfer_at(with, at)->end[-1].is_awaited) {
            *awaited_by(with, step) = (int)at + 1;
            return true;
        }
    return cb_fail(with->err,
                   "deadlock: the step waits for step %d of tb %d, and no step from there on has hasdep=\"1\"",
                   step->awaited_step, block);
}

/* A signal is waited for once, so a dependency goes where another on the same thread block covers it. */
static bool resolve_block(converter *with, int number)
{
    int latest[CB_FILE_MAX_GROUPS] = {0}, covered[CB_FILE_MAX_GROUPS] = {0};
    for (guint at = with->firsts[number]; at < with->firsts[number + 1]; at++) {
        const transfer *waiting = transfer_at(with, at);
        for (const cb_msccl_step *step = waiting->waits; step <= waiting->first; step++) {
            if (step->awaited_block < 0)
                continue;
            if (!resolve(with, step))
                return false;
            latest[step->awaited_block] = MAX(latest[step->awaited_block], *awaited_by(with, step));
        }
        for (const cb_msccl_step *step = waiting->waits; step <= waiting->first; step++) {
            int block = step->awaited_block, *awaited = awaited_by(with, step);
            *awaited = block < 0 || latest[block] == covered[block] ? 0 : (covered[block] = latest[block]);
            if (*awaited)
                transfer_at(with, *awaited - 1)->waiters[number / 64] |= UINT64_C(1) << number % 64;
        }
    }
    return true;
}

static cb_operand far_lane(int rank, cb_space space, int shift)
{
    cb_operand operand = cb_on(cb_at(rank), space, cb_at(0));
    operand.lane_shift = (int16_t)shift;
    return operand;
}

/* A connection joins the one thread block at each end that has the other as its peer on that channel. */
static bool find_fifo(const converter *with, int number, bool sends, cb_operand *fifo)
{
    const cb_msccl_block *own = cb_msccl_block_at(with->xml, with->rank, number);
    int peer = sends ? own->send : own->receive, found = 0;
    for (int i = 0; i < with->xml->most_blocks; i++) {
        const cb_msccl_block *other = cb_msccl_block_at(with->xml, peer, i);
        if (other->steps && other->channel == own->channel && (sends ? other->receive : other->send) == with->rank) {
            *fifo = far_lane(peer, CB_FIFO, i - number);
            found++;
        }
    }
    return found == 1 || cb_fail(with->err, "%s tb of gpu %d %s gpu %d on channel %d", found ? "more than one" : "no",
                                 peer, sends ? "receives from" : "sends to", with->rank, own->channel);
}

static cb_operand chunk_at(const converter *with, cb_space space, int at)
{
    return cb_on(cb_at(with->rank), space, cb_at(at));
}

static bool add_move(converter *with, int number, const transfer *moved, uint32_t place)
{
    const cb_msccl_step *step = moved->first;
    const cb_msccl_type *type = step->type;
    bool local = !type->sends && !type->receives;
    cb_op op = {
        .kind = CB_OP_MOVE,
        .mover = (uint8_t)(local ? CB_MOVER_VECTOR : cb_mover_of(&(cb_choice){&(cb_algorithm){0}, with->xml->proto})),
        .more_blocks = step->count - 1,
        .step = place + (local ? AT_LOCAL_MOVE : AT_FIFO_MOVE),
        .block = cb_at(0)};
    cb_operand operands[MOST_FUSED + 2];
    if (type->reads_target)
        operands[op.sources++] = chunk_at(with, step->target, step->target_at);
    for (const cb_msccl_step *fused = step; type->reads_source && fused < moved->end; fused++)
        operands[op.sources++] = chunk_at(with, fused->source, fused->source_at);
    if (type->receives && !find_fifo(with, number, false, &operands[op.sources++]))
        return false;
    if (type->writes)
        operands[op.sources + op.targets++] = chunk_at(with, step->target, step->target_at);
    if (type->sends && !find_fifo(with, number, true, &operands[op.sources + op.targets++]))
        return false;
    return !step->count || cb_schedule_add(with->schedule, op, operands, step->line, with->err);
}

static bool add_flags(converter *with, cb_op op, const cb_operand *flags, int count)
{
    if (count > CB_FILE_MAX_OPERANDS)
        return cb_cannot_run(with->err, "more dependencies than the limit of %d", CB_FILE_MAX_OPERANDS);
    *(op.kind == CB_OP_WAIT ? &op.sources : &op.targets) = (uint8_t)count;
    op.block = cb_at(0);
    return !count || cb_schedule_add(with->schedule, op, flags, with->line, with->err);
}

static bool add_transfer(converter *with, int number, const transfer *moved, uint32_t place)
{
    cb_operand flags[CB_FILE_MAX_GROUPS];
    int waits = 0, signals = 0;
    with->line = moved->first->line;
    for (const cb_msccl_step *step = moved->waits; step <= moved->first; step++)
        if (*awaited_by(with, step))
            flags[waits++] = far_lane(with->rank, CB_FLAG, step->awaited_block - number);
    if (!add_flags(with, (cb_op){.kind = CB_OP_WAIT, .step = place + AT_WAIT}, flags, waits) ||
        !add_move(with, number, moved, place))
        return false;
    for (int waiter = 0; waiter < with->xml->most_blocks; waiter++)
        if (moved->waiters[waiter / 64] >> waiter % 64 & 1)
            flags[signals++] = far_lane(with->rank, CB_FLAG, waiter - number);
    with->schedule->phases[0].steps = MAX(with->schedule->phases[0].steps, place + PLACES);
    return add_flags(with, (cb_op){.kind = CB_OP_SIGNAL, .step = place + AT_SIGNAL}, flags, signals);
}

static bool add_rank(converter *with)
{
    int blocks = with->xml->most_blocks;
    g_array_set_size(with->transfers, 0);
    for (int number = 0; number < blocks; number++) {
        const cb_msccl_block *block = cb_msccl_block_at(with->xml, with->rank, number);
        with->line = block->line;
        if (number && block->line && !block[-1].line)
            return cb_fail(with->err, "gpu %d has a tb %d, and no tb %d", with->rank, number, number - 1);
        if (!add_transfers(with, block))
            return false;
        with->firsts[number + 1] = with->transfers->len;
    }
    for (int number = 0; number < blocks; number++)
        if (!resolve_block(with, number))
            return false;
    for (int number = 0; number < blocks; number++) {
        cb_schedule_begin(with->schedule);
        for (guint at = with->firsts[number]; at < with->firsts[number + 1]; at++)
            if (!add_transfer(with, number, transfer_at(with, at), (at - with->firsts[number]) * PLACES))
                return false;
    }
    return true;
}

static cb_schedule *convert(const char *file, const cb_msccl_xml *xml, cb_error *err)
{
    g_autoptr(cb_schedule) schedule = cb_schedule_new(xml->ranks, MAX(xml->most_blocks, 1), xml->chunks, err);
    g_autoptr(GArray) transfers = g_array_new(FALSE, FALSE, sizeof(transfer));
    g_autoptr(GArray) awaited = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(int)), xml->steps->len);
    converter with = {
        .xml = xml, .schedule = schedule, .transfers = transfers, .awaited = awaited, .line = 1, .err = err};
    bool valid = schedule && (xml->most_blocks || cb_fail(err, "there is no <tb>"));
    for (; valid && with.rank < xml->ranks; with.rank++)
        valid = add_rank(&with);
    if (!valid) {
        (void)cb_fail_in(err, "%s:%d", file, with.line);
        return NULL;
    }
    schedule->whole_blocks = true;
    schedule->most_slots = xml->proto == CB_SIMPLE ? SIMPLE_SLOTS : LINE_SLOTS;
    schedule->phase_count = 1;
    schedule->phases[0].split = CB_SPLIT_GROUP;
    cb_schedule_connect(schedule);
    return g_steal_pointer(&schedule);
}

static void digest_numbers(GChecksum *digest, const int32_t *numbers, size_t bytes)
{
    g_checksum_update(digest, (const guchar *)numbers, (gssize)bytes);
}

/* It takes what the file says and not what a plan makes of it, which another release may do differently. */
static void digest_xml(GChecksum *digest, const cb_msccl_xml *xml)
{
    int32_t header[] = {xml->proto, xml->ranks, xml->chunks, xml->inplace, xml->out_of_place};
    digest_numbers(digest, header, sizeof header);
    g_checksum_update(digest, (const guchar *)cb_collective_name(xml->collective), -1);
    for (int i = 0; i < xml->ranks * xml->most_blocks; i++) {
        const cb_msccl_block *block = cb_msccl_block_at(xml, i / xml->most_blocks, i % xml->most_blocks);
        int32_t peers[] = {block->send, block->receive, block->channel, (int32_t)block->steps};
        digest_numbers(digest, peers, sizeof peers);
        for (guint at = block->first_step; at < block->first_step + block->steps; at++) {
            const cb_msccl_step *s = &g_array_index(xml->steps, cb_msccl_step, at);
            int32_t numbers[] = {s->source, s->source_at,     s->target,       s->target_at,
                                 s->count,  s->awaited_block, s->awaited_step, s->is_awaited};
            g_checksum_update(digest, (const guchar *)s->type->name, -1);
            digest_numbers(digest, numbers, sizeof numbers);
        }
    }
}

bool cb_msccl_read(const char *file, const char *text, size_t bytes, GChecksum *digest, cb_msccl *result, cb_error *err)
{
    static const cb_kernel kernels[] = {
        [CB_LL] = CB_KERNEL_RING_LL, [CB_LL128] = CB_KERNEL_RING_LL128, [CB_SIMPLE] = CB_KERNEL_RING_SIMPLE};
    g_auto(cb_msccl_xml) xml = {0};
    cb_schedule *schedule = cb_msccl_xml_parse(file, text, bytes, &xml, err) ? convert(file, &xml, err) : NULL;
    if (!schedule)
        return false;
    g_autofree char *summary =
        g_strdup_printf("MSCCL's %.60s, for %d ranks", *xml.name ? xml.name : "algorithm", xml.ranks);
    *result = (cb_msccl){.algorithm = {.summary = cb_intern(summary),
                                       .collectives = 1U << xml.collective,
                                       .default_ctas = schedule->groups,
                                       .crosses_nodes = true},
                         .inplace = xml.inplace,
                         .out_of_place = xml.out_of_place,
                         .schedule = schedule};
    result->algorithm.kernels[xml.proto] = kernels[xml.proto];
    digest_xml(digest, &xml);
    return true;
}
