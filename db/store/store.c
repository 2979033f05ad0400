#include "db/store/store.h"

#include <errno.h>
#include <fcntl.h>
#include <sqlite3.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "db/store/fields.h"
#include "db/store/schema.h"
#include "model/base/file.h"
#include "model/base/intern.h"
#include "model/plan/algorithm.h"

enum { WAIT_MS = 10 * 60 * 1000 };

/* A larger batch goes in a little faster, but preparing it would take longer than importing a log. */
enum { BATCH_POINTS = 16 };

/* All zero is NULL. */
typedef struct {
    const char *text;
    double number; /* of a text, its length */
    bool is_set;
} binding;

struct cb_store {
    char *name;
    sqlite3 *db;
    int claims;             /* the descriptor that holds them, or -1 */
    GHashTable *statements; /* by the address of their format */
    /* Interned parts of statements: the names of the fields, and parameters for their values. */
    const char *run_names, *run_values, *point_names, *point_values, *batch_values;
    cb_point queue[BATCH_POINTS];
    int queued;
    /* What the statement for one point holds, and each row of that for a batch. Most fields repeat. */
    binding bound[1 + BATCH_POINTS][CB_POINT_FIELD_COUNT];
    GHashTable *added; /* id -> cb_run_summary, of the runs that were added here, so that they need not be read back */
};

static bool fail(const cb_store *store, cb_error *err)
{
    int code = sqlite3_errcode(store->db), cause = sqlite3_system_errno(store->db);
    if (code == SQLITE_NOTADB)
        return cb_fail(err, "%s is not a collbench database", store->name);
    if ((code == SQLITE_IOERR || code == SQLITE_CANTOPEN) && cause)
        return cb_fail(err, "%s: %s (%s)", store->name, sqlite3_errmsg(store->db), g_strerror(cause));
    return cb_fail(err, "%s: %s", store->name, sqlite3_errmsg(store->db));
}

static bool execute(cb_store *store, const char *sql, cb_error *err)
{
    return sqlite3_exec(store->db, sql, NULL, NULL, NULL) == SQLITE_OK || fail(store, err);
}

/* Prepares the statement on first use, so a format must always come with the same values. NULL on failure, which the
 * functions below pass on, and to which SQLite binds nothing. */
G_GNUC_PRINTF(3, 4) static sqlite3_stmt *prepare(cb_store *store, cb_error *err, const char *format, ...)
{
    sqlite3_stmt *statement = g_hash_table_lookup(store->statements, format);
    if (statement)
        return statement;
    va_list values;
    va_start(values, format);
    g_autofree char *sql = g_strdup_vprintf(format, values);
    va_end(values);
    if (sqlite3_prepare_v2(store->db, sql, -1, &statement, NULL) == SQLITE_OK)
        g_hash_table_insert(store->statements, (void *)format, statement);
    else
        fail(store, err);
    return statement;
}

static void free_statement(void *statement)
{
    sqlite3_finalize(statement);
}

/* False after the last row, and on a failure, which `finish` then tells. */
static bool next_row(sqlite3_stmt *statement)
{
    return statement && sqlite3_step(statement) == SQLITE_ROW;
}

static bool finish(cb_store *store, sqlite3_stmt *statement, cb_error *err)
{
    return statement && (sqlite3_reset(statement) == SQLITE_OK || fail(store, err));
}

static bool perform(cb_store *store, sqlite3_stmt *statement, cb_error *err)
{
    next_row(statement);
    return finish(store, statement, err);
}

/* The version of the schema; 0 for a database that holds nothing yet. */
static bool read_version(cb_store *store, int *version, cb_error *err)
{
    sqlite3_stmt *row = prepare(store, err,
                                "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master) "
                                "FROM pragma_application_id, pragma_user_version");
    next_row(row);
    int application = sqlite3_column_int(row, 0), tables = sqlite3_column_int(row, 2);
    *version = sqlite3_column_int(row, 1);
    if (!finish(store, row, err))
        return false;
    if (application == CB_APPLICATION_ID ? *version < 1 : application || *version || tables)
        return cb_fail(err, "%s is not a collbench database: it belongs to another program", store->name);
    if (*version > CB_SCHEMA_VERSION)
        return cb_fail(err, "%s was written by a later collbench: its schema is %d, and this release knows %d",
                       store->name, *version, CB_SCHEMA_VERSION);
    return true;
}

