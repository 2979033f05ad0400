/* GLib never frees the tables that its interned strings outgrow, so that it can read them without a lock. The linker
 * sends g_intern_string here, which keeps those tables, and nothing else, out of the leak report. */
#include <sanitizer/lsan_interface.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
const char *__real_g_intern_string(const char *text);
const char *__wrap_g_intern_string(const char *text);

const char *__wrap_g_intern_string(const char *text)
{
    __lsan_disable();
    const char *interned = __real_g_intern_string(text);
    __lsan_enable();
    return interned;
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* GLib makes the first table as it is loaded, which is between these two. */
static void before_libraries(void)
{
    __lsan_disable();
}
__attribute__((section(".preinit_array"), used)) static void (*const preinit)(void) = before_libraries;

__attribute__((constructor)) static void after_libraries(void)
{
    __lsan_enable();
}
