/* collbench_tests [SUITE...] runs the named suites, or all of them. */
#include "tests/support/support.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define ENTRY(name) void name(TCase *tests);
#include "suites.inc"
#undef ENTRY

static const struct {
    const char *name;
    void (*add)(TCase *);
} suites[] = {
#define ENTRY(name) {#name, name},
#include "suites.inc"
};

static char *scratch;

static void enter_new_folder(void)
{
    g_autofree char *folder = g_build_filename(scratch, "XXXXXX", NULL);
    ck_assert(g_mkdtemp(folder) && chdir(folder) == 0);
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *info, G_GNUC_UNUSED int type,
                        G_GNUC_UNUSED struct FTW *place)
{
    return remove(path);
}

int main(int argc, char **argv)
{
    g_autofree char *path = g_strconcat(TEST_BUILD_DIR ":", g_getenv("PATH"), NULL);
    g_setenv("PATH", path, TRUE);
    scratch = g_dir_make_tmp("collbench-test-XXXXXX", NULL);

    SRunner *runner = srunner_create(NULL);
    int chosen = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(suites); i++) {
        if (argc > 1 && !g_strv_contains((const char *const *)argv + 1, suites[i].name))
            continue;
        Suite *suite = suite_create(suites[i].name);
        TCase *tests = tcase_create("all");
        tcase_set_timeout(tests, 600);
        tcase_add_checked_fixture(tests, enter_new_folder, NULL);
        suites[i].add(tests);
        suite_add_tcase(suite, tests);
        srunner_add_suite(runner, suite);
        chosen++;
    }
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    if (chosen == 0)
        fputs("no such suite\n", stderr);
    return failed || chosen == 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
