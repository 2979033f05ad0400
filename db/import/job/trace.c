#include "db/import/job/trace.h"

#include <stdlib.h>

#include "db/import/job/numbering.h"
#include "db/import/job/torch.h"
#include "model/base/intern.h"

#define HOW_TO_RECORD "record it with torch.profiler.profile(activities=[ProfilerActivity.CPU, ProfilerActivity.CUDA])"

enum { MOST_OPS = 1 << 26, COUNTER_BYTES = 4 };

/* A call of the host that puts work on a stream. */
typedef struct {
    int correlation; /* first, since launches are sorted by it */
    float time_us;
    double start_us;
    int32_t shape; /* on ROCm, a kernel that has the launch's grid and LDS; else CB_NO_INDEX */
    bool is_graph, copies;
} launch;

/* An operator that multiplies matrices. */
typedef struct {
    int operator_id; /* first, since products are sorted by it */
    cb_product_shape shape;
} product;

typedef struct {
    double start_us;
    int64_t operator_id;
} stream_wait;

/* Kineto ties a kernel to the operator that launched it by the "External id", and to the launch by the "correlation".
 * Events come in any order, so until the end an op's `instance` is its correlation, and its `group` an index in
 * `operator_ids` (for a collective), its operator (for compute) or whether it fills one word (for a copy). */
struct cb_trace_reader {
    cb_job_reader *job;
    cb_timeline timeline;
    GArray *launches, *waits, *operator_ids;
    GArray *products;    /* of product */
    GHashTable *calls;   /* of cb_torch_call, by operator */
    GHashTable *streams; /* numbers device and stream */
    int stream_devices[CB_MAX_STREAMS];
    int steps;
    bool has_events;
};

static void free_call(void *data)
{
    g_autofree cb_torch_call *call = data;
    g_free(call->in_split);
    g_free(call->out_split);
}

cb_trace_reader *cb_trace_reader_new(cb_job_reader *job)
{
    cb_trace_reader *trace = g_new(cb_trace_reader, 1);
    *trace = (cb_trace_reader){.job = job,
                               .timeline = cb_timeline_empty(),
                               .launches = g_array_new(FALSE, FALSE, sizeof(launch)),
                               .waits = g_array_new(FALSE, FALSE, sizeof(stream_wait)),
                               .products = g_array_new(FALSE, FALSE, sizeof(product)),
                               .operator_ids = g_array_new(FALSE, FALSE, sizeof(int64_t)),
                               .calls = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, free_call),
                               .streams = cb_numbering_new()};
    return trace;
}

void cb_trace_reader_free(cb_trace_reader *trace)
{
    if (!trace)
        return;
    cb_timeline_clear(&trace->timeline);
    g_array_unref(trace->launches);
    g_array_unref(trace->waits);
    g_array_unref(trace->products);
    g_array_unref(trace->operator_ids);
    g_hash_table_unref(trace->calls);
    g_hash_table_unref(trace->streams);
    g_free(trace);
}

bool cb_trace_reader_has_events(const cb_trace_reader *trace)
{
    return trace->has_events;
}

static int64_t id_of(const cJSON *object, const char *key)
{
    return (int64_t)fmod(fabs(cb_job_number(object, key, 0)), 0x1p53);
}

static int32_t correlation_of(const cJSON *args)
{
    return (int32_t)(id_of(args, "correlation") & G_MAXINT32);
}

static uint32_t volume_of(const cJSON *args, const char *key)
{
    const cJSON *extent = cb_json_get_items(args, key);
    double volume = extent != NULL;
    for (; extent; extent = extent->next)
        volume *= extent->valuedouble;
    return volume >= 1 ? (uint32_t)fmin(volume, G_MAXINT32) : 0;
}

static cb_traced_kernel kernel_of(const char *name, const cJSON *args)
{
    return (cb_traced_kernel){.name = cb_intern(name),
                              .ctas = volume_of(args, "grid"),
                              .threads = volume_of(args, "block"),
                              .registers = cb_job_count(args, "registers per thread"),
                              .lds_bytes = cb_job_count(args, "shared memory")};
}

