#include "db/store/record.h"

#include <math.h>
#include <string.h>

#include "model/base/intern.h"
#include "model/base/names.h"

const char *const cb_run_state_names[] = {"complete", "unfinished", "crashed"};
const char *const cb_outcome_names[] = {"ok", "wrong", "failed", "timeout", "suspect"};
static const char *const backends[] = {"rccl", "nccl", "hip", "cuda", "cpu", "sim"};

const char *cb_backend_name_parse(const char *name, cb_error *err)
{
    int row = cb_names_find(CB_NAMES(backends), "back end", name, err);
    return row < 0 ? NULL : backends[row];
}

const char *cb_run_basis(const cb_run *run)
{
    return g_strcmp0(run->backend, "sim") == 0 ? "simulated" : "measured";
}

GStrv cb_run_hosts(const cb_run *run)
{
    bool listed = cb_is_set(run->hosts);
    return g_strsplit(listed ? run->hosts : run->host ? run->host : "", " ", listed ? -1 : 1);
}

const char *cb_lines_value(const char *lines, const char *name)
{
    const char *value = NULL;
    size_t length = strlen(name);
    for (const char *line = lines; cb_is_set(line); line += *line == '\n') {
        if (strncmp(line, name, length) == 0 && line[length] == '=')
            value = line + length + 1;
        line = strchrnul(line, '\n');
    }
    g_autofree char *copy = value ? g_strndup(value, strcspn(value, "\n")) : NULL;
    return cb_intern(copy);
}

const char *cb_intern_lower(const char *name)
{
    const char *upper = name;
    while (*upper && !g_ascii_isupper(*upper))
        upper++;
    g_autofree char *lower = *upper ? g_ascii_strdown(name, -1) : NULL;
    return cb_intern(lower ? lower : name);
}

const char *cb_point_collective(const cb_point *point)
{
    return cb_is_set(point->other_collective) ? point->other_collective : cb_collective_name(point->call.collective);
}

const char *cb_point_dtype(const cb_point *point)
{
    return cb_is_set(point->other_dtype) ? point->other_dtype : cb_dtype_name(point->call.dtype);
}

const char *cb_point_op(const cb_point *point)
{
    return cb_is_set(point->other_op) ? point->other_op : cb_redop_name(point->call.op);
}

double cb_point_busbw(const cb_point *point, double time_us)
{
    return time_us > 0 && !cb_is_set(point->other_collective) ? cb_call_busbw(&point->call, time_us) : NAN;
}

bool cb_point_is_modelled(const cb_point *point)
{
    return !cb_is_set(point->other_collective) && !cb_is_set(point->other_dtype) && !cb_is_set(point->other_op) &&
           cb_call_check(&point->call, NULL);
}

bool cb_point_is_usable(const cb_point *point)
{
    return point->outcome == CB_POINT_OK && point->time_us > 0 && cb_point_is_modelled(point);
}

bool cb_point_collect(const cb_point *point, void *array, G_GNUC_UNUSED cb_error *err)
{
    g_array_append_vals(array, point, 1);
    return true;
}

int cb_run_cu_warps(const cb_run *run)
{
    const char *text = cb_lines_value(run->details, "cu.warps");
    gint64 warps = 0;
    g_ascii_string_to_signed(text ? text : "", 10, 1, INT_MAX, &warps, NULL);
    return (int)warps;
}
