/* The COLL lines of an NCCL_DEBUG=INFO log, which every rank prints for every call. */
#include <stdlib.h>
#include <string.h>

#include "db/import/job/reader.h"
#include "db/import/logs/debug.h"
#include "model/base/intern.h"

enum { ALIGNMENT_BYTES = 16 };

typedef struct {
    int peer;
    bool is_send;
    cb_call call;
} transfer;

/* AlltoAllv is logged as a send to and a receive from every peer, and so is AlltoAll by releases that have no call for
 * it. A group of such lines ends at another call, or where a peer comes again. */
typedef struct {
    cb_rank_record *record;
    cb_rank_communicator *communicator; /* of the open group */
    GArray *transfers;
    GByteArray *seen;             /* by peer: 1 for a send, and 2 for a receive */
    uint64_t counted_slice_bytes; /* of an AlltoAll that has just had a line of its own */
} gpu_log;

typedef struct {
    cb_job_reader *job;
    GHashTable *gpus; /* of gpu_log, by record */
    long calls;
    bool folded;
} log_reader;

static void free_gpu(void *data)
{
    g_autofree gpu_log *gpu = data;
    g_array_unref(gpu->transfers);
    g_byte_array_unref(gpu->seen);
}

/* A line starts with "HOST:PID:THREAD [DEVICE]", perhaps after a prefix. */
static gpu_log *find_gpu(log_reader *reader, const char *line, const char *mark, cb_error *err)
{
    const char *device = mark, *start = NULL;
    while (device > line && device[-1] != ' ')
        device--;
    for (start = device - (device > line); start > line && start[-1] != ' ' && device - start < 300;)
        start--;
    const char *thread = memrchr(start, ':', device - start);
    const char *process = thread ? memrchr(start, ':', thread - start) : NULL;
    char name[320];
    g_snprintf(name, sizeof name, "%.*s%.*s", (int)(thread ? thread - start : 0), start, (int)MIN(mark - device, 8),
               device);
    cb_rank_record *record = cb_job_rank(reader->job, CB_SOURCE_LOG, name, err);
    gpu_log *gpu = g_hash_table_lookup(reader->gpus, record);
    if (gpu || !record)
        return gpu;
    const char *host_start = process ? process : start;
    while (host_start > start && host_start[-1] != ':')
        host_start--;
    g_autofree char *host = g_strndup(host_start, process ? process - host_start : 0);
    record->timeline.host = cb_intern(host);
    gpu = g_new(gpu_log, 1);
    *gpu = (gpu_log){
        .record = record, .transfers = g_array_new(FALSE, FALSE, sizeof(transfer)), .seen = g_byte_array_new()};
    g_hash_table_insert(reader->gpus, record, gpu);
    return gpu;
}

/* Moves past the label and its number, in any base. "(nil)" is 0. */
static bool take(const char **at, const char *label, uint64_t *value)
{
    const char *found = strstr(*at, label);
    if (!found)
        return false;
    char *end = NULL;
    *value = strtoull(found + strlen(label), &end, 0);
    *at = end;
    return *end && strchr(" ](", *end); /* anything else is another line, written into this one */
}

/* An address may serve another communicator later, so its size is part of the name. */
static cb_rank_communicator *find_communicator(gpu_log *gpu, uint64_t address, uint64_t ranks)
{
    char name[48];
    g_snprintf(name, sizeof name, "%" G_GINT64_MODIFIER "x/%" G_GUINT64_FORMAT, address, ranks);
    cb_rank_communicator *communicator = cb_rank_communicator_of(gpu->record, name);
    communicator->ranks = (int)MIN(ranks, CB_MAX_RANKS + 1);
    return communicator;
}

static void read_communicator(gpu_log *gpu, const char *text)
{
    uint64_t address = 0, rank = 0, ranks = 0, value = 0;
    if (!take(&text, "comm ", &address) || !take(&text, " rank ", &rank) ||
        !(take(&text, " nRanks ", &ranks) || take(&text, " nranks ", &ranks)) || rank >= MIN(ranks, CB_MAX_RANKS))
        return;
    cb_rank_communicator *communicator = find_communicator(gpu, address, ranks);
    communicator->rank = (int)rank;
    if (take(&text, " nNodes ", &value) && value <= CB_MAX_RANKS)
        communicator->nodes = (int)value;
    if (take(&text, " commId ", &value))
        communicator->id = cb_intern_line("%" G_GINT64_MODIFIER "x", value);
}

