#include "db/import/job/workload.h"

#include <string.h>
#include <unistd.h>

#include "db/import/job/pickle.h"
#include "db/import/job/reader.h"
#include "db/import/points.h"
#include "db/import/text/folder.h"
#include "model/base/file.h"

#define MOST_PICKLE_BYTES (256 * CB_MIB)

#define KINDS_OF_FILE                                                                                                  \
    "a PyTorch profiler trace, a flight-recorder dump, Inspector records, a points file with a calls column or a "     \
    "log with COLL lines; record a trace with torch.profiler, or run the job with NCCL_DEBUG=INFO "                    \
    "NCCL_DEBUG_SUBSYS=INIT,COLL"

const char *cb_workload_source_name(cb_workload_source source)
{
    static const char *const names[] = {[CB_SOURCE_POINTS] = "points files",
                                        [CB_SOURCE_LOG] = "COLL logs",
                                        [CB_SOURCE_FLIGHT_RECORDER] = "flight-recorder dumps",
                                        [CB_SOURCE_INSPECTOR] = "Inspector records",
                                        [CB_SOURCE_TRACE] = "profiler traces"};
    return names[source];
}

static bool count_row(const cb_points_row *row, G_GNUC_UNUSED const cb_run *run, void *context, cb_error *err)
{
    cb_tally *tally = context;
    const cb_point *point = &row->point;
    if (!*point->other_collective && !*point->other_dtype && !*point->other_op)
        return cb_tally_add(tally, &(cb_workload_entry){.call = point->call, .count = row->calls}, err) >= 0;
    tally->unmodelled += row->calls;
    return true;
}

/* All points files count as one rank, so that their calls add up. */
static bool read_points(cb_job_reader *reader, cb_input *input, cb_error *err)
{
    cb_rank_record *rank = cb_job_rank(reader, CB_SOURCE_POINTS, "", err);
    return rank && cb_points_each(input, CB_POINTS_WORKLOAD, &(cb_import_facts){0}, count_row, &rank->tally, err);
}

static bool read_pickle(cb_job_reader *reader, const char *path, bool *found, cb_error *err)
{
    g_autoptr(GString) bytes = cb_file_read(path, MOST_PICKLE_BYTES, err);
    if (!bytes)
        return false;
    if (!cb_pickle_detect(bytes->str))
        return cb_fail(err, "%s: a pickle must be a plain file, neither compressed nor piped", path);
    *found = memmem(bytes->str, bytes->len, "pg_config", strlen("pg_config")) ||
             memmem(bytes->str, bytes->len, "profiling_name", strlen("profiling_name"));
    g_autoptr(cJSON) dump = *found ? cb_pickle_parse(bytes, err) : NULL;
    return !*found || (dump && cb_job_read_flight_dump(reader, path, dump, err)) || cb_fail_in(err, "%s", path);
}

/* In a folder, what is no text is passed over, and so are points files without calls. */
static bool read_file(cb_job_reader *reader, const char *path, bool in_folder, bool *found, cb_error *err)
{
    g_auto(cb_input) input = {0};
    *found = false;
    if (!cb_input_open(&input, path, err))
        return in_folder && !g_str_has_suffix(path, ".gz") && access(path, R_OK) == 0;
    const char *head = cb_input_peek(&input, CB_HEAD_BYTES, err);
    if (!head)
        return false;
    if (cb_pickle_detect(head))
        return read_pickle(reader, path, found, err);
    if (cb_text_is_json(head))
        return cb_job_read_json(reader, &input, found, err);
    if (!cb_points_detect(head))
        return cb_job_read_log(reader, &input, found, err);
    *found = !in_folder || strstr(head, "calls");
    return !*found || read_points(reader, &input, err);
}

static bool read_folder(cb_job_reader *reader, const char *path, cb_error *err)
{
    g_autoptr(GPtrArray) files = cb_folder_files(path, err);
    bool read = files != NULL, found = false;
    int taken = 0, others = 0;
    for (guint i = 0; read && i < files->len; i++)
        if (g_file_test(files->pdata[i], G_FILE_TEST_IS_REGULAR)) {
            read = read_file(reader, files->pdata[i], true, &found, err);
            *(found ? &taken : &others) += 1;
        }
    if (others)
        cb_job_note(reader, "%s: %d of its files have no calls, and are passed over", path, others);
    return read && (taken || cb_fail(err, "%s: no file in it is " KINDS_OF_FILE, path));
}

static bool read_path(cb_job_reader *reader, const char *path, cb_error *err)
{
    bool found = false;
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return read_folder(reader, path, err);
    return read_file(reader, path, false, &found, err) &&
           (found || cb_fail(err, "%s: it is not " KINDS_OF_FILE, strcmp(path, "-") != 0 ? path : "standard input"));
}

bool cb_workload_read_all(const char *const *paths, size_t count, cb_workload *workload, cb_error *err)
{
    g_auto(cb_job_reader) reader;
    cb_job_reader_init(&reader);
    g_autoptr(GHashTable) given = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < count; i++) {
        if (!g_hash_table_add(given, g_canonicalize_filename(paths[i], NULL)))
            return cb_fail(err, "%s is given twice", paths[i]);
        if (!read_path(&reader, paths[i], err))
            return false;
    }
    g_auto(cb_workload) combined = {0};
    if (!cb_job_combine(&reader, &combined, err))
        return cb_fail_in(err, "%s", paths[0]);
    if (!combined.entries->len && !cb_recording_is_trace(&combined.recording))
        return cb_fail(err, "%s: it has no call that moves data and is modelled", paths[0]);
    *workload = combined;
    combined = (cb_workload){0};
    return true;
}

void cb_workload_clear(cb_workload *workload)
{
    g_clear_pointer(&workload->entries, g_array_unref);
    g_clear_pointer(&workload->groups, g_array_unref);
    g_clear_pointer(&workload->notes, g_ptr_array_unref);
    cb_recording_clear(&workload->recording);
}
