#include "db/store/fields.h"

#include <stddef.h>
#include <string.h>

#include "model/base/intern.h"
#include "model/base/names.h"
#include "model/plan/counts.h"

static const char *get_collective(const void *point)
{
    return cb_point_collective(point);
}

static const char *get_dtype(const void *point)
{
    return cb_point_dtype(point);
}

static const char *get_op(const void *point)
{
    return cb_point_op(point);
}

static const char *get_partition(const void *point)
{
    return cb_partition_name(((const cb_point *)point)->call.partition);
}

static const char *get_outcome(const void *point)
{
    return cb_outcome_names[((const cb_point *)point)->outcome];
}

static const char *get_counts(const void *point)
{
    const cb_counts *counts = ((const cb_point *)point)->call.counts;
    g_autofree char *text = counts ? cb_counts_format(counts) : NULL;
    return text ? cb_intern(text) : "";
}

static const char *get_state(const void *run)
{
    return cb_run_state_names[((const cb_run *)run)->state];
}

/* These three set the call's member or, for a name that it has no value for, the point's own. */
static bool set_collective(void *record, const char *name, cb_error *err)
{
    cb_point *point = record;
    point->call.collective = CB_ALLREDUCE;
    point->other_collective = cb_collective_parse(name, &point->call.collective, NULL) ? "" : cb_intern_lower(name);
    return *name || cb_fail(err, "the name is empty");
}

static bool set_dtype(void *record, const char *name, G_GNUC_UNUSED cb_error *err)
{
    cb_point *point = record;
    point->call.dtype = CB_F32;
    point->other_dtype = !*name || cb_dtype_parse(name, &point->call.dtype, NULL) ? "" : cb_intern_lower(name);
    return true;
}

static bool set_op(void *record, const char *name, G_GNUC_UNUSED cb_error *err)
{
    cb_point *point = record;
    point->call.op = CB_SUM;
    bool none = !*name || g_ascii_strcasecmp(name, "none") == 0;
    point->other_op = none || cb_redop_parse(name, &point->call.op, NULL) ? "" : cb_intern_lower(name);
    return true;
}

static bool set_partition(void *point, const char *name, cb_error *err)
{
    return cb_partition_parse(*name ? name : "spx", &((cb_point *)point)->call.partition, err);
}

static bool set_outcome(void *point, const char *name, cb_error *err)
{
    int row = *name ? cb_names_find(CB_NAMES(cb_outcome_names), "outcome", name, err) : CB_POINT_OK;
    ((cb_point *)point)->outcome = MAX(row, 0);
    return row >= 0;
}

static bool set_counts(void *point, const char *text, cb_error *err)
{
    return (((cb_point *)point)->call.counts = *text ? cb_counts_parse(text, err) : NULL) || !*text;
}

static bool set_state(void *run, const char *name, cb_error *err)
{
    int row = *name ? cb_names_find(CB_NAMES(cb_run_state_names), "state", name, err) : CB_RUN_COMPLETE;
    ((cb_run *)run)->state = MAX(row, 0);
    return row >= 0;
}

#define POINT(member) .offset = offsetof(cb_point, member)
#define RUN(member) .offset = offsetof(cb_run, member)

