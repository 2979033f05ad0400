#include "model/cost/step/products.h"

#include <glib.h>
#include <string.h>

#include "model/base/intern.h"
#include "model/base/units.h"

#define VARIANT "beside=gemm-"

enum { LEAST_SIZE = 256, MOST_SIZE = 32768, USUAL_COUNT = 4, MOST_COUNT = 256 };

bool cb_product_series_parse(const char *text, cb_product_series *series, cb_error *err)
{
    g_autofree char *size = g_strndup(text, strcspn(text, "xX"));
    const char *count = text + strlen(size);
    series->count = USUAL_COUNT;
    return (cb_parse_int(size, LEAST_SIZE, MOST_SIZE, &series->size, err) || cb_fail_in(err, "the matrices' rows")) &&
           (!*count || cb_parse_int(count + 1, 1, MOST_COUNT, &series->count, err) ||
            cb_fail_in(err, "the count of products"));
}

const char *cb_product_series_variant(cb_product_series series)
{
    return cb_intern_line(VARIANT "%dx%d", series.size, series.count);
}

bool cb_product_series_of_variant(const char *variant, cb_product_series *series)
{
    const char *named = variant ? strstr(variant, VARIANT) : NULL;
    return named && cb_product_series_parse(named + strlen(VARIANT), series, NULL);
}
