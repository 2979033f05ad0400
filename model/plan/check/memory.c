#include "model/plan/check/memory.h"

#include <inttypes.h>

typedef struct {
    cb_buffer *buffers[CB_SCRATCH + 1];
    cb_clock accesses;
} rank_memory;

struct cb_memory {
    const cb_call *call;
    const cb_plan *plan;
    uint64_t bytes[CB_SCRATCH + 1];
    rank_memory ranks[];
};

static const char *const space_names[] = {"input", "output", "scratch"};

cb_byte_range cb_memory_address(const cb_memory *memory, cb_byte_range range)
{
    if (range.space == CB_SCRATCH || !cb_call_aliases(memory->call))
        return range;
    return (cb_byte_range){range.rank, CB_OUTPUT,
                           range.at + cb_call_alias_offset(memory->call, range.space, range.rank), range.bytes};
}

static cb_buffer *buffer_at(const cb_memory *memory, cb_byte_range address)
{
    return memory->ranks[address.rank].buffers[address.space];
}

static void fill_input(cb_memory *memory, int rank)
{
    cb_byte_range input = cb_memory_address(memory, (cb_byte_range){rank, CB_INPUT, 0, memory->bytes[CB_INPUT]});
    g_autoptr(GArray) content = cb_content_new();
    cb_piece piece = {input.bytes, cb_symbol_of(rank, rank, 0)};
    g_array_append_val(content, piece);
    cb_buffer_write(buffer_at(memory, input), input.at, content, &(cb_touch){.clock = &memory->ranks[rank].accesses});
}

cb_memory *cb_memory_new(const cb_call *call, const cb_plan *plan)
{
    cb_memory *memory = g_malloc0(sizeof *memory + plan->gpus * sizeof(rank_memory));
    memory->call = call;
    memory->plan = plan;
    memory->bytes[CB_INPUT] = cb_call_buffer_bytes(call, CB_INPUT);
    memory->bytes[CB_OUTPUT] = cb_call_buffer_bytes(call, CB_OUTPUT);
    memory->bytes[CB_SCRATCH] = plan->scratch_bytes;
    for (int rank = 0; rank < plan->gpus; rank++) {
        cb_buffer **buffers = memory->ranks[rank].buffers;
        buffers[CB_INPUT] = cb_buffer_new(memory->bytes[CB_INPUT]);
        buffers[CB_OUTPUT] = cb_buffer_new(MAX(memory->bytes[CB_INPUT], memory->bytes[CB_OUTPUT]));
        buffers[CB_SCRATCH] = cb_buffer_new(plan->scratch_bytes);
        if (rank < call->ranks)
            fill_input(memory, rank);
    }
    return memory;
}

void cb_memory_free(cb_memory *memory)
{
    for (int rank = 0; rank < memory->plan->gpus; rank++) {
        for (int space = 0; space <= CB_SCRATCH; space++)
            g_tree_unref(memory->ranks[rank].buffers[space]);
        cb_clock_clear(&memory->ranks[rank].accesses);
    }
    g_free(memory);
}

static bool refuse(const cb_memory *memory, const char *verb, cb_byte_range range, const char *fault, cb_error *err)
{
    return cb_fail(err, "%s block %" PRIu64 " of %s %d's %s, %s", verb, range.at / memory->plan->block_bytes,
                   range.rank < memory->call->ranks ? "rank" : "idle GPU", range.rank, space_names[range.space], fault);
}

static bool admit(cb_memory *memory, const char *verb, cb_byte_range range, cb_touch *touch, cb_error *err)
{
    touch->rival = (cb_moment){0};
    touch->rival_reads = false;
    if (range.at > memory->bytes[range.space] || range.bytes > memory->bytes[range.space] - range.at)
        return refuse(memory, verb, range, "which is out of bounds", err);
    cb_clock_note(&memory->ranks[range.rank].accesses, touch->now);
    return true;
}

