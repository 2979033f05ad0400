#include "db/import/logs/shape.h"

#include <math.h>
#include <string.h>

#include "db/store/fields.h"
#include "db/store/vocabulary.h"

typedef enum { UNKNOWN, NO, YES } answer;

typedef struct {
    const cb_draft *draft;
    const cb_import_facts *facts;
    const cb_log_row *sharpest; /* the row whose bandwidths have the most digits */
    double least_ratio, most_ratio;
    uint64_t slices; /* size over the bytes of `count`, or 0 */
    answer checks_inplace;
} evidence;

/* A row that contradicts itself is passed over, unless most do: then they count their bytes in another way. */
static const cb_log_row *find_sharpest(const GArray *rows)
{
    const cb_log_row *sharpest[2] = {0}; /* of the rows that disagree, and of those that agree */
    guint precise[2] = {0};
    for (guint i = 0; i < rows->len; i++) {
        const cb_log_row *row = &g_array_index(rows, cb_log_row, i);
        bool agrees = cb_log_row_agrees(row, (double)row->point.call.bytes);
        precise[agrees] += row->algbw.value > 200 * row->algbw.error;
        if (!sharpest[agrees] || row->algbw.value > sharpest[agrees]->algbw.value)
            sharpest[agrees] = row;
    }
    return sharpest[sharpest[true] && precise[true] >= precise[false]];
}

static evidence gather(const cb_draft *draft)
{
    evidence seen = {.draft = draft, .facts = &draft->intake->facts, .sharpest = find_sharpest(draft->rows)};
    bool checks_outofplace = false;
    for (guint i = 0; i < draft->rows->len; i++) {
        const cb_log_row *row = &g_array_index(draft->rows, cb_log_row, i);
        checks_outofplace |= !row->point.call.inplace && row->wrong >= 0;
        if (row->point.call.inplace && checks_outofplace)
            seen.checks_inplace = row->wrong >= 0 ? YES : NO;
    }
    const cb_log_row *row = seen.sharpest;
    g_assert(row);
    double least_algbw = row->algbw.value - row->algbw.error;
    seen.least_ratio = (row->busbw.value - row->busbw.error) / (row->algbw.value + row->algbw.error) - 1e-6;
    seen.most_ratio = least_algbw > 0 ? (row->busbw.value + row->busbw.error) / least_algbw + 1e-6 : INFINITY;
    uint64_t elements = row->point.call.bytes / cb_dtype_bytes(row->point.call.dtype);
    seen.slices = row->count && !*row->point.other_dtype && elements % row->count == 0 ? elements / row->count : 0;
    return seen;
}

/* Finds a convention that the rows follow. A collective that is not modelled may follow any, and so may uneven counts.
 */
static bool find_convention(const evidence *seen, const char *name, int ranks, cb_convention *found)
{
    cb_call call = {.ranks = ranks, .bytes = 1};
    *found = (cb_convention){1, NAN};
    if (!cb_collective_parse(name, &call.collective, NULL) || call.collective == CB_ALLTOALLV)
        return true;
    bool sliced = cb_collective_is_sliced(call.collective);
    bool is_rooted = call.collective == CB_GATHER || call.collective == CB_SCATTER;
    double usual = cb_call_busbw(&call, 1) / cb_call_algbw(&call, 1), bytes = (double)seen->sharpest->point.call.bytes;
    const struct {
        bool applies;
        cb_convention way;
    } ways[] = {
        {true, {1, usual}},
        {sliced, {1, usual, true}},        /* some -Z files give the size of the smaller buffer */
        {sliced, {usual, 1}},              /* up to 2020, both counted the bytes that leave a rank */
        {is_rooted, {1.0 / ranks, usual}}, /* early rccl-tests */
        {call.collective == CB_SENDRECV, {1, floor(ranks / 2.0)}}, /* the same */
    };
    for (size_t i = 0; i <= G_N_ELEMENTS(ways); i++) {
        /* Last comes the usual way once more, for times that contradict their bandwidths. */
        bool last = i == G_N_ELEMENTS(ways);
        cb_convention way = ways[last ? 0 : i].way;
        double counted = bytes * way.alg_factor * (way.sizes_are_slices ? ranks : 1);
        if (way.bus_factor >= seen->least_ratio && way.bus_factor <= seen->most_ratio &&
            (last || (ways[i].applies && cb_log_row_agrees(seen->sharpest, counted)))) {
            *found = way;
            return true;
        }
    }
    return false;
}

