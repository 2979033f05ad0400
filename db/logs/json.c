/* rccl-tests' -Z json, as an array or with an object on each line, and the document that -J writes. */
#include <jansson.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "db/file_kind.h"
#include "db/logs/report.h"
#include "db/logs/shell.h"
#include "model/intern.h"

#define MAX_DOCUMENT_BYTES (16 * CB_MIB)

/* Past white space, comments and code fences. */
static const char *skip_filler(const char *text)
{
    for (;;) {
        text += strspn(text, " \t\r\n");
        if (*text != '#' && !g_str_has_prefix(text, "```") && !g_str_has_prefix(text, "//"))
            return text;
        text += strcspn(text, "\r\n");
    }
}

static bool detect(const char *head)
{
    head = skip_filler(head);
    if (*head == '[')
        head += strspn(head, "[ \t\r\n");
    return *head == '{' && head[1 + strspn(head + 1, " \t\r\n")] == '"';
}

/* Some numbers come as strings: a root, a count of wrong elements. */
static double number_of(const json_t *value)
{
    if (json_is_number(value) || json_is_boolean(value))
        return json_is_boolean(value) ? json_is_true(value) : json_number_value(value);
    double number = NAN;
    const char *text = json_is_string(value) ? json_string_value(value) : "";
    cb_parse_real(text + strspn(text, " "), &number, NULL);
    return number;
}

static int count_of(const json_t *object, const char *key)
{
    double number = number_of(json_object_get(object, key));
    return number >= 0 ? (int)MIN(number, 1 << 20) : 0;
}

static const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static void fill_record(json_t *object, cb_report_record *record)
{
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(object, name, value)
    {
        int key = cb_report_key_of(name);
        if (key >= CB_Z_NODES)
            record->number[key] = number_of(value);
        else if (key >= 0)
            record->text[key] = json_string_value(value);
    }
}

static bool read_devices(cb_draft *draft, const json_t *config, cb_error *err)
{
    const json_t *devices = json_object_get(config, "devices");
    /* Only the first GPU of each process is listed. */
    for (size_t i = 0; i < json_array_size(devices); i++)
        for (int gpu = 0; gpu < MAX(draft->gpus_of_a_process, 1); gpu++) {
            const json_t *entry = json_array_get(devices, i);
            cb_device device = {count_of(entry, "rank") + gpu,           count_of(entry, "group"),
                                count_of(entry, "device") + gpu,         cb_intern(text_of(entry, "hostname")),
                                cb_intern(text_of(entry, "device_hex")), cb_intern(text_of(entry, "device_info"))};
            if (!cb_devices_add(draft->devices, &device, err) ||
                (i * draft->gpus_of_a_process > CB_MAX_RANKS && !cb_fail(err, "more than %d ranks", CB_MAX_RANKS)))
                return cb_fail_in(err, "%s", draft->input->name);
        }
    return true;
}

static void read_launch(cb_draft *draft, const json_t *document)
{
    const json_t *args = json_object_get(document, "args"), *env = json_object_get(document, "env");
    for (size_t i = 0; i < json_array_size(args); i++)
        if (json_is_string(json_array_get(args, i)))
            g_string_append_printf(draft->context.command, "%s%s", i ? " " : "",
                                   json_string_value(json_array_get(args, i)));
    draft->collective = cb_command_collective(draft->context.command->str);
    for (size_t i = 0; i < json_array_size(env); i++) {
        const char *line = json_string_value(json_array_get(env, i));
        if (line && cb_variable_matters(line) && strchr(line, '='))
            g_string_append_printf(draft->context.environment, "%.*s\n", (int)strcspn(line, "\n"), line);
    }
    draft->context.version = cb_version_of_code(count_of(document, "nccl_version"));
}

static bool read_result(cb_draft *draft, json_t *result, long line, cb_error *err)
{
    static const char *const places[] = {"out_of_place", "in_place"};
    for (int place = 0; place < 2; place++) {
        json_t *half = json_object_get(result, places[place]);
        if (!json_is_object(half))
            continue;
        cb_report_record record = cb_report_record_empty();
        fill_record(result, &record);
        fill_record(half, &record);
        record.number[CB_Z_INPLACE] = place;
        draft->cpu_time |= json_object_get(half, "cpu_time") != NULL;
        cb_log_row row;
        if (!cb_report_row(&record, line, &row, err))
            return cb_fail_in(err, "%s:%ld", draft->input->name, line);
        double count = number_of(json_object_get(result, "count"));
        row.count = count > 0 && count < 1e15 ? (uint64_t)count : 0;
        row.root = number_of(json_object_get(result, "root")) >= 0 ? count_of(result, "root") : CB_NO_ROOT;
        if (!cb_draft_add(draft, &row, err))
            return false;
    }
    return true;
}

