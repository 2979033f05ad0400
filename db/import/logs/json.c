/* rccl-tests' -Z json, as an array or with an object on each line, the document that -J writes, and the
 * records of NCCL's Inspector. */
#include <stdlib.h>
#include <string.h>

#include "db/import/file_kind.h"
#include "db/import/logs/inspector.h"
#include "db/import/logs/report.h"
#include "db/import/text/shell.h"
#include "model/base/intern.h"
#include "model/base/json.h"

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
    return cb_text_is_json(skip_filler(head));
}

/* Some numbers come as strings: a root, a count of wrong elements. */
static double number_of(const cJSON *value)
{
    if (cJSON_IsBool(value))
        return cJSON_IsTrue(value);
    if (cJSON_IsNumber(value))
        return isfinite(value->valuedouble) ? value->valuedouble : NAN;
    double number = NAN;
    const char *text = cJSON_IsString(value) ? cJSON_GetStringValue(value) : "";
    cb_parse_real(text + strspn(text, " "), &number, NULL);
    return number;
}

static int count_of(const cJSON *object, const char *key)
{
    double number = number_of(cb_json_get(object, key));
    return number >= 0 ? (int)MIN(number, 1 << 20) : 0;
}

static void fill_record(const cJSON *object, cb_report_record *record)
{
    for (const cJSON *value = cJSON_IsObject(object) ? object->child : NULL; value; value = value->next) {
        int key = cb_report_key_of(value->string);
        if (key >= CB_Z_NODES)
            record->number[key] = number_of(value);
        else if (key >= 0)
            record->text[key] = cJSON_GetStringValue(value);
    }
}

static bool read_devices(cb_draft *draft, const cJSON *config, cb_error *err)
{
    size_t i = 0;
    /* Only the first GPU of each process is listed. */
    for (const cJSON *entry = cb_json_get_items(config, "devices"); entry; entry = entry->next, i++)
        for (int gpu = 0; gpu < MAX(draft->gpus_of_a_process, 1); gpu++) {
            cb_device device = {.rank = count_of(entry, "rank") + gpu,
                                .group = count_of(entry, "group"),
                                .index = count_of(entry, "device") + gpu,
                                .host = cb_intern(cb_json_get_text(entry, "hostname")),
                                .bus = cb_intern(cb_json_get_text(entry, "device_hex")),
                                .gpu = cb_intern(cb_json_get_text(entry, "device_info"))};
            if (!cb_devices_add(draft->devices, &device, err) ||
                (i * draft->gpus_of_a_process > CB_MAX_RANKS && !cb_fail(err, "more than %d ranks", CB_MAX_RANKS)))
                return cb_fail_in(err, "%s", draft->input->name);
        }
    return true;
}

static void read_launch(cb_draft *draft, const cJSON *document)
{
    GString *command = draft->context.command;
    for (const cJSON *arg = cb_json_get_items(document, "args"); arg; arg = arg->next)
        if (cJSON_IsString(arg))
            g_string_append_printf(command, "%s%s", command->len ? " " : "", arg->valuestring);
    draft->collective = cb_command_collective(draft->context.command->str);
    for (const cJSON *entry = cb_json_get_items(document, "env"); entry; entry = entry->next) {
        const char *line = cJSON_GetStringValue(entry);
        if (line && cb_variable_matters(line) && strchr(line, '='))
            g_string_append_printf(draft->context.environment, "%.*s\n", (int)strcspn(line, "\n"), line);
    }
    draft->context.version = cb_version_of_code(count_of(document, "nccl_version"));
}

static bool read_result(cb_draft *draft, const cJSON *result, long line, cb_error *err)
{
    static const char *const places[] = {"out_of_place", "in_place"};
    for (int place = 0; place < 2; place++) {
        const cJSON *half = cb_json_get(result, places[place]);
        if (!cJSON_IsObject(half))
            continue;
        cb_report_record record = cb_report_record_empty();
        fill_record(result, &record);
        fill_record(half, &record);
        record.number[CB_Z_INPLACE] = place;
        draft->cpu_time |= cb_json_get(half, "cpu_time") != NULL;
        cb_log_row row;
        if (!cb_report_row(&record, line, &row, err))
            return cb_fail_in(err, "%s:%ld", draft->input->name, line);
        double count = number_of(cb_json_get(result, "count"));
        row.count = count > 0 && count < 1e15 ? (uint64_t)count : 0;
        row.root = number_of(cb_json_get(result, "root")) >= 0 ? count_of(result, "root") : CB_NO_ROOT;
        if (!cb_draft_add(draft, &row, err))
            return false;
    }
    return true;
}

