#include "model/policy/tuner/table.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const char *const cb_tuner_collectives[] = {"broadcast", "reduce", "allgather", "reducescatter", "allreduce", NULL};
const char *const cb_tuner_algos[] = {"tree", "ring", "collnet_direct", "collnet_chain", "nvls", "nvls_tree",
                                      "pat",  NULL};
const char *const cb_tuner_protos[] = {"ll", "ll128", "simple", NULL};

enum { COLLTYPE, MINBYTES, MAXBYTES, ALGORITHM, PROTOCOL, CHANNELS, NODES, RANKS, PIPE_OPS, REG_BUFF, COLUMNS };
enum { REQUIRED_COLUMNS = PIPE_OPS };

static const char *const column_names[] = {"colltype", "minbytes", "maxbytes", "algorithm",  "protocol",
                                           "channels", "nNodes",   "nRanks",   "numPipeOps", "regBuff"};

typedef struct {
    cb_tuner_table *table;
    int line;
    bool out_of_memory;
    char *fields[COLUMNS];
} reader;

int cb_tuner_number(const char *const *names, const char *name)
{
    for (int i = 0; names[i]; i++)
        if (*names[i] == *name && strcmp(names[i], name) == 0)
            return i;
    return -1;
}

int cb_tuner_algo_of(const char *algorithm)
{
    return strcmp(algorithm, "nvls-tree") == 0 ? CB_TUNER_NVLS_TREE : cb_tuner_number(cb_tuner_algos, algorithm);
}

/* Makes room for one more item. An array's capacity is its count, rounded up to a power of two. */
static void *grown(void *items, size_t count, size_t item_bytes)
{
    return count & (count - 1) ? items : realloc(items, (count ? 2 * count : 1) * item_bytes);
}

bool cb_tuner_table_add(cb_tuner_table *table, const cb_tuner_row *row, cb_error *err)
{
    cb_tuner_row *rows = grown(table->rows, table->row_count, sizeof *rows);
    if (!rows)
        return cb_fail(err, "out of memory");
    rows[table->row_count++] = *row;
    table->rows = rows;
    return true;
}

__attribute__((format(printf, 3, 4))) static void fault(reader *in, bool skipped, const char *format, ...)
{
    cb_tuner_fault *faults = grown(in->table->faults, in->table->fault_count, sizeof *faults);
    if (!faults) {
        in->out_of_memory = true;
        return;
    }
    in->table->faults = faults;
    cb_tuner_fault *added = &faults[in->table->fault_count++];
    *added = (cb_tuner_fault){.line = in->line, .skipped = skipped};
    va_list args;
    va_start(args, format);
    cb_format_line(added->text, sizeof added->text, format, args);
    va_end(args);
}

static char *trimmed(char *text)
{
    text += strspn(text, " \t");
    for (char *end = text + strlen(text); end > text && (end[-1] == ' ' || end[-1] == '\t');)
        *--end = '\0';
    return text;
}

/* Returns the number of fields, or 0 if RCCL skips the line. Like RCCL, it takes adjacent commas for one. */
static int split(reader *in, char *line)
{
    const char *gap = strstr(line, ",,");
    bool shifted = line[0] == ',' || (gap && gap[strspn(gap, ",\r")]);
    bool other_separator = strpbrk(line, ";\t");
    int count = 0;
    char *rest = NULL;
    for (char *field; count < COLUMNS && (field = strtok_r(count ? NULL : line, ",", &rest));) {
        in->fields[count] = trimmed(field);
        if (!*in->fields[count++]) {
            fault(in, true, "field %d is blank", count);
            return 0;
        }
    }
    if (count < REQUIRED_COLUMNS) {
        fault(in, true, "%d field%s, where a row needs %d%s", count, count == 1 ? "" : "s", REQUIRED_COLUMNS,
              shifted           ? "; an empty field does not count, so write -1"
              : other_separator ? "; only commas separate fields"
                                : "");
        return 0;
    }
    if (shifted)
        fault(in, false, "an empty field does not count, so the later columns shift left; write -1");
    return count;
}

