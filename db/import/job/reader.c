#include "db/import/job/reader.h"

#include "db/import/job/numbering.h"
#include "model/base/intern.h"

enum { MOST_GPUS = 4 * CB_MAX_RANKS, MOST_COUNTERS = 4 * CB_MAX_DISTINCT_CALLS };

static void clear_exchange(void *data)
{
    cb_rank_exchange *exchange = data;
    g_free(exchange->to);
    g_free(exchange->from);
}

static void free_rank(void *data)
{
    g_autofree cb_rank_record *rank = data;
    g_hash_table_unref(rank->communicators);
    g_hash_table_unref(rank->labels);
    cb_tally_clear(&rank->tally);
    g_array_unref(rank->exchanges);
    cb_timeline_clear(&rank->timeline);
}

void cb_job_reader_init(cb_job_reader *reader)
{
    *reader = (cb_job_reader){.ranks = g_ptr_array_new_with_free_func(free_rank),
                              .ranks_by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                              .recording.kernels = g_array_new(FALSE, FALSE, sizeof(cb_traced_kernel)),
                              .kernel_numbers = cb_numbering_new(),
                              .instance_numbers = cb_numbering_new(),
                              .notes = g_ptr_array_new_with_free_func(g_free)};
    cb_log_context_init(&reader->context);
}

void cb_job_reader_clear(cb_job_reader *reader)
{
    g_ptr_array_unref(reader->ranks);
    g_hash_table_unref(reader->ranks_by_name);
    cb_log_context_clear(&reader->context);
    g_array_unref(reader->recording.kernels);
    g_hash_table_unref(reader->kernel_numbers);
    g_hash_table_unref(reader->instance_numbers);
    g_ptr_array_unref(reader->notes);
}

void cb_job_note(cb_job_reader *reader, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    g_autofree char *note = g_strdup_vprintf(format, values);
    va_end(values);
    if (!g_ptr_array_find_with_equal_func(reader->notes, note, g_str_equal, NULL))
        g_ptr_array_add(reader->notes, g_steal_pointer(&note));
}

cb_rank_record *cb_job_rank(cb_job_reader *reader, cb_workload_source source, const char *name, cb_error *err)
{
    g_autofree char *key = g_strconcat((char[]){(char)('0' + source), '\0'}, name, NULL);
    cb_rank_record *rank = g_hash_table_lookup(reader->ranks_by_name, key);
    if (rank || (reader->ranks->len == MOST_GPUS && !cb_fail(err, "more than the limit of %d GPUs", MOST_GPUS)))
        return rank;
    rank = g_new(cb_rank_record, 1);
    *rank = (cb_rank_record){.source = source,
                             .communicators = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                             .labels = cb_numbering_new(),
                             .tally = cb_tally_empty(),
                             .exchanges = g_array_new(FALSE, FALSE, sizeof(cb_rank_exchange)),
                             .timeline = cb_timeline_empty()};
    g_array_set_clear_func(rank->exchanges, clear_exchange);
    g_hash_table_insert(reader->ranks_by_name, g_steal_pointer(&key), rank);
    g_ptr_array_add(reader->ranks, rank);
    return rank;
}

cb_rank_communicator *cb_rank_communicator_of(cb_rank_record *rank, const char *name)
{
    const char *id = cb_intern(name);
    cb_rank_communicator *communicator = g_hash_table_lookup(rank->communicators, id);
    if (!communicator) {
        communicator = g_memdup2(&(cb_rank_communicator){.id = id, .rank = -1}, sizeof *communicator);
        g_hash_table_insert(rank->communicators, (void *)id, communicator);
    }
    return communicator;
}

