/* The tables that rccl-tests and nccl-tests print, amid whatever else a terminal or a batch job caught. */
#include <stdlib.h>
#include <string.h>

#include "db/import/file_kind.h"
#include "db/import/logs/debug.h"
#include "db/import/logs/row.h"
#include "db/import/text/shell.h"
#include "db/store/fields.h"
#include "db/store/vocabulary.h"
#include "model/base/intern.h"

/* The parts of a run's output, in order. A part that comes too early for this run begins the next. */
typedef enum { BETWEEN, VERSION, STARTING, SETTINGS, DEVICES, COLUMNS, ROWS, FOOTER } stage;

typedef struct {
    cb_input *input;
    cb_draft draft;
    cb_shell shell;
    stage stage;
    bool has_context; /* the draft has what the shell said before it */
    cb_columns columns;
    cb_text_row row;
    cb_point reported; /* the library's latest word on its choice */
    long headers, rows, debug_lines;
    bool knows_hosts; /* of some run */
    cb_error failure; /* the first line that tells of one */
} text_reader;

static bool end_row(text_reader *reader, cb_error *err)
{
    cb_text_row *row = &reader->row;
    bool going = true;
    for (int i = 0; going && row->open && i < row->halves; i++)
        going = cb_draft_add(&reader->draft, &row->half[i], err);
    row->open = false;
    return going;
}

/* A row that stops short is the end of a killed run. If the run goes on, the row was unreadable. */
static void note_unread_row(text_reader *reader)
{
    const cb_text_row *row = &reader->row;
    if (row->open && row->halves < MAX(reader->columns.halves, 1) && row->half[0].point.call.bytes)
        cb_intake_note(reader->draft.intake, "%ld: %s of this row cannot be read, and is left out", row->half[0].line,
                       row->halves ? "the second time" : "the time");
}

static bool end_run(text_reader *reader, cb_error *err)
{
    note_unread_row(reader);
    reader->knows_hosts |= reader->draft.devices->len || reader->draft.hosts;
    bool ended = end_row(reader, err) && cb_draft_finish(&reader->draft, err);
    reader->stage = BETWEEN;
    reader->has_context = false;
    reader->columns = (cb_columns){0};
    reader->reported.call.bytes = 0;
    return ended;
}

static void take_context(text_reader *reader)
{
    cb_log_context own = reader->draft.context;
    if (!reader->has_context)
        cb_shell_begin_run(&reader->shell, &reader->draft);
    reader->has_context = true;
    reader->draft.context.version = own.version ? own.version : reader->draft.context.version;
    reader->draft.context.library = own.library ? own.library : reader->draft.context.library;
}

static bool enter(text_reader *reader, stage next, cb_error *err)
{
    bool repeats = next == reader->stage && next <= SETTINGS && reader->shell.next.command->len;
    bool goes_on = next == COLUMNS && reader->stage == ROWS && reader->draft.devices->len; /* a header, once more */
    if (((next < reader->stage && !goes_on) || repeats) && !end_run(reader, err))
        return false;
    reader->headers += reader->stage == BETWEEN && next < ROWS;
    reader->stage = next;
    if (next > STARTING)
        take_context(reader);
    return true;
}

/* Where the library's lines belong: with the run that is printing, or else with the next. */
static cb_log_context *current_context(text_reader *reader)
{
    return reader->has_context && reader->stage != FOOTER ? &reader->draft.context : &reader->shell.next;
}

static int number_after(const char *line, const char *label)
{
    const char *at = strstr(line, label);
    long value = at ? strtol(at + strlen(label), NULL, 10) : 0;
    return (int)CLAMP(value, 0, 1 << 20);
}

static const char *collective_after(const char *text)
{
    g_autofree char *program = g_strndup(text, 256);
    const char *name = cb_collective_of_test(g_strstrip(program));
    /* A program that was renamed says nothing about its collective. */
    return *name && (strstr(program, "_perf") || cb_check_collective(name, NULL)) ? name : NULL;
}

static bool on_version(text_reader *reader, const char *line, cb_error *err)
{
    if (!enter(reader, VERSION, err))
        return false;
    reader->draft.context.version = cb_version_of_code(number_after(line, "-library="));
    reader->draft.context.library = strstr(line, "rccl-") ? "rccl" : NULL;
    return true;
}

static bool on_starting(text_reader *reader, const char *rest, cb_error *err)
{
    if (!enter(reader, STARTING, err))
        return false;
    reader->draft.collective = collective_after(rest);
    take_context(reader);
    return true;
}

