#include "diagnose/cliffs.h"

#include "diagnose/curves.h"

/* A lone size is a spike, unless it was repeated or is this many times too slow. */
static const double lone_factor = 3;

typedef struct {
    cb_predictor *predictor;
    double tolerance;
    cb_diagnosis *result;
} examination;

/* However wide the interval is, a loss that the model itself expects of the run is one. */
static bool is_slow(const cb_held *held, double tolerance)
{
    double time_us = held->sample.time_us, sound_us = held->sound.time_us;
    bool expected =
        held->as_recorded_us > sound_us * (1 + tolerance) && time_us * time_us > held->as_recorded_us * sound_us;
    return cb_held_ratio(held) > 1 + tolerance && (time_us > cb_estimate_high_us(&held->sound) || expected);
}

static void add_cliff(const examination *exam, const cb_symptom *symptom, guint start)
{
    cb_cliff cliff = {start + (guint)symptom->first, start + (guint)symptom->first, start + (guint)symptom->end - 1};
    const cb_held *only = &symptom->curve[symptom->first];
    bool lone = cliff.first == cliff.last && only->repeats < 2;
    bool is_cold = symptom->first == 0 && symptom->count > 1; /* as the first size of a run often is */
    bool is_all = symptom->count == 1;
    if (lone && !is_all && (is_cold || cb_held_ratio(only) < lone_factor))
        return;
    cliff.cause = cb_likely_cause(symptom);
    for (guint i = cliff.first; i <= cliff.last; i++) {
        cb_held *size = &g_array_index(exam->result->sizes, cb_held, i);
        size->cause = cliff.cause.name;
        if (cb_held_ratio(size) > cb_held_ratio(&symptom->curve[cliff.worst - start]))
            cliff.worst = i;
    }
    g_array_append_val(exam->result->cliffs, cliff);
}

/* Examines the sizes from `start` on, which are one curve of the run. */
static bool examine_curve(const examination *exam, const cb_run *run, guint start, cb_error *err)
{
    size_t count = exam->result->sizes->len - start;
    if (!count)
        return true;
    cb_held *curve = &g_array_index(exam->result->sizes, cb_held, start);
    if (!cb_predict_sound(exam->predictor, curve, count, err))
        return false;
    for (size_t i = 0; i < count; i++)
        curve[i].slow = is_slow(&curve[i], exam->tolerance);
    for (size_t first = 0, end = 0; first < count; first = end + 1) {
        /* One size that is barely inside its interval does not cut a cliff in two. */
        for (end = first; end < count && (curve[end].slow || (end > first && end + 1 < count && curve[end + 1].slow &&
                                                              cb_held_ratio(&curve[end]) > 1 + exam->tolerance));)
            end++;
        if (end > first)
            add_cliff(exam, &(cb_symptom){exam->predictor, run, curve, count, first, end}, start);
    }
    return true;
}

/* Each size of each curve as one point, with the curves one after another. */
typedef struct {
    GArray *points;  /* of cb_point */
    GArray *origins; /* of origin, for each of those */
} medians;

typedef struct {
    const cb_run *run;
    cb_cell cell;
    bool ends_curve;
} origin;

static void add_curve(medians *all, const cb_run *run, cb_curve curve)
{
    for (size_t i = 0; i < curve.count; i++) {
        cb_point point = *curve.cells[i].point;
        point.time_us = curve.cells[i].median_us;
        point.outcome = curve.cells[i].broken ? CB_POINT_FAILED : point.outcome;
        g_array_append_val(all->points, point);
        g_array_append_val(all->origins, ((origin){run, curve.cells[i], i + 1 == curve.count}));
    }
}

static void add_run(medians *all, const cb_run *run, const cb_point *points, size_t count)
{
    g_autoptr(GArray) cells = cb_cells_of(points, count);
    for (cb_curve rest = {(cb_cell *)cells->data, cells->len}; rest.count;) {
        cb_curve shape = cb_curve_take(&rest, cb_shape_order), flat = {0};
        if (cb_curve_flatten(shape, &flat))
            add_curve(all, run, flat);
        while (!flat.cells && shape.count)
            add_curve(all, run, cb_curve_take(&shape, cb_setting_order));
        g_free(flat.cells);
    }
}

static bool is_sample_of(const cb_sample *sample, const cb_point *point)
{
    return sample->run == point->run && sample->time_us == point->time_us && sample->call.bytes == point->call.bytes &&
           cb_point_is_usable(point);
}