bool cb_memory_read(cb_memory *memory, cb_byte_range range, cb_touch *touch, GArray *content, cb_error *err)
{
    cb_byte_range address = cb_memory_address(memory, range);
    return admit(memory, "reads", range, touch, err) &&
           (cb_buffer_read(buffer_at(memory, address), address.at, address.bytes, touch, content) ||
            refuse(memory, "reads", range, "in a race", err));
}

bool cb_memory_write(cb_memory *memory, cb_byte_range range, cb_touch *touch, const GArray *content, cb_error *err)
{
    cb_byte_range address = cb_memory_address(memory, range);
    if (!admit(memory, "writes", range, touch, err))
        return false;
    if (range.space == CB_INPUT && !cb_call_aliases(memory->call))
        return refuse(memory, "writes", range, "which is read-only", err);
    return cb_buffer_write(buffer_at(memory, address), address.at, content, touch) ||
           refuse(memory, "writes", range, "in a race", err);
}

const cb_clock *cb_memory_accesses(const cb_memory *memory, int rank)
{
    return &memory->ranks[rank].accesses;
}

static bool describe_result(const cb_memory *memory, cb_byte_range wrong, const cb_symbol *found,
                            const cb_symbol *promised, cb_error *err)
{
    uint64_t block_bytes = memory->plan->block_bytes;
    g_autofree char *holds = cb_symbol_describe(found, block_bytes),
                    *wanted = cb_symbol_describe(promised, block_bytes);
    char from[48] = "";
    if (wrong.at % block_bytes)
        g_snprintf(from, sizeof from, " from byte %" PRIu64, wrong.at % block_bytes);
    return cb_fail(err, "wrong result: block %" PRIu64 " of rank %d's output%s ends with %s, not %s%s",
                   wrong.at / block_bytes, wrong.rank, from, holds, strcmp(holds, wanted) ? "" : "this part of ",
                   wanted);
}

static bool verify_slice(cb_memory *memory, cb_byte_range slice, cb_symbol promised, cb_moment *writer, cb_error *err)
{
    cb_byte_range address = cb_memory_address(memory, slice);
    g_autoptr(GArray) content = cb_content_new();
    cb_touch afterwards = {.clock = cb_memory_accesses(memory, slice.rank)};
    cb_buffer_read(buffer_at(memory, address), address.at, address.bytes, &afterwards, content);
    for (guint i = 0; i < content->len; i++) {
        const cb_piece *piece = &g_array_index(content, cb_piece, i);
        if (!cb_symbol_equal(&piece->symbol, &promised)) {
            address = cb_memory_address(memory, slice);
            cb_piece found = *piece;
            cb_buffer_read(buffer_at(memory, address), address.at, found.bytes, &afterwards, content);
            *writer = afterwards.rival;
            return describe_result(memory, slice, &found.symbol, &promised, err);
        }
        promised = cb_symbol_after(promised, piece->bytes);
        slice.at += piece->bytes;
    }
    return true;
}

bool cb_memory_verify(cb_memory *memory, int rank, cb_moment *writer, cb_error *err)
{
    uint64_t slice_bytes = cb_call_slice_bytes(memory->call);
    for (int slice = 0; slice * slice_bytes < memory->bytes[CB_OUTPUT]; slice++) {
        cb_origin origin = cb_call_origin(memory->call, rank, slice);
        uint64_t bytes = cb_call_output_bytes(memory->call, rank, slice);
        if (origin.rank == CB_FROM_NOBODY || !bytes)
            continue;
        bool all = origin.rank == CB_FROM_ALL;
        cb_symbol promised = cb_symbol_of(all ? 0 : origin.rank, all ? memory->call->ranks - 1 : origin.rank,
                                          origin.slice * slice_bytes);
        if (!verify_slice(memory, (cb_byte_range){rank, CB_OUTPUT, slice * slice_bytes, bytes}, promised, writer, err))
            return false;
    }
    return true;
}