static bool fits_bandwidth(const evidence *seen, const char *name, int ranks)
{
    return find_convention(seen, name, ranks, &(cb_convention){0});
}

/* Ranks may be 0, if they are not known. */
static bool fits_columns(const evidence *seen, const char *name, int ranks)
{
    cb_collective kind;
    if (!cb_collective_parse(name, &kind, NULL) || kind == CB_ALLTOALLV)
        return true;
    bool rooted = kind == CB_BROADCAST || kind == CB_REDUCE || kind == CB_GATHER || kind == CB_SCATTER;
    bool lacks_inplace = kind == CB_ALLTOALL || kind == CB_SENDRECV;
    uint64_t slices = cb_collective_is_sliced(kind) ? (uint64_t)ranks : 1;
    return (kind == CB_SENDRECV || seen->sharpest->has_op == cb_collective_reduces(kind)) &&
           rooted == (seen->sharpest->root != CB_NO_ROOT) && (!seen->slices || !slices || seen->slices == slices) &&
           seen->checks_inplace != (lacks_inplace ? YES : NO);
}

static int ranks_from_rows(const evidence *seen, const char *name)
{
    cb_collective kind;
    if (!cb_collective_parse(name, &kind, NULL) || kind == CB_ALLTOALLV)
        return 0;
    if (cb_collective_is_sliced(kind))
        return seen->slices <= CB_MAX_RANKS ? (int)seen->slices : 0;
    if (kind != CB_ALLREDUCE || !(seen->least_ratio < 2 && seen->most_ratio < 2))
        return 0;
    double least = ceil(2 / (2 - seen->least_ratio)), most = floor(2 / (2 - seen->most_ratio));
    return least == most && most <= CB_MAX_RANKS ? (int)most : 0;
}

static bool list_is_whole(const cb_draft *draft)
{
    return draft->placement.ranks && !draft->placement.has_gaps && !draft->devices_trimmed;
}

/* The first count that someone claims and the rows allow; 0 if nobody claims one, and -1 if the rows allow none. */
static int choose_ranks(const evidence *seen, const char *name)
{
    const cb_draft *draft = seen->draft;
    int64_t launched = (int64_t)draft->processes * MAX(draft->gpus_of_a_process, 1);
    int64_t claims[] = {list_is_whole(draft) ? draft->placement.ranks : 0,
                        draft->says_one_node || draft->nodes ? launched : 0,
                        seen->facts->ranks,
                        launched,
                        draft->processes,
                        draft->placement.has_gaps ? draft->placement.ranks : 0,
                        seen->facts->ranks ? 0 : ranks_from_rows(seen, name)};
    int chosen = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(claims) && chosen <= 0; i++)
        if (claims[i] > 0)
            chosen = claims[i] <= CB_MAX_RANKS && fits_bandwidth(seen, name, (int)claims[i]) ? (int)claims[i] : -1;
    return chosen;
}

static bool is_plausible(const evidence *seen, const char *name)
{
    int ranks = choose_ranks(seen, name);
    bool ratio_is_constant = g_strv_contains((const char *[]){"broadcast", "reduce", "sendrecv", NULL}, name);
    return ranks >= 0 && fits_columns(seen, name, ranks) && (!ratio_is_constant || fits_bandwidth(seen, name, 2));
}

/* The longest name of a collective in the file's own name. */
static const char *named_by_file(const char *path)
{
    static const char *const names[] = {"reducescatter", "allreduce", "allgather", "alltoallv", "alltoall", "broadcast",
                                        "hypercube",     "sendrecv",  "scatter",   "gather",    "reduce"};
    const char *plain = cb_collective_of_test(path);
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        if (strstr(plain, names[i]))
            return names[i];
    return NULL;
}

static const char *infer_collective(const evidence *seen, cb_error *err)
{
    const char *hint = named_by_file(seen->draft->input->name), *only = NULL;
    if (hint && is_plausible(seen, hint))
        return hint;
    g_autoptr(GString) candidates = g_string_new(NULL);
    int count = 0;
    for (cb_collective kind = 0; kind < CB_COPY; kind++)
        if (is_plausible(seen, cb_collective_name(kind))) {
            only = cb_collective_name(kind);
            g_string_append_printf(candidates, "%s%s", count++ ? " or " : " (its rows allow ", only);
        }
    if (count != 1)
        (void)cb_fail_needing(err, "collective", "the log does not name its collective%s%s", candidates->str,
                              count ? ")" : "");
    return count == 1 ? only : NULL;
}