static bool read_name(reader *in, int column, const char *const *names, int *number)
{
    const char *field = in->fields[column];
    *number = cb_tuner_number(names, field);
    if (*number >= 0)
        return true;
    char known[100] = "";
    for (int i = 0; names[i]; i++) {
        if (strcasecmp(names[i], field) == 0) {
            fault(in, true, "%s '%s' must be in lower case: '%s'", column_names[column], field, names[i]);
            return false;
        }
        snprintf(known + strlen(known), sizeof known - strlen(known), "%s%s", i ? ", " : "", names[i]);
    }
    if (column == COLLTYPE && strncasecmp(in->fields[MINBYTES], "min", 3) == 0)
        fault(in, true, "a header line must start with #; NCCL's example plugin would read it as a row");
    else if (field[0] == '"')
        fault(in, true, "%s %.40s is in quotes, which RCCL does not remove", column_names[column], field);
    else
        fault(in, true, "unknown %s '%.40s'; there are %s", column_names[column], field, known);
    return false;
}

/* True if nothing but a line end or a comment follows the digits. */
static bool read_whole(const char *field, const char *end)
{
    end += strspn(end, " \t\r");
    return end > field && (*end == '\0' || *end == '#');
}

static uint64_t read_size(reader *in, int column)
{
    const char *field = in->fields[column];
    char *end = NULL;
    errno = 0;
    uint64_t bytes = strtoull(field, &end, 10);
    bool wraps = errno || (field[0] == '-' && !(column == MAXBYTES && bytes == UINT64_MAX));
    if (wraps || !read_whole(field, end))
        fault(in, false, "%s '%.40s' is read as %" PRIu64 "; write bytes as a plain integer", column_names[column],
              field, bytes);
    return bytes;
}

/* A valid count is -1, or lies between `least` and `most`. */
static int read_count(reader *in, int column, int least, int most)
{
    char *field = in->fields[column];
    field[strcspn(field, "\r")] = '\0';
    char *end = NULL;
    long wide = strtol(field, &end, 10);
    int count = (int)wide;
    if (count != wide || !read_whole(field, end))
        fault(in, false, "%s '%.40s' is read as %d; write one integer, or -1", column_names[column], field, count);
    else if (count != CB_TUNER_ANY && (count < least || count > most))
        fault(in, false, "%s %d %s; the wildcard is -1", column_names[column], count,
              column == CHANNELS ? "is ignored" : "matches no call");
    return count;
}

static void read_row(reader *in, char *line)
{
    cb_tuner_row row = {.line = in->line};
    int count = split(in, line);
    if (!count || !read_name(in, COLLTYPE, cb_tuner_collectives, &row.collective) ||
        !read_name(in, ALGORITHM, cb_tuner_algos, &row.algo) || !read_name(in, PROTOCOL, cb_tuner_protos, &row.proto))
        return;
    row.min_bytes = read_size(in, MINBYTES);
    row.max_bytes = read_size(in, MAXBYTES);
    row.channels = read_count(in, CHANNELS, 1, INT_MAX);
    row.nodes = read_count(in, NODES, 1, INT_MAX);
    row.ranks = read_count(in, RANKS, 1, INT_MAX);
    row.pipe_ops = count > PIPE_OPS ? read_count(in, PIPE_OPS, 1, INT_MAX) : CB_TUNER_ANY;
    row.reg_buff = count > REG_BUFF ? read_count(in, REG_BUFF, 0, 1) : CB_TUNER_ANY;
    if (row.min_bytes > row.max_bytes)
        fault(in, false, "minbytes %" PRIu64 " is above maxbytes %" PRIu64 ", so the row matches no call",
              row.min_bytes, row.max_bytes);
    in->out_of_memory |= !cb_tuner_table_add(in->table, &row, NULL);
}

static bool says_nothing(const char *text)
{
    text += strspn(text, " \t");
    return *text == '#' || !text[strspn(text, ",\r")];
}

/* One buffer's worth of a line. */
static void read_piece(reader *in, const char *text, size_t bytes)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    char piece[CB_TUNER_LINE_BYTES + 1];
    memcpy(piece, text, bytes);
    piece[bytes] = '\0';
    if (strncmp(piece, byte_order_mark, strlen(byte_order_mark)) == 0) {
        if (!says_nothing(piece + strlen(byte_order_mark)))
            fault(in, true, "a byte-order mark hides this row; save the file without one");
    } else if (!says_nothing(piece)) {
        read_row(in, piece);
    }
}

