#include "db/import/points.h"

#include <string.h>

#include "db/import/text/sheet.h"
#include "db/import/variables.h"
#include "db/store/fields.h"
#include "db/store/vocabulary.h"
#include "model/base/names.h"
#include "model/plan/algorithm.h"

/* Columns are numbered: a point's fields, then a run's, then these. */
enum {
    FIRST_RUN_FIELD = CB_POINT_FIELD_COUNT,
    RUN_ID = FIRST_RUN_FIELD + CB_RUN_FIELD_COUNT,
    SOURCE,
    WRONG,
    CALLS,
    COLUMN_COUNT
};

enum { MOST_QUESTIONS = 4000000, MOST_RUNS = 100000 };

static const struct {
    const char *name;
    int column;
} other_names[] = {
    {"run", RUN_ID},          {"source", SOURCE},         {"wrong", WRONG},          {"calls", CALLS},
    {"size", CB_F_BYTES},     {"sizeb", CB_F_BYTES},      {"sizebytes", CB_F_BYTES}, {"time", CB_F_TIME},
    {"algorithm", CB_F_ALGO}, {"protocol", CB_F_PROTO},   {"channels", CB_F_CTAS},   {"nchannels", CB_F_CTAS},
    {"type", CB_F_DTYPE},     {"datatype", CB_F_DTYPE},   {"redop", CB_F_OP},        {"nranks", CB_F_RANKS},
    {"nnodes", CB_F_NODES},   {"chunkbytes", CB_F_CHUNK}, {"latencyus", CB_F_TIME},
};

typedef struct {
    const char *file;
    cb_points_use use;
    const cb_import_facts *facts;
    cb_points_visitor visit;
    void *context;
    int at[COLUMN_COUNT]; /* each column's place in a row, or -1 */
    int width;
    cb_points_row row;  /* the latest */
    GHashTable *runs;   /* the cells that tell runs apart -> cb_run */
    GHashTable *algos;  /* a set of the interned names that need no further look */
    GString *run_cells; /* of this row */
    long rows;
} points_reader;

static bool is_named(const char *field, const char *name)
{
    for (; *field; field++)
        if (*field != '_' && *field != *name++)
            return false;
    return !*name;
}

/* The column of a header's name, or -1. */
static int column_of(const char *name, bool *proper)
{
    *proper = true;
    for (int i = 0; i < RUN_ID; i++)
        if (is_named(i < FIRST_RUN_FIELD ? cb_point_fields[i].name : cb_run_fields[i - FIRST_RUN_FIELD].name, name))
            return i;
    *proper = false;
    for (size_t i = 0; i < G_N_ELEMENTS(other_names); i++)
        if (strcmp(other_names[i].name, name) == 0)
            return other_names[i].column;
    return -1;
}

static bool is_header(const char *const *names)
{
    int known = 0;
    bool proper = false;
    for (const char *const *name = names; *name; name++) {
        int column = column_of(*name, &proper);
        known += column == CB_F_BYTES ? 2 : column == CALLS || (column >= 0 && column <= CB_F_TIME);
    }
    bool is_log = g_strv_contains(names, "count") && g_strv_contains(names, "busbw");
    return known >= 3 && !is_log;
}

bool cb_points_detect(const char *text)
{
    return cb_sheet_detect(text, is_header);
}

/* An import may be told the collective and the ranks instead. */
static bool fail_missing(const points_reader *reader, const char *column, cb_error *err)
{
    return cb_fail_needing(err, reader->use == CB_POINTS_TIMES ? column : "", "the header has no column %s", column);
}

static bool map_columns(points_reader *reader, char **names, cb_error *err)
{
    bool properly_named[COLUMN_COUNT] = {0};
    memset(reader->at, -1, sizeof reader->at);
    reader->width = (int)g_strv_length(names);
    for (int i = 0; i < reader->width; i++) {
        bool proper = false;
        int column = column_of(names[i], &proper);
        if (column < 0 || (properly_named[column] && !proper))
            continue;
        if (reader->at[column] >= 0 && properly_named[column] == proper)
            return cb_fail(err, "the header has both '%.40s' and '%.40s'; keep one", names[reader->at[column]],
                           names[i]);
        reader->at[column] = i;
        properly_named[column] = proper;
    }
    if (reader->at[CB_F_OUTCOME] < 0) /* in other people's files, this name holds other things */
        reader->at[FIRST_RUN_FIELD + CB_R_OBSERVED] = -1;
    if (reader->at[CB_F_BYTES] < 0)
        return fail_missing(reader, "bytes", err);
    if (reader->at[CB_F_TIME] < 0 && reader->use == CB_POINTS_TIMES)
        return fail_missing(reader, "time_us", err);
    if (reader->at[CALLS] < 0 && reader->use == CB_POINTS_WORKLOAD)
        return fail_missing(reader, "calls", err);
    if (reader->at[CB_F_COLLECTIVE] < 0 && !reader->facts->collective)
        return fail_missing(reader, "collective", err);
    return reader->at[CB_F_RANKS] >= 0 || reader->facts->ranks || fail_missing(reader, "ranks", err);
}

