/* The variables, the tuner rows and what the two gain together, for other programs. */
#include "model/base/json.h"
#include "tune/export/export.h"

enum { FORMAT_VERSION = 1 };

static char *how_to_load(G_GNUC_UNUSED const cb_export *export, G_GNUC_UNUSED const char *path)
{
    return g_strdup("Load it by setting `variables` in the environment of every rank, writing each `csv` of "
                    "`tuner_rows` as a line of a file, and naming that file in NCCL_TUNER_CONFIG_FILE.");
}

static cJSON *percent(double log_ratio)
{
    return cb_json_real(cb_percent(log_ratio), 4);
}

static cJSON *gain_json(const cb_gain *gain)
{
    return CB_JSON({"percent", percent(gain->mean)}, {"low", percent(gain->low)}, {"high", percent(gain->high)},
                   {"basis", cb_json_text(cb_gain_basis(gain))});
}

static cJSON *range_json(const cb_tuning *tuning, const cb_range *range)
{
    const cb_choice *choice = &range->offer.choice;
    g_autofree char *before = cb_range_default(tuning, range);
    return CB_JSON(
        {"min_bytes", cb_json_int((int64_t)range->min_bytes)}, {"max_bytes", cb_json_int((int64_t)range->max_bytes)},
        {"default", cb_json_text(before)}, {"algo", cb_json_text(choice->algorithm ? choice->algorithm->name : NULL)},
        {"proto", cb_json_text(cb_proto_name(choice->proto))}, {"ctas", cb_json_int(choice->ctas)},
        {"how", cb_json_text(cb_means_name(range->offer.key.means))}, {"gain", gain_json(&range->offer.gain)});
}

static cJSON *tables_json(const cb_export *export)
{
    cJSON *tables = cJSON_CreateArray();
    for (guint i = 0; i < export->replay->len; i++) {
        const cb_tuning *tuning = &g_array_index(export->replay, cb_tuning, i);
        const cb_call *shape = &tuning->shape;
        cJSON *ranges = cJSON_CreateArray();
        for (guint k = 0; k < tuning->ranges->len; k++)
            cJSON_AddItemToArray(ranges, range_json(tuning, &g_array_index(tuning->ranges, cb_range, k)));
        cb_gain gain = cb_tunings_gain(tuning, 1, export->job->workload != NULL);
        cJSON_AddItemToArray(tables, CB_JSON({"collective", cb_json_text(cb_collective_name(shape->collective))},
                                             {"nodes", cb_json_int(shape->nodes)}, {"ranks", cb_json_int(shape->ranks)},
                                             {"dtype", cb_json_text(cb_dtype_name(shape->dtype))},
                                             {"registered", cJSON_CreateBool(shape->registered)},
                                             {"gain", gain_json(&gain)}, {"ranges", ranges}));
    }
    return tables;
}

static cJSON *variables_json(const cb_export *export)
{
    cJSON *variables = cJSON_CreateObject();
    g_auto(GStrv) lines = g_strsplit(cb_export_variables(export), "\n", -1);
    for (char **line = lines; *line && **line; line++) {
        g_auto(GStrv) parts = g_strsplit(*line, "=", 2);
        gint64 number;
        bool is_number = g_ascii_string_to_signed(parts[1], 10, G_MININT64, G_MAXINT64, &number, NULL);
        cJSON_AddItemToObject(variables, parts[0], is_number ? cb_json_int(number) : cb_json_text(parts[1]));
    }
    return variables;
}

static void write_json(const cb_export *export, G_GNUC_UNUSED const char *preamble, GString *out)
{
    const cb_job *job = export->job;
    cJSON *rows = cJSON_CreateArray(), *notes = cJSON_CreateArray();
    for (guint i = 0; i < export->rows->len; i++) {
        const cb_export_row *row = &g_array_index(export->rows, cb_export_row, i);
        cJSON_AddItemToArray(rows, CB_JSON({"csv", cb_json_text(cb_tuner_row_format(&row->row).text)},
                                           {"origin", cb_json_text(cb_row_origin_name(row->origin))}));
    }
    for (guint i = 0; i < export->notes->len; i++)
        cJSON_AddItemToArray(notes, cb_json_text(export->notes->pdata[i]));
    g_autofree char *loading = how_to_load(export, NULL);
    cJSON *root = CB_JSON(
        {"format", cb_json_int(FORMAT_VERSION)}, {"generator", cb_json_text("collbench " CB_VERSION)},
        {"command", cb_json_text(export->request.command)}, {"machine", cb_json_text(job->machine->name)},
        {"arch", cb_json_text(job->machine->arch)}, {"evidence", cb_json_text(export->request.evidence)},
        {"policy", cb_json_text(cb_policy_name(job->scenario.policy))},
        {"release", cb_json_text(cb_policy_description(job->scenario.policy))}, {"load", cb_json_text(loading)},
        {"notes", notes}, {"variables", variables_json(export)}, {"tuner_rows", rows}, {"tables", tables_json(export)});
    cb_json_append(out, root, true);
    g_string_append_c(out, '\n');
}

const cb_export_format cb_format_json = {"json", .has_rows = true, .scope = CB_SCOPE_VARIABLES, .loading = how_to_load,
                                         .write = write_json};