static bool is_in_memory(const cb_store *store)
{
    return !cb_is_set(sqlite3_db_filename(store->db, "main"));
}

static bool upgrade(cb_store *store, cb_error *err)
{
    /* Another writer may have done it while this one waited for the lock. */
    int version = 0;
    if (!cb_store_begin(store, err) || !read_version(store, &version, err))
        return false;
    if (!version && !(execute(store, cb_schema, err) && (is_in_memory(store) || execute(store, cb_schema_views, err))))
        return false;
    for (; version && version < CB_SCHEMA_VERSION; version++)
        if (!execute(store, cb_schema_upgrades[version - 1], err))
            return false;
    g_autofree char *stamp =
        g_strdup_printf("PRAGMA application_id = %d; PRAGMA user_version = %d", CB_APPLICATION_ID, CB_SCHEMA_VERSION);
    return execute(store, stamp, err) && cb_store_commit(store, err);
}

/* Readers ask for write access too, where the file allows it: only so can they undo what a killed writer left.
 * The rollback journal stays, since write-ahead logging does not work on the network file systems of clusters. */
static bool connect(cb_store *store, const char *path, bool create, int *version, cb_error *err)
{
    /* To SQLite, ":memory:" and "file:..." are not files. */
    g_autofree char *file = !path ? g_strdup(":memory:") : g_strconcat(*path == '/' ? "" : "./", path, NULL);
    g_hash_table_remove_all(store->statements);
    sqlite3_close(store->db);
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (create ? SQLITE_OPEN_CREATE : 0);
    if (sqlite3_open_v2(file, &store->db, flags, NULL) != SQLITE_OK)
        return fail(store, err);
    sqlite3_busy_timeout(store->db, WAIT_MS);
    /* A store in memory need guard against neither another writer nor a crash. */
    return read_version(store, version, err) &&
           (!path || execute(store, "PRAGMA foreign_keys = ON; PRAGMA synchronous = EXTRA", err));
}

static bool check_path(const char *path, cb_store_mode mode, cb_error *err)
{
    struct stat info;
    if (!*path)
        return cb_fail(err, "the name of the database is empty");
    if (stat(path, &info) == 0)
        return S_ISREG(info.st_mode) || cb_fail(err, "%s is not a collbench database: it is not a file", path);
    if (errno != ENOENT)
        return cb_fail(err, "%s: %s", path, g_strerror(errno));
    return mode == CB_STORE_CREATE ||
           cb_fail(err, "there is no database %s; importing logs or sweeping makes one", path);
}

/* Makes the plans of the stored points known, though their files may be gone. */
static bool define_algorithms(cb_store *store, cb_error *err)
{
    sqlite3_stmt *row = prepare(store, err, "SELECT name, text FROM algorithm WHERE name NOT NULL");
    while (next_row(row)) {
        const char *name = (const char *)sqlite3_column_text(row, 0), *text = (const char *)sqlite3_column_text(row, 1);
        if (!cb_algorithm_define(name, text, sqlite3_column_bytes(row, 1), err))
            return cb_fail_in(err, "%s", store->name);
    }
    return finish(store, row, err);
}

/* NULL stands for the fields that this version of the schema lacks. */
static const char *list_names(const cb_column *fields, int count, int version)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        g_autofree char *quoted = g_strconcat(",[", fields[i].name, "]", NULL);
        g_string_append(list, fields[i].since > version ? ",NULL" : quoted);
    }
    return cb_intern(list->str + 1);
}