static const char *cell(const points_reader *reader, const cb_sheet_row *row, int column)
{
    int at = reader->at[column];
    const char *text = at >= 0 && at < row->cell_count ? row->cells[at] : "";
    /* The quote keeps a spreadsheet from running the cell as a formula. */
    return text + (text[0] == '\'' && text[1] && strchr("=+-@", text[1]));
}

static bool is_one_of(const char *text, cb_names words)
{
    return cb_names_find(words, "word", text, NULL) >= 0;
}

static bool is_blank(const char *text)
{
    static const char *const words[] = {"-", "n/a", "na", "nan", "null", "none", "auto", "default"};
    return !*text || (!g_ascii_isdigit(*text) && is_one_of(text, CB_NAMES(words)));
}

static bool read_number(cb_sheet_row *row, const char *text, cb_number_kind kind, double *value, cb_error *err)
{
    *value = 0;
    return is_blank(text) || cb_number_read(&row->notation, text, kind, row->line, value, err);
}

static bool read_flag(cb_sheet_row *row, const char *text, double *value, cb_error *err)
{
    static const char *const yes[] = {"true", "yes"}, *const no[] = {"false", "no"};
    *value = is_one_of(text, CB_NAMES(yes));
    return *value != 0 || is_one_of(text, CB_NAMES(no)) || read_number(row, text, CB_NUMBER_WHOLE, value, err);
}

static cb_number_kind number_kind(const cb_column *field)
{
    if (field->kind == CB_FIELD_REAL)
        return field == &cb_point_fields[CB_F_TIME] ? CB_NUMBER_TIME : CB_NUMBER_REAL;
    return field->kind == CB_FIELD_INT ? CB_NUMBER_WHOLE : CB_NUMBER_SIZE;
}

static bool set_field(const cb_column *field, void *record, const char *text, cb_sheet_row *row, cb_error *err)
{
    bool set = false;
    double number = 0;
    if (field->kind == CB_FIELD_LINES && *text) {
        g_autofree char *lines = cb_lines_from_words(text, err);
        set = lines && cb_field_set_text(field, record, lines, err);
    } else if (cb_field_is_text(field)) {
        set = cb_field_set_text(field, record, field->kind == CB_FIELD_NAME && is_blank(text) ? "" : text, err);
    } else {
        set = (field->kind == CB_FIELD_FLAG ? read_flag(row, text, &number, err)
                                            : read_number(row, text, number_kind(field), &number, err)) &&
              cb_field_set_number(field, record, number, err);
    }
    return set || cb_fail_in(err, "%s", field->name);
}

bool cb_points_set(cb_point *point, const char *column, const char *text, cb_error *err)
{
    for (int i = 0; i < CB_POINT_FIELD_COUNT; i++)
        if (strcmp(cb_point_fields[i].name, column) == 0)
            return set_field(&cb_point_fields[i], point, text, &(cb_sheet_row){0}, err);
    return cb_fail(err, "a points file has no column '%.40s'", column);
}

/* The cell of a point's field, or what the user gave in its place. */
static const char *point_cell(const points_reader *reader, const cb_sheet_row *row, int field)
{
    const char *given = field == CB_F_COLLECTIVE ? reader->facts->collective
                        : field == CB_F_DTYPE    ? reader->facts->dtype
                                                 : NULL;
    const char *text = cell(reader, row, field);
    return *text || !given ? text : given;
}

static bool check_vocabulary(const points_reader *reader, cb_point *point, cb_error *err)
{
    bool is_checked = g_hash_table_contains(reader->algos, point->algo);
    if (!is_checked)
        point->algo = cb_algo_of_label(point->algo);
    /* What show printed was stored before, under whatever names it had. */
    if (reader->use != CB_POINTS_QUESTIONS && reader->at[RUN_ID] >= 0 && reader->at[CB_F_OUTCOME] >= 0)
        return true;
    if (point->spread > 1)
        return cb_fail(err, "spread: %g is too large for a share of the time; write 5%% as 0.05", point->spread);
    cb_call call;
    if (*point->other_collective &&
        !(reader->use == CB_POINTS_QUESTIONS ? cb_collective_parse(point->other_collective, &call.collective, err)
                                             : cb_check_collective(point->other_collective, err)))
        return false;
    if (reader->use == CB_POINTS_TIMES && !is_checked && !(point->algo = cb_algo_of_name(point->algo, err)))
        return false;
    g_hash_table_add(reader->algos, (void *)point->algo);
    return (!*point->other_dtype || cb_dtype_parse(point->other_dtype, &call.dtype, err)) &&
           (!*point->other_op || cb_redop_parse(point->other_op, &call.op, err)) &&
           (reader->use != CB_POINTS_TIMES || cb_check_proto(point->proto, err));
}

