#include "diagnose/curves.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "db/store/fields.h"
#include "model/base/intern.h"
#include "model/base/units.h"

static int order_of(const int64_t *a, const int64_t *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (a[i] != b[i])
            return a[i] < b[i] ? -1 : 1;
    return 0;
}

static int order_text(const char *a, const char *b)
{
    return a == b ? 0 : strcmp(a ? a : "", b ? b : "");
}

static const char *counts_text(const cb_point *point)
{
    return cb_field_text(&cb_point_fields[CB_F_COUNTS], point);
}

int cb_shape_order(const cb_point *a, const cb_point *b)
{
    const cb_call *x = &a->call, *y = &b->call;
    int order = order_text(a->other_collective, b->other_collective);
    order = order ? order : order_text(a->other_dtype, b->other_dtype);
    order = order ? order : order_text(a->other_op, b->other_op);
    return order ? order
                 : order_of((int64_t[]){x->collective, x->dtype, x->nodes, x->ranks, x->op, x->inplace},
                            (int64_t[]){y->collective, y->dtype, y->nodes, y->ranks, y->op, y->inplace}, 6);
}

int cb_setting_order(const cb_point *a, const cb_point *b)
{
    const cb_call *x = &a->call, *y = &b->call;
    int order = order_of((int64_t[]){a->forced, x->registered, x->graph, x->grouped, x->offset, x->partition},
                         (int64_t[]){b->forced, y->registered, y->graph, y->grouped, y->offset, y->partition}, 6);
    order = order ? order : order_text(a->variant, b->variant);
    if (!order && x->counts != y->counts)
        order = strcmp(counts_text(a), counts_text(b));
    if (order || !a->forced)
        return order;
    order = order_text(a->algo, b->algo);
    order = order ? order : order_text(a->proto, b->proto);
    return order ? order
                 : order_of((int64_t[]){a->ctas, (int64_t)a->chunk_bytes},
                            (int64_t[]){b->ctas, (int64_t)b->chunk_bytes}, 2);
}

static int size_order(const cb_point *a, const cb_point *b)
{
    return (a->call.bytes > b->call.bytes) - (a->call.bytes < b->call.bytes);
}

static int cell_order(const cb_point *a, const cb_point *b)
{
    int order = cb_shape_order(a, b);
    order = order ? order : cb_setting_order(a, b);
    return order ? order : size_order(a, b);
}

int cb_order_but_placement(const cb_point *a, const cb_point *b)
{
    cb_point placed_alike = *b;
    placed_alike.call.inplace = a->call.inplace;
    return cell_order(a, &placed_alike);
}

static int by_cell(const void *a, const void *b)
{
    const cb_point *first = *(const cb_point *const *)a, *second = *(const cb_point *const *)b;
    int order = cell_order(first, second);
    return order ? order : (first > second) - (first < second);
}

static cb_cell summarize(const cb_point *const *points, size_t count, double *times_us)
{
    cb_cell cell = {points[0]};
    size_t timed = 0;
    for (size_t i = 0; i < count; i++) {
        const cb_point *point = points[i];
        cell.broken |= point->outcome != CB_POINT_OK && point->outcome != CB_POINT_SUSPECT;
        cell.wrong |= point->outcome == CB_POINT_WRONG;
        if (point->time_us <= 0)
            continue;
        times_us[timed++] = point->time_us;
        cell.repeats += point->spread > 0 ? CLAMP(point->repeats, 1, 1000) : 1;
        cell.noise = MAX(cell.noise, point->spread);
    }
    if (!timed)
        return cell;
    gsl_stats_minmax(&cell.least_us, &cell.most_us, times_us, 1, timed);
    cell.median_us = gsl_stats_median(times_us, 1, timed);
    if (timed > 1)
        cell.noise = MAX(cell.noise, gsl_stats_mad(times_us, 1, timed, times_us + timed) / cell.median_us);
    return cell;
}

GArray *cb_cells_of(const cb_point *points, size_t count)
{
    g_autofree const cb_point **sorted = g_new(const cb_point *, count + 1);
    g_autofree double *times_us = g_new(double, 2 * count + 1);
    for (size_t i = 0; i < count; i++)
        sorted[i] = &points[i];
    qsort(sorted, count, sizeof(void *), by_cell);
    GArray *cells = g_array_new(FALSE, FALSE, sizeof(cb_cell));
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && cell_order(sorted[first], sorted[end]) == 0)
            end++;
        cb_cell cell = summarize(sorted + first, end - first, times_us);
        g_array_append_val(cells, cell);
    }
    return cells;
}

cb_curve cb_curve_take(cb_curve *rest, int (*order)(const cb_point *a, const cb_point *b))
{
    cb_curve front = {rest->cells, 0};
    while (front.count < rest->count && order(front.cells[0].point, front.cells[front.count].point) == 0)
        front.count++;
    if (front.count)
        *rest = (cb_curve){rest->cells + front.count, rest->count - front.count};
    return front;
}

static int by_size(const void *a, const void *b)
{
    return size_order(((const cb_cell *)a)->point, ((const cb_cell *)b)->point);
}

bool cb_curve_flatten(cb_curve shape, cb_curve *flat)
{
    g_autofree cb_cell *cells = g_memdup2(shape.cells, shape.count * sizeof *cells);
    if (cells)
        qsort(cells, shape.count, sizeof *cells, by_size);
    for (size_t i = 1; cells && i < shape.count; i++)
        if (by_size(&cells[i - 1], &cells[i]) == 0)
            return false;
    *flat = (cb_curve){g_steal_pointer(&cells), shape.count};
    return true;
}

size_t cb_size_class_of(uint64_t bytes)
{
    return (bytes >= 64 * CB_KIB) + (bytes >= 16 * CB_MIB);
}

const char *cb_size_class_name(size_t size_class)
{
    static const char *const names[CB_SIZE_CLASSES] = {"small", "medium", "large"};
    return names[size_class];
}

const char *cb_setting_text(const cb_point *point)
{
    const cb_call *call = &point->call;
    g_autoptr(GString) text = g_string_new(point->forced ? point->algo : "runtime's choice");
    if (point->forced && cb_is_set(point->proto))
        g_string_append_printf(text, "%s%s", text->len ? "/" : "", point->proto);
    if (point->forced && point->ctas)
        g_string_append_printf(text, "%sx%d", text->len ? " " : "", point->ctas);
    g_string_append_printf(text, "%s%s%s", call->registered ? ", registered" : "", call->graph ? ", graph" : "",
                           call->inplace ? ", in place" : "");
    if (call->offset)
        g_string_append_printf(text, ", offset %u", call->offset);
    if (call->counts)
        g_string_append_printf(text, ", counts %.40s", counts_text(point));
    if (cb_is_set(point->variant))
        g_string_append_printf(text, ", %s", point->variant);
    return cb_intern(text->str);
}
