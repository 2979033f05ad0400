#include "diagnose/health/peers.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "diagnose/curves.h"
#include "model/base/intern.h"
#include "model/base/names.h"

/* The tolerance is compounded so often in each class of sizes. A switch more or less shows in latency and is no fault,
 * and in public runs of like pairs, sizes of a few MiB differ twofold. Where a test has no large sizes, its medium ones
 * have to tell. */
static const double leeway[CB_SIZE_CLASSES] = {8, 8, 1}, leeway_of_largest[CB_SIZE_CLASSES] = {8, 3, 1};

/* A run is slow beyond so many standard deviations of the sound runs. */
static const double deviations = 4;

/* Or beyond so many tolerances above the fastest runs, so that a fault cannot pass for the rule or for noise. */
static const double widest_spread = 4;

typedef struct {
    guint entry;
    uint64_t cell; /* twice the size, and 1 more in place; later the class of the size */
    double value;  /* the logarithm of the time; later that of the time over its peers' */
} reading;

typedef struct {
    GPtrArray *tests;    /* of cb_health_test */
    GHashTable *by_name; /* the same */
} sorting;

static void free_test(void *data)
{
    cb_health_test *test = data;
    g_array_unref(test->entries);
    g_array_unref(test->readings);
    g_free(test);
}

static cb_entry *last_entry(const cb_health_test *test)
{
    return test->entries->len ? &g_array_index(test->entries, cb_entry, test->entries->len - 1) : NULL;
}

/* The test of that name, whose last entry is then the run's. */
static cb_health_test *enter(const sorting *all, const char *name, const cb_point *point, int nodes,
                             const cb_entry *entry)
{
    cb_health_test *test = g_hash_table_lookup(all->by_name, name);
    if (!test) {
        test = g_new(cb_health_test, 1);
        *test = (cb_health_test){.point = point,
                                 .nodes = nodes,
                                 .entries = g_array_new(FALSE, FALSE, sizeof(cb_entry)),
                                 .readings = g_array_new(FALSE, FALSE, sizeof(reading))};
        g_ptr_array_add(all->tests, test);
        g_hash_table_insert(all->by_name, g_strdup(name), test);
    }
    if (!last_entry(test) || last_entry(test)->run != entry->run)
        g_array_append_vals(test->entries, entry, 1);
    return test;
}

static void add_curve(const sorting *all, cb_curve curve, const cb_entry *blank)
{
    const cb_point *point = curve.cells[0].point;
    cb_point plain = *point;
    plain.call.inplace = false;
    g_autofree char *name =
        g_strdup_printf("%s %s %s %s %s %d %d %d %s", blank->run->gpu, blank->run->backend, cb_point_collective(point),
                        cb_point_dtype(point), cb_point_op(point), point->call.nodes, point->call.ranks,
                        point->call.grouped, cb_setting_text(&plain));
    cb_health_test *test = enter(all, name, point, point->call.nodes, blank);
    cb_entry *entry = last_entry(test);
    for (const cb_cell *cell = curve.cells; cell < curve.cells + curve.count; cell++) {
        entry->most_bytes = MAX(entry->most_bytes, cell->point->call.bytes);
        entry->faults[CB_FAULT_WRONG] |= cell->wrong;
        entry->faults[CB_FAULT_CRASHED] |= cell->broken && !cell->wrong;
        if (!cell->repeats || cell->broken || cell->point->outcome == CB_POINT_SUSPECT)
            continue;
        entry->busbw = fmax(entry->busbw, cb_point_busbw(cell->point, cell->median_us));
        reading one = {test->entries->len - 1, 2 * cell->point->call.bytes + point->call.inplace, log(cell->median_us)};
        g_array_append_val(test->readings, one);
    }
}