static bool check_call(const points_reader *reader, const cb_sheet_row *row, cb_call *call, cb_error *err)
{
    if (is_blank(cell(reader, row, CB_F_BYTES)))
        return cb_fail(err, "bytes: the size is missing");
    if (is_blank(cell(reader, row, CB_F_RANKS)) && !(call->ranks = reader->facts->ranks))
        return cb_fail(err, "ranks: the count is missing");
    cb_call checked = *call;
    if (is_blank(cell(reader, row, CB_F_NODES))) {
        bool open = reader->use == CB_POINTS_WORKLOAD;
        if (!open && !reader->facts->nodes && call->ranks > CB_RANKS_OF_ONE_NODE && call->ranks <= CB_MAX_RANKS)
            return cb_fail_needing(err, reader->use == CB_POINTS_TIMES ? "nodes" : "",
                                   "no column nodes tells on how many nodes the %d ranks are", call->ranks);
        checked.nodes = MAX(reader->facts->nodes, 1);
        call->nodes = open ? 0 : checked.nodes;
    }
    /* Real jobs may fill their nodes unevenly. Such times are kept, though not modelled. */
    if (reader->use == CB_POINTS_TIMES && checked.nodes > 1 && checked.nodes < checked.ranks)
        checked.nodes = 1;
    return cb_call_check(&checked, err);
}

static bool read_point(points_reader *reader, cb_sheet_row *row, cb_error *err)
{
    cb_point *point = &reader->row.point;
    point->call.root = 0;
    for (int i = 0; i < CB_POINT_FIELD_COUNT; i++) {
        const char *text = point_cell(reader, row, i);
        if ((reader->at[i] < 0 && !*text) || (i == CB_F_ROOT && strcmp(text, "-1") == 0) ||
            (i == CB_F_TIME && reader->use == CB_POINTS_WORKLOAD))
            continue;
        if (i == CB_F_COUNTS && point->call.collective != CB_ALLTOALLV)
            text = "";
        if (!set_field(&cb_point_fields[i], point, i == CB_F_CTAS && strcmp(text, "-1") == 0 ? "" : text, row, err))
            return false;
    }
    double wrong = 0;
    if (reader->at[WRONG] >= 0 && !read_flag(row, cell(reader, row, WRONG), &wrong, err))
        return cb_fail_in(err, "wrong");
    if (reader->at[CB_F_OUTCOME] < 0 || point->outcome == CB_POINT_OK)
        point->outcome = wrong != 0 ? CB_POINT_WRONG : CB_POINT_OK;
    if (!check_vocabulary(reader, point, err) || !check_call(reader, row, &point->call, err))
        return false;
    if (!*cell(reader, row, CB_F_FORCED))
        point->forced = *point->algo || *point->proto || point->ctas || point->chunk_bytes;
    if (point->ctas > CB_MAX_CTAS)
        return cb_fail(err, "ctas: %d is beyond the limit of %d", point->ctas, CB_MAX_CTAS);
    bool needs_time = reader->use == CB_POINTS_TIMES && point->outcome == CB_POINT_OK;
    return !needs_time || point->time_us > 0 ||
           cb_fail(err, "time_us: '%.40s' is not a time above 0", cell(reader, row, CB_F_TIME));
}

static bool read_calls(points_reader *reader, cb_sheet_row *row, cb_error *err)
{
    const char *text = cell(reader, row, CALLS);
    double *calls = &reader->row.calls;
    *calls = 1;
    if (reader->use != CB_POINTS_WORKLOAD && !*text)
        return true;
    return (cb_number_read(&row->notation, text, CB_NUMBER_REAL, row->line, calls, err) &&
            ((*calls >= 0 && *calls <= 1e15) || cb_fail(err, "'%.40s' is not a count from 0 to 1e15", text))) ||
           cb_fail_in(err, "calls");
}

static bool describe_run(const points_reader *reader, cb_sheet_row *row, cb_run *run, cb_error *err)
{
    const char *source = cell(reader, row, SOURCE);
    if (g_ascii_strncasecmp(source, "predicted", 9) == 0)
        return cb_fail(err, "these times were predicted, and only measured or simulated ones are stored");
    for (int i = 0; i < CB_R_DIGEST; i++) {
        const char *text = cell(reader, row, FIRST_RUN_FIELD + i);
        /* Under names as common as these, other people's files hold other things. */
        bool foreign = i >= CB_R_STATE && reader->at[CB_F_OUTCOME] < 0;
        if (*text && !foreign && !set_field(&cb_run_fields[i], run, text, row, err))
            return false;
    }
    if (g_ascii_strncasecmp(source, "simulated", 9) == 0)
        run->backend = "sim";
    g_ascii_string_to_signed(cell(reader, row, RUN_ID), 10, 1, G_MAXINT64, &run->id, NULL);
    return !*run->backend || cb_backend_name_parse(run->backend, err);
}

