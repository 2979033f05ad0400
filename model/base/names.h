/* Looks a name up in a table, and suggests the nearest one when it is not there. */
#pragma once

#include <stddef.h>

#include "model/base/error.h"

/* `count` rows, `stride` bytes apart, each of which starts with a `const char *`. NULL names are passed over. */
typedef struct {
    const void *rows;
    size_t count, stride;
} cb_names;

/* The names of an array of strings, or of structs whose first member is the name. */
#define CB_NAMES(array) ((cb_names){array, sizeof(array) / sizeof((array)[0]), sizeof((array)[0])})

/* The row of `name`, in any letter case. Otherwise -1, and "unknown WHAT 'name'; did you mean ...?". */
int cb_names_find(cb_names names, const char *what, const char *name, cb_error *err);

/* The name that the fewest edits reach, or NULL for an empty table. */
const char *cb_names_nearest(cb_names names, const char *name);

/* These order two strings of an array, for qsort: by their bytes, and with n2 before n10. */
int cb_compare_texts(const void *a, const void *b);
int cb_compare_names(const void *a, const void *b);

/* Quoted for a shell, unless it needs no quotes. The caller frees it. */
char *cb_shell_word(const char *text);
