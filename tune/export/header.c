/* A C and C++ header of thresholds, ladders and tuner rows, for those who rebuild the runtime. */
#include <inttypes.h>
#include <math.h>

#include "tune/export/export.h"

static char *how_to_load(const cb_export *export, G_GNUC_UNUSED const char *path)
{
    return g_strconcat(
        "Load it by including it where the library has these constants (src/rccl_arch_thresholds.cc and "
        "the policy headers of the kernels), putting the macros that are marked as tuned in their place, "
        "and rebuilding. The tuner rows belong in tuner/rccl_tuner_ARCH.csv, which the build embeds.",
        *export->needs ? " They apply only under these variables:\n" : "", export->needs, NULL);
}

static char *macro_name(const cb_export *export, const char *group, const char *name)
{
    g_autofree char *joined = g_strjoin("_", "collbench", export->job->machine->arch, group, name, NULL);
    return g_strcanon(g_ascii_strup(joined, -1), G_CSET_A_2_Z G_CSET_DIGITS, '_');
}

static char *value_text(const cb_policy *policy, int index, const cb_machine *machine, const cb_call *shape)
{
    const cb_field *field = cb_policy_field(policy, index);
    if (field->is_ladder) {
        const cb_ladder *ladder = cb_policy_ladder(policy, index);
        GString *text = g_string_new("{");
        for (int i = 0; i < ladder->count; i++)
            g_string_append_printf(text, "%s{%" PRIu64 "ULL, %d}", i ? ", " : "", ladder->rungs[i].from,
                                   ladder->rungs[i].ctas);
        return g_string_free(g_string_append_c(text, '}'), FALSE);
    }
    double value = cb_policy_value(policy, index, machine, shape);
    return isinf(value) ? g_strdup("(~0ULL)")
                        : g_strdup_printf("%.0f%s", value, field->edge && value >= 0 ? "ULL" : "");
}

static void write_field(const cb_export *export, int index, bool is_read, const cb_call *shape, GString *out)
{
    const cb_job *job = export->job;
    const cb_field *field = cb_policy_field(job->scenario.policy, index);
    g_autofree char *was = value_text(job->scenario.policy, index, job->machine, shape);
    g_autofree char *now = value_text(export->settings.policy, index, job->machine, shape);
    bool moved = strcmp(was, now) != 0;
    if (!moved && (!is_read || field->unit == CB_UNIT_SWITCH))
        return;
    g_autofree char *meaning = cb_field_meaning(field);
    g_autofree char *comment =
        g_strconcat(meaning, moved ? "\nTuned; it was " : "\nUnchanged", moved ? was : "", ".", NULL);
    g_autofree char *name = macro_name(export, cb_collective_name(shape->collective), field->name);
    g_string_append(out, "\n/*\n");
    cb_export_comment(out, " *", comment);
    g_string_append_printf(out, " */\n#define %s %s\n", name, now);
}

static void write_header(const cb_export *export, const char *preamble, GString *out)
{
    g_autofree char *guard = macro_name(export, "tuning", "h");
    g_string_append(out, "/*\n");
    cb_export_comment(out, " *", preamble);
    g_string_append_printf(out, " */\n#ifndef %s\n#define %s\n", guard, guard);
    bool written[CB_COLLECTIVE_COUNT] = {false};
    for (guint i = 0; i < export->job->shapes->len; i++) {
        const cb_call *shape = &g_array_index(export->job->shapes, cb_call, i);
        g_autofree bool *read = cb_policy_fields_read(export->settings.policy, export->job->machine, shape);
        for (int field = 0; !written[shape->collective] && field < cb_policy_field_count(export->job->scenario.policy);
             field++)
            if (cb_field_is_tunable(cb_policy_field(export->job->scenario.policy, field)))
                write_field(export, field, read[field], shape, out);
        written[shape->collective] = true;
    }
    g_autofree char *rows = macro_name(export, "tuner", "rows");
    g_string_append_printf(out, "\n/* The whole tuner table, for the calls that reach Ring and Tree. */\n#define %s%s",
                           rows, export->rows->len ? "" : " \"\"");
    for (guint i = 0; i < export->rows->len; i++)
        g_string_append_printf(out, " \\\n    \"%s\\n\"",
                               cb_tuner_row_format(&g_array_index(export->rows, cb_export_row, i).row).text);
    g_string_append(out, "\n\n#endif\n");
}

const cb_export_format cb_format_header = {"header", .has_rows = true, .scope = CB_SCOPE_REBUILD,
                                           .loading = how_to_load, .write = write_header};
