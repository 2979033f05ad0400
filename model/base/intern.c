/* g_intern_string would do, but it keeps every table that it outgrows, so its memory grows as the square. */
#include "model/base/intern.h"

#include <glib.h>

#include "model/base/error.h"

const char *cb_intern(const char *text)
{
    static GMutex lock;
    static GStringChunk *texts;
    if (!text)
        return NULL;
    g_mutex_lock(&lock);
    if (!texts)
        texts = g_string_chunk_new(4096);
    const char *interned = g_string_chunk_insert_const(texts, text);
    g_mutex_unlock(&lock);
    return interned;
}

const char *cb_intern_line(const char *format, ...)
{
    char text[CB_LINE_BYTES];
    va_list args;
    va_start(args, format);
    cb_format_line(text, sizeof text, format, args);
    va_end(args);
    return cb_intern(text);
}
