/* What the suites of the store share. */
#pragma once

#include "tests/support/support.h"

/* Made-up inputs. Where a file has three sizes, they are 4K, 1M and 256M, with 25, 50 and 1250 us out of place. */
#define FILES TEST_SOURCE_DIR "/tests/db/files/"
#define EXAMPLES TEST_SOURCE_DIR "/examples/"

#define HEADER "collective,nodes,ranks,bytes,algo,proto,ctas,time_us\n"

#define ASSERT_CELL(csv, row, column, text) ck_assert_str_eq(test_cell(csv, row, column), text)

static inline int count_rows(const char *csv)
{
    int lines = 0;
    for (; (csv = strchr(csv, '\n')); csv++)
        lines++;
    return lines - 1;
}

/* Imports into a new database, and returns its points. */
static inline const char *imported(const char *arguments)
{
    test_shell("rm -f one.db");
    test_collbench("import --db one.db %s", arguments);
    return test_collbench("show --db one.db --format csv");
}

/* The command must fail with one line that contains the cause. */
static inline void assert_refused(const char *arguments, const char *cause)
{
    test_output output = test_shell("collbench %s", arguments);
    ck_assert_msg(output.status == 2, "%s: exit %d", arguments, output.status);
    ASSERT_CONTAINS(output.err, cause);
    ck_assert_int_eq(count_rows(output.err), 0);
}