typedef struct {
    char name[40];
    uint64_t send, receive, count, dtype, op, root, comm, ranks;
} logged_call;

static bool parse_call(const char *mark, const char *at, logged_call *logged)
{
    const char *name = at;
    while (name > mark && g_ascii_isalpha(name[-1]))
        name--;
    g_strlcpy(logged->name, name, MIN((size_t)(at - name) + 1, sizeof logged->name));
    return take(&at, " sendbuff ", &logged->send) && take(&at, " recvbuff ", &logged->receive) &&
           take(&at, " count ", &logged->count) && take(&at, " datatype ", &logged->dtype) &&
           take(&at, " op ", &logged->op) && take(&at, " root ", &logged->root) && take(&at, " comm ", &logged->comm) &&
           take(&at, "[nranks=", &logged->ranks);
}

static bool describe(const cb_rank_communicator *communicator, const logged_call *logged, cb_collective collective,
                     cb_call *call)
{
    /* The values of ncclDataType_t and ncclRedOp_t. Later reductions are ones that the job made by premultiplying. */
    static const cb_dtype dtypes[] = {CB_I8,  CB_U8,  CB_I32, CB_U32,  CB_I64,    CB_U64,
                                      CB_F16, CB_F32, CB_F64, CB_BF16, CB_F8E4M3, CB_F8E5M2};
    static const cb_redop ops[] = {CB_SUM, CB_PROD, CB_MAX, CB_MIN, CB_AVG, CB_MULSUM};
    if (logged->dtype >= G_N_ELEMENTS(dtypes) || collective == CB_ALLTOALLV ||
        (collective == CB_SENDRECV && logged->root >= logged->ranks) ||
        !cb_rank_describe(communicator, collective, dtypes[logged->dtype], (double)logged->count, call))
        return false;
    call->op = cb_collective_reduces(collective) ? ops[MIN(logged->op, G_N_ELEMENTS(ops) - 1)] : CB_SUM;
    call->root = collective != CB_SENDRECV && logged->root < logged->ranks ? (int)logged->root : 0;
    call->offset = (uint32_t)MAX(logged->send % ALIGNMENT_BYTES, logged->receive % ALIGNMENT_BYTES);
    uint64_t distance = MAX(logged->send, logged->receive) - MIN(logged->send, logged->receive);
    call->inplace = logged->send && logged->receive && distance < call->bytes;
    return true;
}

static bool add_exchange(log_reader *reader, gpu_log *gpu, cb_error *err)
{
    const transfer *all = (const transfer *)gpu->transfers->data;
    int ranks = gpu->communicator->ranks;
    cb_rank_exchange exchange = {.communicator = gpu->communicator, .dtype = all->call.dtype, .op = CB_NO_INDEX};
    bool even = gpu->transfers->len >= 2 * (guint)(ranks - 1);
    for (guint i = 0; i < gpu->transfers->len; i++)
        even = even && all[i].call.bytes == all->call.bytes;
    if (even && all->call.bytes == gpu->counted_slice_bytes)
        return true;
    exchange.sent_bytes = exchange.received_bytes = even ? all->call.bytes * ranks : 0;
    exchange.to = even ? NULL : g_new0(uint64_t, ranks);
    exchange.from = even ? NULL : g_new0(uint64_t, ranks);
    for (guint i = 0; !even && i < gpu->transfers->len; i++) {
        (all[i].is_send ? exchange.to : exchange.from)[all[i].peer] = all[i].call.bytes;
        *(all[i].is_send ? &exchange.sent_bytes : &exchange.received_bytes) += all[i].call.bytes;
    }
    return cb_rank_add_exchange(reader->job, gpu->record, exchange, err);
}

/* Empty parts of an exchange may have no line, but a pipeline's stage has two peers at most. */
static bool is_exchange(int ranks, int sends, int receives)
{
    return MIN(sends, receives) >= MAX(ranks - 1, 2) || (MIN(sends, receives) > 0 && MAX(sends, receives) > 2);
}

static bool close_group(log_reader *reader, gpu_log *gpu, cb_error *err)
{
    const transfer *all = (const transfer *)gpu->transfers->data;
    int sends = 0, count = (int)gpu->transfers->len;
    if (!count)
        return true;
    for (int i = 0; i < count; i++) {
        sends += all[i].is_send;
        gpu->seen->data[all[i].peer] = 0;
    }
    bool whole = is_exchange(gpu->communicator->ranks, sends, count - sends);
    bool added = !whole || add_exchange(reader, gpu, err);
    for (int i = 0; !whole && added && i < count; i++)
        added = !all[i].is_send ||
                cb_rank_add_call(reader->job, gpu->record, gpu->communicator, &all[i].call, CB_NO_INDEX, 0, err);
    g_array_set_size(gpu->transfers, 0);
    gpu->counted_slice_bytes = 0;
    return added;
}

