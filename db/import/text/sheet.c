#include "db/import/text/sheet.h"

#include <csv.h>
#include <string.h>

enum { TITLE_LINES = 100, LONGEST_HEADER = 1 << 14 };

typedef struct {
    struct csv_parser parser;
    GString *text; /* the cells of the row so far, each with its NUL */
    GPtrArray *cells;
    bool row_ended;
} splitter;

static void splitter_init(splitter *split, char separator)
{
    csv_init(&split->parser, 0);
    csv_set_delim(&split->parser, separator);
    split->text = g_string_new(NULL);
    split->cells = g_ptr_array_new();
    split->row_ended = true;
}

static void splitter_clear(splitter *split)
{
    if (!split->text)
        return;
    csv_free(&split->parser);
    g_string_free(g_steal_pointer(&split->text), TRUE);
    g_ptr_array_unref(split->cells);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(splitter, splitter_clear)

static void on_cell(void *text, size_t bytes, void *context)
{
    splitter *split = context;
    g_string_append_c(g_string_append_len(split->text, bytes ? text : "", (gssize)bytes), '\0');
}

static void on_row(G_GNUC_UNUSED int end, void *context)
{
    ((splitter *)context)->row_ended = true;
}

/* Takes one line. True if it ends a row, whose cells are then ready; a quoted cell may hold further lines. */
static bool split_line(splitter *split, const char *line, size_t bytes)
{
    if (split->row_ended)
        g_string_truncate(split->text, 0);
    split->row_ended = false;
    csv_parse(&split->parser, line, bytes, on_cell, on_row, split);
    csv_parse(&split->parser, "\n", 1, on_cell, on_row, split);
    g_ptr_array_set_size(split->cells, 0);
    guint filled = 0;
    for (char *cell = split->text->str, *next; split->row_ended && cell < split->text->str + split->text->len;
         cell = next) {
        char *end = cell + strlen(cell);
        next = end + 1;
        while (end > cell && g_ascii_isspace(end[-1]))
            *--end = '\0';
        while (g_ascii_isspace(*cell))
            cell++;
        g_ptr_array_add(split->cells, cell);
        filled = *cell ? split->cells->len : filled;
    }
    g_ptr_array_set_size(split->cells, (int)filled);
    return split->row_ended;
}

static GStrv names_of(const GPtrArray *cells)
{
    GStrv names = g_new0(char *, cells->len + 1);
    for (guint i = 0; i < cells->len; i++) {
        /* This spells the micro sign as u, and full-width letters as plain ones. */
        g_autofree char *valid = g_utf8_make_valid(cells->pdata[i], -1);
        g_autofree char *plain = g_utf8_normalize(valid, -1, G_NORMALIZE_ALL);
        GString *name = g_string_new(NULL);
        for (const char *at = plain; *at; at++)
            if (g_ascii_isalnum(*at) || g_str_has_prefix(at, "\xce\xbc"))
                g_string_append_c(name, g_ascii_isalnum(*at) ? g_ascii_tolower(*at) : 'u');
        names[i] = g_string_free(name, FALSE);
    }
    return names;
}

/* The names, if the line is the header. */
static GStrv read_header(const char *line, size_t bytes, cb_header_test is_header, char *separator)
{
    for (const char *candidate = ",;\t"; *candidate && bytes < LONGEST_HEADER; candidate++) {
        if (!memchr(line, *candidate, bytes))
            continue;
        g_auto(splitter) split = {0};
        splitter_init(&split, *candidate);
        split_line(&split, line, bytes);
        g_auto(GStrv) names = names_of(split.cells);
        *separator = *candidate;
        if (is_header((const char *const *)names))
            return g_steal_pointer(&names);
    }
    return NULL;
}

bool cb_sheet_detect(const char *text, cb_header_test is_header)
{
    for (int line = 0; line < TITLE_LINES && *text; line++) {
        size_t bytes = strcspn(text, "\r\n");
        char separator = 0;
        g_auto(GStrv) names = read_header(text, bytes, is_header, &separator);
        if (names)
            return true;
        text += bytes + strspn(text + bytes, "\r\n");
    }
    return false;
}

static bool has_number(const GPtrArray *cells)
{
    for (guint i = 0; i < cells->len; i++)
        if (g_ascii_isdigit(*(const char *)cells->pdata[i]))
            return true;
    return false;
}

static bool is_skipped(const char *line)
{
    line += strspn(line, " \t");
    return !*line || *line == '#' || strncmp(line, "\"#", 2) == 0 || strncmp(line, "```", 3) == 0;
}

typedef struct {
    cb_input *input;
    cb_header_test is_header;
    splitter split;
    cb_sheet_row row;
} sheet;

static bool take_header(sheet *table, const char *line)
{
    char separator = 0;
    GStrv names = read_header(line, strlen(line), table->is_header, &separator);
    if (!names)
        return false;
    g_strfreev(table->row.names);
    table->row.names = names;
    table->row.after_header = true;
    table->row.notation.comma_usual = separator == ';';
    splitter_clear(&table->split);
    splitter_init(&table->split, separator);
    return true;
}

static bool read_rows(sheet *table, cb_sheet_visitor visit, void *context, cb_error *err)
{
    cb_input *input = table->input;
    splitter *split = &table->split;
    for (char *line; split->row_ended || !table->row.names || split->parser.entry_pos <= CB_MAX_LINE_BYTES;) {
        if (!cb_input_line(input, &line, err))
            return false;
        if (!line)
            break;
        if (!table->row.names) {
            take_header(table, line);
            continue;
        }
        if (split->row_ended && is_skipped(line))
            continue;
        table->row.line = split->row_ended ? input->line : table->row.line;
        if (!split_line(split, line, strlen(line)) || !split->cells->len ||
            (!has_number(split->cells) && take_header(table, line)))
            continue;
        table->row.cells = (char **)split->cells->pdata;
        table->row.cell_count = (int)split->cells->len;
        if (!visit(&table->row, context, err))
            return false;
        table->row.after_header = false;
    }
    return split->row_ended || !table->row.names ||
           cb_fail(err, "%s:%ld: a quotation mark is never closed", input->name, table->row.line);
}

bool cb_sheet_read(cb_input *input, cb_header_test is_header, cb_sheet_visitor visit, void *context, cb_error *err)
{
    sheet table = {input, is_header};
    bool read = read_rows(&table, visit, context, err);
    g_strfreev(table.row.names);
    splitter_clear(&table.split);
    long ambiguous = cb_notation_ambiguous_line(&table.row.notation);
    return read && (!ambiguous || cb_fail(err,
                                          "%s:%ld: the comma in a number may mark decimals or thousands; "
                                          "save the file with decimal points and no thousands marks",
                                          input->name, ambiguous));
}