static bool read_document(cb_draft *draft, const cJSON *document, long line, cb_error *err)
{
    if (!cb_draft_finish(draft, err))
        return false;
    const cJSON *config = cb_json_get(document, "config");
    int gpus = MIN(count_of(config, "ngpus"), CB_MAX_RANKS);
    draft->gpus_of_a_process = gpus * CLAMP(count_of(config, "nthreads"), 1, CB_MAX_RANKS);
    draft->grouped = gpus > 1 || count_of(config, "aggregated_iterations") > 1;
    draft->graph = count_of(config, "graph") > 0;
    draft->complete = cb_json_get(document, "out_of_bounds") != NULL;
    read_launch(draft, document);
    bool going = read_devices(draft, config, err);
    for (const cJSON *result = cb_json_get_items(document, "results"); going && result; result = result->next)
        going = read_result(draft, result, line, err);
    return going && cb_draft_finish(draft, err);
}

/* The text ends with a zero byte. Sets `end` to the end of the object, or to the place of the fault. */
static cJSON *parse(const char *text, size_t bytes, const char **end)
{
    return cJSON_ParseWithLengthOpts(text, bytes + 1, end, false);
}

/* The document of a run that was killed, closed after its last whole result. */
static cJSON *salvage(const char *text)
{
    const char *last = g_strrstr(text, ",{\"size\"");
    g_autofree char *closed = last ? g_strdup_printf("%.*s]}", (int)(last - text), text) : NULL;
    return closed ? parse(closed, strlen(closed), NULL) : NULL;
}

static long line_at(const cb_input *input, const char *text, const char *place)
{
    long line = input->line + 1;
    for (; text < place; text++)
        line += *text == '\n';
    return line;
}

/* The object that starts here; or NULL, with `true`, if the file ends inside it. */
static bool next_object(cb_draft *draft, cb_input *input, cJSON **object, cb_error *err)
{
    const char *text = NULL, *end = NULL;
    size_t ahead = 0;
    do {
        if (!(text = cb_input_peek(input, CLAMP(4 * ahead, CB_HEAD_BYTES, MAX_DOCUMENT_BYTES), err)))
            return false;
        ahead = cb_input_ahead(input);
        if ((*object = parse(text, ahead, &end))) {
            cb_input_skip(input, end - text);
            return true;
        }
    } while (!input->ended && ahead < MAX_DOCUMENT_BYTES);

    /* An object that is merely cut short has no bracket after the place where the parser stopped. */
    if (strpbrk(end, "[{}"))
        return cb_fail(err, "%s:%ld: not valid JSON, or nested deeper than %d, at '%.20s'", input->name,
                       line_at(input, text, end), CJSON_NESTING_LIMIT, end);
    if (!input->ended)
        return cb_fail(err, "%s:%ld: the object is longer than the limit of %s", input->name, input->line + 1,
                       cb_format_size(MAX_DOCUMENT_BYTES).text);
    cb_intake_note(draft->intake, "%ld: the file breaks off", line_at(input, text, end));
    draft->complete = false;
    *object = salvage(text);
    cb_input_skip(input, ahead);
    return true;
}

static bool read_object(cb_draft *draft, cb_inspector_run *inspected, cb_input *input, cb_error *err)
{
    long line = input->line + 1;
    g_autoptr(cJSON) object = NULL;
    if (!next_object(draft, input, &object, err))
        return false;
    if (!object)
        return true;
    if (cb_json_get(object, "results") || cb_json_get(object, "nccl_version"))
        return read_document(draft, object, line, err);
    if (cb_inspector_is_record(object))
        return cb_inspector_add(inspected, draft->intake, object, err) || cb_fail_in(err, "%s:%ld", input->name, line);
    cb_report_record record = cb_report_record_empty();
    fill_record(object, &record);
    if (isnan(record.number[CB_Z_SIZE]) && isnan(record.number[CB_Z_TIME]))
        return cb_fail(err, "%s:%ld: this is not JSON that rccl-tests, nccl-tests or NCCL's Inspector wrote",
                       input->name, line);
    return cb_report_add(draft, &record, line, err);
}

/* The objects of an array are parsed one at a time, so that memory does not grow with the file. */
static bool read_json(cb_input *input, cb_intake *intake, cb_error *err)
{
    g_auto(cb_draft) draft = {0};
    cb_draft_init(&draft, intake, input);
    cb_inspector_run inspected = {0};
    for (const char *text; (text = cb_input_peek(input, CB_HEAD_BYTES, err));) {
        size_t filler = skip_filler(text) - text;
        if (!*text)
            return cb_draft_finish(&draft, err) && cb_inspector_finish(&inspected, intake, err);
        if (filler || strchr("[,]", *text)) {
            cb_input_skip(input, MAX(filler, 1));
            if (*text == ']' && !cb_draft_finish(&draft, err))
                return false;
        } else if (*text != '{') {
            return cb_fail(err, "%s:%ld: expected a JSON object, not '%.20s'", input->name, input->line + 1, text);
        } else if (!read_object(&draft, &inspected, input, err)) {
            return false;
        }
    }
    return false;
}

const cb_file_kind cb_kind_json = {detect, read_json};