/* False if the run does not name all its hosts. */
static bool add_run(const sorting *all, const cb_run *run, const cb_point *points, size_t count)
{
    g_auto(GStrv) names = cb_run_hosts(run);
    int nodes = (int)g_strv_length(names);
    qsort(names, nodes, sizeof *names, cb_compare_names);
    g_autofree char *hosts = g_strjoinv(" ", names);
    cb_entry entry = {
        .run = run, .hosts = cb_intern(g_strdelimit(hosts, nodes == 1 ? " " : "", '_')), .busbw = NAN, .slowdown = NAN};
    bool placed = nodes && !count;
    g_autoptr(GArray) cells = cb_cells_of(points, count);
    for (cb_curve rest = {(cb_cell *)cells->data, cells->len}; rest.count;)
        for (cb_curve shape = cb_curve_take(&rest, cb_shape_order); shape.count;) {
            cb_curve curve = cb_curve_take(&shape, cb_setting_order);
            if (curve.cells[0].point->call.nodes != nodes || g_str_equal(run->backend, "sim"))
                continue;
            add_curve(all, curve, &entry);
            placed = true;
        }
    entry.faults[CB_FAULT_CRASHED] = cb_run_has_failed(run);
    if (placed)
        enter(all, cb_intern_line("%d", nodes), NULL, nodes, &entry);
    return placed;
}

static int by_cell_and_value(const void *a, const void *b)
{
    const reading *x = a, *y = b;
    return x->cell != y->cell ? (x->cell > y->cell ? 1 : -1) : (x->value > y->value) - (x->value < y->value);
}

static int by_entry(const void *a, const void *b)
{
    const reading *x = a, *y = b;
    return x->entry != y->entry ? (x->entry > y->entry ? 1 : -1) : by_cell_and_value(a, b);
}

/* Holds each reading against the lower quartile of its size, and drops those whose hosts alone ran that size. */
static void hold_against_peers(cb_health_test *test)
{
    g_array_sort(test->readings, by_cell_and_value);
    reading *all = (reading *)test->readings->data;
    const cb_entry *entries = (const cb_entry *)test->entries->data;
    guint kept = 0;
    for (guint first = 0, end = 0; first < test->readings->len; first = end) {
        bool has_peer = false;
        for (; end < test->readings->len && all[end].cell == all[first].cell; end++)
            has_peer |= entries[all[end].entry].hosts != entries[all[first].entry].hosts;
        double usual = all[first + (end - first - 1) / 4].value;
        for (guint i = first; has_peer && i < end; i++)
            all[kept++] = (reading){all[i].entry, cb_size_class_of(all[i].cell / 2), all[i].value - usual};
    }
    g_array_set_size(test->readings, kept);
}

/* Leaves one reading for each entry and class of sizes: the median of large sizes, and the lower quartile of the
 * others, which are noisier. */
static void take_medians(GArray *readings)
{
    g_array_sort(readings, by_entry);
    reading *all = (reading *)readings->data;
    guint kept = 0;
    for (guint first = 0, end = 0; first < readings->len; first = end) {
        while (end < readings->len && all[end].entry == all[first].entry && all[end].cell == all[first].cell)
            end++;
        all[kept++] = all[first + (end - first - 1) / (all[first].cell + 1 == CB_SIZE_CLASSES ? 2 : 4)];
    }
    g_array_sort(g_array_set_size(readings, kept), by_cell_and_value);
}

/* The sound runs are found from the fastest upward: their median and spread set a limit, which admits more. */
static double find_limit(const reading *sorted, size_t count, double allowed, double *usual)
{
    g_autofree double *values = g_new(double, 2 * count);
    for (size_t i = 0; i < count; i++)
        values[i] = sorted[i].value;
    double ceiling = values[count / 50] + widest_spread * allowed,
           limit = fmin(values[(count - 1) / 4] + allowed, ceiling);
    for (size_t sound = 0; sound < count && values[sound] <= limit;) {
        while (sound < count && values[sound] <= limit)
            sound++;
        *usual = gsl_stats_median_from_sorted_data(values, 1, sound);
        double spread =
            gsl_stats_mad(values, 1, sound, values + count) * (1 + 4.0 / (double)sound); /* few may agree by luck */
        limit = fmin(fmax(limit, *usual + fmax(allowed, deviations * spread)), ceiling);
    }
    return limit;
}

