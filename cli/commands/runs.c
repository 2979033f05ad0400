#include "cli/print/run_list.h"
#include "cli/selection.h"
#include "cli/usage/command.h"
#include "db/store/fields.h"

static const cli_option options[] = {
    {"long", 'l', NULL, "print all that is stored about each run, with its command line and variables"},
    {NULL},
};

static void print_long(const GArray *runs, cli_format format)
{
    cli_table *table = cli_table_new(format, "run field value");
    for (guint i = 0; i < runs->len; i++)
        for (const cb_column *field = cb_run_fields; field < cb_run_fields + CB_RUN_FIELD_COUNT; field++) {
            const cb_run *run = &g_array_index(runs, cb_run, i);
            const char *text = cb_field_is_text(field)       ? cb_field_text(field, run)
                               : cb_field_number(field, run) ? "1"
                                                             : "";
            g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
            for (char **line = lines; *line; line++) {
                if (!**line)
                    continue;
                cli_table_int(table, run->id);
                cli_table_text(table, field->name);
                cli_table_text(table, *line);
            }
        }
    cli_table_end(table);
}

static int run(const cli_args *args, cb_error *err)
{
    cli_format format;
    g_autoptr(cb_store) store = cli_format_of(args, &format, err) ? cli_store(args, CB_STORE_READ, err) : NULL;
    g_autoptr(GArray) runs = store ? cli_select_runs(args, store, err) : NULL;
    if (!runs)
        return CLI_ERROR;
    if (!runs->len && cli_format_is_for_people(format))
        cli_caption(format, "There are no runs in %s.", cli_text(args, "db", CB_DEFAULT_STORE));
    else if (cli_has(args, "long"))
        print_long(runs, format);
    else if (!cli_print_runs(store, runs, format, err))
        return CLI_ERROR;
    return CLI_OK;
}

const cli_command cli_command_runs = {
    .name = "runs",
    .order = 52,
    .summary = "list the stored runs",
    .example = "collbench runs --label 'nightly*'\ncollbench runs --run last --long",
    .shared = CLI_SELECTION_OPTIONS "format",
    .options = options,
    .run = run,
};
