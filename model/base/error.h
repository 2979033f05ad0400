/* A function that can fail returns false (or NULL) and describes the cause, in one line, in its last argument.
 * That argument may be NULL where the caller has no use for the text. This needs libc alone. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

enum { CB_LINE_BYTES = 768 };

typedef enum {
    CB_ERROR_FAILURE,
    CB_ERROR_CANNOT_RUN, /* the question is sound, and its answer is that the machine or the runtime cannot do this */
    CB_ERROR_INCOMPLETE, /* the caller has to say more, and `needs` tells what */
} cb_error_kind;

/* The text speaks of no command or option: a front end turns `needs` into its own remedy. */
typedef struct {
    char text[CB_LINE_BYTES];
    cb_error_kind kind;
    const char *needs; /* static words between spaces, of which any one would do: "policy", "run label" */
} cb_error;

/* Users' text is quoted in messages, and must not add lines or drive the terminal: control characters become blanks. */
void cb_format_line(char *text, size_t size, const char *format, va_list args) __attribute__((format(printf, 3, 0)));

void cb_error_set(cb_error *err, const char *format, ...) __attribute__((format(printf, 2, 3)));
void cb_error_classify(cb_error *err, cb_error_kind kind, const char *needs);
void cb_error_prefix(cb_error *err, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* `return cb_fail(err, "why");` and, to say where a callee's failure lay, `return cb_fail_in(err, "%s:%d", ...);`.
 * They are macros so that static analysis sees the false. */
#define cb_fail(...) (cb_error_set(__VA_ARGS__), false)
#define cb_cannot_run(err, ...) (cb_error_set(err, __VA_ARGS__), cb_error_classify(err, CB_ERROR_CANNOT_RUN, 0), false)
#define cb_fail_needing(err, needs, ...)                                                                               \
    (cb_error_set(err, __VA_ARGS__), cb_error_classify(err, CB_ERROR_INCOMPLETE, needs), false)
#define cb_fail_in(...) (cb_error_prefix(__VA_ARGS__), false)