const cb_column cb_point_fields[] = {
    [CB_F_COLLECTIVE] = {"collective", CB_FIELD_ENUM, .get = get_collective, .set = set_collective},
    [CB_F_NODES] = {"nodes", CB_FIELD_INT, POINT(call.nodes)},
    [CB_F_RANKS] = {"ranks", CB_FIELD_INT, POINT(call.ranks)},
    [CB_F_BYTES] = {"bytes", CB_FIELD_SIZE, POINT(call.bytes)},
    [CB_F_ALGO] = {"algo", CB_FIELD_NAME, POINT(algo)},
    [CB_F_PROTO] = {"proto", CB_FIELD_NAME, POINT(proto)},
    [CB_F_CTAS] = {"ctas", CB_FIELD_INT, POINT(ctas), .optional = true},
    [CB_F_TIME] = {"time_us", CB_FIELD_REAL, POINT(time_us), .optional = true},
    [CB_F_INPLACE] = {"inplace", CB_FIELD_FLAG, POINT(call.inplace)},
    [CB_F_OUTCOME] = {"outcome", CB_FIELD_ENUM, .get = get_outcome, .set = set_outcome},
    [CB_F_FORCED] = {"forced", CB_FIELD_FLAG, POINT(forced)},
    [CB_F_DTYPE] = {"dtype", CB_FIELD_ENUM, .get = get_dtype, .set = set_dtype},
    [CB_F_OP] = {"op", CB_FIELD_ENUM, .get = get_op, .set = set_op},
    [CB_F_ROOT] = {"root", CB_FIELD_INT, POINT(call.root)},
    [CB_F_REGISTERED] = {"registered", CB_FIELD_FLAG, POINT(call.registered)},
    [CB_F_GRAPH] = {"graph", CB_FIELD_FLAG, POINT(call.graph)},
    [CB_F_GROUPED] = {"grouped", CB_FIELD_FLAG, POINT(call.grouped)},
    [CB_F_OFFSET] = {"offset", CB_FIELD_OFFSET, POINT(call.offset)},
    [CB_F_PARTITION] = {"partition", CB_FIELD_ENUM, .get = get_partition, .set = set_partition},
    [CB_F_CHUNK] = {"chunk", CB_FIELD_SIZE, POINT(chunk_bytes), .optional = true},
    [CB_F_CTAS_USED] = {"ctas_used", CB_FIELD_INT, POINT(ctas_used), .optional = true},
    [CB_F_CTA_SCALE] = {"cta_scale", CB_FIELD_INT, POINT(cta_scale), .optional = true},
    [CB_F_ASKED] = {"asked", CB_FIELD_TEXT, POINT(asked)},
    [CB_F_VARIANT] = {"variant", CB_FIELD_TEXT, POINT(variant)},
    [CB_F_REPEATS] = {"repeats", CB_FIELD_INT, POINT(repeats), .optional = true},
    [CB_F_SPREAD] = {"spread", CB_FIELD_REAL, POINT(spread), .optional = true},
    [CB_F_CAUSE] = {"cause", CB_FIELD_TEXT, POINT(cause)},
    [CB_F_COUNTS] = {"counts", CB_FIELD_ENUM, .get = get_counts, .set = set_counts, .since = 2},
    [CB_F_COMPUTE] = {"compute_us", CB_FIELD_REAL, POINT(compute_us), .optional = true, .since = 2},
    [CB_F_COMPUTE_ALONE] = {"compute_alone_us", CB_FIELD_REAL, POINT(compute_alone_us), .optional = true, .since = 2},
};

const cb_column cb_run_fields[] = {
    [CB_R_LABEL] = {"label", CB_FIELD_TEXT, RUN(label)},
    [CB_R_HOST] = {"host", CB_FIELD_TEXT, RUN(host)},
    [CB_R_GPU] = {"gpu", CB_FIELD_TEXT, RUN(gpu)},
    [CB_R_ARCH] = {"arch", CB_FIELD_TEXT, RUN(arch)},
    [CB_R_BACKEND] = {"backend", CB_FIELD_NAME, RUN(backend)},
    [CB_R_VIRTUAL] = {"virtual_ranks", CB_FIELD_FLAG, RUN(virtual_ranks)},
    [CB_R_VERSION] = {"version", CB_FIELD_TEXT, RUN(version)},
    [CB_R_POLICY] = {"policy", CB_FIELD_TEXT, RUN(policy)},
    [CB_R_ENVIRONMENT] = {"environment", CB_FIELD_LINES, RUN(environment)},
    [CB_R_HOSTS] = {"hosts", CB_FIELD_TEXT, RUN(hosts), .since = 2},
    [CB_R_OBSERVED] = {"observed", CB_FIELD_LINES, RUN(observed), .since = 2},
    [CB_R_STATE] = {"state", CB_FIELD_ENUM, .get = get_state, .set = set_state},
    [CB_R_FILE] = {"file", CB_FIELD_TEXT, RUN(source)},
    [CB_R_CREATED] = {"created", CB_FIELD_TEXT, RUN(created)},
    [CB_R_COMMAND] = {"command", CB_FIELD_TEXT, RUN(command)},
    [CB_R_DETAILS] = {"details", CB_FIELD_LINES, RUN(details)},
    [CB_R_FAILURE] = {"failure", CB_FIELD_TEXT, RUN(failure), .since = 2},
    [CB_R_DIGEST] = {"digest", CB_FIELD_TEXT, RUN(digest)},
};

