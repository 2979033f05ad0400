#include "db/import/logs/debug.h"

#include <stdlib.h>
#include <string.h>

#include "model/base/intern.h"
#include "model/plan/algorithm.h"

enum { MOST_VARIABLE_BYTES = 1 << 15 };

const char *cb_debug_mark(const char *line)
{
    static const char *const levels[] = {"INFO", "WARN", "CALL", "TRACE"};
    for (const char *at = line; (at = strstr(at, " NCCL ")); at++)
        for (size_t i = 0; i < G_N_ELEMENTS(levels); i++)
            if (g_str_has_prefix(at + 6, levels[i]))
                return at;
    return NULL;
}

static const char *intern_word(const char *text, const char *stops)
{
    g_autofree char *word = g_strndup(text, MIN(strcspn(text, stops), 32));
    return cb_intern_lower(word);
}

bool cb_debug_version(const char *line, cb_log_context *context)
{
    const char *rocm = strstr(line, "ROCm version : "), *hip = strstr(line, "HIP version  : ");
    if (hip)
        cb_variables_set(context->observed, "hip", intern_word(hip + 15, " -"));
    if (rocm)
        cb_variables_set(context->observed, "rocm", intern_word(rocm + 15, " -"));
    const char *at = strstr(line, "CCL version");
    if (!at || at == line || !strchr("RN", at[-1]))
        return false;
    const char *version = at + 11 + strspn(at + 11, " :");
    if (!g_ascii_isdigit(*version))
        return false;
    context->version = intern_word(version, " +-");
    context->library = at[-1] == 'R' || strstr(version, "+hip") ? "rccl"
                       : strstr(version, "+cuda")               ? "nccl"
                                                                : context->library;
    return true;
}

static void take_variable(const char *text, cb_log_context *context)
{
    static const char phrase[] = " set by environment to ";
    const char *at = strstr(text, phrase), *start = at;
    if (!at || context->environment->len > MOST_VARIABLE_BYTES)
        return;
    while (start > text && start[-1] != ' ')
        start--;
    g_autofree char *name = g_strndup(start, at - start);
    g_autofree char *value = g_strstrip(g_strdup(at + strlen(phrase)));
    if (g_str_has_suffix(value, "."))
        value[strlen(value) - 1] = '\0';
    /* Another process may have written into the line. */
    if (cb_variable_matters(name) && !strchr(name, '=') && !cb_debug_mark(value))
        cb_variables_set(context->environment, name, value);
}

/* The value is the rest of the line, up to a bracket or a comma, unless the row has one. Rows that are `adverse` win:
 * one host that falls back on sockets, or one connection through host memory, sets the speed of all. */
static const struct {
    const char *start, *name, *value;
    bool adverse;
} signs[] = {
    {"Using network Socket", CB_OBSERVED_NETWORK, "Socket", .adverse = true},
    {"Using network ", CB_OBSERVED_NETWORK},
    {"Connected all rings, use ring PXN 0 GDR 0", CB_OBSERVED_GDR, "0", .adverse = true},
    {"Connected all rings, use ring PXN 1 GDR 0", CB_OBSERVED_GDR, "0", .adverse = true},
    {"Connected all rings, use ring PXN ", CB_OBSERVED_GDR, "1"},
    {"TUNER/Plugin: Using internal"},
    {"TUNER/Plugin: Using tuner plugin ", CB_OBSERVED_TUNER},
    {"TUNER/Plugin: Using ", CB_OBSERVED_TUNER},
    {"Using tuner plugin: ", CB_OBSERVED_TUNER},
    {"WarpSpeed enabled:", "warpspeed.built", "1"},
    {"RCCL Warp Speed Channels set to", "warpspeed.built", "1"},
};

static void observe(cb_log_context *context, const char *name, const char *value, size_t length)
{
    g_autofree char *copy = g_strndup(value, MIN(length, 64));
    if (*g_strstrip(g_strdelimit(copy, "'", ' ')) && !cb_lines_value(context->observed->str, name))
        cb_variables_set(context->observed, name, copy);
}

