#include "cli/print/health_report.h"

#include <math.h>
#include <string.h>

#include "cli/print/run_list.h"

enum { SCREEN_ROWS = 20, NAMED_HOSTS = 4 };

#define FIGURES " verdict runs slow crashed wrong slowdown busbw usual_busbw "

static void add_figures(cli_table *table, cli_format format, const cb_health_row *row)
{
    cli_table_text(table, cb_health_verdict_name(row->verdict));
    cli_table_int(table, row->runs);
    const int counts[] = {row->slow, row->crashed, row->wrong};
    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++)
        (!cli_format_is_for_people(format) ? cli_table_int : cli_table_count)(table, counts[i]);
    cli_table_real(table, row->slowdown, 2);
    cli_table_real(table, row->busbw, 1);
    cli_table_real(table, row->usual_busbw, 1);
}

static void print_hosts(cli_format format, const GArray *hosts, bool all)
{
    const cb_health_row *host = (const cb_health_row *)hosts->data;
    cli_table *table = cli_table_new(format, "host" FIGURES "evidence next_test");
    cli_table_hide_empty(table);
    guint shown = 0;
    for (; shown < hosts->len && (all || shown < SCREEN_ROWS || host[shown].verdict == CB_HEALTH_BAD); shown++) {
        cli_table_text(table, host[shown].name);
        add_figures(table, format, &host[shown]);
        cli_table_text(table, !cli_format_is_for_people(format) ? host[shown].evidence : NULL);
        cli_table_text(table, !cli_format_is_for_people(format) ? host[shown].next_test : NULL);
    }
    cli_table_end(table);
    if (shown < hosts->len)
        cli_caption(format, "%u further hosts are no worse; --all lists them.", hosts->len - shown);
    for (guint i = 0; cli_format_is_for_people(format) && i < shown && *host[i].evidence && (all || i < SCREEN_ROWS);
         i++)
        cli_caption(format, "%s%s: %s.\nNext: %s.", i ? "" : "\n", host[i].name, host[i].evidence, host[i].next_test);
}

static void print_groups(cli_format format, const GArray *groups, guint count)
{
    cli_table *table = cli_table_new(format, "hosts" FIGURES "evidence file");
    cli_table_hide_empty(table);
    for (guint i = 0; i < count; i++) {
        const cb_health_row *group = &g_array_index(groups, cb_health_row, i);
        g_autofree char *few =
            cli_format_is_for_people(format) && group->host_count > NAMED_HOSTS
                ? g_strdup_printf("%.*s +%d", (int)strcspn(group->name, " "), group->name, group->host_count - 1)
                : NULL;
        cli_table_text(table, few ? few : group->name);
        add_figures(table, format, group);
        cli_table_text(table, group->evidence);
        cli_table_text(table, group->source);
    }
    cli_table_end(table);
}

static void print_verdict(cli_format format, const cb_health *health)
{
    for (guint i = 0; i < health->all_over->len; i++)
        cli_caption(format, "All over the cluster: %s.", (const char *)health->all_over->pdata[i]);
    if (health->all_over->len)
        cli_caption(format, "Next: look at what the hosts share: the switches, the software and its variables.");
    for (guint i = 0; i < health->remarks->len; i++)
        cli_caption(format, "Note: %s.", (const char *)health->remarks->pdata[i]);
    if (health->unplaced_runs)
        cli_caption(format,
                    "Left out %d run%s that did not name every host, or were simulated; import --hosts names them.",
                    health->unplaced_runs, cli_plural(health->unplaced_runs));
    if (health->unknown_hosts && !health->all_over->len)
        cli_caption(format, "No verdict on %d host%s, for want of a like run on other hosts or of a sound partner.",
                    health->unknown_hosts, cli_plural(health->unknown_hosts));
    int runs = health->runs - health->unplaced_runs;
    if (cb_health_has_finding(health))
        cli_caption(
            format, "Measured in %d run%s: %d of %u hosts %s bad, and %d pair%s or group%s that no bad host explains.",
            runs, cli_plural(runs), health->bad_hosts, health->hosts->len, health->bad_hosts == 1 ? "is" : "are",
            health->bad_groups, cli_plural(health->bad_groups), cli_plural(health->bad_groups));
    else if (!health->unknown_hosts)
        cli_caption(format, "Measured in %d run%s: none of %u hosts is bad, and no pair or group.", runs,
                    cli_plural(runs), health->hosts->len);
}

void cli_print_health(cli_format format, const cb_health *health, bool pairs, bool all)
{
    if (pairs)
        print_groups(format, health->groups, health->groups->len);
    else
        print_hosts(format, health->hosts, all || !cli_format_is_for_people(format));
    if (!pairs && cli_format_is_for_people(format) && health->bad_groups) {
        guint shown = (guint)(all ? health->bad_groups : MIN(health->bad_groups, SCREEN_ROWS));
        cli_caption(format, "%s", "");
        print_groups(format, health->groups, shown);
        cli_caption(format,
                    "%sNext: run each of these again while the cluster is idle; if it stays bad, test the switches "
                    "between its hosts.",
                    (int)shown < health->bad_groups ? "--all lists the rest.\n" : "");
    }
    if (cli_format_is_for_people(format))
        cli_caption(format, "%s", "");
    print_verdict(format, health);
}