static void judge_times(cb_health_test *test, double tolerance)
{
    hold_against_peers(test);
    take_medians(test->readings);
    const reading *all = (const reading *)test->readings->data;
    for (guint first = 0, end = 0; first < test->readings->len; first = end) {
        while (end < test->readings->len && all[end].cell == all[first].cell)
            end++;
        double usual = 0, limit = find_limit(all + first, end - first,
                                             (end < test->readings->len ? leeway : leeway_of_largest)[all[first].cell] *
                                                 log1p(tolerance),
                                             &usual);
        /* The classes come from small to large, and the largest decides unless only a smaller one is slow. */
        for (guint i = first; i < end; i++) {
            cb_entry *entry = &g_array_index(test->entries, cb_entry, all[i].entry);
            if (entry->faults[CB_FAULT_SLOW] && all[i].value <= limit)
                continue;
            entry->faults[CB_FAULT_SLOW] = all[i].value > limit;
            entry->slowdown = exp(all[i].value - usual);
            entry->size_class = all[i].cell;
        }
    }
}

static void judge_test(cb_health_test *test, const cb_health_limits *limits)
{
    judge_times(test, limits->tolerance);
    cb_entry *entries = (cb_entry *)test->entries->data;
    guint count = test->entries->len, sound = 0;
    g_autofree double *busbw = g_new(double, count);
    uint64_t most_bytes = 0;
    for (guint i = 0; i < count; i++)
        most_bytes = MAX(most_bytes, entries[i].most_bytes);
    for (cb_entry *entry = entries; entry < entries + count; entry++) {
        /* A log without its closing lines may only have been trimmed. One that lacks sizes too has broken off. */
        entry->faults[CB_FAULT_CRASHED] |= entry->run->state == CB_RUN_UNFINISHED && entry->most_bytes < most_bytes &&
                                           !g_str_equal(entry->run->source, "sweep");
        entry->faults[CB_FAULT_SHORT] = entry->busbw < limits->expected_busbw;
        if (!entry->faults[CB_FAULT_SLOW] && !isnan(entry->busbw))
            busbw[sound++] = entry->busbw;
    }
    test->usual_busbw = sound ? gsl_stats_median(busbw, 1, sound) : NAN;
}

/* Moves the crashes that a test of times has found to the test of crashes, so that each run's count once. */
static void gather_crashes(const GPtrArray *tests)
{
    g_autoptr(GHashTable) crashed = g_hash_table_new(NULL, NULL);
    for (int pass = 0; pass < 2; pass++)
        for (guint i = 0; i < tests->len; i++) {
            const cb_health_test *test = tests->pdata[i];
            for (guint k = 0; k < test->entries->len; k++) {
                cb_entry *entry = &g_array_index(test->entries, cb_entry, k);
                if (entry->faults[CB_FAULT_CRASHED])
                    g_hash_table_add(crashed, (void *)entry->run);
                entry->faults[CB_FAULT_CRASHED] = !test->point && g_hash_table_contains(crashed, entry->run);
            }
        }
}

static int by_most_entries(const void *a, const void *b)
{
    return (int)(*(cb_health_test *const *)b)->entries->len - (int)(*(cb_health_test *const *)a)->entries->len;
}

GPtrArray *cb_health_tests(const GArray *runs, const GArray *points, const cb_health_limits *limits, int *unplaced)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    sorting all = {g_ptr_array_new_with_free_func(free_test), by_name};
    for (guint i = 0, first = 0, end = 0; i < runs->len; i++, first = end) {
        const cb_run *run = &g_array_index(runs, cb_run, i);
        while (end < points->len && g_array_index(points, cb_point, end).run == run->id)
            end++;
        if (end > first || !run->points)
            *unplaced += !add_run(&all, run, end > first ? &g_array_index(points, cb_point, first) : NULL, end - first);
    }
    for (guint i = 0; i < all.tests->len; i++)
        judge_test(all.tests->pdata[i], limits);
    gather_crashes(all.tests);
    g_ptr_array_sort(all.tests, by_most_entries);
    return all.tests;
}
