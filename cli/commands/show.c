#include <math.h>
#include <string.h>

#include "cli/print/run_list.h"
#include "cli/print/table.h"
#include "cli/selection.h"
#include "cli/usage/command.h"
#include "db/import/variables.h"
#include "db/store/fields.h"
#include "db/store/vocabulary.h"
#include "model/plan/algorithm.h"

static const cli_option options[] = {
    {"collective", 'c', "LIST", "only these collectives"},
    {"ranks", 'n', "N", "only this many ranks"},
    {"nodes", 'N', "N", "only this many nodes"},
    {"minbytes", 'b', "SIZE", "only from this size on"},
    {"maxbytes", 'e', "SIZE", "only up to this size"},
    {"datatype", 'd', "LIST", "only these data types"},
    {"algo", 0, "LIST", "only these algorithms"},
    {"proto", 0, "LIST", "only these protocols"},
    {"ctas", 0, "N", "only this CTA count"},
    {"channels", 0, "N", "the same as --ctas"},
    {NULL},
};

static const struct {
    const char *option;
    cb_point_field field;
} name_filters[] = {
    {"collective", CB_F_COLLECTIVE}, {"datatype", CB_F_DTYPE}, {"algo", CB_F_ALGO}, {"proto", CB_F_PROTO}};

typedef struct {
    GStrv names[G_N_ELEMENTS(name_filters)]; /* NULL lets every name through */
    int ranks, nodes, ctas;
    uint64_t bytes[2];

    cli_format format;
    cli_table *table;
    const cb_run *run;
    char *run_texts[CB_RUN_FIELD_COUNT];
    int64_t shown, shown_of_run;
} showing;