/* Keeps the collective that the arguments describe, if any. */
static bool keep_call(cb_trace_reader *trace, const cJSON *args, int64_t operator_id)
{
    const char *name = cb_json_get_text(args, "Collective name");
    if (!*name || strcmp(name, "wait") == 0 || strcmp(name, "init") == 0)
        return false;
    cb_torch_call call = {.name = cb_intern(name),
                          .dtype = cb_intern(cb_json_get_text(args, "dtype")),
                          .group = cb_intern(cb_json_get_text(args, "Process Group Name")),
                          .description = cb_intern(cb_json_get_text(args, "Process Group Description")),
                          .members = cb_intern(cb_json_get_text(args, "Process Group Ranks")),
                          .in_split = g_strdup(cb_json_get_text(args, "In split size")),
                          .out_split = g_strdup(cb_json_get_text(args, "Out split size")),
                          .ranks = cb_job_count(args, "Group size"),
                          .in_count = cb_job_number(args, "In msg nelems", -1),
                          .out_count = cb_job_number(args, "Out msg nelems", -1),
                          .sequence = cb_job_number(args, "Seq", -1)};
    g_hash_table_insert(trace->calls, g_memdup2(&operator_id, sizeof operator_id), g_memdup2(&call, sizeof call));
    return true;
}

static bool is_library_kernel(const char *name)
{
    name += g_str_has_prefix(name, "void ") ? strlen("void ") : 0;
    return g_str_has_prefix(name, "nccl") || g_str_has_prefix(name, "rccl") || g_str_has_prefix(name, "msccl");
}

static bool add_op(cb_trace_reader *trace, const cJSON *event, cb_traced_op op, cb_error *err)
{
    const cJSON *args = cb_json_get(event, "args");
    const char *name = cb_json_get_text(event, "name");
    int device = cb_job_count(args, "device");
    int64_t stream = cb_json_get(args, "stream") ? id_of(args, "stream") : id_of(event, "tid");
    guint number = cb_numbering_find(trace->streams, &(cb_numbering_key){{(uint64_t)device, (uint64_t)stream}});
    if (number >= CB_MAX_STREAMS || trace->timeline.ops->len == MOST_OPS)
        return cb_fail(err, "more than the limit of %d streams or %d kernels", CB_MAX_STREAMS, MOST_OPS);
    trace->stream_devices[number] = device;
    cb_traced_kernel kernel = kernel_of(name, args);
    op.kernel = cb_job_kernel(trace->job, &kernel);
    op.stream = (uint16_t)number;
    op.instance = correlation_of(args);
    int64_t operator_id = id_of(args, "External id");
    op.group = op.kind == CB_TRACED_COMPUTE
                   ? (int32_t)(operator_id & G_MAXINT32)
                   : g_str_has_prefix(name, "Memset") && cb_job_count(args, "bytes") == COUNTER_BYTES;
    operator_id = operator_id ? operator_id : -1 - (int64_t)trace->operator_ids->len;
    if (op.kind == CB_TRACED_COMPUTE && (keep_call(trace, args, operator_id) || is_library_kernel(name))) {
        op.kind = CB_TRACED_COLLECTIVE;
        op.group = (int32_t)g_array_append_val(trace->operator_ids, operator_id)->len - 1;
    }
    g_array_append_val(trace->timeline.ops, op);
    return true;
}

static void add_host_call(cb_trace_reader *trace, const cJSON *event, double start_us, double time_us)
{
    const cJSON *args = cb_json_get(event, "args");
    const char *name = cb_json_get_text(event, "name");
    if (strstr(name, "WaitEvent")) {
        g_array_append_val(trace->waits, ((stream_wait){start_us, id_of(args, "External id")}));
    } else if (strstr(name, "Synchronize")) {
        cb_host_sync sync = {start_us, start_us + time_us, strstr(name, "Device") || strstr(name, "Ctx")};
        g_array_append_val(trace->timeline.syncs, sync);
    } else {
        cb_traced_kernel shape = kernel_of("", args);
        /* These two take the grid in threads. */
        if (shape.threads && (strstr(name, "hipExtModuleLaunch") || strstr(name, "hipHccModuleLaunch")))
            shape.ctas = (uint32_t)cb_div_up(shape.ctas, shape.threads);
        launch made = {.start_us = start_us,
                       .time_us = (float)time_us,
                       .correlation = correlation_of(args),
                       .shape = shape.ctas ? cb_job_kernel(trace->job, &shape) : CB_NO_INDEX,
                       .is_graph = strstr(name, "Graph") != NULL,
                       .copies = strstr(name, "Memcpy") != NULL};
        g_array_append_val(trace->launches, made);
    }
}