void cb_debug_observe(const char *text, cb_log_context *context)
{
    static const char level[] = " NCCL INFO ";
    take_variable(text, context);
    if (strstr(text, "MSCCL: Initialization finished") || strstr(text, "MSCCL: Setup connections"))
        cb_variables_set(context->observed, "msccl.built", "1");
    /* Another process may have written into the line. */
    if (!g_str_has_prefix(text, level) || cb_debug_mark(text + 1))
        return;
    text += strlen(level);
    size_t digits = strspn(text, "0123456789");
    if (g_str_has_prefix(text + digits, " coll channels"))
        observe(context, "channels", text, digits);
    /* Hierarchical paths make further communicators, but later than the run's own. */
    const char *count = g_str_has_prefix(text, "comm:") ? strstr(text, " coll channels:") : NULL;
    if (count)
        observe(context, "channels", count + 15, strspn(count + 15, "0123456789"));
    const char *version = g_str_has_prefix(text, "TUNER/Plugin: Using ") ? strstr(text, " (v") : NULL;
    if (version)
        observe(context, "tuner.version", version + 3, strcspn(version + 3, ")"));
    if (g_str_has_prefix(text, "Using built-in CSV tuner")) {
        bool is_shipped = strstr(text, "/share/rccl/");
        cb_variables_set(context->observed, is_shipped ? "tuner.builtin" : CB_OBSERVED_TUNER, is_shipped ? "1" : "csv");
    }
    if (g_str_has_prefix(text, "Channel ") && strstr(text, " via SHM"))
        cb_variables_set(context->observed, CB_OBSERVED_SHM, "1");
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++) {
        if (*text != *signs[i].start || !g_str_has_prefix(text, signs[i].start))
            continue;
        const char *value = signs[i].value ? signs[i].value : text + strlen(signs[i].start);
        if (signs[i].adverse)
            cb_variables_set(context->observed, signs[i].name, value);
        else if (signs[i].name)
            observe(context, signs[i].name, value, strcspn(value, "(,"));
        return;
    }
}

static bool sets_channels(const char *variables)
{
    return variables &&
           (strstr(variables, "_NCHANNELS=") || strstr(variables, "_CTAS=") || strstr(variables, "_NRINGS="));
}

void cb_debug_conclude(cb_log_context *context, const char *variables, int nodes, int ranks)
{
    GString *observed = context->observed;
    const char *channels = cb_lines_value(observed->str, "channels");
    g_autofree char *shaped = g_strdup_printf("channels.reported@%dx%d", nodes, ranks);
    cb_variables_set(observed, "channels", NULL);
    if (ranks && !sets_channels(context->environment->str) && !sets_channels(variables))
        cb_variables_set(observed, shaped, channels);
    if (nodes == 1) { /* the library names a network even where it needs none */
        cb_variables_set(observed, CB_OBSERVED_NETWORK, NULL);
        cb_variables_set(observed, CB_OBSERVED_GDR, NULL);
    }
}

/* Releases before 2.24 print the algorithm and the protocol as numbers. */
static const char *name_of(const char *word, const char *const *names, int count)
{
    bool numbered = g_ascii_isdigit(word[0]);
    return !numbered ? intern_word(word, " ") : word[0] - '0' < count ? cb_intern(names[word[0] - '0']) : "";
}

bool cb_debug_choice(const char *text, cb_point *point)
{
    static const char *const algos[] = {"tree", "ring", "collnetdirect", "collnetchain", "nvls", "nvlstree", "pat"};
    static const char *const protos[] = {"ll", "ll128", "simple"};
    static const char phrase[] = " Bytes -> Algo ";
    const char *at = strstr(text, phrase), *size = at, *proto = at ? strstr(at, " proto ") : NULL;
    if (!proto)
        return false;
    while (size > text && g_ascii_isdigit(size[-1]))
        size--;
    point->call.bytes = strtoull(size, NULL, 10);
    point->algo = name_of(at + strlen(phrase), algos, G_N_ELEMENTS(algos));
    point->proto = name_of(proto + 7, protos, G_N_ELEMENTS(protos));
    const char *range = strstr(proto, "}={");
    char *end = NULL;
    long first = range ? strtol(range + 3, &end, 10) : 0;
    long last = end && g_str_has_prefix(end, "..") ? strtol(end + 2, NULL, 10) : -1;
    point->ctas_used = first >= 0 && last >= first && last < CB_MAX_CTAS ? (int)(last - first + 1) : 0;
    return true;
}
