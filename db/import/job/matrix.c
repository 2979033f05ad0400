#include "db/import/job/matrix.h"

#include <string.h>

#include "db/import/text/input.h"

/* Appends a row's sizes, and returns how many; -1 on failure. Where semicolons or tabs separate, a comma may not. */
static int read_row(const char *text, GArray *cells, cb_error *err)
{
    g_auto(GStrv) words = g_strsplit_set(text, strpbrk(text, ";\t") ? ";\t [\"" : ", [\"", -1);
    guint before = cells->len;
    for (char **word = words; *word; word++) {
        uint64_t bytes = 0;
        if (!**word || strcmp(*word, ",") == 0)
            continue;
        if (!cb_parse_size(*word, &bytes, err))
            return -1;
        g_array_append_val(cells, bytes);
    }
    return (int)(cells->len - before);
}

static bool read_line(char *line, GArray *cells, int *ranks, cb_error *err)
{
    line[strcspn(line, "#")] = '\0';
    g_auto(GStrv) rows =
        g_strsplit(g_str_has_prefix(line, "```") || g_str_has_prefix(line, "sep=") ? "" : line, "]", -1);
    for (char **row = rows; *row; row++) {
        int count = read_row(*row, cells, err);
        if (count < 0)
            return false;
        *ranks = *ranks ? *ranks : count;
        if (count && count != *ranks)
            return cb_fail(err, "this row has %d sizes, and the first has %d", count, *ranks);
        if (*ranks > CB_MAX_COUNTS_RANKS || cells->len > (guint)(*ranks * *ranks))
            return cb_fail(err, "a matrix has as many rows as columns, and at most %d", CB_MAX_COUNTS_RANKS);
    }
    return true;
}

const cb_counts *cb_matrix_read(const char *path, cb_error *err)
{
    g_auto(cb_input) input = {0};
    g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    int ranks = 0;
    char *line = NULL;
    bool read =
        (strcmp(path, "-") != 0 || cb_fail(err, "a matrix must be in a file")) && cb_input_open(&input, path, err);
    while (read && (read = cb_input_line(&input, &line, err)) && line)
        read = read_line(line, cells, &ranks, err) || cb_fail_in(err, "%s:%ld", input.name, input.line);
    if (!read)
        return NULL;
    const cb_counts *counts = NULL;
    if (!ranks || cells->len != (guint)(ranks * ranks))
        cb_error_set(err, "it has %u rows of %d sizes, and needs a row for each sender and a size for each receiver",
                     ranks ? cells->len / ranks : 0, ranks);
    else
        counts = cb_counts_of_matrix(ranks, (const uint64_t *)cells->data, err);
    if (!counts)
        cb_error_prefix(err, "%s", input.name);
    return counts;
}