static uint32_t extent_of(const cJSON *shape, int from_end)
{
    const cJSON *extent = cJSON_GetArrayItem(shape, cJSON_GetArraySize(shape) - 1 - from_end);
    return extent && extent->valuedouble >= 1 ? (uint32_t)fmin(extent->valuedouble, G_MAXINT32) : 0;
}

/* The factors are the first two inputs, or follow the one that is added. */
static void add_product(cb_trace_reader *trace, const cJSON *event)
{
    const cJSON *args = cb_json_get(event, "args"), *left = cb_json_get_items(args, "Input Dims");
    left = left && strstr(cb_json_get_text(event, "name"), "add") ? left->next : left;
    product made = {.operator_id = (int)(id_of(args, "External id") & G_MAXINT32),
                    .shape = {.count = MAX(extent_of(left, 2), 1),
                              .rows = extent_of(left, 1),
                              .inner = extent_of(left, 0),
                              .columns = left ? extent_of(left->next, 0) : 0}};
    if (made.shape.rows && made.shape.inner && made.shape.columns)
        g_array_append_val(trace->products, made);
}

typedef enum {
    OTHER_EVENT,
    KERNEL_EVENT,
    COPY_EVENT,
    HOST_CALL_EVENT,
    COLLECTIVE_EVENT,
    PRODUCT_EVENT,
    STEP_EVENT
} event_kind;

/* The start of the string under a key, which is given with its quotes. */
static void glance(const char *text, size_t length, const char *key, char *start, size_t room)
{
    const char *at = memmem(text, length, key, strlen(key));
    at = at ? at + strlen(key) + strspn(at + strlen(key), ": \t\r\n") : "";
    size_t kept = 0;
    for (bool is_text = *at++ == '"'; is_text && kept + 1 < room && at[kept] && at[kept] != '"'; kept++)
        start[kept] = g_ascii_tolower(at[kept]);
    start[kept] = '\0';
}

/* The categories without a prefix are those of PyTorch before 1.13. */
static event_kind kind_of(const char *text, size_t length)
{
    static const char *const copies[] = {"gpu_memcpy", "gpu_memset", "memcpy", "memset", NULL};
    static const char *const runtimes[] = {"cuda_runtime", "cuda_driver", "runtime", NULL};
    static const char *const products[] = {"aten::mm",      "aten::addmm",      "aten::bmm",
                                           "aten::baddbmm", "aten::_scaled_mm", NULL};
    char category[24], name[48];
    glance(text, length, "\"cat\"", category, sizeof category);
    if (strcmp(category, "kernel") == 0)
        return KERNEL_EVENT;
    if (g_strv_contains(copies, category))
        return COPY_EVENT;
    bool of_runtime = g_strv_contains(runtimes, category);
    if (!of_runtime && strcmp(category, "cpu_op") != 0 && strcmp(category, "user_annotation") != 0)
        return OTHER_EVENT;
    glance(text, length, "\"name\"", name, sizeof name);
    if (!of_runtime)
        return strcmp(name, "record_param_comms") == 0   ? COLLECTIVE_EVENT
               : g_strv_contains(products, name)         ? PRODUCT_EVENT
               : g_str_has_prefix(name, "profilerstep#") ? STEP_EVENT
                                                         : OTHER_EVENT;
    bool matters = strstr(name, "launch") || strstr(name, "memcpy") || strstr(name, "memset") ||
                   strstr(name, "synchronize") || strstr(name, "waitevent");
    return matters ? HOST_CALL_EVENT : OTHER_EVENT;
}

bool cb_trace_reader_add(cb_trace_reader *trace, const char *text, size_t length, cb_error *err)
{
    trace->has_events = trace->has_events || memmem(text, length, "\"ph\"", 4);
    event_kind kind = kind_of(text, length);
    trace->steps += kind == STEP_EVENT;
    if (kind == OTHER_EVENT || kind == STEP_EVENT)
        return true;
    g_autoptr(cJSON) event = cJSON_ParseWithLength(text, length);
    const cJSON *args = cb_json_get(event, "args");
    if (kind == COLLECTIVE_EVENT) {
        keep_call(trace, args, id_of(args, "External id"));
        return true;
    }
    if (!event)
        return cb_fail(err, "an event is not valid JSON");
    double start_us = cb_job_number(event, "ts", NAN), time_us = cb_job_number(event, "dur", NAN);
    if (!(fabs(start_us) < 1e17 && time_us >= 0 && time_us < 1e12))
        return true;
    if (kind == HOST_CALL_EVENT)
        add_host_call(trace, event, start_us, time_us);
    if (kind == PRODUCT_EVENT)
        add_product(trace, event);
    if (kind != KERNEL_EVENT && kind != COPY_EVENT)
        return true;
    cb_traced_op op = {.start_us = start_us,
                       .launch_us = NAN,
                       .time_us = (float)time_us,
                       .kind = kind == KERNEL_EVENT ? CB_TRACED_COMPUTE : CB_TRACED_COPY};
    return add_op(trace, event, op, err);
}

