#pragma once

/* The one copy of a text, which lasts as long as the process, so that records can be copied by assignment and equal
 * texts compared as pointers. NULL gives NULL. Any thread may call it. */
const char *cb_intern(const char *text);

/* The same of a formatted line, as in a cb_error: without the control characters that would steer a terminal. */
const char *cb_intern_line(const char *format, ...) __attribute__((format(printf, 1, 2)));