/* "(?,?),(?,?)" */
static const char *list_parameters(int rows, int columns)
{
    g_autoptr(GString) list = g_string_new("(?");
    for (int i = 1; i < rows * columns; i++)
        g_string_append(list, i % columns ? ",?" : "),(?");
    return cb_intern(g_string_append_c(list, ')')->str);
}

static void list_fields(cb_store *store, int version)
{
    store->run_names = list_names(cb_run_fields, CB_RUN_FIELD_COUNT, version);
    store->run_values = list_parameters(1, CB_RUN_FIELD_COUNT);
    store->point_names = list_names(cb_point_fields, CB_POINT_FIELD_COUNT, version);
    store->point_values = list_parameters(1, 1 + CB_POINT_FIELD_COUNT);
    store->batch_values = list_parameters(BATCH_POINTS, 1 + CB_POINT_FIELD_COUNT);
}

cb_store *cb_store_open(const char *path, cb_store_mode mode, cb_error *err)
{
    if (path && !check_path(path, mode, err))
        return NULL;
    g_autoptr(cb_store) store = g_new0(cb_store, 1);
    store->name = g_strdup(path ? path : "the temporary database");
    store->added = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free);
    store->statements = g_hash_table_new_full(NULL, NULL, NULL, free_statement);
    store->claims = -1;
    int version = 0;
    if (!connect(store, path, mode == CB_STORE_CREATE, &version, err))
        return NULL;
    if (version == 0 && mode != CB_STORE_CREATE && !connect(store, NULL, true, &version, err))
        return NULL; /* an empty file reads as an empty store, and stays as it is */
    int needed = version && mode == CB_STORE_READ ? version : CB_SCHEMA_VERSION;
    list_fields(store, needed);
    if (version < needed && !upgrade(store, err))
        return NULL;
    if (version >= 2 && !define_algorithms(store, err))
        return NULL;
    if (path)
        cb_file_note_database(path);
    if (mode == CB_STORE_READ && !execute(store, "PRAGMA query_only = ON", err))
        return NULL;
    return g_steal_pointer(&store);
}

void cb_store_close(cb_store *store)
{
    if (!store)
        return;
    g_hash_table_unref(store->statements);
    sqlite3_close(store->db);
    if (store->claims >= 0)
        close(store->claims);
    g_hash_table_unref(store->added);
    g_free(store->name);
    g_free(store);
}

bool cb_store_begin(cb_store *store, cb_error *err)
{
    return execute(store, "BEGIN IMMEDIATE", err);
}

bool cb_store_commit(cb_store *store, cb_error *err)
{
    return cb_store_flush(store, err) && execute(store, "COMMIT", err);
}

bool cb_store_mark(cb_store *store, cb_error *err)
{
    return execute(store, "SAVEPOINT mark", err);
}

bool cb_store_end_mark(cb_store *store, bool keep, cb_error *err)
{
    return cb_store_flush(store, err) && execute(store, keep ? "RELEASE mark" : "ROLLBACK TO mark; RELEASE mark", err);
}

static binding binding_of(const cb_column *field, const void *record)
{
    if (cb_field_is_text(field)) {
        const char *text = cb_field_text(field, record);
        return *text ? (binding){text, (double)strlen(text), true} : (binding){0};
    }
    double number = cb_field_number(field, record);
    return (binding){NULL, number, number != 0 || !field->optional};
}

static void bind(sqlite3_stmt *statement, int parameter, const cb_column *field, binding value)
{
    if (!value.is_set)
        sqlite3_bind_null(statement, parameter);
    else if (value.text)
        sqlite3_bind_text(statement, parameter, value.text, (int)value.number, SQLITE_STATIC);
    else if (field->kind == CB_FIELD_REAL)
        sqlite3_bind_double(statement, parameter, value.number);
    else
        sqlite3_bind_int64(statement, parameter, (int64_t)value.number);
}

