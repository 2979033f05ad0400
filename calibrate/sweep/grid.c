#include "calibrate/sweep/grid.h"

#include "calibrate/sweep/backends/backends.h"
#include "calibrate/sweep/backends/menu.h"
#include "db/import/points.h"
#include "model/base/intern.h"

typedef struct {
    const cb_site *site;
    cb_menu *menu;
    GHashTable *shapes, *requests; /* by cb_point_request: the shape's number from 1, and a set */
    cb_grid *grid;
    bool forces; /* some trial does */
} builder;

static builder builder_start(const cb_site *site, cb_grid *grid)
{
    *grid = (cb_grid){.trials = g_array_new(FALSE, FALSE, sizeof(cb_trial))};
    return (builder){site, cb_menu_new(site), g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                     g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), grid};
}

static void builder_clear(builder *self)
{
    cb_menu_free(self->menu);
    g_hash_table_unref(self->shapes);
    g_hash_table_unref(self->requests);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(builder, builder_clear)

static int number_shape(builder *self, cb_call call)
{
    call.bytes = 0;
    char *key = cb_trial_request(&(cb_trial){.call = call});
    gsize number = GPOINTER_TO_SIZE(g_hash_table_lookup(self->shapes, key));
    number = number ? number : g_hash_table_size(self->shapes) + 1;
    g_hash_table_replace(self->shapes, key, GSIZE_TO_POINTER(number)); /* NOLINT(performance-no-int-to-ptr) */
    return (int)number;
}

static bool add(builder *self, cb_trial trial, int shape, cb_error *err)
{
    trial.shape = shape;
    self->forces |= !cb_choice_is_open(&trial.asked);
    self->grid->most_bytes = MAX(self->grid->most_bytes, cb_trial_buffer_bytes(&trial));
    if (g_hash_table_add(self->requests, cb_trial_request(&trial)))
        g_array_append_val(self->grid->trials, trial);
    return self->grid->trials->len <= CB_MOST_TRIALS ||
           cb_fail(err, "the grid has more points than the limit of %d", CB_MOST_TRIALS);
}

static bool add_named(builder *self, const cb_call *call, const cb_choice *choice, int shape, cb_error *err)
{
    cb_trial trial;
    cb_error why;
    if (cb_menu_one(self->menu, call, choice, &trial, &why))
        return add(self, trial, shape, err);
    if (self->grid->left_out++ == 0)
        cb_error_set(&self->grid->first_left_out, "%s: %.600s",
                     cb_trial_format(&(cb_trial){.call = *call, .asked = *choice}).text, why.text);
    return true;
}

static bool add_call(builder *self, const cb_call *call, const GArray *choices, cb_error *err)
{
    const cb_backend *backend = self->site->backend;
    bool everything = cb_choice_is_open(&g_array_index(choices, cb_choice, 0));
    int shape = number_shape(self, *call);
    g_autoptr(GArray) offered = g_array_new(FALSE, FALSE, sizeof(cb_trial));
    cb_trial trial;
    if ((backend->is_library || (backend->is_computed && everything && call->collective != CB_COPY)) &&
        cb_menu_one(self->menu, call, &(cb_choice){0}, &trial, NULL))
        g_array_append_val(offered, trial);
    if (everything)
        cb_menu_all(self->menu, call, offered);
    for (guint i = 0; i < offered->len; i++)
        if (!add(self, g_array_index(offered, cb_trial, i), shape, err))
            return false;
    for (guint i = 0; !everything && i < choices->len; i++)
        if (!add_named(self, call, &g_array_index(choices, cb_choice, i), shape, err))
            return false;
    return true;
}

static void add_primitives(builder *self)
{
    for (cb_primitive primitive = 0; primitive < CB_PRIMITIVE_COUNT; primitive++) {
        cb_trial trial = {.call = {.ranks = self->site->ranks, .nodes = self->site->nodes},
                          .variables = cb_intern(""),
                          .is_primitive = true,
                          .primitive = primitive,
                          .required = true};
        add(self, trial, 0, NULL);
    }
}

static bool check_not_empty(const builder *self, cb_error *err)
{
    if (self->grid->left_out && !self->forces)
        return cb_fail(err, "nothing that was asked for can run: %.700s", self->grid->first_left_out.text);
    return self->grid->trials->len > 0 || cb_fail(err, "there is nothing to measure at these sizes");
}

uint64_t cb_grid_round(const cb_call *shape, uint64_t bytes)
{
    uint64_t unit =
        cb_collective_is_sliced(shape->collective) ? cb_policy_grain(shape) : (uint64_t)cb_dtype_bytes(shape->dtype);
    return bytes / unit * unit;
}

bool cb_grid_make(const cb_site *site, const GArray *shapes, const GArray *sizes, const GArray *choices,
                  bool with_primitives, cb_grid *grid, cb_error *err)
{
    g_auto(builder) self = builder_start(site, grid);
    if ((uint64_t)shapes->len * sizes->len * choices->len > CB_MOST_TRIALS)
        return cb_fail(err, "the grid has more points than the limit of %d", CB_MOST_TRIALS);
    for (guint shape = 0; shape < shapes->len; shape++)
        for (guint size = 0; size < sizes->len; size++) {
            cb_call call = g_array_index(shapes, cb_call, shape);
            call.bytes = cb_grid_round(&call, g_array_index(sizes, uint64_t, size));
            if (call.bytes && !add_call(&self, &call, choices, err))
                return false;
        }
    if (!check_not_empty(&self, err))
        return false;
    if (with_primitives && site->backend->time_primitive)
        add_primitives(&self);
    return true;
}

static bool add_row(builder *self, const cb_point *point, cb_error *err)
{
    const cb_site *site = self->site;
    const cb_call *call = &point->call;
    cb_choice choice;
    bool fits = call->ranks == site->ranks || (call->ranks < site->ranks && cb_backend_is_own(site->backend));
    if (site->ranks && (!fits || call->nodes != site->nodes))
        return cb_fail(err, "the row has %d ranks on %d nodes, but the job has %d on %d", call->ranks, call->nodes,
                       site->ranks, site->nodes);
    return cb_point_asked_choice(point, &choice, err) && add_named(self, call, &choice, number_shape(self, *call), err);
}

bool cb_grid_read(const cb_site *site, const char *path, cb_grid *grid, cb_error *err)
{
    g_auto(builder) self = builder_start(site, grid);
    g_autoptr(GArray) rows = cb_points_read(path, err);
    for (guint i = 0; rows && i < rows->len; i++) {
        const cb_points_row *row = &g_array_index(rows, cb_points_row, i);
        if (!add_row(&self, &row->point, err))
            return cb_fail_in(err, "%s:%d", path, row->line);
    }
    return rows && check_not_empty(&self, err);
}

void cb_grid_clear(cb_grid *grid)
{
    g_clear_pointer(&grid->trials, g_array_unref);
}
