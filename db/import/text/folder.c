#include "db/import/text/folder.h"

#include <errno.h>
#include <fts.h>
#include <string.h>

static int by_name(const FTSENT **a, const FTSENT **b)
{
    return strverscmp((*a)->fts_name, (*b)->fts_name);
}

GPtrArray *cb_folder_files(const char *path, cb_error *err)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    if (strcmp(path, "-") == 0 || !g_file_test(path, G_FILE_TEST_IS_DIR)) {
        g_ptr_array_add(files, g_strdup(path));
        return g_steal_pointer(&files);
    }
    FTS *walk = fts_open((char *[]){(char *)path, NULL}, FTS_LOGICAL | FTS_NOCHDIR, by_name);
    if (!walk) {
        cb_error_set(err, "%s: %s", path, g_strerror(errno));
        return NULL;
    }
    for (FTSENT *entry; (entry = fts_read(walk));) {
        bool is_folder = entry->fts_info == FTS_D || entry->fts_info == FTS_DP || entry->fts_info == FTS_DC;
        if (entry->fts_level > 0 && entry->fts_name[0] == '.')
            fts_set(walk, entry, FTS_SKIP);
        else if (!is_folder && entry->fts_info != FTS_DEFAULT)
            g_ptr_array_add(files, g_strdup(entry->fts_path));
    }
    fts_close(walk);
    return g_steal_pointer(&files);
}