/* A process may have touched other GPUs than its own. */
static int keep_busiest_device(cb_trace_reader *trace, const char *path)
{
    GArray *ops = trace->timeline.ops;
    cb_traced_op *all = (cb_traced_op *)ops->data;
    double busy_us[CB_MAX_STREAMS] = {0};
    int busiest = 0;
    for (guint i = 0; i < ops->len; i++)
        if ((busy_us[all[i].stream] += all[i].time_us) > busy_us[busiest])
            busiest = all[i].stream;
    int device = trace->stream_devices[busiest];
    guint kept = 0;
    for (guint i = 0; i < ops->len; i++)
        if (trace->stream_devices[all[i].stream] == device)
            all[kept++] = all[i];
    if (kept < ops->len)
        cb_job_note(trace->job, "%s has events of several GPUs; those of GPU %d, the busiest, are read", path, device);
    g_array_set_size(ops, kept);
    return device;
}

static void join_launch(cb_trace_reader *trace, cb_traced_op *op, int32_t operator_id, bool follows_counter)
{
    const launch *found = NULL;
    if (op->instance && trace->launches->len)
        found = bsearch(&op->instance, trace->launches->data, trace->launches->len, sizeof *found, cb_compare_ints);
    op->instance = CB_NO_INDEX;
    op->in_graph = found && found->is_graph;
    op->launch_us = found ? fmin(found->start_us, op->start_us) : NAN;
    /* A copy to pageable memory holds the host until it is done. */
    if (found && found->copies && cb_traced_end_us(op) <= found->start_us + found->time_us)
        g_array_append_val(trace->timeline.syncs,
                           ((cb_host_sync){found->start_us, found->start_us + found->time_us, false}));
    const cb_traced_kernel *kernels = (const cb_traced_kernel *)trace->job->recording.kernels->data;
    cb_traced_kernel kernel = kernels[op->kernel];
    bool has_shape = found && found->shape != CB_NO_INDEX;
    if (has_shape) {
        kernel.ctas = kernels[found->shape].ctas;
        kernel.threads = kernels[found->shape].threads;
        kernel.lds_bytes = MAX(kernel.lds_bytes, kernels[found->shape].lds_bytes);
    }
    const product *shapes = NULL;
    if (operator_id && trace->products->len)
        shapes = bsearch(&operator_id, trace->products->data, trace->products->len, sizeof *shapes, cb_compare_ints);
    kernel.product = shapes ? shapes->shape : (cb_product_shape){0};
    kernel.follows_counter = follows_counter;
    if (has_shape || shapes || follows_counter)
        op->kernel = cb_job_kernel(trace->job, &kernel);
}

static bool join_ops(cb_trace_reader *trace, cb_rank_record *rank, const char *path, cb_error *err)
{
    bool after_counter[CB_MAX_STREAMS] = {false};
    double undescribed = 0;
    g_autoptr(GHashTable) counted = g_hash_table_new(NULL, NULL);
    g_array_sort(trace->launches, cb_compare_ints);
    g_array_sort(trace->products, cb_compare_ints);
    for (guint i = 0; i < rank->timeline.ops->len; i++) {
        cb_traced_op *op = &g_array_index(rank->timeline.ops, cb_traced_op, i);
        int noted = op->group;
        op->group = CB_NO_INDEX;
        bool computes = op->kind == CB_TRACED_COMPUTE;
        join_launch(trace, op, computes ? noted : 0, computes && after_counter[op->stream]);
        after_counter[op->stream] = op->kind == CB_TRACED_COPY && noted;
        if (op->kind != CB_TRACED_COLLECTIVE)
            continue;
        cb_torch_call *call = g_hash_table_lookup(trace->calls, &g_array_index(trace->operator_ids, int64_t, noted));
        undescribed += !call;
        if (call && g_hash_table_add(counted, call) && !cb_torch_add_call(trace->job, rank, call, (int)i, err))
            return false;
    }
    if (undescribed > 0 && !rank->tally.entries->len && !rank->exchanges->len)
        cb_job_note(trace->job,
                    "%s does not describe its collectives, as where they ran in a graph or not through "
                    "torch.distributed, or CPU activity was not recorded; a log with COLL lines has their sizes",
                    path);
    rank->tally.unmodelled += undescribed;
    return true;
}