static bool on_settings(text_reader *reader, const char *line, cb_error *err)
{
    if (!strstr(line, "nGpus"))
        return true;
    if (!enter(reader, SETTINGS, err))
        return false;
    cb_draft *draft = &reader->draft;
    int gpus = MIN(number_after(line, "nGpus"), CB_MAX_RANKS);
    draft->gpus_of_a_process = gpus * MIN(number_after(line, ""), CB_MAX_RANKS);
    draft->grouped = gpus > 1 || number_after(line, "agg iters:") > 1;
    draft->graph = number_after(line, "graph:") > 0;
    draft->unaligned_elements = number_after(line, "unalign:");
    return true;
}

static bool on_footer(text_reader *reader, G_GNUC_UNUSED const char *rest, cb_error *err)
{
    if (reader->stage == BETWEEN)
        return true;
    note_unread_row(reader);
    reader->stage = FOOTER;
    reader->draft.complete = true;
    return end_row(reader, err);
}

static bool on_concluded(text_reader *reader, const char *rest, cb_error *err)
{
    if (!reader->draft.collective && !reader->draft.open)
        reader->draft.collective = collective_after(rest);
    return on_footer(reader, rest, err) && end_run(reader, err);
}

static bool on_rccl(text_reader *reader, G_GNUC_UNUSED const char *rest, G_GNUC_UNUSED cb_error *err)
{
    current_context(reader)->library = "rccl";
    return true;
}

/* A script of pairwise tests names the hosts of each, since a run that cannot start lists none. */
static bool on_hosts(text_reader *reader, const char *rest, cb_error *err)
{
    g_autofree char *hosts = g_strstrip(g_strdup(rest));
    bool ended = end_run(reader, err);
    reader->draft.hosts = *hosts ? cb_intern(hosts) : NULL;
    return ended;
}

static bool on_placement(text_reader *reader, const char *line, cb_error *err)
{
    if (!enter(reader, COLUMNS, err))
        return false;
    reader->columns.inplace_only = !strstr(line, "out-of-place");
    return true;
}

static const struct {
    const char *phrase;
    bool (*take)(text_reader *reader, const char *rest, cb_error *err);
} phrases[] = {
    {"ccl-tests version", on_version}, {"Collective test starting:", on_starting},
    {"nThread ", on_settings},         {"Out of bounds values", on_footer},
    {"Avg bus bandwidth", on_footer},  {"Collective test concluded:", on_concluded},
    {"ccl-tests: Version", on_rccl},   {"# collbench hosts:", on_hosts},
};

static bool is_placement_line(const char *line)
{
    const char *hash = strchr(line, '#'), *text = hash ? hash + strspn(hash, "# \t") : "";
    return g_str_has_prefix(text, "out-of-place") || g_str_has_prefix(text, "in-place");
}

static void watch_for_failure(text_reader *reader, const char *line)
{
    static const char *const signs[] = {
        "Test NCCL failure",     "Test HIP failure",    "Test CUDA failure", "Test failure",      "Test timeout",
        "Segmentation fault",    "Memory access fault", "Bus error",         "(core dumped)",     "exited on signal",
        "Exited with exit code", "non-zero exit code",  "CANCELLED AT",      "collbench failure:"};
    for (size_t i = 0; !reader->draft.failure && i < G_N_ELEMENTS(signs); i++) {
        if (!strstr(line, signs[i]))
            continue;
        g_autofree char *text = g_strndup(line + strspn(line, "# \t"), 240);
        if (!*reader->failure.text)
            cb_error_set(&reader->failure, "; line %ld says: %.160s", reader->input->line, strstr(line, signs[i]));
        if (reader->stage != BETWEEN || reader->draft.hosts)
            reader->draft.failure = cb_intern(g_strchomp(text));
    }
}

static bool read_other_line(text_reader *reader, const char *line, cb_error *err)
{
    for (size_t i = 0; i < G_N_ELEMENTS(phrases); i++) {
        const char *at = strstr(line, phrases[i].phrase);
        if (at)
            return phrases[i].take(reader, at + strlen(phrases[i].phrase), err);
    }
    cb_device device;
    if (cb_device_parse(line, &device))
        return enter(reader, DEVICES, err) && (cb_devices_add(reader->draft.devices, &device, err) ||
                                               cb_fail_in(err, "%s:%ld", reader->input->name, reader->input->line));
    if (is_placement_line(line))
        return on_placement(reader, line, err);
    cb_columns columns = {0};
    if (strstr(line, "algbw") && cb_columns_parse(line, &columns)) {
        bool entered = enter(reader, COLUMNS, err);
        columns.inplace_only = reader->columns.inplace_only && columns.halves == 1;
        reader->columns = columns;
        reader->draft.cpu_time = columns.cpu_time;
        return entered;
    }
    if (reader->stage == DEVICES && strlen(line) < 40 && (strstr(line, "...") || strstr(line, "\xe2\x80\xa6")))
        reader->draft.devices_trimmed = true;
    watch_for_failure(reader, line);
    if (!cb_debug_version(line, current_context(reader)))
        cb_shell_read(&reader->shell, line);
    return true;
}

