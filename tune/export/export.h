/* A tuning in a form that the runtime takes. A format is one file here, and a name in cb_export_format_find. */
#pragma once

#include "tune/export/rows.h"
#include "tune/ranges.h"
#include "tune/settings.h"

typedef struct cb_export cb_export;

typedef struct {
    const char *name;
    bool has_rows;
    cb_settings_scope scope;
    /* How to load the file at `path`, in sentences and indented commands. The caller frees it. */
    char *(*loading)(const cb_export *export, const char *path);
    /* `preamble` has the origin, the release, the gain and how to load it. */
    void (*write)(const cb_export *export, const char *preamble, GString *out);
} cb_export_format;

extern const cb_export_format cb_format_csv, cb_format_env, cb_format_header, cb_format_json;

/* The line of an environment file below which a later export keeps everything. */
#define CB_OWN_LINES "# Your own lines, which a later export to this file keeps, go below.\n"

const cb_export_format *cb_export_format_find(const char *name, cb_error *err);

typedef struct {
    const cb_export_format *format;     /* says what is tuned; the export can then be written in any */
    const cb_tuner_table *current_rows; /* the table that the runtime has now; NULL for its built-in rows */
    const char *current_variables;      /* the text of the environment file that it has now, or NULL */
    const char *command;                /* what made the export */
    const char *evidence;               /* the measurements behind it, in a sentence */
} cb_export_request;

struct cb_export {
    const cb_job *job;
    cb_export_request request;
    cb_settings settings; /* nothing is moved if the format has none */
    GArray *rows;         /* of cb_export_row, tuned on top of the settings; empty if the format has none */
    GArray *replay;       /* of cb_tuning: with the file loaded, for the job's shapes and any others that change */
    cb_step_change step_change; /* the same for the job's step, if it has one */
    const char *needs;          /* lines of NAME=VALUE without which the tuned rows would not be obeyed. Interned. */
    GPtrArray *notes;           /* sentences on what would gain, but was left alone, and why */
    GPtrArray *shape_notes;     /* the same for each shape of the job, if the format has rows */
};

/* Fails unless the machine's times are those of the policy's own library. */
bool cb_export_check(const cb_machine *machine, const cb_policy *policy, cb_error *err);

/* The export borrows the job and the request's members. */
cb_export cb_export_make(const cb_job *job, const cb_export_request *request);

void cb_export_clear(cb_export *export);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cb_export, cb_export_clear)

/* The file that will lie at `path`, and how to load it. The caller frees them. */
GString *cb_export_text(const cb_export *export, const cb_export_format *format, const char *path);
char *cb_export_loading(const cb_export *export, const cb_export_format *format, const char *path);

/* Interned lines of NAME=VALUE: the variables that were moved, and those that the rows need. */
const char *cb_export_variables(const cb_export *export);

/* The tuned rows come first. */
guint cb_export_tuned_rows(const cb_export *export);

static inline bool cb_export_changes_nothing(const cb_export *export)
{
    return !cb_export_tuned_rows(export) && !*cb_export_variables(export);
}

/* These take a tuned row, or a variable, out again. The rows go with any variable that they need. */
void cb_export_drop_row(cb_export *export, guint row);
void cb_export_drop_variable(cb_export *export, const char *name);

/* For the formats: text as comment lines that start with `lead`. No line is long enough for RCCL's readers to cut it,
 * and no text can end the comment. */
void cb_export_comment(GString *out, const char *lead, const char *text);

/* A field's name, unit, edge and help in one line. The caller frees it. */
char *cb_field_meaning(const cb_field *field);

/* The value of a setting that was moved. */
double cb_export_value(const cb_export *export, const cb_setting *setting);
