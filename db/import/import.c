#include "db/import/import.h"

#include <string.h>

#include "db/import/file_kind.h"
#include "db/import/text/folder.h"
#include "model/base/file.h"

/* The first that knows the file reads it. */
static const cb_file_kind *const kinds[] = {&cb_kind_json, &cb_kind_report_csv, &cb_kind_points, &cb_kind_text};

static bool read_file(cb_intake *intake, cb_input *input, cb_error *err)
{
    const char *head = cb_input_peek(input, CB_HEAD_BYTES, err);
    if (!head)
        return false;
    if (!*head)
        return cb_fail(err, "%s: it is empty", input->name);
    guint before = intake->added->len + intake->known->len;
    size_t row = 0;
    while (row + 1 < G_N_ELEMENTS(kinds) && !kinds[row]->detect(head))
        row++;
    return kinds[row]->read(input, intake, err) &&
           (intake->added->len + intake->known->len > before ||
            cb_fail(err, "%s: it holds no result of a size above 0", input->name));
}

static bool refuse(cb_intake *intake, const cb_error *cause, bool keep_going, cb_error *err)
{
    if (keep_going)
        g_array_append_vals(intake->refusals, cause, 1);
    else
        *err = *cause;
    return keep_going;
}

/* Closing any descriptor of the database would drop the locks that this process holds on it. */
static bool is_database(const cb_intake *intake, const char *path)
{
    return (g_str_has_suffix(path, "-journal") && g_file_test(path, G_FILE_TEST_IS_REGULAR)) ||
           (intake->path && cb_file_is_same(path, intake->path));
}

static bool import_file(cb_intake *intake, const char *path, bool keep_going, cb_error *err)
{
    g_auto(cb_input) input = {0};
    cb_error cause = {{0}};
    if (is_database(intake, path))
        cb_error_set(&cause, "%s: it is a database, which can be merged but not imported", path);
    if (*cause.text || !cb_input_open(&input, path, &cause))
        return refuse(intake, &cause, keep_going, err);
    cb_intake_begin_file(intake, input.name);
    bool read = read_file(intake, &input, &cause);
    return cb_intake_end_file(intake, read, err) && (read || refuse(intake, &cause, keep_going, err));
}

bool cb_import(cb_intake *intake, const char *path, bool keep_going, cb_error *err)
{
    g_autoptr(GPtrArray) files = cb_folder_files(path, err);
    bool going = files != NULL;
    for (guint i = 0; going && i < files->len; i++) {
        bool inside = strcmp(files->pdata[i], path) != 0;
        if (!inside || !is_database(intake, files->pdata[i]))
            going = import_file(intake, files->pdata[i], keep_going || inside, err);
    }
    return going;
}