static void read_line(reader *in, const char *text, size_t bytes)
{
    const char *carriage_return = memchr(text, '\r', bytes);
    if (carriage_return && carriage_return + 2 < text + bytes)
        fault(in, true, "a carriage return alone does not end a line; save the file with LF line ends");
    else if (bytes > CB_TUNER_LINE_BYTES)
        fault(in, false, "the line is cut after %d bytes, and the rest is read as another line", CB_TUNER_LINE_BYTES);
    for (size_t start = 0; start < bytes; start += CB_TUNER_LINE_BYTES)
        read_piece(in, text + start, bytes - start < CB_TUNER_LINE_BYTES ? bytes - start : CB_TUNER_LINE_BYTES);
}

bool cb_tuner_table_parse(const char *text, size_t bytes, cb_tuner_table *table, cb_error *err)
{
    *table = (cb_tuner_table){0};
    if (bytes > CB_TUNER_FILE_BYTES)
        return cb_fail(err, "longer than the limit of %dM for a tuner CSV", CB_TUNER_FILE_BYTES >> 20);
    if (memchr(text, '\0', bytes))
        return cb_fail(err, "holds zero bytes, so it is UTF-16 or binary; RCCL reads plain ASCII");
    reader in = {.table = table};
    for (size_t start = 0; start < bytes && !in.out_of_memory;) {
        const char *newline = memchr(text + start, '\n', bytes - start);
        size_t end = newline ? (size_t)(newline - text) : bytes;
        in.line++;
        read_line(&in, text + start, end - start);
        start = end + 1;
    }
    if (in.out_of_memory)
        cb_tuner_table_clear(table);
    return !in.out_of_memory || cb_fail(err, "out of memory");
}

bool cb_tuner_table_load(const char *path, cb_tuner_table *table, cb_error *err)
{
    *table = (cb_tuner_table){0};
    FILE *file = fopen(path, "re");
    if (!file)
        return cb_fail(err, "%s: %s", path, strerror(errno));
    char *text = malloc(CB_TUNER_FILE_BYTES + 1);
    size_t bytes = text ? fread(text, 1, CB_TUNER_FILE_BYTES + 1, file) : 0;
    bool loaded =
        text && !ferror(file) ? cb_tuner_table_parse(text, bytes, table, err) : cb_fail(err, "%s", strerror(errno));
    free(text);
    fclose(file);
    return loaded || cb_fail_in(err, "%s", path);
}

void cb_tuner_table_clear(cb_tuner_table *table)
{
    free(table->rows);
    free(table->faults);
    *table = (cb_tuner_table){0};
}

const cb_tuner_row *cb_tuner_table_find(const cb_tuner_table *table, const cb_tuner_query *query)
{
    for (size_t i = 0; i < table->row_count; i++) {
        const cb_tuner_row *row = &table->rows[i];
        if (query->bytes <= row->max_bytes && query->bytes >= row->min_bytes && row->collective == query->collective &&
            cb_tuner_row_serves(row, query->nodes, query->ranks) &&
            (row->pipe_ops == CB_TUNER_ANY || row->pipe_ops == query->pipe_ops) &&
            (row->reg_buff == CB_TUNER_ANY || row->reg_buff == query->reg_buff) &&
            !(query->unavailable & cb_tuner_cell(row->algo, row->proto)))
            return row;
    }
    return NULL;
}

cb_tuner_row_text cb_tuner_row_format(const cb_tuner_row *row)
{
    cb_tuner_row_text line;
    snprintf(line.text, sizeof line.text, "%s,%" PRIu64 ",%" PRIu64 ",%s,%s,%d,%d,%d,%d,%d",
             cb_tuner_collectives[row->collective], row->min_bytes, row->max_bytes, cb_tuner_algos[row->algo],
             cb_tuner_protos[row->proto], row->channels, row->nodes, row->ranks, row->pipe_ops, row->reg_buff);
    return line;
}