static void bind_run(sqlite3_stmt *statement, const cb_run *run)
{
    for (int i = 0; i < CB_RUN_FIELD_COUNT; i++)
        bind(statement, 1 + i, &cb_run_fields[i], binding_of(&cb_run_fields[i], run));
}

/* SQLite reads a text where it lies when the statement runs, so the same place and length need no new binding. */
static void bind_point(sqlite3_stmt *statement, int first, const cb_point *point, binding *bound)
{
    sqlite3_bind_int64(statement, first, point->run);
    for (int i = 0; i < CB_POINT_FIELD_COUNT; i++) {
        binding value = binding_of(&cb_point_fields[i], point);
        if (bound[i].text != value.text || bound[i].number != value.number || bound[i].is_set != value.is_set)
            bind(statement, first + 1 + i, &cb_point_fields[i], bound[i] = value);
    }
}

static bool check_changed(const cb_store *store, int64_t id, cb_error *err)
{
    return sqlite3_changes(store->db) > 0 || cb_fail(err, "%s has no run %" G_GINT64_FORMAT, store->name, id);
}

bool cb_store_add_run(cb_store *store, cb_run *run, cb_error *err)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_utc();
    g_autofree char *created = g_date_time_format(now, "%Y-%m-%dT%H:%M:%SZ");
    g_autofree char *digest = g_uuid_string_random();
    cb_run filled = *run;
    filled.created = cb_is_set(run->created) ? run->created : created;
    filled.digest = cb_is_set(run->digest) ? run->digest : digest;
    sqlite3_stmt *insert = prepare(store, err, "INSERT INTO run (%s) VALUES %s", store->run_names, store->run_values);
    bind_run(insert, &filled);
    if (!perform(store, insert, err))
        return false;
    run->id = sqlite3_last_insert_rowid(store->db);
    g_hash_table_replace(store->added, g_memdup2(&run->id, sizeof run->id), g_new0(cb_run_summary, 1));
    return true;
}

bool cb_store_update_run(cb_store *store, const cb_run *run, cb_error *err)
{
    sqlite3_stmt *update = prepare(store, err,
                                   "UPDATE run SET (%s) = %s, created = ifnull(?%d, created), "
                                   "digest = ifnull(?%d, digest) WHERE id = ?",
                                   store->run_names, store->run_values, 1 + CB_R_CREATED, 1 + CB_R_DIGEST);
    bind_run(update, run);
    sqlite3_bind_int64(update, 1 + CB_RUN_FIELD_COUNT, run->id);
    return perform(store, update, err) && check_changed(store, run->id, err);
}

/* An algorithm from a file is named "stem@digest". */
static bool keep_algorithm(cb_store *store, const char *name, cb_error *err)
{
    const cb_algorithm *algorithm = name && strchr(name, '@') ? cb_algorithm_find(name, NULL) : NULL;
    if (!algorithm || !algorithm->text)
        return true;
    sqlite3_stmt *insert = prepare(store, err, "INSERT OR IGNORE INTO algorithm (name, text) VALUES (?, ?)");
    sqlite3_bind_text(insert, 1, algorithm->name, -1, SQLITE_STATIC);
    sqlite3_bind_blob64(insert, 2, algorithm->text, algorithm->text_bytes, SQLITE_STATIC);
    return perform(store, insert, err);
}

bool cb_store_queue_point(cb_store *store, const cb_point *point, cb_error *err)
{
    if (!keep_algorithm(store, point->algo, err))
        return false;
    cb_run_summary *summary = g_hash_table_lookup(store->added, &point->run);
    if (summary)
        cb_run_summary_add(summary, point);
    store->queue[store->queued++] = *point;
    if (store->queued < BATCH_POINTS)
        return true;
    store->queued = 0;
    sqlite3_stmt *insert =
        prepare(store, err, "INSERT OR FAIL INTO point (run, %s) VALUES %s", store->point_names, store->batch_values);
    for (int row = 0; insert && row < BATCH_POINTS; row++)
        bind_point(insert, 1 + row * (1 + CB_POINT_FIELD_COUNT), &store->queue[row], store->bound[1 + row]);
    return perform(store, insert, err);
}

