#include "db/import/text/input.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "model/base/file.h"

enum { BLOCK_BYTES = 1 << 16, TAR_MARK_AT = 257 };

static bool fail_too_long(const cb_input *input, cb_error *err)
{
    return cb_fail(err, "%s: longer than the limit of %s", input->name, cb_format_size(CB_MAX_INPUT_BYTES).text);
}

/* zlib passes on as it is what is not compressed. */
static bool read_bytes(cb_input *input, GString *into, cb_error *err)
{
    size_t old = into->len;
    g_string_set_size(into, old + BLOCK_BYTES);
    int got = gzread(input->file, into->str + old, BLOCK_BYTES), code = Z_OK;
    g_string_truncate(into, old + MAX(got, 0));
    gzerror(input->file, &code);
    if (got <= 0 && code != Z_OK)
        return cb_fail(err, "%s: %s", input->name,
                       code == Z_ERRNO       ? g_strerror(errno)
                       : code == Z_BUF_ERROR ? "the compressed data breaks off"
                                             : "the compressed data is damaged");
    input->ended = got == 0;
    input->read_bytes += got;
    return input->read_bytes <= CB_MAX_INPUT_BYTES || fail_too_long(input, err);
}

/* Moves the whole characters of `undecoded` to the buffer. */
static bool decode(cb_input *input, cb_error *err)
{
    size_t old = input->buffer->len, left = input->undecoded->len, room = 2 * left;
    char *from = input->undecoded->str, *to = g_string_set_size(input->buffer, old + room)->str + old;
    bool valid = g_iconv(input->wide, &from, &left, &to, &room) != (size_t)-1 || errno == EINVAL;
    g_string_truncate(input->buffer, to - input->buffer->str);
    g_string_erase(input->undecoded, 0, from - input->undecoded->str);
    return valid || cb_fail(err, "%s: it begins as UTF-16 text, but does not go on so", input->name);
}

/* A crash on a network file system leaves NULs in a log. */
static void blank_nuls(GString *buffer, size_t from)
{
    char *end = buffer->str + buffer->len;
    for (char *nul = buffer->str + from; (nul = memchr(nul, 0, end - nul));)
        *nul = ' ';
}

static bool read_block(cb_input *input, cb_error *err)
{
    size_t old = g_string_erase(input->buffer, 0, (gssize)input->at)->len;
    input->at = 0;
    bool read = input->wide ? read_bytes(input, input->undecoded, err) && decode(input, err)
                            : read_bytes(input, input->buffer, err);
    blank_nuls(input->buffer, old);
    return read;
}

const char *cb_input_peek(cb_input *input, size_t bytes, cb_error *err)
{
    while (cb_input_ahead(input) < bytes && !input->ended)
        if (!read_block(input, err))
            return NULL;
    return input->buffer->str + input->at;
}

/* By the byte-order mark, or else by the zero bytes of the first two characters. NULL for any other text. */
static const char *wide_encoding(const GString *head)
{
    const char *at = head->str;
    if (head->len < 4 || (!at[2] && !at[3]))
        return NULL;
    if (g_str_has_prefix(at, "\xff\xfe") || (at[0] && !at[1] && !at[3]))
        return "UTF-16LE";
    return g_str_has_prefix(at, "\xfe\xff") || (!at[0] && at[1] && !at[2]) ? "UTF-16BE" : NULL;
}