static void read_debug_line(text_reader *reader, const char *text)
{
    reader->debug_lines++;
    cb_debug_version(text, current_context(reader));
    cb_debug_observe(text, current_context(reader));
    cb_debug_choice(text, &reader->reported);
}

/* The library tells its choice while the row is being measured. -A 1 follows, and overrides it. */
static void attach_reported(text_reader *reader)
{
    cb_text_row *row = &reader->row;
    const cb_point *reported = &reader->reported;
    for (int i = 0; i < 2 && row->open && reported->call.bytes == row->half[0].point.call.bytes; i++)
        if (!cb_is_set(row->half[i].point.algo) && reported->call.bytes) {
            row->half[i].point.algo = reported->algo;
            row->half[i].point.proto = reported->proto;
            row->half[i].point.ctas_used = reported->ctas_used;
        }
}

static bool start_row(text_reader *reader, cb_words *words, cb_error *err)
{
    note_unread_row(reader);
    uint64_t previous_bytes = reader->row.open ? reader->row.half[0].point.call.bytes : 0;
    if (!end_row(reader, err) || !enter(reader, ROWS, err))
        return false;
    cb_text_row row;
    cb_row_start(&row, words, &reader->columns, reader->input->line);
    /* Where grep has left nothing but rows, a run begins where the sizes begin again. */
    bool is_bare = !reader->columns.known && !reader->draft.devices->len && !reader->draft.context.command->len;
    if (is_bare && row.half[0].point.call.bytes < previous_bytes && !(end_run(reader, err) && enter(reader, ROWS, err)))
        return false;
    reader->row = row;
    if (row.halves && words->next < words->count && cb_row_find(words))
        cb_intake_note(reader->draft.intake, "%ld: a second row stands beside the first, and is left out",
                       reader->input->line);
    return true;
}

static bool read_line(text_reader *reader, const char *line, cb_error *err)
{
    const char *mark = cb_debug_mark(line);
    cb_words words;
    cb_words_split(&words, line, mark ? mark : line + strlen(line));
    bool is_row = cb_row_find(&words);
    if (!is_row && mark) { /* another process may have been cut off in the middle of its line */
        cb_words after;
        cb_words_split(&after, mark, mark + strlen(mark));
        if ((is_row = cb_row_find(&after)))
            words = after;
    }
    if (is_row) {
        if (!start_row(reader, &words, err))
            return false;
    } else if (reader->row.open) {
        is_row = cb_row_continue(&reader->row, &words, &reader->columns);
    }
    if (mark)
        read_debug_line(reader, mark);
    if (is_row && !reader->row.halves) /* a failure is printed where the time would have been */
        watch_for_failure(reader, line);
    attach_reported(reader);
    reader->rows += is_row && reader->row.halves;
    return is_row || mark || read_other_line(reader, line, err);
}

static bool fail_without_rows(const text_reader *reader, cb_error *err)
{
    const char *name = reader->input->name;
    if (reader->headers)
        return cb_fail(err, "%s: the run ended before its first result%s", name, reader->failure.text);
    if (reader->debug_lines)
        return cb_fail(err, "%s: it is a debug log without results, which serves only as a workload", name);
    return cb_fail(err,
                   "%s: it has neither rows of rccl-tests or nccl-tests nor the header of a points file "
                   "(collective,nodes,ranks,bytes,algo,proto,ctas,time_us)",
                   name);
}

/* mpirun --tag-output tags each piece that it receives, in the middle of a line too. */
static void remove_tags(char *line)
{
    char *out = line;
    const char *in = line;
    for (const char *tag; (tag = strstr(in, "]<stdout>:")); in = tag + strlen("]<stdout>:")) {
        const char *open = memrchr(in, '[', tag - in);
        size_t kept = (open ? open : tag) - in;
        out = (char *)memmove(out, in, kept) + kept;
    }
    if (in != out)
        memmove(out, in, strlen(in) + 1);
}

static bool read_lines(text_reader *reader, cb_error *err)
{
    for (char *line; cb_input_line(reader->input, &line, err);) {
        if (!line)
            return end_run(reader, err) && (reader->rows || reader->knows_hosts || fail_without_rows(reader, err));
        remove_tags(line);
        if (!read_line(reader, line, err))
            return false;
    }
    return false;
}

static bool read_text(cb_input *input, cb_intake *intake, cb_error *err)
{
    text_reader reader = {.input = input, .reported = cb_point_empty()};
    cb_draft_init(&reader.draft, intake, input);
    cb_shell_init(&reader.shell);
    bool read = read_lines(&reader, err);
    cb_shell_clear(&reader.shell);
    cb_draft_clear(&reader.draft);
    return read;
}

const cb_file_kind cb_kind_text = {NULL, read_text};
