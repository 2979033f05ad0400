#include "db/import/file_kind.h"
#include "db/import/points.h"

typedef struct {
    cb_run run;
    cb_intake_run *open;
} file_run;

typedef struct {
    cb_intake *intake;
    GArray *runs;       /* of file_run, in order of first appearance */
    GHashTable *places; /* the reader's cb_run -> its cb_intake_run */
} points_import;

static bool deliver(const cb_points_row *row, const cb_run *run, void *context, cb_error *err)
{
    points_import *import = context;
    const cb_point *point = &row->point;
    bool is_primitive = cb_is_set(point->other_collective);
    if (point->call.bytes == 0 && !is_primitive)
        return true;
    cb_intake_run *open = g_hash_table_lookup(import->places, run);
    if (!open) {
        if (!(open = cb_intake_open(import->intake, err)))
            return false;
        g_hash_table_insert(import->places, (void *)run, open);
        g_array_append_val(import->runs, ((file_run){*run, open}));
    }
    return cb_intake_add(import->intake, open, point, err);
}

static bool read_points(cb_input *input, cb_intake *intake, cb_error *err)
{
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(file_run));
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    points_import import = {intake, runs, places};
    if (!cb_points_each(input, CB_POINTS_TIMES, &intake->facts, deliver, &import, err))
        return false;
    for (guint i = 0; i < runs->len; i++) {
        const file_run *each = &g_array_index(runs, file_run, i);
        if (!cb_intake_close(intake, each->open, &each->run, err))
            return false;
    }
    return true;
}

const cb_file_kind cb_kind_points = {cb_points_detect, read_points};
