#include "model/base/error.h"

#include <stdio.h>

void cb_format_line(char *text, size_t size, const char *format, va_list args)
{
    vsnprintf(text, size, format, args);
    for (; *text; text++)
        if ((unsigned char)*text < ' ' || *text == '\x7f')
            *text = ' ';
}

void cb_error_set(cb_error *err, const char *format, ...)
{
    if (!err)
        return;
    cb_error result = {.kind = CB_ERROR_FAILURE};
    va_list args;
    va_start(args, format);
    cb_format_line(result.text, sizeof result.text, format, args);
    va_end(args);
    *err = result;
}

void cb_error_classify(cb_error *err, cb_error_kind kind, const char *needs)
{
    if (err) {
        err->kind = kind;
        err->needs = needs;
    }
}

void cb_error_prefix(cb_error *err, const char *format, ...)
{
    if (!err)
        return;
    char place[sizeof err->text / 2];
    va_list args;
    va_start(args, format);
    vsnprintf(place, sizeof place, format, args);
    va_end(args);
    cb_error cause = *err;
    cb_error_set(err, "%s: %s", place, cause.text);
    cb_error_classify(err, cause.kind, cause.needs);
}
