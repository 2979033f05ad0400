/* A function that can fail returns false (or NULL) and describes the cause, in one line, in its last argument.
 * That argument may be NULL where the caller has no use for the text. This needs libc alone. */
#pragma once

#include <stdbool.h>

typedef struct {
    char text[768];
} cb_error;

void cb_error_set(cb_error *err, const char *format, ...) __attribute__((format(printf, 2, 3)));
void cb_error_prefix(cb_error *err, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* `return cb_fail(err, "why");` and, to say where a callee's failure lay, `return cb_fail_in(err, "%s:%d", ...);`.
 * They are macros so that static analysis sees the false. */
#define cb_fail(...) (cb_error_set(__VA_ARGS__), false)
#define cb_fail_in(...) (cb_error_prefix(__VA_ARGS__), false)
