/* A text file, read piece by piece, so that memory does not grow with it. */
#pragma once

#include <glib.h>

#include "model/base/error.h"
#include "model/base/units.h"

#define CB_MAX_INPUT_BYTES (16 * CB_GIB)
#define CB_MAX_LINE_BYTES CB_MIB
#define CB_HEAD_BYTES (64 * CB_KIB) /* enough to tell what kind of file it is */

/* Errors of the functions below, and of the readers above them, name the file. */
typedef struct {
    const char *name; /* the path, or "standard input" */
    long line;        /* lines read so far */
    struct gzFile_s *file;
    GIConv wide; /* from UTF-16, or NULL */
    GString *undecoded;
    GString *buffer;
    size_t at;
    uint64_t read_bytes;
    bool ended;
} cb_input;

/* "-" is standard input. Undoes gzip and UTF-16, drops a byte-order mark, and refuses by name the usual kinds of file
 * that are not text. */
bool cb_input_open(cb_input *input, const char *path, cb_error *err);

void cb_input_close(cb_input *input);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cb_input, cb_input_close)

/* The next line without its end (LF, CRLF or CR), which the caller may change; NULL after the last. Colour
 * codes are removed and no-break spaces made plain: both come with pasted text. */
bool cb_input_line(cb_input *input, char **line, cb_error *err);

/* The text ahead: at least `bytes` of it unless the file ends sooner. It lasts until the next read. NULL on failure. */
const char *cb_input_peek(cb_input *input, size_t bytes, cb_error *err);

static inline size_t cb_input_ahead(const cb_input *input)
{
    return input->buffer->len - input->at;
}

/* Passes over text that was peeked at. */
void cb_input_skip(cb_input *input, size_t bytes);

/* Whether the text starts with a JSON object, or with an array of them. */
bool cb_text_is_json(const char *text);
