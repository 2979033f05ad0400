/* The tuner CSV, for RCCL's built-in reader and for the plugin. */
#include "model/policy/tuner/terms.h"
#include "tune/export/export.h"

#define PLUGIN "NCCL_TUNER_PLUGIN=/path/to/libnccl-tuner-collbench.so"

static char *how_to_load(const cb_export *export, const char *path)
{
    const cb_job *job = export->job;
    g_autofree char *quoted = g_shell_quote(path);
    GString *text = g_string_new("Load it on every rank (a wrong path is passed over in silence):\n");
    g_string_append_printf(text, "  export NCCL_TUNER_CONFIG_FILE=%s\n", quoted);
    for (const char *line = cb_export_variables(export); *line; line = strchr(line, '\n') + 1)
        g_string_append_printf(text, "  export %.*s\n", (int)strcspn(line, "\n"), line);
    if (cb_policy_reads_csv(job->scenario.policy, job->machine))
        g_string_append(text, "If your RCCL loads a net or tuner plugin, it does not read the file by itself, so add:");
    else if (strcmp(cb_policy_library(job->scenario.policy), "rccl") == 0)
        g_string_append(text, "This release has no reader of its own for the file, and needs the plugin:");
    else
        g_string_append(
            text, "NCCL needs this plugin to read it; its example plugin would put all other calls on one channel:");
    return g_string_free(g_string_append(text, "\n  export " PLUGIN), FALSE);
}

static void write_rows(const cb_export *export, const char *preamble, GString *out)
{
    static const char *const headings[CB_ROW_ORIGIN_COUNT] = {
        [CB_ROW_CARRIED] = "# Rows that the runtime had, and drops when it loads this file:\n",
        [CB_ROW_RESTORED] = "# Choices that the runtime makes only while it has no table:\n"};
    cb_export_comment(out, "#", preamble);
    g_string_append(out,
                    "#\n# colltype,minbytes,maxbytes,algorithm,protocol,channels,nNodes,nRanks,numPipeOps,regBuff\n");
    cb_row_origin section = CB_ROW_TUNED;
    for (guint i = 0; i < export->rows->len; i++) {
        const cb_export_row *row = &g_array_index(export->rows, cb_export_row, i);
        g_string_append_printf(out, "%s%s\n", row->origin == section ? "" : headings[row->origin],
                               cb_tuner_row_format(&row->row).text);
        section = row->origin;
    }
}

const cb_export_format cb_format_csv = {"csv", .has_rows = true, .loading = how_to_load, .write = write_rows};
