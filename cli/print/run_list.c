#include "cli/print/run_list.h"

#include <string.h>

#include "cli/usage/command.h"
#include "model/base/intern.h"
#include "model/base/units.h"

static void add_range(cli_table *table, const char *least, const char *most)
{
    g_autofree char *range = strcmp(least, most) == 0 ? g_strdup(least) : g_strconcat(least, "-", most, NULL);
    cli_table_text(table, range);
}

static void add_counts(cli_table *table, const int counts[2])
{
    g_autofree char *least = g_strdup_printf("%d", counts[0]);
    g_autofree char *most = g_strdup_printf("%d", counts[1]);
    add_range(table, least, most);
}

static void add_run(cli_table *table, const cb_run *run, const cb_run_summary *summary, cli_format format)
{
    g_autofree char *backend = g_strconcat(run->backend, run->virtual_ranks ? " (virtual ranks)" : "", NULL);
    cli_table_int(table, run->id);
    cli_table_text(table, run->label);
    g_auto(GStrv) hosts = cb_run_hosts(run);
    guint count = g_strv_length(hosts);
    /* A table has room for a pair. */
    g_autofree char *several = !cli_format_is_for_people(format) || count < 2 || strcmp(hosts[0], run->host) != 0 ? NULL
                               : count == 2 ? g_strdup(run->hosts)
                                            : g_strdup_printf("%s +%u", run->host, count - 1);
    cli_table_text(table, several ? several : run->host);
    cli_table_text(table, run->gpu);
    cli_table_text(table, cb_run_basis(run));
    cli_table_text(table, cli_format_is_for_people(format) ? backend : run->backend);
    cli_table_text(table, run->version);
    cli_table_text(table, cb_lines_value(run->observed, CB_OBSERVED_NETWORK));
    cli_table_text(table, cb_lines_value(run->observed, CB_OBSERVED_TUNER));
    cli_table_text(table, summary->collectives);
    if (summary->points) {
        add_counts(table, summary->nodes);
        add_counts(table, summary->ranks);
        cb_size_text (*spell)(uint64_t) = cli_format_is_for_people(format) ? cb_show_size : cb_format_size;
        add_range(table, spell(summary->bytes[0]).text, spell(summary->bytes[1]).text);
    }
    for (int i = 0; !summary->points && i < 3; i++)
        cli_table_text(table, NULL);
    cli_table_int(table, run->points);
    cli_table_int(table, summary->forced);
    cli_table_int(table, summary->unsound);
    cli_table_text(table, cb_run_state_names[run->state]);
    cli_table_text(table, run->source);
    if (cli_format_is_for_people(format))
        return;
    cli_table_int(table, run->virtual_ranks);
    cli_table_text(table, run->arch);
    cli_table_text(table, run->policy);
    cli_table_text(table, run->created);
    cli_table_text(table, run->hosts);
}

#define COLUMNS                                                                                                        \
    "run label host gpu source backend version network tuner collectives nodes ranks sizes points forced bad state "   \
    "file"

bool cli_print_runs(cb_store *store, const GArray *runs, cli_format format, cb_error *err)
{
    g_autofree cb_run_summary *summaries = g_new0(cb_run_summary, runs->len + 1);
    for (guint i = 0; i < runs->len; i++)
        if (!cb_store_summarize(store, g_array_index(runs, cb_run, i).id, &summaries[i], err))
            return false;
    cli_table *table = cli_table_new(
        format, cli_format_is_for_people(format) ? COLUMNS : COLUMNS " virtual_ranks arch policy created hosts");
    cli_table_hide_empty(table);
    for (guint i = 0; i < runs->len; i++)
        add_run(table, &g_array_index(runs, cb_run, i), &summaries[i], format);
    cli_table_end(table);
    return true;
}

bool cli_print_run_ids(cb_store *store, GArray *ids, cli_format format, cb_error *err)
{
    if (!ids->len && cli_format_is_for_people(format))
        return true;
    g_autoptr(GArray) runs = cb_store_runs(store, err);
    if (!runs)
        return false;
    guint kept = 0;
    for (guint i = 0; i < runs->len; i++)
        if (g_array_binary_search(ids, &g_array_index(runs, cb_run, i).id, cb_compare_sizes, NULL))
            g_array_index(runs, cb_run, kept++) = g_array_index(runs, cb_run, i);
    return cli_print_runs(store, g_array_set_size(runs, kept), format, err);
}

const char *cli_run_origin(const cb_run *run)
{
    bool both = *run->host && *run->gpu;
    return cb_intern_line("%s with %s%s%s on %s%s%s%s%s", cb_run_basis(run), run->backend, *run->version ? " " : "",
                          run->version, *run->host || *run->gpu ? run->host : "an unnamed machine", both ? " (" : "",
                          run->gpu, both ? ")" : "", run->virtual_ranks ? ", with virtual ranks" : "");
}

static void note_each(const char *start, const GArray *lines)
{
    static const char *const options[] = {"collective", "ranks", "nodes", "algo", "set", NULL};
    for (guint i = 0; i < lines->len; i++) {
        const cb_error *line = &g_array_index(lines, cb_error, i);
        bool has_option = line->needs && g_strv_contains(options, line->needs);
        cli_note("%s%s%s%s", start, line->text, has_option ? "; import it with --" : "", has_option ? line->needs : "");
    }
}

void cli_print_import_notes(const cb_intake *intake)
{
    note_each("passed over ", intake->refusals);
    note_each("", intake->notes);
}
