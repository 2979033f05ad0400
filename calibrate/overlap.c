#include "calibrate/overlap.h"

#include <gsl/gsl_statistics_double.h>

#include "db/store/choice.h"
#include "model/base/intern.h"
#include "model/cost/step/products.h"
#include "model/cost/step/slowdown.h"
#include "predict/predictor.h"
#include "sim/step/step.h"

/* A point counts if the collective ran for this share of the products' time, and should have been felt this much. */
static const double LEAST_OVERLAP = 0.25, LEAST_SLOWDOWN = 0.05;

/* A shorter product has so few tiles that a BLAS deals them out beforehand, and is slowed in another way. */
static const double LEAST_PRODUCT_US = 100;

enum { FEWEST_POINTS = 3 };

/* The slowdown of work that takes `alone_us`, and took `time_us` with `overlap_us` of that beside the other. */
static double measured_slowdown(double alone_us, double time_us, double overlap_us)
{
    double done_us = overlap_us - (time_us - alone_us);
    return done_us > 0 ? overlap_us / done_us : NAN;
}

static void add_value(GArray *values, double measured, double at_unit)
{
    if (!isnan(measured) && at_unit >= LEAST_SLOWDOWN)
        g_array_append_vals(values, &(double){measured / at_unit}, 1);
}

/* Adds the values of overlap.cu and overlap.call that give the point's times. The predictor's machine has 1 for both.
 */
static void add_point(cb_predictor *predictor, const cb_point *point, GArray *cu_values, GArray *call_values)
{
    const cb_machine *unit = cb_predictor_machine(predictor);
    cb_product_series series;
    if (point->outcome != CB_POINT_OK || !cb_product_series_of_variant(point->variant, &series) ||
        !(point->compute_alone_us >= LEAST_PRODUCT_US * series.count &&
          point->time_us >= LEAST_OVERLAP * point->compute_us))
        return;
    int ctas = (point->ctas_used ? point->ctas_used : point->ctas) / MAX(point->cta_scale, 1);
    double overlap_us = fmin(point->time_us, point->compute_us);
    cb_step_load load = cb_step_load_of(unit, &point->call, point->time_us, ctas, false);
    if (load.ctas > unit->value[CB_P_CU_COUNT] / 2)
        return;
    cb_kernel_profile profile = cb_product_profile(point->compute_alone_us / series.count, unit);
    double by_hbm = cb_kernel_slowdown(&profile, unit, 0, load.share[CB_STEP_HBM]);
    add_value(cu_values, measured_slowdown(point->compute_alone_us, point->compute_us, overlap_us) / by_hbm - 1,
              cb_kernel_slowdown(&profile, unit, load.ctas, 0) - 1);
    cb_choice choice = {0};
    cb_estimate alone;
    if (!cb_point_choice(point, &choice, NULL) || !choice.algorithm || !choice.ctas ||
        !cb_predictor_time(predictor, &point->call, &choice, false, &alone, NULL) || !alone.supported)
        return;
    load = cb_step_load_of(unit, &point->call, alone.time_us, ctas, false);
    add_value(call_values, measured_slowdown(alone.time_us, point->time_us, overlap_us) - 1,
              cb_step_cta_bound(&load) * (cb_collective_slowdown(&profile, unit, load.ctas) - 1));
}

static bool set_to_median(cb_machine *machine, int id, GArray *values, const char *source)
{
    if (values->len < FEWEST_POINTS)
        return false;
    const cb_param *param = &cb_params()[id];
    g_autofree double *work = g_new(double, values->len);
    double reach = CB_Z_90 * sqrt(G_PI_2 / values->len) * gsl_stats_mad((double *)values->data, 1, values->len, work);
    double median = fmin(fmax(gsl_stats_median((double *)values->data, 1, values->len), param->least), param->most);
    machine->value[id] = median;
    machine->provenance[id] = (cb_provenance){.basis = CB_FITTED,
                                              .low = fmax(median - reach, param->least),
                                              .high = fmin(median + reach, param->most),
                                              .source = cb_intern(source)};
    return true;
}

int cb_overlap_fit(cb_machine *machine, const GArray *points, const char *source)
{
    g_autofree cb_machine *unit = g_memdup2(machine, sizeof *machine);
    unit->value[CB_P_OVERLAP_CU] = unit->value[CB_P_OVERLAP_CALL] = 1;
    g_autoptr(cb_predictor) predictor = cb_predictor_new(unit, (cb_engine){0});
    g_autoptr(GArray) cu_values = g_array_new(FALSE, FALSE, sizeof(double));
    g_autoptr(GArray) call_values = g_array_new(FALSE, FALSE, sizeof(double));
    for (guint i = 0; i < points->len; i++)
        if (g_array_index(points, cb_point, i).compute_us > 0)
            add_point(predictor, &g_array_index(points, cb_point, i), cu_values, call_values);
    if (!set_to_median(machine, CB_P_OVERLAP_CU, cu_values, source))
        return 0;
    set_to_median(machine, CB_P_OVERLAP_CALL, call_values, source);
    return (int)cu_values->len;
}