static const cb_run *find_run(points_reader *reader, cb_sheet_row *row, cb_error *err)
{
    g_string_truncate(reader->run_cells, 0);
    for (int i = FIRST_RUN_FIELD; reader->use == CB_POINTS_TIMES && i <= SOURCE; i++)
        if (reader->at[i] >= 0 && (i < FIRST_RUN_FIELD + CB_R_STATE || i >= RUN_ID))
            g_string_append_c(g_string_append(reader->run_cells, cell(reader, row, i)),
                              (char)(1 + i - FIRST_RUN_FIELD));
    cb_run *known = g_hash_table_lookup(reader->runs, reader->run_cells->str);
    if (known)
        return known;
    if (g_hash_table_size(reader->runs) == MOST_RUNS) {
        cb_error_set(err, "the file holds more than the limit of %d runs", MOST_RUNS);
        return NULL;
    }
    cb_run run = cb_run_empty();
    if (reader->use == CB_POINTS_TIMES && !describe_run(reader, row, &run, err))
        return NULL;
    known = g_memdup2(&run, sizeof run);
    g_hash_table_insert(reader->runs, g_strdup(reader->run_cells->str), known);
    return known;
}

/* A row of units may stand below the header. It must agree with the columns' names. */
static bool is_units_row(const points_reader *reader, const cb_sheet_row *row)
{
    static const char *const times[] = {"-", "us", "(us)", "[us]", "\xc2\xb5s", "(\xc2\xb5s)"};
    static const char *const sizes[] = {"", "-", "b", "(b)", "[b]", "bytes", "(bytes)"};
    return row->after_header && is_one_of(cell(reader, row, CB_F_TIME), CB_NAMES(times)) &&
           is_one_of(cell(reader, row, CB_F_BYTES), CB_NAMES(sizes));
}

static bool take_row(points_reader *reader, cb_sheet_row *row, cb_error *err)
{
    if (row->after_header) {
        reader->row.point = cb_point_empty();
        if (!map_columns(reader, row->names, err))
            return false;
    }
    if (is_units_row(reader, row))
        return true;
    if (row->cell_count > reader->width)
        return cb_fail(err, "the row has %d fields and the header %d; is there a decimal comma or a stray separator?",
                       row->cell_count, reader->width);
    reader->row.line = (int)MIN(row->line, G_MAXINT);
    reader->rows++;
    const cb_run *run = find_run(reader, row, err);
    return run && read_point(reader, row, err) && read_calls(reader, row, err) &&
           reader->visit(&reader->row, run, reader->context, err);
}

static bool read_row(cb_sheet_row *row, void *context, cb_error *err)
{
    points_reader *reader = context;
    return take_row(reader, row, err) || cb_fail_in(err, "%s:%ld", reader->file, row->line);
}

bool cb_points_each(cb_input *input, cb_points_use use, const cb_import_facts *facts, cb_points_visitor visit,
                    void *context, cb_error *err)
{
    g_autoptr(GHashTable) runs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) algos = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) run_cells = g_string_new(NULL);
    points_reader reader = {.file = input->name,
                            .use = use,
                            .facts = facts,
                            .visit = visit,
                            .context = context,
                            .runs = runs,
                            .algos = algos,
                            .run_cells = run_cells};
    return cb_sheet_read(input, is_header, read_row, &reader, err) &&
           (reader.rows || cb_fail(err, "%s: there are no rows below the header", input->name));
}

static bool collect(const cb_points_row *row, G_GNUC_UNUSED const cb_run *run, void *rows, cb_error *err)
{
    return g_array_append_vals(rows, row, 1)->len <= MOST_QUESTIONS ||
           cb_fail(err, "the file holds more than the limit of %d rows", MOST_QUESTIONS);
}

GArray *cb_points_read(const char *path, cb_error *err)
{
    g_auto(cb_input) input = {0};
    const char *head = cb_input_open(&input, path, err) ? cb_input_peek(&input, CB_HEAD_BYTES, err) : NULL;
    if (head && !cb_points_detect(head)) {
        cb_error_set(err, "%s: not a points file: it has no header like collective,nodes,ranks,bytes", input.name);
        return NULL;
    }
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(cb_points_row));
    bool read = head && cb_points_each(&input, CB_POINTS_QUESTIONS, &(cb_import_facts){0}, collect, rows, err);
    return read ? g_steal_pointer(&rows) : NULL;
}