static bool read_document(cb_draft *draft, const json_t *document, long line, cb_error *err)
{
    if (!cb_draft_finish(draft, err))
        return false;
    const json_t *config = json_object_get(document, "config"), *results = json_object_get(document, "results");
    int gpus = MIN(count_of(config, "ngpus"), CB_MAX_RANKS);
    draft->gpus_of_a_process = gpus * CLAMP(count_of(config, "nthreads"), 1, CB_MAX_RANKS);
    draft->grouped = gpus > 1 || count_of(config, "aggregated_iterations") > 1;
    draft->graph = count_of(config, "graph") > 0;
    draft->complete = json_object_get(document, "out_of_bounds") != NULL;
    read_launch(draft, document);
    bool going = read_devices(draft, config, err);
    for (size_t i = 0; going && i < json_array_size(results); i++)
        going = read_result(draft, json_array_get(results, i), line, err);
    return going && cb_draft_finish(draft, err);
}

static json_t *parse(const char *text, size_t bytes, json_error_t *failure)
{
    return json_loadb(text, bytes, JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL, failure);
}

/* The document of a run that was killed, closed after its last whole result. */
static json_t *salvage(const char *text)
{
    const char *last = g_strrstr(text, ",{\"size\"");
    g_autofree char *closed = last ? g_strdup_printf("%.*s]}", (int)(last - text), text) : NULL;
    return closed ? parse(closed, strlen(closed), &(json_error_t){0}) : NULL;
}

/* The object that starts here; or NULL, with `true`, if the file ends inside it. */
static bool next_object(cb_draft *draft, cb_input *input, json_t **object, cb_error *err)
{
    json_error_t failure;
    for (size_t wanted = CB_HEAD_BYTES;; wanted = 4 * cb_input_ahead(input)) {
        const char *text = cb_input_peek(input, MIN(wanted, MAX_DOCUMENT_BYTES), err);
        if (!text)
            return false;
        size_t ahead = cb_input_ahead(input);
        if ((*object = parse(text, ahead, &failure))) {
            cb_input_skip(input, failure.position);
            return true;
        }
        /* A word that the end cuts in two is a syntax error to the parser. */
        if (json_error_code(&failure) != json_error_premature_end_of_input &&
            ((size_t)failure.position < ahead || (input->ended && text[ahead - 1] == '}')))
            return cb_fail(err, "%s:%ld: %s", input->name, input->line + MAX(failure.line, 1), failure.text);
        if (input->ended) {
            cb_intake_note(draft->intake, "%ld: the file breaks off", input->line + MAX(failure.line, 1));
            draft->complete = false;
            *object = salvage(text);
            cb_input_skip(input, ahead);
            return true;
        }
        if (ahead >= MAX_DOCUMENT_BYTES)
            return cb_fail(err, "%s:%ld: the object is longer than the limit of %s", input->name, input->line + 1,
                           cb_format_size(MAX_DOCUMENT_BYTES).text);
    }
}

static bool read_object(cb_draft *draft, cb_input *input, cb_error *err)
{
    long line = input->line + 1;
    json_auto_t *object = NULL;
    if (!next_object(draft, input, &object, err))
        return false;
    if (!object)
        return true;
    if (json_object_get(object, "results") || json_object_get(object, "nccl_version"))
        return read_document(draft, object, line, err);
    cb_report_record record = cb_report_record_empty();
    fill_record(object, &record);
    if (isnan(record.number[CB_Z_SIZE]) && isnan(record.number[CB_Z_TIME]))
        return cb_fail(err, "%s:%ld: this is not JSON that rccl-tests or nccl-tests wrote", input->name, line);
    return cb_report_add(draft, &record, line, err);
}

/* The objects of an array are parsed one at a time, so that memory does not grow with the file. */
static bool read_json(cb_input *input, cb_intake *intake, cb_error *err)
{
    g_auto(cb_draft) draft = {0};
    cb_draft_init(&draft, intake, input);
    for (const char *text; (text = cb_input_peek(input, CB_HEAD_BYTES, err));) {
        size_t filler = skip_filler(text) - text;
        if (!*text)
            return cb_draft_finish(&draft, err);
        if (filler || strchr("[,]", *text)) {
            cb_input_skip(input, MAX(filler, 1));
            if (*text == ']' && !cb_draft_finish(&draft, err))
                return false;
        } else if (*text != '{') {
            return cb_fail(err, "%s:%ld: expected a JSON object, not '%.20s'", input->name, input->line + 1, text);
        } else if (!read_object(&draft, input, err)) {
            return false;
        }
    }
    return false;
}

const cb_file_kind cb_kind_json = {detect, read_json};