static const char *choose_collective(const evidence *seen, cb_error *err)
{
    const cb_draft *draft = seen->draft;
    const char *mentioned = draft->context.collective, *given = seen->facts->collective;
    if (draft->collective)
        return draft->collective;
    if (mentioned && is_plausible(seen, mentioned))
        return mentioned;
    if (!given)
        return infer_collective(seen, err);
    cb_collective kind; /* sendrecv and alltoall print a reduction in some releases */
    if (cb_collective_parse(given, &kind, NULL) && kind != CB_SENDRECV && kind != CB_ALLTOALL && kind != CB_ALLTOALLV &&
        cb_collective_reduces(kind) != seen->sharpest->has_op) {
        cb_error_set(err, "%s does not fit these rows, which name %s reduction", given,
                     seen->sharpest->has_op ? "a" : "no");
        return NULL;
    }
    return given;
}

static bool infer_ranks(const evidence *seen, const char *name, int *ranks, cb_error *err)
{
    const cb_draft *draft = seen->draft;
    *ranks = choose_ranks(seen, name);
    if (*ranks == 0)
        return cb_fail_needing(err, "ranks", "the log does not tell how many ranks ran");
    if (*ranks > 0)
        return true;
    int listed = list_is_whole(draft) ? draft->placement.ranks : 0, claimed = listed ? listed : seen->facts->ranks;
    if (listed && draft->collective) {
        cb_intake_note(draft->intake, "%ld: the bus bandwidth is not that of %s on the %d ranks that the log lists",
                       seen->sharpest->line, name, listed);
        *ranks = listed;
        return true;
    }
    if (claimed)
        return cb_fail(err, "the bus bandwidth is not that of %s on %d ranks", name, claimed);
    return cb_fail_needing(err, "ranks", "the bus bandwidth is not that of %s on the ranks that the log tells", name);
}

static int choose_nodes(const evidence *seen, int ranks)
{
    const cb_draft *draft = seen->draft;
    const cb_placement *place = &draft->placement;
    bool listed = list_is_whole(draft) && place->ranks == ranks, few = ranks <= CB_RANKS_OF_ONE_NODE;
    if (listed && place->hosts > 1)
        return place->hosts;
    if (ranks == 1 || draft->gpus_of_a_process == ranks || (listed && few && !place->shares_gpus))
        return 1;
    if (seen->facts->nodes) /* containers on several nodes may share one host name */
        return seen->facts->nodes;
    if (listed)
        return 1;
    if (draft->nodes)
        return draft->nodes;
    if (place->ranks_of_a_host && ranks % place->ranks_of_a_host == 0)
        return ranks / place->ranks_of_a_host;
    return few && place->hosts <= 1 && (draft->says_one_node || seen->facts->ranks || place->hosts);
}

static void note_overruled(const evidence *seen, const cb_point *settings)
{
    const cb_import_facts *facts = seen->facts;
    cb_intake *intake = seen->draft->intake;
    long line = seen->sharpest->line;
    if (facts->collective && strcmp(facts->collective, cb_point_collective(settings)) != 0)
        cb_intake_note(intake, "%ld: the log says %s, not the given collective", line, cb_point_collective(settings));
    if (facts->dtype)
        cb_intake_note(intake, "%ld: the log has its own types, so the given one does not apply", line);
    if (facts->ranks && facts->ranks != settings->call.ranks)
        cb_intake_note(intake, "%ld: the log says %d ranks, not the given count", line, settings->call.ranks);
    if (facts->nodes && facts->nodes != settings->call.nodes)
        cb_intake_note(intake, "%ld: the log shows %d node(s), not the given count", line, settings->call.nodes);
}

bool cb_shape_infer(cb_draft *draft, cb_error *err)
{
    evidence seen = gather(draft);
    cb_call *call = &draft->settings.call;
    const char *name = choose_collective(&seen, err);
    if (!name || !infer_ranks(&seen, name, &call->ranks, err))
        return false;
    cb_field_set_text(&cb_point_fields[CB_F_COLLECTIVE], &draft->settings, name, NULL);
    call->nodes = choose_nodes(&seen, call->ranks);
    if (!call->nodes)
        return cb_fail_needing(err, "nodes", "the log does not tell on how many nodes its %d ranks ran%s", call->ranks,
                               draft->says_one_node ? " (this layout always says 1)" : "");
    if (call->nodes > call->ranks)
        return cb_fail(err, "%d ranks cannot have run on %d nodes", call->ranks, call->nodes);
    find_convention(&seen, name, call->ranks, &draft->convention);
    note_overruled(&seen, &draft->settings);
    return true;
}