static bool read_head(cb_input *input, cb_error *err)
{
    static const struct {
        const char *start, *advice;
    } refused[] = {
        {"\xff\xfe", "it is UTF-32 text, or has no text; save it as UTF-8"},
        {"\xfd"
         "7zXZ",
         "it is compressed with xz; unpack it, or use gzip"},
        {"\x28\xb5\x2f\xfd", "it is compressed with zstd; unpack it, or use gzip"},
        {"BZh91AY", "it is compressed with bzip2; unpack it, or use gzip"},
        {"PK\x03\x04", "it is a zip archive or a workbook; unpack it, or save it as CSV"},
        {"SQLite format 3", "it is a database, which can be merged but not imported"},
    };
    if (!read_bytes(input, input->buffer, err))
        return false;
    const char *encoding = wide_encoding(input->buffer);
    if (encoding) {
        GIConv wide = g_iconv_open("UTF-8", encoding);
        if ((intptr_t)wide == -1)
            return cb_fail(err, "%s: it is UTF-16 text, which this system cannot convert; save it as UTF-8",
                           input->name);
        input->wide = wide;
        input->undecoded = input->buffer;
        input->buffer = g_string_new(NULL);
        if (!decode(input, err))
            return false;
    }
    const char *head = input->buffer->str;
    for (size_t i = 0; i < G_N_ELEMENTS(refused); i++)
        if (g_str_has_prefix(head, refused[i].start))
            return cb_fail(err, "%s: %s", input->name, refused[i].advice);
    if (input->buffer->len > TAR_MARK_AT + 5 && memchr(head, 0, TAR_MARK_AT) &&
        memcmp(head + TAR_MARK_AT, "ustar", 5) == 0)
        return cb_fail(err, "%s: it is a tar archive; unpack it", input->name);
    input->at = g_str_has_prefix(head, "\xef\xbb\xbf") ? 3 : 0;
    blank_nuls(input->buffer, 0);
    return true;
}

bool cb_input_open(cb_input *input, const char *path, cb_error *err)
{
    int descriptor = cb_file_open(path, err);
    if (descriptor < 0)
        return false;
    *input = (cb_input){.name = strcmp(path, "-") == 0 ? "standard input" : path,
                        .file = gzdopen(descriptor, "rb"),
                        .buffer = g_string_new(NULL)};
    if (!input->file) {
        close(descriptor);
        return cb_fail(err, "%s: out of memory", input->name);
    }
    struct stat info;
    if (fstat(descriptor, &info) == 0 && (uint64_t)info.st_size > CB_MAX_INPUT_BYTES)
        return fail_too_long(input, err);
    return read_head(input, err);
}

void cb_input_close(cb_input *input)
{
    if (!input->buffer)
        return;
    gzclose(input->file);
    if (input->wide) {
        g_iconv_close(input->wide);
        g_string_free(input->undecoded, TRUE);
    }
    g_string_free(g_steal_pointer(&input->buffer), TRUE);
}

static void tidy(char *text)
{
    char *out = strpbrk(text, "\x1b\xc2\xe2\xef");
    if (!out)
        return;
    for (const char *in = out; *in;) {
        if (in[0] == '\x1b' && in[1] == '[') {
            in += 2 + strspn(in + 2, "0123456789;?");
            in += *in != '\0';
        } else if (strncmp(in, "\xef\xbb\xbf", 3) == 0) { /* the mark of a file that was appended */
            in += 3;
        } else if (strncmp(in, "\xc2\xa0", 2) == 0 || strncmp(in, "\xe2\x80\xaf", 3) == 0) {
            in += *in == '\xc2' ? 2 : 3;
            *out++ = ' ';
        } else {
            *out++ = *in++;
        }
    }
    *out = '\0';
}

bool cb_input_line(cb_input *input, char **line, cb_error *err)
{
    size_t length = 0;
    for (;;) {
        length += strcspn(input->buffer->str + input->at + length, "\r\n");
        if (length > CB_MAX_LINE_BYTES)
            return cb_fail(err, "%s:%ld: the line is longer than the limit of %s", input->name, input->line + 1,
                           cb_format_size(CB_MAX_LINE_BYTES).text);
        /* One more byte tells CR from CRLF. */
        if (length + 1 < cb_input_ahead(input) || input->ended)
            break;
        if (!read_block(input, err))
            return false;
    }
    char *text = input->buffer->str + input->at;
    *line = *text ? text : NULL;
    input->line += *line != NULL;
    input->at += length + (text[length] != '\0') + (text[length] == '\r' && text[length + 1] == '\n');
    text[length] = '\0';
    tidy(text);
    return true;
}

void cb_input_skip(cb_input *input, size_t bytes)
{
    const char *at = input->buffer->str + input->at, *end = at + bytes;
    for (; (at = memchr(at, '\n', end - at)); at++)
        input->line++;
    input->at += bytes;
}

bool cb_text_is_json(const char *text)
{
    text += strspn(text, "[ \t\r\n");
    return *text == '{' && text[1 + strspn(text + 1, " \t\r\n")] == '"';
}