static bool insert_point(cb_store *store, const cb_point *point, cb_error *err)
{
    sqlite3_stmt *insert =
        prepare(store, err, "INSERT INTO point (run, %s) VALUES %s", store->point_names, store->point_values);
    if (insert)
        bind_point(insert, 1, point, store->bound[0]);
    return perform(store, insert, err);
}

bool cb_store_flush(cb_store *store, cb_error *err)
{
    bool stored = true;
    for (int i = 0; stored && i < store->queued; i++)
        stored = insert_point(store, &store->queue[i], err);
    store->queued = 0;
    return stored;
}

bool cb_store_add_point(cb_store *store, const cb_point *point, cb_error *err)
{
    return cb_store_queue_point(store, point, err) && cb_store_flush(store, err);
}

static sqlite3_stmt *of_run(int64_t id, sqlite3_stmt *statement)
{
    sqlite3_bind_int64(statement, 1, id);
    return statement;
}

bool cb_store_name_device_kernel(cb_store *store, int64_t run, const char *algo, const char *proto, cb_error *err)
{
    sqlite3_stmt *update = of_run(run, prepare(store, err,
                                               "UPDATE point SET algo = ?2, proto = ifnull(nullif(?3, ''), proto) "
                                               "WHERE run = ?1 AND algo GLOB '" CB_DEVICE_KERNEL "*'"));
    sqlite3_bind_text(update, 2, algo, -1, SQLITE_STATIC);
    sqlite3_bind_text(update, 3, proto, -1, SQLITE_STATIC);
    return keep_algorithm(store, algo, err) && perform(store, update, err);
}

bool cb_store_remove_run(cb_store *store, int64_t id, cb_error *err)
{
    /* The cascade is slower, and a store in memory has none. */
    return perform(store, of_run(id, prepare(store, err, "DELETE FROM point WHERE run = ?")), err) &&
           perform(store, of_run(id, prepare(store, err, "DELETE FROM run WHERE id = ?")), err) &&
           check_changed(store, id, err);
}

/* The row's first columns are these fields, of that run or of one of its points. */
static bool read_fields(const cb_store *store, sqlite3_stmt *row, int64_t run, const cb_column *fields, int count,
                        void *record, cb_error *err)
{
    for (int i = 0; i < count; i++) {
        bool is_text = cb_field_is_text(&fields[i]);
        const char *text = is_text ? (const char *)sqlite3_column_text(row, i) : NULL;
        if (is_text ? !cb_field_set_text(&fields[i], record, text ? text : "", err)
                    : !cb_field_set_number(&fields[i], record, sqlite3_column_double(row, i), err))
            return cb_fail_in(err, "%s: run %" G_GINT64_FORMAT ": %s", store->name, run, fields[i].name);
    }
    return true;
}

#define SELECT_RUNS "SELECT %s, id, (SELECT count(*) FROM point WHERE run = run.id) FROM run "

static GArray *read_runs(cb_store *store, sqlite3_stmt *row, cb_error *err)
{
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(cb_run));
    bool read = true;
    while (read && next_row(row)) {
        cb_run run = {.id = sqlite3_column_int64(row, CB_RUN_FIELD_COUNT),
                      .points = sqlite3_column_int64(row, CB_RUN_FIELD_COUNT + 1)};
        read = read_fields(store, row, run.id, cb_run_fields, CB_RUN_FIELD_COUNT, &run, err);
        g_array_append_val(runs, run);
    }
    return finish(store, row, err) && read ? g_steal_pointer(&runs) : NULL;
}

static GArray *list_runs(cb_store *store, bool unfinished, cb_error *err)
{
    sqlite3_stmt *row =
        prepare(store, err, SELECT_RUNS "WHERE NOT ? OR state <> 'complete' ORDER BY id", store->run_names);
    sqlite3_bind_int(row, 1, unfinished);
    return read_runs(store, row, err);
}

