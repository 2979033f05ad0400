#include "calibrate/sweep/search.h"

#include "calibrate/fit.h"
#include "calibrate/sweep/field.h"

static const double SETTLED = 5e-4; /* no point is measured that is worth less */

struct cb_search {
    const cb_machine *prior;
    cb_machine machine;
    cb_model *model;
    cb_contests contests;
    GPtrArray *fields;
};

static bool add_field(cb_search *search, const cb_contest *contests, size_t count, cb_error *err)
{
    size_t points = 0;
    for (size_t i = 0; i < count; i++)
        points += contests[i].count;
    if (count > CB_MOST_SEARCH_SIZES || points > CB_MOST_SEARCH_POINTS)
        return cb_fail(err,
                       "an adaptive sweep takes %d sizes and %d points of a collective, not %zu and %zu; "
                       "take fewer, or add --exhaustive",
                       CB_MOST_SEARCH_SIZES, CB_MOST_SEARCH_POINTS, count, points);
    g_ptr_array_add(search->fields, cb_field_new(contests, count));
    return true;
}

cb_search *cb_search_new(const cb_machine *prior, const GArray *trials, cb_error *err)
{
    g_autoptr(cb_search) search = g_new0(cb_search, 1);
    search->prior = prior;
    search->machine = *prior;
    search->model = cb_model_new(&search->machine);
    search->contests = cb_contests_of(trials);
    search->fields = g_ptr_array_new_with_free_func((GDestroyNotify)cb_field_free);
    const cb_contest *contests = (const cb_contest *)search->contests.each->data;
    for (size_t first = 0, end = 0, count = search->contests.each->len; first < count; first = end) {
        while (end < count && contests[end].trials[0]->shape == contests[first].trials[0]->shape)
            end++;
        if (!add_field(search, &contests[first], end - first, err))
            return NULL;
    }
    return g_steal_pointer(&search);
}

void cb_search_free(cb_search *search)
{
    if (!search)
        return;
    g_ptr_array_unref(search->fields);
    cb_contests_clear(&search->contests);
    cb_model_free(search->model);
    g_free(search);
}

/* Always from the prior, so that a fit to the first few points leaves no mark. One that fails leaves the prior, and the
 * belief makes up for it. */
static void refit(cb_search *search)
{
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(cb_sample));
    for (guint i = 0; i < search->fields->len; i++)
        cb_field_add_samples(search->fields->pdata[i], search->model, samples);
    cb_fit_report report = {0};
    cb_fit_options options = {.source = "the sweep so far", .quick = true};
    search->machine = *search->prior;
    if (samples->len && cb_fit(&search->machine, (cb_sample *)samples->data, samples->len, &options, &report, NULL))
        cb_fit_report_clear(&report);
}

void cb_search_round(cb_search *search, size_t most, gsl_rng *random, GPtrArray *batch)
{
    cb_field **fields = (cb_field **)search->fields->pdata;
    refit(search);
    for (guint i = 0; i < search->fields->len; i++)
        cb_field_take_stock(fields[i], search->model, random);
    for (size_t picked = 0; picked < most && search->fields->len; picked++) {
        cb_field *best = fields[0];
        for (guint i = 1; i < search->fields->len; i++)
            best = cb_field_worth(fields[i]) > cb_field_worth(best) ? fields[i] : best;
        if (cb_field_worth(best) < SETTLED)
            return;
        g_ptr_array_add(batch, cb_field_take(best, random));
    }
}
