#include "sim/observer.h"

#include <string.h>

const char *cb_doing_name(cb_doing doing)
{
    static const char *const names[] = {"launch", "barrier", "wait", "step", "issue", "move"};
    return names[doing];
}

const char *cb_track_kind_name(cb_track_kind kind)
{
    static const char *const names[] = {"link", "NIC", "HBM", "CTA", "engine", "proxy"};
    return names[kind];
}

cb_resource_name cb_track_name(const cb_fabric *fabric, cb_track track)
{
    if (track.rank < 0)
        return cb_fabric_name(fabric, track.number);
    cb_resource_name name;
    int length = g_snprintf(name.text, sizeof name.text, "rank %d %s %d", track.rank, cb_track_kind_name(track.kind),
                            track.number);
    if (track.kind == CB_TRACK_PROXY)
        g_snprintf(name.text + length, sizeof name.text - length, " to %d", track.peer);
    return name;
}

static guint hash_track(const void *key)
{
    const cb_track *track = key;
    return (((guint)track->rank * 65599 + track->number) * 65599 + track->peer) * 7 + track->kind;
}

static gboolean same_track(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(cb_track)) == 0;
}

GHashTable *cb_track_table_new(void)
{
    return g_hash_table_new_full(hash_track, same_track, g_free, g_free);
}

void *cb_track_table_get(GHashTable *table, cb_track track, size_t size)
{
    void *value = g_hash_table_lookup(table, &track);
    if (!value)
        g_hash_table_insert(table, g_memdup2(&track, sizeof track), value = g_malloc0(size));
    return value;
}