const char *cb_field_text(const cb_column *field, const void *record)
{
    const char *text = field->get ? field->get(record) : *(const char *const *)((const char *)record + field->offset);
    return text ? text : "";
}

double cb_field_number(const cb_column *field, const void *record)
{
    const void *member = (const char *)record + field->offset;
    switch (field->kind) {
    case CB_FIELD_FLAG:
        return *(const bool *)member;
    case CB_FIELD_INT:
        return *(const int *)member;
    case CB_FIELD_OFFSET:
        return *(const uint32_t *)member;
    case CB_FIELD_SIZE:
        return (double)*(const uint64_t *)member;
    default:
        return *(const double *)member;
    }
}

bool cb_field_set_text(const cb_column *field, void *record, const char *text, cb_error *err)
{
    /* Neighbouring rows mostly repeat their names, and a comparison is much cheaper than a look-up. */
    if (*text && strcmp(cb_field_text(field, record), text) == 0)
        return true;
    if (field->set)
        return field->set(record, text, err);
    const char **member = (const char **)((char *)record + field->offset);
    *member = !*text ? "" : field->kind == CB_FIELD_NAME ? cb_intern_lower(text) : cb_intern(text);
    return true;
}

bool cb_field_set_number(const cb_column *field, void *record, double number, cb_error *err)
{
    static const double most[] = {[CB_FIELD_FLAG] = 1,
                                  [CB_FIELD_INT] = INT32_MAX,
                                  [CB_FIELD_OFFSET] = UINT32_MAX,
                                  [CB_FIELD_SIZE] = CB_MAX_BYTES,
                                  [CB_FIELD_REAL] = 1e15};
    if (!(number >= 0 && number <= most[field->kind]))
        return cb_fail(err, "%.15g is outside the range from 0 to %.15g", number, most[field->kind]);
    if (field->kind != CB_FIELD_REAL && number != (double)(int64_t)number)
        return cb_fail(err, "%.15g is not a whole number", number);
    void *member = (char *)record + field->offset;
    if (field->kind == CB_FIELD_FLAG)
        *(bool *)member = number != 0;
    else if (field->kind == CB_FIELD_INT)
        *(int *)member = (int)number;
    else if (field->kind == CB_FIELD_OFFSET)
        *(uint32_t *)member = (uint32_t)number;
    else if (field->kind == CB_FIELD_SIZE)
        *(uint64_t *)member = (uint64_t)number;
    else
        *(double *)member = number;
    return true;
}

cb_point cb_point_empty(void)
{
    return (cb_point){.other_collective = "",
                      .other_dtype = "",
                      .other_op = "",
                      .algo = "",
                      .proto = "",
                      .asked = "",
                      .variant = "",
                      .cause = ""};
}

cb_run cb_run_empty(void)
{
    cb_run run = {0};
    for (int i = 0; i < CB_RUN_FIELD_COUNT; i++)
        if (cb_field_is_text(&cb_run_fields[i]))
            cb_field_set_text(&cb_run_fields[i], &run, "", NULL);
    return run;
}