/* The runtime takes another path because it expects it to beat Ring and Tree. */
static bool find_bound(cb_predictor *predictor, const cb_point *point, cb_sample *sample)
{
    if (!cb_point_is_usable(point) || point->forced || cb_is_set(point->variant) || point->call.ranks < 2)
        return false;
    static const int cta_counts[] = {4, 16, 32};
    double least_us = INFINITY;
    for (const char *const *name = (const char *[]){"ring", "tree", NULL}; *name; name++)
        for (size_t i = 0; i < 2 * G_N_ELEMENTS(cta_counts); i++) {
            cb_choice choice = {.algorithm = cb_algorithm_find(*name, NULL),
                                .proto = i % 2 ? CB_SIMPLE : CB_LL,
                                .ctas = cta_counts[i / 2]};
            cb_estimate time;
            if (cb_predictor_time(predictor, &point->call, &choice, false, &time, NULL) && time.time_us < least_us) {
                least_us = time.time_us;
                *sample = (cb_sample){.call = point->call,
                                      .choice = choice,
                                      .time_us = point->time_us,
                                      .by_runtime = true,
                                      .run = point->run};
            }
        }
    return isfinite(least_us);
}

static bool examine(const examination *exam, const medians *all, const GArray *samples, cb_error *err)
{
    GArray *sizes = exam->result->sizes;
    for (guint i = 0, next = 0, start = 0; i < all->points->len; i++) {
        const cb_point *point = &g_array_index(all->points, cb_point, i);
        const origin *from = &g_array_index(all->origins, origin, i);
        cb_held size = {.point = from->cell.point, .repeats = from->cell.repeats};
        if (next < samples->len && is_sample_of(&g_array_index(samples, cb_sample, next), point)) {
            size.sample = g_array_index(samples, cb_sample, next++);
            g_array_append_val(sizes, size);
        } else if ((size.is_bound = find_bound(exam->predictor, point, &size.sample))) {
            g_array_append_val(sizes, size);
        } else {
            exam->result->failed += from->cell.broken && !from->cell.wrong;
            exam->result->unjudged += !from->cell.broken || cb_check_is_unreliable(point);
        }
        if (from->ends_curve && !examine_curve(exam, from->run, start, err))
            return false;
        start = from->ends_curve ? sizes->len : start;
    }
    return true;
}

bool cb_diagnose(const cb_machine *machine, const char *policy, const GArray *runs, const GArray *points,
                 double tolerance, cb_diagnosis *diagnosis, cb_error *err)
{
    g_autoptr(GArray) median_points = g_array_new(FALSE, FALSE, sizeof(cb_point));
    g_autoptr(GArray) origins = g_array_new(FALSE, FALSE, sizeof(origin));
    medians all = {median_points, origins};
    const cb_run *broke_off = NULL;
    for (guint i = 0, first = 0, end = 0; i < runs->len; i++, first = end) {
        const cb_run *run = &g_array_index(runs, cb_run, i);
        while (end < points->len && g_array_index(points, cb_point, end).run == run->id)
            end++;
        if (end > first)
            add_run(&all, run, &g_array_index(points, cb_point, first), end - first);
        broke_off = run->state == CB_RUN_UNFINISHED ? run : broke_off;
    }
    g_auto(cb_samples) known = {0};
    if (!cb_samples_make(machine, policy, runs, median_points, &known, err))
        return false;

    g_auto(cb_diagnosis) result = {.sizes = g_array_new(FALSE, FALSE, sizeof(cb_held)),
                                   .cliffs = g_array_new(FALSE, FALSE, sizeof(cb_cliff)),
                                   .skipped = g_array_ref(known.skipped),
                                   .faults = cb_faults_of(runs, points),
                                   .broke_off = broke_off};
    g_autofree cb_machine *sound = g_memdup2(machine, sizeof *machine);
    cb_machine_make_sound(sound);
    /* No measurement corrects the predictions, since those at hand may be the very ones that are judged. */
    g_autoptr(cb_predictor) predictor = cb_predictor_new(sound, (cb_engine){0});
    if (!examine(&(examination){predictor, tolerance, &result}, &all, known.samples, err))
        return false;
    *diagnosis = result;
    result = (cb_diagnosis){0};
    return true;
}

cb_verdict cb_diagnosis_verdict(const cb_diagnosis *diagnosis, bool overlap_only)
{
    if (diagnosis->cliffs->len || diagnosis->failed || diagnosis->faults.crashed || diagnosis->faults.wrong)
        return CB_REGRESSION;
    return !diagnosis->sizes->len || ((diagnosis->unjudged || diagnosis->broke_off) && !overlap_only) ? CB_NO_VERDICT
                                                                                                      : CB_PASS;
}

void cb_diagnosis_clear(cb_diagnosis *diagnosis)
{
    g_clear_pointer(&diagnosis->sizes, g_array_unref);
    g_clear_pointer(&diagnosis->cliffs, g_array_unref);
    g_clear_pointer(&diagnosis->skipped, g_array_unref);
}