GArray *cb_store_runs(cb_store *store, cb_error *err)
{
    return list_runs(store, false, err);
}

GArray *cb_store_unfinished_runs(cb_store *store, cb_error *err)
{
    return list_runs(store, true, err);
}

bool cb_store_find_digest(cb_store *store, const char *digest, cb_run *run, cb_error *err)
{
    sqlite3_stmt *row = prepare(store, err, SELECT_RUNS "WHERE digest = ?", store->run_names);
    sqlite3_bind_text(row, 1, digest, -1, SQLITE_STATIC);
    g_autoptr(GArray) found = read_runs(store, row, err);
    *run = found && found->len ? g_array_index(found, cb_run, 0) : (cb_run){0};
    return found != NULL;
}

/* A claim is a lock on one byte of the file, far beyond those that SQLite locks. */
static bool lock_run(cb_store *store, int64_t id, cb_error *err)
{
    if (store->claims < 0)
        store->claims = open(sqlite3_db_filename(store->db, "main"), O_RDWR | O_CLOEXEC);
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = (INT64_C(1) << 40) + id, .l_len = 1};
    if (store->claims >= 0 && fcntl(store->claims, F_OFD_SETLK, &lock) == 0)
        return true;
    return cb_fail(err, "%s: run %" G_GINT64_FORMAT ": %s", store->name, id,
                   store->claims >= 0 && (errno == EAGAIN || errno == EACCES) ? "another process is measuring it"
                                                                              : g_strerror(errno));
}

bool cb_store_claim_run(cb_store *store, int64_t id, cb_error *err)
{
    if (!is_in_memory(store) && !lock_run(store, id, err))
        return false;
    sqlite3_stmt *row = of_run(id, prepare(store, err, "SELECT id FROM run WHERE id = ? AND state = 'unfinished'"));
    bool is_unfinished = next_row(row);
    return finish(store, row, err) &&
           (is_unfinished || cb_fail(err, "%s has no unfinished run %" G_GINT64_FORMAT, store->name, id));
}

static bool visit_points(cb_store *store, sqlite3_stmt *row, int64_t run, const cb_column *fields, int count,
                         cb_point_visitor visit, void *context, cb_error *err)
{
    cb_point point = cb_point_empty();
    point.run = run;
    sqlite3_bind_int64(row, 1, run);
    bool going = true;
    while (going && next_row(row))
        going = read_fields(store, row, run, fields, count, &point, err) && visit(&point, context, err);
    return finish(store, row, err) && going;
}

static bool add_to_summary(const cb_point *point, void *summary, G_GNUC_UNUSED cb_error *err)
{
    cb_run_summary_add(summary, point);
    return true;
}

bool cb_store_summarize(cb_store *store, int64_t run, cb_run_summary *summary, cb_error *err)
{
    const cb_run_summary *known = g_hash_table_lookup(store->added, &run);
    *summary = known ? *known : (cb_run_summary){0};
    if (known)
        return true;
    sqlite3_stmt *row =
        prepare(store, err, "SELECT collective, nodes, ranks, bytes, outcome, forced FROM point WHERE run = ?");
    const cb_column *all = cb_point_fields;
    const cb_column fields[] = {all[CB_F_COLLECTIVE], all[CB_F_NODES],   all[CB_F_RANKS],
                                all[CB_F_BYTES],      all[CB_F_OUTCOME], all[CB_F_FORCED]};
    return visit_points(store, row, run, fields, G_N_ELEMENTS(fields), add_to_summary, summary, err);
}

bool cb_store_each_point(cb_store *store, int64_t run, cb_point_visitor visit, void *context, cb_error *err)
{
    sqlite3_stmt *row = prepare(store, err, "SELECT %s FROM point WHERE run = ? ORDER BY id", store->point_names);
    return visit_points(store, row, run, cb_point_fields, CB_POINT_FIELD_COUNT, visit, context, err);
}
