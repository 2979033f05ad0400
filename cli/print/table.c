#include "cli/print/table.h"

#include <csv.h>
#include <math.h>
#include <sqlite3.h>
#include <stdio.h>
#include <string.h>

#include "model/base/json.h"
#include "model/base/names.h"
#include "model/base/units.h"

struct cli_table {
    cli_format format;
    char **columns;
    size_t column_count, cell_count;
    GStringChunk *strings; /* these four serve the aligned form */
    GPtrArray *cells;
    int *widths;
    bool *numeric;
    bool *filled; /* NULL unless empty columns are hidden */
};

bool cli_format_of(const cli_args *args, cli_format *format, cb_error *err)
{
    static const char *const names[] = {"table", "csv", "json", "markdown"};
    int row = cb_names_find(CB_NAMES(names), "format", cli_text(args, "format", "table"), err);
    if (row >= 0)
        *format = row;
    return row >= 0;
}

/* Users' text stays text. An underscore within a word means nothing to Markdown. */
static char *escape_markdown(const char *text)
{
    GString *out = g_string_new(NULL);
    for (const char *at = text; *at; at++) {
        bool in_word = at > text && g_ascii_isalnum(at[-1]) && g_ascii_isalnum(at[1]);
        if (strchr("\\`*[]<|&~$", *at) || (*at == '_' && !in_word) || (*at == '#' && (at == text || at[-1] == '\n')))
            g_string_append_c(out, '\\');
        g_string_append_c(out, *at);
    }
    return g_string_free(out, FALSE);
}

static void keep_cell(cli_table *table, size_t column, const char *text)
{
    g_autofree char *escaped = table->format == CLI_FORMAT_MARKDOWN ? escape_markdown(text) : NULL;
    char *kept = g_string_chunk_insert(table->strings, escaped ? escaped : text);
    for (char *at = kept; *at; at++)
        if (g_ascii_iscntrl(*at))
            *at = ' ';
    g_ptr_array_add(table->cells, kept);
    table->widths[column] = MAX(table->widths[column], (int)strlen(kept));
}

cli_table *cli_table_new(cli_format format, const char *columns)
{
    cli_table *table = g_new0(cli_table, 1);
    table->format = format;
    table->columns = g_strsplit(columns, " ", -1);
    table->column_count = g_strv_length(table->columns);
    table->strings = g_string_chunk_new(4096);
    table->cells = g_ptr_array_new();
    table->widths = g_new0(int, table->column_count);
    table->numeric = g_new0(bool, table->column_count);
    for (size_t i = 0; i < table->column_count; i++)
        if (format == CLI_FORMAT_CSV)
            printf("%s%c", table->columns[i], i + 1 < table->column_count ? ',' : '\n');
        else
            keep_cell(table, i, table->columns[i]);
    if (format == CLI_FORMAT_JSON)
        putchar('[');
    return table;
}

void cli_table_hide_empty(cli_table *table)
{
    table->filled = g_new0(bool, table->column_count);
}

static void write_csv_text(const char *text)
{
    /* A spreadsheet would run a cell that starts like a formula. */
    g_autofree char *guarded = *text && strchr("=+-@\t\r", *text) ? g_strconcat("'", text, NULL) : NULL;
    text = guarded ? guarded : text;
    if (strpbrk(text, ",\"\r\n"))
        csv_fwrite(stdout, text, strlen(text));
    else
        fputs_unlocked(text, stdout);
}

static void write_json_text(const char *text)
{
    g_autoptr(GString) quoted = g_string_new(NULL);
    cb_json_append(quoted, cb_json_text(*text ? text : NULL), false);
    fputs_unlocked(quoted->str, stdout);
}

static void add_cell(cli_table *table, const char *text, bool numeric)
{
    size_t column = table->cell_count % table->column_count;
    bool first_row = table->cell_count++ < table->column_count, last = column + 1 == table->column_count;
    if (cli_format_is_for_people(table->format)) {
        table->numeric[column] |= numeric;
        if (table->filled && *text)
            table->filled[column] = true;
        keep_cell(table, column, text);
        return;
    }
    if (table->format == CLI_FORMAT_JSON)
        printf("%s\"%s\": ", column ? ", " : first_row ? "\n  {" : ",\n  {", table->columns[column]);
    if (numeric)
        fputs_unlocked(text, stdout);
    else if (table->format == CLI_FORMAT_CSV)
        write_csv_text(text);
    else
        write_json_text(text);
    if (table->format == CLI_FORMAT_CSV)
        putchar_unlocked(last ? '\n' : ',');
    else if (last)
        putchar_unlocked('}');
}