/* The waits inside a collective's operator are those of its own stream, and say nothing of the others. */
static void keep_waits(const cb_trace_reader *trace, cb_timeline *timeline)
{
    for (guint i = 0; i < trace->waits->len; i++) {
        const stream_wait *wait = &g_array_index(trace->waits, stream_wait, i);
        if (!wait->operator_id || !g_hash_table_contains(trace->calls, &wait->operator_id))
            g_array_append_val(timeline->waits, wait->start_us);
    }
    g_array_sort(timeline->waits, cb_compare_reals);
    g_array_sort(timeline->syncs, cb_compare_reals);
}

static void read_header(cb_job_reader *job, const cJSON *header, int device)
{
    const cJSON *properties = cb_json_get_items(header, "deviceProperties");
    while (properties && properties->next && cb_job_count(properties, "id") != device)
        properties = properties->next;
    if (properties)
        job->recording.gpu =
            (cb_traced_gpu){.name = cb_intern(cb_json_get_text(properties, "name")),
                            .cus = cb_job_count(properties, "numSms"),
                            .warp_threads = cb_job_count(properties, "warpSize"),
                            .cu_threads = cb_job_count(properties, "maxThreadsPerMultiprocessor"),
                            .cu_registers = cb_job_count(properties, "regsPerMultiprocessor"),
                            .cu_lds_bytes = MAX(cb_job_count(properties, "sharedMemPerMultiprocessor"),
                                                cb_job_count(properties, "maxSharedMemoryPerMultiProcessor"))};
    if (cb_json_get(properties, "maxSharedMemoryPerMultiProcessor") || cb_json_get(header, "hip_runtime_version"))
        job->context.library = cb_intern("rccl");
    else if (cb_json_get(properties, "sharedMemPerMultiprocessor"))
        job->context.library = cb_intern("nccl");
    int hip = cb_job_count(header, "hip_runtime_version");
    if (hip)
        cb_variables_set(job->context.observed, "hip",
                         cb_intern_line("%d.%d.%d", hip / 10000000, hip / 100000 % 100, hip % 100000));
    const cJSON *distributed = cb_json_get(header, "distributedInfo");
    cb_torch_version(job, cb_json_get_text(distributed, "nccl_version"));
    job->job_ranks = MAX(job->job_ranks, MIN(cb_job_count(distributed, "world_size"), CB_MAX_RANKS));
}

bool cb_trace_reader_finish(cb_trace_reader *trace, const char *path, const cJSON *header, cb_error *err)
{
    if (!trace->timeline.ops->len)
        return cb_fail(err, "the trace has no GPU events; " HOW_TO_RECORD);
    const cJSON *distributed = cb_json_get(header, "distributedInfo");
    int number = cb_json_get(distributed, "rank") ? cb_job_count(distributed, "rank") : -1;
    g_autofree char *name = number < 0 ? g_strdup(path) : g_strdup_printf("rank %d", number);
    cb_rank_record *rank = cb_job_rank(trace->job, CB_SOURCE_TRACE, name, err);
    if (!rank)
        return false;
    if (rank->timeline.ops->len)
        return cb_fail(err, "an earlier trace is of %s too; give one trace for each rank, all of the same steps", name);
    read_header(trace->job, header, keep_busiest_device(trace, path));
    trace->job->recording.steps = MAX(trace->job->recording.steps, trace->steps);
    g_array_sort(trace->timeline.ops, cb_compare_reals);
    cb_timeline_clear(&rank->timeline);
    rank->timeline = (cb_timeline){.rank = number,
                                   .host = cb_intern(cb_json_get_text(header, "host_name")),
                                   .ops = g_array_ref(trace->timeline.ops),
                                   .syncs = g_array_ref(trace->timeline.syncs),
                                   .waits = g_array_ref(trace->timeline.waits),
                                   .streams = (int)g_hash_table_size(trace->streams)};
    bool joined = join_ops(trace, rank, path, err);
    keep_waits(trace, &rank->timeline);
    return joined;
}
