#include "model/base/units.h"

#include <glib.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char suffixes[] = "KMGT";

/* The power of two that a suffix stands for, or -1. */
static int suffix_shift(const char *suffix)
{
    suffix += *suffix == ' ' && suffix[1];
    const char *letter = *suffix ? strchr(suffixes, g_ascii_toupper(*suffix)) : NULL;
    const char *rest = letter ? suffix + 1 : suffix;
    if (*rest && g_ascii_strcasecmp(rest, "B") != 0 && !(letter && g_ascii_strcasecmp(rest, "iB") == 0))
        return -1;
    return letter ? 10 * (int)(letter - suffixes + 1) : 0;
}

bool cb_parse_size(const char *text, uint64_t *bytes, cb_error *err)
{
    char *end = NULL;
    long double number = g_ascii_isdigit(*text) ? (long double)strtoull(text, &end, 10) : 0;
    if (end && *end && strchr(".eE", *end))
        number = strtold(text, &end);
    int shift = end ? suffix_shift(end) : -1;
    if (shift < 0)
        return cb_fail(err, "'%.80s' is not a size; write it like 4096, 8K, 32M or 1G", text);
    number *= (long double)(INT64_C(1) << shift);
    if (number > (long double)INT64_MAX)
        return cb_fail(err, "size '%.80s' overflows 63 bits", text);
    if (number != (long double)(int64_t)number)
        return cb_fail(err, "size '%.80s' is not a whole number of bytes", text);
    *bytes = (uint64_t)number;
    return true;
}

bool cb_parse_int(const char *text, int least, int most, int *value, cb_error *err)
{
    gint64 number = 0;
    if (!g_ascii_string_to_signed(text, 10, least, most, &number, NULL))
        return cb_fail(err, "'%.80s' is not a whole number from %d to %d", text, least, most);
    *value = (int)number;
    return true;
}

bool cb_parse_real(const char *text, double *value, cb_error *err)
{
    char *end = NULL;
    double number = g_ascii_strtod(text, &end);
    if (end == text || *end || !isfinite(number))
        return cb_fail(err, "'%.80s' is not a number", text);
    *value = number;
    return true;
}

cb_size_text cb_format_size(uint64_t bytes)
{
    int power = 0;
    while (bytes && bytes % 1024 == 0 && suffixes[power]) {
        bytes /= 1024;
        power++;
    }
    cb_size_text size;
    snprintf(size.text, sizeof size.text, "%" PRIu64 "%.*s", bytes, power > 0, suffixes + MAX(power - 1, 0));
    return size;
}

int cb_compare_ints(const void *a, const void *b)
{
    int left = *(const int *)a, right = *(const int *)b;
    return (left > right) - (left < right);
}

int cb_compare_reals(const void *a, const void *b)
{
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

int cb_compare_sizes(const void *a, const void *b)
{
    uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}

cb_size_text cb_show_size(uint64_t bytes)
{
    if (bytes < CB_KIB)
        return cb_format_size(bytes);
    int power = (int)MIN((g_bit_storage(bytes + bytes / 2048) - 1) / 10, strlen(suffixes));
    double unit = ldexp(1, 10 * power), value = (double)bytes / unit, quarter = round(4 * value) / 4;
    double gap = (double)bytes - quarter * unit;
    cb_size_text out;
    if (gap != 0 && (fabs(gap) == 1 || fmod(gap, 16) == 0) && fabs(gap) <= fmin((double)bytes / 1000, 4 * CB_KIB))
        snprintf(out.text, sizeof out.text, "%g%c%+.0f", quarter, suffixes[power - 1], gap);
    else
        snprintf(out.text, sizeof out.text, "%.4g%c", value, suffixes[power - 1]);
    return out;
}
