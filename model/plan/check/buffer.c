#include "model/plan/check/buffer.h"

#include "model/base/units.h"

/* Bytes with one history. A segment ends where the next begins, and an empty one closes the buffer. */
typedef struct {
    uint64_t at;
    cb_symbol symbol;
    cb_moment written;
    GArray *reads; /* of cb_moment: those since the write */
} segment;

static int compare_offsets(const void *a, const void *b, G_GNUC_UNUSED void *unused)
{
    return cb_compare_sizes(a, b);
}

static void free_segment(void *data)
{
    g_array_unref(((segment *)data)->reads);
    g_free(data);
}

static GTreeNode *insert(cb_buffer *buffer, segment model)
{
    segment *added = g_memdup2(&model, sizeof model);
    return g_tree_insert_node(buffer, &added->at, added);
}

/* The segment that begins at `at`, which is cut off another if need be. */
static GTreeNode *cut(cb_buffer *buffer, uint64_t at)
{
    GTreeNode *node = g_tree_lower_bound(buffer, &at);
    if (((segment *)g_tree_node_value(node))->at == at)
        return node;
    const segment *whole = g_tree_node_value(g_tree_node_previous(node));
    cb_symbol symbol = cb_symbol_after(whole->symbol, at - whole->at);
    return insert(buffer, (segment){at, symbol, whole->written, g_array_copy(whole->reads)});
}

cb_buffer *cb_buffer_new(uint64_t bytes)
{
    cb_buffer *buffer = g_tree_new_full(compare_offsets, NULL, NULL, free_segment);
    insert(buffer, (segment){.at = 0, .reads = g_array_new(FALSE, FALSE, sizeof(cb_moment))});
    if (bytes)
        insert(buffer, (segment){.at = bytes, .reads = g_array_new(FALSE, FALSE, sizeof(cb_moment))});
    return buffer;
}

static bool follows(cb_touch *touch, cb_moment earlier)
{
    touch->rival = earlier;
    return cb_clock_has_seen(touch->clock, earlier);
}

bool cb_buffer_read(cb_buffer *buffer, uint64_t at, uint64_t bytes, cb_touch *touch, GArray *content)
{
    GTreeNode *end = cut(buffer, at + bytes);
    for (GTreeNode *node = cut(buffer, at); node != end; node = g_tree_node_next(node)) {
        segment *here = g_tree_node_value(node), *next = g_tree_node_value(g_tree_node_next(node));
        if (!follows(touch, here->written))
            return false;
        g_array_append_val(here->reads, touch->now);
        cb_piece piece = {next->at - here->at, here->symbol};
        g_array_append_val(content, piece);
    }
    return true;
}

static bool overwrite(segment *here, cb_symbol symbol, cb_touch *touch)
{
    if (!follows(touch, here->written))
        return false;
    for (guint i = 0; i < here->reads->len; i++)
        if (!follows(touch, g_array_index(here->reads, cb_moment, i))) {
            touch->rival_reads = true;
            return false;
        }
    g_array_set_size(here->reads, 0);
    here->written = touch->now;
    here->symbol = symbol;
    return true;
}

bool cb_buffer_write(cb_buffer *buffer, uint64_t at, const GArray *content, cb_touch *touch)
{
    for (guint i = 0; i < content->len; i++) {
        const cb_piece *piece = &g_array_index(content, cb_piece, i);
        GTreeNode *end = cut(buffer, at + piece->bytes);
        for (GTreeNode *node = cut(buffer, at); node != end; node = g_tree_node_next(node)) {
            segment *here = g_tree_node_value(node);
            if (!overwrite(here, cb_symbol_after(piece->symbol, here->at - at), touch))
                return false;
        }
        at += piece->bytes;
    }
    return true;
}
