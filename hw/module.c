#include "hw/module.h"

#include <glib.h>

char *cb_module_path(const char *file, cb_error *err)
{
    static const char *const folders[] = {".", "../lib/collbench", "../lib64/collbench", "../lib", "../lib64"};
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *home = g_path_get_dirname(program ? program : ".");
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *path = g_build_filename(home, folders[i], file, NULL);
        if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
            return g_canonicalize_filename(path, NULL);
    }
    cb_error_set(err, "%s is neither in %s nor in ../lib/collbench from there", file, home);
    return NULL;
}