static void showing_clear(showing *show)
{
    for (size_t i = 0; i < G_N_ELEMENTS(name_filters); i++)
        g_strfreev(show->names[i]);
    for (int i = 0; i < CB_RUN_FIELD_COUNT; i++)
        g_free(show->run_texts[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(showing, showing_clear)

/* Respells a name as it is stored. */
static bool respell(cb_point_field which, char **name, cb_error *err)
{
    cb_point point = cb_point_empty();
    const cb_column *field = &cb_point_fields[which];
    const char *text = which == CB_F_ALGO && !g_str_has_prefix(*name, CB_DEVICE_KERNEL)
                           ? cb_algo_of_name(g_strstrip(*name), err)
                           : g_strstrip(*name);
    if (!text || !cb_field_set_text(field, &point, text, err))
        return false;
    g_free(*name);
    *name = g_strdup(cb_field_text(field, &point));
    return (!*point.other_collective || cb_check_collective(*name, err)) &&
           (!*point.other_dtype || cb_dtype_parse(*name, &point.call.dtype, err)) && cb_check_proto(point.proto, err);
}

static bool read_filters(const cli_args *args, showing *show, cb_error *err)
{
    for (size_t i = 0; i < G_N_ELEMENTS(name_filters); i++) {
        const char *list = cli_text(args, name_filters[i].option, "all");
        show->names[i] = strcmp(list, "all") == 0 ? NULL : g_strsplit(list, ",", -1);
        for (char **name = show->names[i]; name && *name; name++)
            if (!respell(name_filters[i].field, name, err))
                return false;
    }
    show->bytes[1] = UINT64_MAX;
    return cli_int(args, "ranks", 1, CB_MAX_RANKS, &show->ranks, err) &&
           cli_int(args, "nodes", 1, CB_MAX_RANKS, &show->nodes, err) &&
           cli_int(args, "channels", 1, CB_MAX_CTAS, &show->ctas, err) &&
           cli_int(args, "ctas", 1, CB_MAX_CTAS, &show->ctas, err) &&
           cli_size(args, "minbytes", &show->bytes[0], err) && cli_size(args, "maxbytes", &show->bytes[1], err);
}

static bool is_wanted(const showing *show, const cb_point *point)
{
    for (size_t i = 0; i < G_N_ELEMENTS(name_filters); i++)
        if (show->names[i] && !g_strv_contains((const char *const *)show->names[i],
                                               cb_field_text(&cb_point_fields[name_filters[i].field], point)))
            return false;
    const cb_call *call = &point->call;
    return (!show->ranks || call->ranks == show->ranks) && (!show->nodes || call->nodes == show->nodes) &&
           (!show->ctas || point->ctas == show->ctas) && call->bytes >= show->bytes[0] && call->bytes <= show->bytes[1];
}

/* A table for the eye leaves out the settings that are at their defaults, and the run's own fields. */
static bool is_quiet(const showing *show, cb_point_field which)
{
    return cli_format_is_for_people(show->format) && which > CB_F_INPLACE && which != CB_F_DTYPE;
}

static char *list_columns(cli_format format)
{
    GString *columns = g_string_new(NULL);
    for (int i = 0; i < CB_POINT_FIELD_COUNT; i++)
        g_string_append_printf(columns, "%s %s", cb_point_fields[i].name,
                               i == CB_F_INPLACE ? "wrong algbw busbw " : "");
    g_string_append(columns, "source run");
    for (int i = 0; !cli_format_is_for_people(format) && i < CB_R_DIGEST; i++)
        g_string_append_printf(columns, " %s", cb_run_fields[i].name);
    return g_string_free(columns, FALSE);
}

static void add_field(const showing *show, cb_point_field which, const cb_point *point)
{
    static const cb_point defaults = {0};
    const cb_column *field = &cb_point_fields[which];
    if (cb_field_is_text(field)) {
        const char *text = cb_field_text(field, point);
        cli_table_text(show->table,
                       is_quiet(show, which) && strcmp(text, cb_field_text(field, &defaults)) == 0 ? "" : text);
        return;
    }
    double number = cb_field_number(field, point);
    if (number == 0 && (field->optional || is_quiet(show, which)))
        cli_table_text(show->table, "");
    else if (field->kind == CB_FIELD_REAL)
        cli_table_exact(show->table, number, which == CB_F_TIME ? 2 : 3);
    else if (field->kind == CB_FIELD_SIZE)
        cli_table_size(show->table, (uint64_t)number);
    else
        cli_table_int(show->table, (int64_t)number);
}

static void add_derived(const showing *show, const cb_point *point)
{
    cli_table_int(show->table, point->outcome == CB_POINT_WRONG || point->outcome == CB_POINT_SUSPECT);
    cli_table_real(show->table, point->time_us > 0 ? cb_call_algbw(&point->call, point->time_us) : NAN, 2);
    cli_table_real(show->table, cb_point_busbw(point, point->time_us), 2);
}

static bool show_point(const cb_point *point, void *context, G_GNUC_UNUSED cb_error *err)
{
    showing *show = context;
    if (!is_wanted(show, point))
        return true;
    for (int i = 0; i < CB_POINT_FIELD_COUNT; i++) {
        add_field(show, i, point);
        if (i == CB_F_INPLACE)
            add_derived(show, point);
    }
    cli_table_text(show->table, cb_run_basis(show->run));
    cli_table_int(show->table, show->run->id);
    /* What bears on the times is on every row, so that rows can be picked out. The rest is on a run's first. */
    for (int i = 0; !cli_format_is_for_people(show->format) && i < CB_R_DIGEST; i++)
        if (i == CB_R_VIRTUAL)
            cli_table_int(show->table, show->run->virtual_ranks);
        else
            cli_table_text(show->table, i < CB_R_STATE || !show->shown_of_run ? show->run_texts[i] : "");
    show->shown++;
    show->shown_of_run++;
    return true;
}

static bool show_run(showing *show, cb_store *store, const cb_run *run, cb_error *err)
{
    show->run = run;
    show->shown_of_run = 0;
    for (int i = 0; i < CB_RUN_FIELD_COUNT; i++) {
        const cb_column *field = &cb_run_fields[i];
        const char *text = cb_field_is_text(field) ? cb_field_text(field, run) : "";
        g_free(show->run_texts[i]);
        show->run_texts[i] = field->kind == CB_FIELD_LINES ? cb_lines_to_words(text) : g_strdup(text);
    }
    if (!cb_store_each_point(store, run->id, show_point, show, err))
        return false;
    if (cli_format_is_for_people(show->format) && show->shown_of_run)
        cli_caption(show->format, "Run %" G_GINT64_FORMAT ": %s.", run->id, cli_run_origin(run));
    return true;
}

static int run(const cli_args *args, cb_error *err)
{
    g_auto(showing) show = {0};
    if (!cli_format_of(args, &show.format, err))
        return CLI_ERROR;
    g_autoptr(cb_store) store = cli_store(args, CB_STORE_READ, err);
    g_autoptr(GArray) runs = store && read_filters(args, &show, err) ? cli_select_runs(args, store, err) : NULL;
    if (!runs)
        return CLI_ERROR;
    g_autofree char *columns = list_columns(show.format);
    show.table = cli_table_new(show.format, columns);
    cli_table_hide_empty(show.table);
    bool read = true;
    for (guint i = 0; read && i < runs->len; i++)
        read = show_run(&show, store, &g_array_index(runs, cb_run, i), err);
    cli_table_end(show.table);
    if (read && !show.shown)
        cli_note("no stored point matches");
    return read ? CLI_OK : CLI_ERROR;
}

const cli_command cli_command_show = {
    .name = "show",
    .order = 54,
    .summary = "print the stored measurements, as a points file",
    .example = "collbench show --run last -c allreduce -b 1M\ncollbench show --format csv > points.csv",
    .shared = CLI_SELECTION_OPTIONS "format",
    .options = options,
    .run = run,
};
