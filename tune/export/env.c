/* Variables for rccl.conf. Its reader trims nothing, knows no quotes or suffixes, and sees # only in column 1. */
#include <string.h>

#include "db/store/record.h"
#include "tune/export/export.h"

static char *how_to_load(G_GNUC_UNUSED const cb_export *export, const char *path)
{
    g_autofree char *quoted = g_shell_quote(path);
    return g_strdup_printf("Load it on every rank:\n  export NCCL_CONF_FILE=%s\n"
                           "That takes the place of the file in your home folder; to keep both, put these lines at its "
                           "top. A variable in the environment wins over either. The values hold for every "
                           "communicator of the process, whatever its ranks.",
                           quoted);
}

static bool is_assigned(const char *variables, const char *line)
{
    g_autofree char *name = g_strndup(line, strcspn(line, "="));
    return strchr(line, '=') && cb_lines_value(variables, name);
}

/* All of the user's lines stay, comments too. Only what an earlier export said of itself goes. */
static void carry(const char *before, const char *variables, GString *out)
{
    bool in_export = g_str_has_prefix(before, "# Written by collbench") && strstr(before, CB_OWN_LINES);
    g_auto(GStrv) lines = g_strsplit(before, "\n", -1);
    g_string_append_printf(out, "#\n%s", CB_OWN_LINES);
    for (char **line = lines; *line && (**line || line[1]); line++) {
        bool is_marker = strncmp(*line, CB_OWN_LINES, strlen(CB_OWN_LINES) - 1) == 0;
        if (!is_marker && !(in_export && **line == '#'))
            g_string_append_printf(out, "%s%s\n", is_assigned(variables, *line) ? "# Replaced above: " : "", *line);
        in_export &= !is_marker;
    }
}

static void write_variables(const cb_export *export, const char *preamble, GString *out)
{
    cb_export_comment(out, "#", preamble);
    const GArray *moved = export->settings.moved;
    if (*export->needs)
        g_string_append_printf(out, "#\n# The tuner table applies only under:\n%s", export->needs);
    else if (!moved->len)
        g_string_append(out, "#\n# No variable is proven to gain, so none is set.\n");
    for (guint i = 0; i < moved->len; i++) {
        const cb_setting *setting = &g_array_index(moved, cb_setting, i);
        const cb_field *field = cb_policy_field(export->job->scenario.policy, setting->field);
        g_autofree char *meaning = cb_field_meaning(field);
        g_string_append(out, "#\n");
        cb_export_comment(out, "#", meaning);
        g_string_append_printf(out, "%s=%.0f\n", field->variable, cb_export_value(export, setting));
    }
    carry(export->request.current_variables ? export->request.current_variables : "", cb_export_variables(export), out);
}

const cb_export_format cb_format_env = {"env", .scope = CB_SCOPE_VARIABLES, .loading = how_to_load,
                                        .write = write_variables};
