#include "db/store/merge.h"

#include <string.h>

#include "db/store/digest.h"

typedef struct {
    cb_store *store;
    int64_t run;
} destination;

static bool copy_point(const cb_point *point, void *context, cb_error *err)
{
    const destination *to = context;
    cb_point copy = *point;
    copy.run = to->run;
    return cb_store_queue_point(to->store, &copy, err);
}

typedef struct {
    GChecksum *checksum;
    int64_t points, most;
} beginning;

static bool add_to_beginning(const cb_point *point, void *context, cb_error *err)
{
    beginning *start = context;
    return start->points++ >= start->most || cb_digest_add(point, start->checksum, err);
}

typedef enum { SAME_OR_SHORTER, LONGER, DIVERGED } relation;

/* How the run of `from` stands to its copy in `into`: a sweep may have been resumed in either, or in both. */
static bool relate(cb_store *into, const cb_run *held, cb_store *from, const cb_run *run, relation *found,
                   cb_error *err)
{
    g_autoptr(GChecksum) ours = cb_digest_new();
    g_autoptr(GChecksum) theirs = cb_digest_new();
    beginning own = {ours, 0, run->points};
    if (!cb_store_each_point(into, held->id, add_to_beginning, &own, err) ||
        !cb_store_each_point(from, run->id, add_to_beginning, &(beginning){theirs, 0, own.points}, err))
        return false;
    bool agree =
        strcmp(g_checksum_get_string(ours), g_checksum_get_string(theirs)) == 0 && !cb_digest_hides_hosts(held, run);
    *found = !agree ? DIVERGED : run->points > own.points ? LONGER : SAME_OR_SHORTER;
    return true;
}

static bool merge_run(cb_store *into, cb_store *from, cb_run run, GArray *added, cb_error *err)
{
    g_autofree char *forked = NULL;
    for (cb_run held;;) {
        relation found = LONGER;
        if (!cb_store_find_digest(into, run.digest, &held, err) ||
            (held.id && !relate(into, &held, from, &run, &found, err)))
            return false;
        if (found == SAME_OR_SHORTER)
            return true;
        if (found == LONGER && held.id && !cb_store_remove_run(into, held.id, err))
            return false;
        if (found == LONGER)
            break;
        /* Both are kept. The new digest is the same on every merge, so that a second one adds nothing. */
        char *next = g_strconcat(run.digest, "+", NULL);
        g_free(forked);
        run.digest = forked = next;
    }
    int64_t source_id = run.id;
    if (!cb_store_add_run(into, &run, err))
        return false;
    g_array_append_val(added, run.id);
    return cb_store_each_point(from, source_id, copy_point, &(destination){into, run.id}, err) &&
           cb_store_flush(into, err);
}

bool cb_store_merge(cb_store *into, cb_store *from, const GArray *runs, GArray *added, cb_error *err)
{
    for (guint i = 0; i < runs->len; i++)
        if (!merge_run(into, from, g_array_index(runs, cb_run, i), added, err))
            return false;
    return true;
}
