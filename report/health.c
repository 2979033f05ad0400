/* A cluster's health: the bad hosts and pairs, and each host's and pair's bandwidth. */
#include "report/section.h"

enum { MOST_HOSTS = 40 };

static void write_headline(const cb_health *health, GString *out)
{
    g_string_append(out, "<p class=lead>");
    if (!cb_health_has_finding(health))
        html_add(out, "No fault was found in %d runs on %u hosts.", health->runs, health->hosts->len);
    if (health->bad_hosts)
        html_add(out, "<span class=slower>%d of %u hosts %s bad</span>%s %s. ", health->bad_hosts, health->hosts->len,
                 health->bad_hosts == 1 ? "is" : "are", health->bad_hosts == 1 ? ":" : ", the worst being",
                 g_array_index(health->hosts, cb_health_row, 0).name);
    if (health->bad_groups)
        html_add(out, "<span class=slower>%d pair%s or group%s</span> of sound hosts %s bad. ", health->bad_groups,
                 health->bad_groups == 1 ? "" : "s", health->bad_groups == 1 ? "" : "s",
                 health->bad_groups == 1 ? "is" : "are");
    for (guint i = 0; i < health->all_over->len; i++)
        html_add(out, "%s ", (const char *)health->all_over->pdata[i]);
    g_string_append(out, "</p>");
    for (guint i = 0; i < health->remarks->len; i++)
        html_lines(out, health->remarks->pdata[i]);
}

static void write_line(const cb_health_row *row, double top_busbw, GString *out)
{
    const char *verdict = cb_health_verdict_name(row->verdict);
    html_add(out, "<tr><td>%s<td><span class=\"basis %s\">%s</span><td class=n>%s<td class=bar>", row->name, verdict,
             verdict, html_real(row->busbw).text);
    html_bar(out, row->verdict == CB_HEALTH_BAD ? "slower" : "c0", row->busbw / top_busbw);
    html_add(out, "<td class=n>%s<td class=n>%d of %d<td class=prose>%s<td class=prose>%s</tr>\n",
             html_real(row->usual_busbw).text, row->slow + row->crashed + row->wrong, row->runs, row->evidence,
             row->next_test);
}

static void write_hosts(const cb_health *health, double top_busbw, GString *out)
{
    html_table_start(out, "", "hosts|verdict|#measured GB/s||#usual|#bad runs|evidence|next test");
    for (int i = 0; i < MIN(health->bad_groups, MOST_HOSTS); i++)
        write_line(&g_array_index(health->groups, cb_health_row, i), top_busbw, out);
    guint count = MIN(health->hosts->len, (guint)MAX(MOST_HOSTS, health->bad_hosts));
    for (guint i = 0; i < count; i++)
        write_line(&g_array_index(health->hosts, cb_health_row, i), top_busbw, out);
    html_table_end(out);
    if (count < health->hosts->len)
        html_add(out, "<p>These are the worst %u of %u hosts.</p>", count, health->hosts->len);
}

static const cb_health_row *pair_of(GHashTable *pairs, const char *a, const char *b)
{
    g_autofree char *forth = g_strconcat(a, " ", b, NULL), *back = g_strconcat(b, " ", a, NULL);
    const cb_health_row *pair = g_hash_table_lookup(pairs, forth);
    return pair ? pair : g_hash_table_lookup(pairs, back);
}

static void write_pairs(const cb_health *health, GString *out)
{
    g_autoptr(GHashTable) pairs = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < health->groups->len; i++) {
        cb_health_row *group = &g_array_index(health->groups, cb_health_row, i);
        if (group->host_count == 2)
            g_hash_table_insert(pairs, (char *)group->name, group);
    }
    if (!g_hash_table_size(pairs))
        return;
    const cb_health_row *hosts = (const cb_health_row *)health->hosts->data;
    guint count = MIN(health->hosts->len, MOST_HOSTS);
    g_autoptr(GString) columns = g_string_new("host");
    for (guint i = 0; i < count; i++)
        g_string_append_printf(columns, "|#%u", i + 1);
    g_string_append(out, "<figure class=answer><figcaption>Pairs of hosts <small>measured bus bandwidth in GB/s; bad "
                         "pairs are red</small></figcaption>");
    html_table_start(out, "map", columns->str);
    for (guint row = 0; row < count; row++) {
        html_add(out, "<tr><th>%s (%u)", hosts[row].name, row + 1);
        for (guint column = 0; column < count; column++) {
            const cb_health_row *pair = pair_of(pairs, hosts[row].name, hosts[column].name);
            bool bad = pair && pair->verdict >= CB_HEALTH_EXPLAINED;
            if (pair)
                html_add(out, "<td class=%s style=\"--strength:%d%%\" data-says=\"%s and %s: %s\"><span>%s</span>",
                         bad ? "slower" : "c0", bad ? 45 : 15, hosts[row].name, hosts[column].name,
                         bad ? pair->evidence : "sound", isnan(pair->busbw) ? "none" : html_real(pair->busbw).text);
            else
                g_string_append(out, "<td>");
        }
    }
    html_table_end(out);
    g_string_append(out, "<output class=says aria-live=polite></output></figure>\n");
}

void write_health(const cb_health *health, GString *out)
{
    double top_busbw = 0;
    for (guint i = 0; i < health->hosts->len; i++) {
        const cb_health_row *row = &g_array_index(health->hosts, cb_health_row, i);
        top_busbw = fmax(top_busbw, fmax(row->busbw, row->usual_busbw));
    }
    g_string_append(out, "<figure class=answer id=health>");
    write_headline(health, out);
    write_hosts(health, top_busbw, out);
    g_string_append(out, "</figure>\n");
    write_pairs(health, out);
}
