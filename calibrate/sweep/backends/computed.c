/* The back ends that measure nothing: sim and replay. Each has its answer once a point is prepared. */
#include <gsl/gsl_statistics_double.h>

#include "calibrate/sweep/backends/backends.h"
#include "calibrate/sweep/trial.h"
#include "db/import/points.h"
#include "sim/sim.h"

typedef struct {
    const cb_machine *machine;
    GHashTable *rows; /* replay: from cb_point_request to a GArray of times */
    double time_us;
    cb_ran ran;
} computed;

static void *open_sim(cb_vendor vendor, const cb_backend_setup *setup, cb_seat *seat, cb_error *err)
{
    (void)vendor, (void)seat, (void)err;
    return g_memdup2(&(computed){.machine = setup->machine}, sizeof(computed));
}

static cb_readiness simulate(void *state, const cb_call *call, const cb_choice *choice, cb_error *err)
{
    computed *self = state;
    cb_sim_result result;
    if (!choice->algorithm)
        cb_error_set(err, "the runtime takes a path that is not modelled");
    if (!choice->algorithm || !cb_simulate(self->machine, call, choice, &result, err))
        return CB_REFUSED;
    self->time_us = result.time_us;
    self->ran = (cb_ran){.choice = *choice, .ctas_used = result.lanes};
    return CB_READY;
}

static void *open_replay(cb_vendor vendor, const cb_backend_setup *setup, cb_seat *seat, cb_error *err)
{
    (void)vendor, (void)seat;
    g_autoptr(GArray) rows = cb_points_read(setup->source, err);
    if (!rows)
        return NULL;
    computed *self = g_new0(computed, 1);
    self->rows = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < rows->len; i++) {
        const cb_point *point = &g_array_index(rows, cb_points_row, i).point;
        cb_choice choice;
        if (!cb_point_is_usable(point) || !cb_point_asked_choice(point, &choice, NULL))
            continue;
        char *key = cb_trial_request(&(cb_trial){.call = point->call, .asked = choice});
        GArray *times = g_hash_table_lookup(self->rows, key);
        times = times ? g_array_ref(times) : g_array_new(FALSE, FALSE, sizeof(double));
        g_hash_table_replace(self->rows, key, g_array_append_val(times, point->time_us));
    }
    return self;
}

static cb_readiness look_up(void *state, const cb_call *call, const cb_choice *choice, cb_error *err)
{
    computed *self = state;
    g_autofree char *key = cb_trial_request(&(cb_trial){.call = *call, .asked = *choice});
    GArray *times = g_hash_table_lookup(self->rows, key);
    if (!times) {
        cb_error_set(err, "the file has no time for it");
        return CB_REFUSED;
    }
    self->time_us = gsl_stats_median(&g_array_index(times, double, 0), 1, times->len);
    self->ran = (cb_ran){.choice = *choice};
    return CB_READY;
}

static bool tell_choice(void *state, uint64_t *wrong, cb_ran *ran, cb_error *err)
{
    (void)err;
    *wrong = 0;
    *ran = ((computed *)state)->ran;
    return true;
}

static bool tell_time(void *state, int calls, double *time_us, cb_error *err)
{
    (void)calls, (void)err;
    *time_us = ((computed *)state)->time_us;
    return true;
}

static void close_computed(void *state)
{
    g_clear_pointer(&((computed *)state)->rows, g_hash_table_unref);
    g_free(state);
}

#define SHARED_OPERATIONS .is_computed = true, .close = close_computed, .check = tell_choice, .time = tell_time

const cb_backend cb_backend_sim = {.name = "sim", .open = open_sim, .prepare = simulate, SHARED_OPERATIONS};
const cb_backend cb_backend_replay = {.name = "replay", .open = open_replay, .prepare = look_up, SHARED_OPERATIONS};