static bool add_transfer(log_reader *reader, gpu_log *gpu, cb_rank_communicator *communicator, const transfer *next,
                         cb_error *err)
{
    guint8 mark = next->is_send ? 1 : 2;
    while (gpu->seen->len <= (guint)next->peer)
        g_byte_array_append(gpu->seen, &(guint8){0}, 1);
    if ((communicator != gpu->communicator || gpu->seen->data[next->peer] & mark) && !close_group(reader, gpu, err))
        return false;
    gpu->communicator = communicator;
    gpu->seen->data[next->peer] |= mark;
    g_array_append_val(gpu->transfers, *next);
    return true;
}

static bool add_call(log_reader *reader, gpu_log *gpu, const logged_call *logged, cb_error *err)
{
    bool by_msccl = g_str_has_prefix(logged->name, "mscclFunc");
    const char *name = logged->name + (by_msccl ? strlen("mscclFunc") : 0);
    bool is_send = strcmp(name, "Send") == 0, is_transfer = is_send || strcmp(name, "Recv") == 0;
    cb_rank_communicator *communicator = find_communicator(gpu, logged->comm, logged->ranks);
    cb_collective collective = CB_SENDRECV;
    cb_call call;
    reader->calls++;
    reader->job->uses_msccl |= by_msccl;
    if ((!is_transfer && !cb_collective_parse(name, &collective, NULL)) ||
        !describe(communicator, logged, collective, &call)) {
        gpu->record->tally.unmodelled += logged->ranks != 1 && (is_send || !is_transfer);
        return true;
    }
    if (is_transfer)
        return add_transfer(reader, gpu, communicator, &(transfer){(int)logged->root, is_send, call}, err);
    if (!close_group(reader, gpu, err))
        return false;
    gpu->counted_slice_bytes = collective == CB_ALLTOALL ? call.bytes / call.ranks : 0;
    return cb_rank_add_call(reader->job, gpu->record, communicator, &call, CB_NO_INDEX, 0, err);
}

static bool read_facts(cb_job_reader *job, const char *line, const char *mark, cb_error *err)
{
    const char *version = job->context.version;
    if (cb_debug_version(line, &job->context) && version && version != job->context.version)
        return cb_fail(err, "this is of release %s, and an earlier line or file of %s; give one job at a time",
                       job->context.version, version);
    if (mark) {
        cb_debug_observe(mark, &job->context);
        job->uses_network |= strstr(mark, " via NET/") != NULL;
    }
    return true;
}

static bool read_line(log_reader *reader, const char *line, cb_error *err)
{
    const char *mark = cb_debug_mark(line), *call = mark ? strstr(mark, ": opCount ") : NULL;
    logged_call logged;
    if (!call && !read_facts(reader->job, line, mark, err))
        return false;
    if (call ? !parse_call(mark, call, &logged) : !mark || !strcasestr(mark, " nranks "))
        return true;
    reader->folded |= call && strstr(call, "x across cluster]");
    gpu_log *gpu = find_gpu(reader, line, mark, err);
    if (gpu && !call)
        read_communicator(gpu, mark);
    return gpu && (!call || add_call(reader, gpu, &logged, err));
}

bool cb_job_read_log(cb_job_reader *job, cb_input *input, bool *found, cb_error *err)
{
    g_autoptr(GHashTable) gpus = g_hash_table_new_full(NULL, NULL, NULL, free_gpu);
    log_reader reader = {.job = job, .gpus = gpus};
    char *line = NULL;
    do {
        if (!cb_input_line(input, &line, err))
            return false;
        if (line && !read_line(&reader, line, err))
            return cb_fail_in(err, "%s:%ld", input->name, input->line);
    } while (line);
    g_autoptr(GList) all = g_hash_table_get_values(gpus);
    for (GList *gpu = all; gpu; gpu = gpu->next)
        if (!close_group(&reader, gpu->data, err))
            return cb_fail_in(err, "%s", input->name);
    if (reader.folded)
        cb_job_note(job,
                    "%s: Ray has folded repeated lines, so most calls are missing; run the job again with "
                    "RAY_DEDUP_LOGS=0",
                    input->name);
    *found = reader.calls > 0;
    return true;
}
