#include "model/base/names.h"

#include <glib.h>
#include <limits.h>
#include <string.h>

enum { LONGEST = 64 };

static const char *name_at(cb_names names, size_t row)
{
    return *(const char *const *)((const char *)names.rows + row * names.stride);
}

/* Edit distance, with a swap of neighbours as one edit. */
static int distance(const char *a, const char *b)
{
    int rows = (int)strnlen(a, LONGEST), columns = (int)strnlen(b, LONGEST);
    int d[LONGEST + 1][LONGEST + 1] = {{0}};
    for (int i = 0; i <= rows; i++)
        for (int j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                d[i][j] = i + j;
                continue;
            }
            int differ = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
            d[i][j] = MIN(MIN(d[i - 1][j], d[i][j - 1]) + 1, d[i - 1][j - 1] + differ);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                d[i][j] = MIN(d[i][j], d[i - 2][j - 2] + 1);
        }
    return d[rows][columns];
}

const char *cb_names_nearest(cb_names names, const char *name)
{
    const char *nearest = NULL;
    int least = INT_MAX;
    for (size_t row = 0; row < names.count; row++) {
        const char *candidate = name_at(names, row);
        int edits = candidate ? distance(name, candidate) : INT_MAX;
        if (edits < least) {
            least = edits;
            nearest = candidate;
        }
    }
    return nearest;
}

int cb_names_find(cb_names names, const char *what, const char *name, cb_error *err)
{
    /* Readers call this for every cell, and first letters, with the bit of their case set, tell most names apart. */
    for (size_t row = 0; row < names.count; row++) {
        const char *known = name_at(names, row);
        if (known && (*known | ' ') == (*name | ' ') && g_ascii_strcasecmp(known, name) == 0)
            return (int)row;
    }
    const char *nearest = err ? cb_names_nearest(names, name) : NULL;
    if (nearest)
        cb_error_set(err, "unknown %s '%.80s'; did you mean '%s'?", what, name, nearest);
    else
        cb_error_set(err, "unknown %s '%.80s'", what, name);
    return -1;
}

int cb_compare_texts(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

int cb_compare_names(const void *a, const void *b)
{
    return strverscmp(*(const char *const *)a, *(const char *const *)b);
}

char *cb_shell_word(const char *text)
{
    for (const char *at = text; *at; at++)
        if (!g_ascii_isalnum(*at) && !strchr("_-+=:,./", *at))
            return g_shell_quote(text);
    return g_strdup(text);
}
