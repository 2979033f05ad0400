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
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    cb_error line;
    cb_error_set(&line, "%s", text);
    return cb_intern(line.text);
}
