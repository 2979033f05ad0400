#include "sim/engine/agenda.h"

#include <glib.h>

void cb_agenda_clear(cb_agenda *agenda)
{
    g_free(agenda->tree);
    g_free(agenda->items);
    *agenda = (cb_agenda){0};
}

static void grow(cb_agenda *agenda)
{
    size_t leaves = agenda->leaves = MAX(8, 2 * agenda->leaves);
    agenda->items = g_renew(cb_item *, agenda->items, leaves);
    agenda->tree = g_renew(uint64_t, agenda->tree, 2 * leaves);
    memset(agenda->tree, 0xff, 2 * leaves * sizeof(uint64_t));
    for (uint32_t slot = 0; slot < agenda->count; slot++)
        if (agenda->items[slot]->posted)
            agenda->tree[leaves + slot] = cb_agenda_entry(agenda, agenda->items[slot]);
    for (size_t at = leaves - 1; at > 0; at--)
        agenda->tree[at] = MIN(agenda->tree[2 * at], agenda->tree[2 * at + 1]);
}

void cb_agenda_enrol(cb_agenda *agenda, cb_item *item)
{
    if (agenda->count == agenda->leaves)
        grow(agenda);
    item->enrolled = true;
    item->slot = agenda->count++;
    agenda->items[item->slot] = item;
}