int cb_job_kernel(cb_job_reader *reader, const cb_traced_kernel *kernel)
{
    cb_numbering_key key = {{(uintptr_t)kernel->name, (uint64_t)kernel->ctas << 32 | kernel->threads,
                             (uint64_t)kernel->registers << 32 | kernel->lds_bytes,
                             (uint64_t)kernel->product.count << 32 | kernel->product.rows,
                             (uint64_t)kernel->product.inner << 32 | kernel->product.columns, kernel->follows_counter}};
    guint index = cb_numbering_find(reader->kernel_numbers, &key);
    if (index == reader->recording.kernels->len)
        g_array_append_val(reader->recording.kernels, *kernel);
    return (int)index;
}

bool cb_rank_describe(const cb_rank_communicator *communicator, cb_collective collective, cb_dtype dtype, double count,
                      cb_call *call)
{
    double bytes = count * cb_dtype_bytes(dtype) * (cb_collective_is_sliced(collective) ? communicator->ranks : 1);
    if (communicator->ranks < 2 || communicator->ranks > CB_MAX_RANKS || bytes < 0 || bytes > (double)CB_MAX_BYTES)
        return false;
    *call = (cb_call){.collective = collective,
                      .ranks = communicator->ranks,
                      .nodes = communicator->nodes,
                      .bytes = (uint64_t)round(bytes),
                      .dtype = dtype};
    return true;
}

/* The ranks of a job use their communicators in the same order, so those that play one part get one label. */
static void label(cb_rank_record *rank, cb_rank_communicator *communicator)
{
    for (uint64_t number = 1; !communicator->label; number++) {
        guint known = g_hash_table_size(rank->labels);
        if (cb_numbering_find(rank->labels, &(cb_numbering_key){{(uint64_t)communicator->ranks, number}}) == known)
            communicator->label = cb_intern_line("#%d", (int)number);
    }
}

static bool count(cb_job_reader *reader, size_t counters, cb_error *err)
{
    return (reader->counters += counters) <= MOST_COUNTERS ||
           cb_fail(err, "more than the limit of %d distinct calls over all GPUs", MOST_COUNTERS);
}

bool cb_rank_add_call(cb_job_reader *reader, cb_rank_record *rank, cb_rank_communicator *communicator,
                      const cb_call *call, int op, uint64_t sequence, cb_error *err)
{
    label(rank, communicator);
    guint before = rank->tally.entries->len;
    cb_workload_entry entry = {.call = *call,
                               .count = 1,
                               .communicator = communicator->label,
                               .stride = call->nodes ? 0 : communicator->stride};
    int index = cb_tally_add(&rank->tally, &entry, err);
    if (index >= 0 && op != CB_NO_INDEX) {
        cb_traced_op *timed = &g_array_index(rank->timeline.ops, cb_traced_op, op);
        cb_numbering_key key = {{rank->source, (uintptr_t)communicator->id, call->collective, call->bytes, sequence}};
        timed->group = index;
        if (call->collective != CB_SENDRECV)
            timed->instance = (int32_t)cb_numbering_find(reader->instance_numbers, &key);
    }
    return index >= 0 && count(reader, rank->tally.entries->len - before, err);
}

bool cb_rank_add_exchange(cb_job_reader *reader, cb_rank_record *rank, cb_rank_exchange exchange, cb_error *err)
{
    label(rank, exchange.communicator);
    exchange.sequence = exchange.communicator->exchanges++;
    g_array_append_val(rank->exchanges, exchange);
    return count(reader, 1 + (exchange.to ? exchange.communicator->ranks / 16 : 0), err);
}

int cb_rank_add_time(cb_rank_record *rank, double time_us)
{
    if (!(time_us > 0 && time_us < 1e12))
        return CB_NO_INDEX;
    cb_traced_op op = {.launch_us = NAN,
                       .time_us = (float)time_us,
                       .kernel = CB_NO_INDEX,
                       .group = CB_NO_INDEX,
                       .instance = CB_NO_INDEX,
                       .kind = CB_TRACED_COLLECTIVE};
    return (int)g_array_append_val(rank->timeline.ops, op)->len - 1;
}