void cli_table_text(cli_table *table, const char *text)
{
    add_cell(table, text ? text : "", false);
}

/* SQLite formats numbers several times as fast as the C library. */
void cli_table_int(cli_table *table, int64_t value)
{
    char text[24];
    add_cell(table, sqlite3_snprintf(sizeof text, text, "%lld", (long long)value), true);
}

void cli_table_count(cli_table *table, int64_t value)
{
    if (value)
        cli_table_int(table, value);
    else
        cli_table_text(table, NULL);
}

void cli_table_size(cli_table *table, uint64_t bytes)
{
    if (cli_format_is_for_people(table->format))
        add_cell(table, cb_show_size(bytes).text, true);
    else
        cli_table_int(table, (int64_t)bytes);
}

void cli_table_real(cli_table *table, double value, int decimals)
{
    char text[64] = "";
    if (isfinite(value) && cli_format_is_for_people(table->format))
        sqlite3_snprintf(sizeof text, text, "%.*f", decimals, value);
    else if (isfinite(value))
        sqlite3_snprintf(sizeof text, text, "%.9g", value);
    add_cell(table, text, isfinite(value));
}

void cli_table_exact(cli_table *table, double value, int decimals)
{
    if (value == 0 || !isfinite(value) || cli_format_is_for_people(table->format)) {
        cli_table_real(table, value == 0 ? NAN : value, decimals);
        return;
    }
    char text[32];
    snprintf(text, sizeof text, "%.15g", value);
    if (g_ascii_strtod(text, NULL) != value)
        snprintf(text, sizeof text, "%.17g", value);
    add_cell(table, text, true);
}

static void print_rule(const cli_table *table)
{
    for (size_t column = 0; column < table->column_count; column++)
        if (!table->filled || table->filled[column]) {
            g_autofree char *dashes = g_strnfill(table->widths[column] + 1, '-');
            printf("|%s%c", dashes, table->numeric[column] ? ':' : '-');
        }
    puts("|");
}

static void append_blanks(GString *line, size_t count)
{
    size_t start = line->len;
    memset(g_string_set_size(line, start + count)->str + start, ' ', count);
}

static void append_padded(GString *line, const cli_table *table, size_t column, const char *text)
{
    bool markdown = table->format == CLI_FORMAT_MARKDOWN;
    size_t spare = table->widths[column] - strlen(text), before = table->numeric[column] ? spare : 0;
    if (markdown)
        g_string_append(line, "| ");
    append_blanks(line, before);
    append_blanks(g_string_append(line, text), spare - before + (markdown ? 1 : 2));
}

static void print_aligned(const cli_table *table)
{
    bool markdown = table->format == CLI_FORMAT_MARKDOWN;
    g_autoptr(GString) line = g_string_new(NULL);
    for (size_t cell = 0; cell < table->cells->len; cell++) {
        size_t column = cell % table->column_count;
        if (!table->filled || table->filled[column])
            append_padded(line, table, column, table->cells->pdata[cell]);
        if (column + 1 < table->column_count)
            continue;
        puts(markdown ? g_string_append_c(line, '|')->str : g_strchomp(line->str));
        g_string_truncate(line, 0);
        if (markdown && cell == column)
            print_rule(table);
    }
    if (markdown)
        putchar('\n');
}

void cli_table_end(cli_table *table)
{
    if (cli_format_is_for_people(table->format))
        print_aligned(table);
    else if (table->format == CLI_FORMAT_JSON)
        puts("\n]");
    g_strfreev(table->columns);
    g_string_chunk_free(table->strings);
    g_ptr_array_unref(table->cells);
    g_free(table->widths);
    g_free(table->numeric);
    g_free(table->filled);
    g_free(table);
}

/* Each line is a paragraph or, if it is indented, a line of code. */
static void print_markdown(const char *prose)
{
    g_auto(GStrv) lines = g_strsplit(prose, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autofree char *escaped = escape_markdown(*line);
        if (**line == ' ')
            printf("  %s%s\n%s", (*line)[1] == ' ' ? "" : " ", *line, line[1] && *line[1] == ' ' ? "" : "\n");
        else if (**line)
            printf("%s\n\n", escaped);
    }
}

void cli_caption(cli_format format, const char *text, ...)
{
    va_list args;
    va_start(args, text);
    g_autofree char *prose = g_strdup_vprintf(text, args);
    va_end(args);
    if (format == CLI_FORMAT_MARKDOWN)
        print_markdown(prose);
    else
        fprintf(format == CLI_FORMAT_TABLE ? stdout : stderr, "%s\n", prose);
}
