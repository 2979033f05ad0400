/* An export as text: what every format says of it, and comments that the runtime reads as such. */
#include "tune/export/export.h"

#include <string.h>

/* RCCL reads 255 bytes of a line, and takes the rest for another line. */
enum { WRAP_COLUMN = 110, LONGEST_COMMENT = 240 };

/* An indented line is a command, and stays whole if it can. */
static size_t piece_length(const char *line)
{
    size_t length = strlen(line), limit = *line == ' ' ? LONGEST_COMMENT : WRAP_COLUMN;
    if (length <= limit)
        return length;
    const char *space = g_strrstr_len(line + 1, (gssize)limit, " ");
    if (space && space > line + strspn(line, " "))
        return (size_t)(space - line);
    size_t word = MAX(strcspn(line, " "), limit);
    return word <= LONGEST_COMMENT ? word : (size_t)(g_utf8_find_prev_char(line, line + LONGEST_COMMENT) - line);
}

void cb_export_comment(GString *out, const char *lead, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GString) safe = g_string_new(valid);
    /* In C these would end the comment, start another, or join lines. */
    static const char *const hazards[][2] = {{"*/", "* /"}, {"/*", "/ *"}, {"??", "? ?"}, {"??", "? ?"}};
    for (size_t i = 0; strchr(lead, '*') && i < G_N_ELEMENTS(hazards); i++)
        g_string_replace(safe, hazards[i][0], hazards[i][1], 0);
    for (char *at = safe->str; *at; at++)
        if (g_ascii_iscntrl(*at) && *at != '\n')
            *at = ' ';
    g_auto(GStrv) lines = g_strsplit(safe->str, "\n", -1);
    for (char **line = lines; *line; line++) {
        const char *rest = *line;
        do {
            size_t length = piece_length(rest);
            g_string_append_printf(out, "%s%s%.*s\n", lead, length ? " " : "", (int)length, rest);
            rest += length + strspn(rest + length, " ");
        } while (*rest);
    }
}

static char *preamble_of(const cb_export *export, const char *loading)
{
    const cb_job *job = export->job;
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, "Written by collbench " CB_VERSION ":\n  %s\n", export->request.command);
    g_string_append_printf(text, "Machine: %s (%s). %s\n", job->machine->name, job->machine->arch,
                           export->request.evidence);
    g_string_append_printf(text,
                           "Release: policy %s (%s). Other releases choose otherwise, and need their own export.\n",
                           cb_policy_name(job->scenario.policy), cb_policy_description(job->scenario.policy));
    if (job->step)
        g_string_append_printf(text, "Simulated gain in the traced step's time: %s. A call may be slower alone.\n",
                               cb_gain_format(&export->step_change.gain).text);
    g_string_append_printf(text, "Predicted gain over the runtime's own choice, %s:\n",
                           job->workload ? "in the workload's time" : "as a mean over the sizes");
    for (guint i = 0; i < export->replay->len; i++) {
        const cb_tuning *tuning = &g_array_index(export->replay, cb_tuning, i);
        cb_gain gain = cb_tunings_gain(tuning, 1, job->workload != NULL);
        g_autofree char *shape = cb_shape_text(&tuning->shape);
        g_string_append_printf(text, "  %s: %s\n", shape, cb_gain_format(&gain).text);
    }
    for (guint i = 0; i < export->notes->len; i++)
        g_string_append_printf(text, "%s\n", (const char *)export->notes->pdata[i]);
    g_string_append_printf(text, "\n%s", loading);
    return g_string_free(text, FALSE);
}

char *cb_export_loading(const cb_export *export, const cb_export_format *format, const char *path)
{
    return format->loading(export, path);
}

GString *cb_export_text(const cb_export *export, const cb_export_format *format, const char *path)
{
    g_autofree char *loading = cb_export_loading(export, format, path), *preamble = preamble_of(export, loading);
    GString *out = g_string_new(NULL);
    format->write(export, preamble, out);
    return out;
}
