/* Reads the header of an algorithm file. */
#include <string.h>

#include "model/base/intern.h"
#include "model/base/units.h"
#include "model/plan/text/steps.h"

enum { DEFAULT_CTAS = 32 };

static bool add_collective(cb_source *source, const char *text, cb_error *err)
{
    cb_collective collective;
    if (!cb_file_collective_parse(text, &collective, err))
        return false;
    source->algorithm.collectives |= 1U << collective;
    return true;
}

/* A kernel's name is what its parameters start with. */
static int find_kernel(const char *text, cb_error *err)
{
    char names[CB_KERNEL_COUNT][sizeof cb_params()->name];
    const char *rows[CB_KERNEL_COUNT] = {NULL};
    for (int kernel = CB_KERNEL_NONE + 1; kernel < CB_KERNEL_COUNT; kernel++) {
        const char *param = cb_params()[cb_kernel_param(kernel, CB_K_WARPS)].name;
        g_strlcpy(names[kernel], param, strlen(param) - strlen(".warps") + 1);
        rows[kernel] = names[kernel];
    }
    return cb_names_find(CB_NAMES(rows), "kernel", text, err);
}

static bool add_kernel(cb_source *source, const char *text, cb_error *err)
{
    cb_algorithm *algorithm = &source->algorithm;
    int kernel = find_kernel(text, err);
    if (kernel < 0)
        return false;
    cb_proto proto = CB_SIMPLE;
    if (strchr(text, '.'))
        cb_proto_parse(strchr(text, '.') + 1, &proto, NULL);
    if (algorithm->kernels[proto])
        return cb_fail(err, "a second kernel for the protocol %s", cb_proto_name(proto));
    algorithm->kernels[proto] = kernel;
    algorithm->needs_tdm |= kernel == CB_KERNEL_SYM_TDM || kernel == CB_KERNEL_COPY_TDM;
    algorithm->crosses_nodes &= cb_params()[cb_kernel_param(kernel, CB_K_NET_LATENCY)].name[0] != '\0';
    return true;
}

static bool read_format(G_GNUC_UNUSED cb_source *source, const char *text, cb_error *err)
{
    return strcmp(text, "1") == 0 ||
           cb_fail(err, "format %.20s is not known to this release, which reads format 1", text);
}

static bool read_description(cb_source *source, const char *text, G_GNUC_UNUSED cb_error *err)
{
    g_autofree char *line = g_strndup(text, strcspn(text, "\n"));
    source->algorithm.summary = cb_intern(line);
    return true;
}

static bool read_ctas(cb_source *source, const char *text, cb_error *err)
{
    return cb_parse_int(text, 1, CB_MAX_CTAS, &source->algorithm.default_ctas, err);
}

static bool read_slice(cb_source *source, const char *text, cb_error *err)
{
    return cb_parse_size(text, &source->slice_bytes, err) &&
           ((source->slice_bytes && source->slice_bytes <= CB_MAX_BYTES && source->slice_bytes % CB_SLICE_ALIGN == 0) ||
            cb_fail(err, "a slice is a multiple of %d bytes", CB_SLICE_ALIGN));
}

static bool read_tdm_windows(cb_source *source, const char *text, cb_error *err)
{
    const cb_param *windows = &cb_params()[CB_P_TDM_WINDOWS];
    return cb_parse_int(text, (int)windows->least, (int)windows->most, &source->algorithm.tdm_windows, err) &&
           (source->algorithm.needs_tdm || cb_fail(err, "only a TDM kernel, such as sym-tdm, has windows"));
}

static bool read_pipelined(cb_source *source, const char *text, cb_error *err)
{
    static const char *const words[] = {"false", "true"};
    int value = cb_names_find(CB_NAMES(words), "value", text, err);
    source->pipelined = value > 0;
    return value >= 0;
}

/* In the order in which they are read. Those without a function hold expressions. */
static const struct {
    const char *name;
    bool (*read)(cb_source *source, const char *text, cb_error *err);
    bool is_needed, is_list;
} keys[] = {
    {"format", read_format},
    {"description", read_description},
    {"collective", add_collective, true, true},
    {"kernel", add_kernel, true, true},
    {"ctas", read_ctas},
    {"slice", read_slice},
    {"tdm_windows", read_tdm_windows},
    {"pipelined", read_pipelined},
    {"let"},
    {"requires"},
    {"blocks"},
    {"groups"},
    {"steps", NULL, true},
};

static bool read_key(cb_source *source, size_t key, const cb_yaml *node, cb_error *err)
{
    bool is_list = keys[key].is_list && node->kind == CB_YAML_LIST && node->count;
    for (size_t i = 0; i < (is_list ? node->count : 1); i++) {
        const cb_yaml *item = is_list ? node->items[i] : node;
        if (!cb_yaml_expect(item, CB_YAML_SCALAR, err))
            return false;
        if (!keys[key].read(source, item->text, err))
            return cb_yaml_fail_at(item, err);
    }
    return true;
}

static bool read_keys(cb_source *source, const cb_yaml *root, cb_error *err)
{
    for (size_t key = 0; key < G_N_ELEMENTS(keys); key++) {
        const cb_yaml *node = cb_yaml_get(root, keys[key].name);
        if (!node && keys[key].is_needed)
            return cb_fail(err, "%s:%d: an algorithm needs '%s:'", root->file, root->line, keys[key].name);
        if (node && keys[key].read && !read_key(source, key, node, err))
            return false;
    }
    return true;
}

static bool read_expressions(cb_source *source, const cb_yaml *root, cb_error *err)
{
    cb_step_reader in;
    cb_step_reader_init(&in, source, err);
    const cb_yaml *lets = cb_yaml_get(root, "let"), *requires = cb_yaml_get(root, "requires");
    if (lets && !cb_yaml_expect(lets, CB_YAML_MAP, err))
        return false;
    for (size_t i = 0; lets && i < lets->count; i++)
        if (!cb_read_header_let(&in, lets->items[i]))
            return false;
    source->first_step = source->statements->len;
    if (!cb_read_header_value(&in, requires, &source->requires) ||
        !cb_read_header_value(&in, cb_yaml_get(root, "blocks"), &source->blocks))
        return false;
    source->requirement = requires ? cb_intern(requires->text) : NULL;
    cb_step_reader_admit(&in, CB_NAME_BLOCKS);
    if (!cb_read_header_value(&in, cb_yaml_get(root, "groups"), &source->groups))
        return false;
    for (int slot = CB_NAME_GROUPS; slot <= CB_NAME_OTHERS; slot++)
        cb_step_reader_admit(&in, slot);
    return cb_read_steps(&in, cb_yaml_get(root, "steps"));
}

static void digest_text(GChecksum *digest, const char *text, char end)
{
    for (; text && *text; text++)
        if (!g_ascii_isspace(*text))
            g_checksum_update(digest, &(guchar){(guchar)g_ascii_tolower(*text)}, 1);
    g_checksum_update(digest, (const guchar *)&end, 1);
}

static void digest_tree(GChecksum *digest, const cb_yaml *node)
{
    if (!node)
        return;
    digest_text(digest, node->key, '{');
    for (size_t i = 0; i < node->count; i++)
        digest_tree(digest, node->items[i]);
    digest_text(digest, node->text, '}');
}

cb_source *cb_source_read(const char *file, const char *text, size_t bytes, GChecksum *digest, cb_error *err)
{
    if (bytes > CB_MIB) {
        (void)cb_cannot_run(err, "%s is beyond the limit of 1 MiB for an algorithm", file);
        return NULL;
    }
    g_autoptr(cb_yaml) root = cb_yaml_parse(file, text, bytes, err);
    g_autoptr(cb_source) source = g_new(cb_source, 1);
    *source = (cb_source){.file = cb_intern(file),
                          .algorithm = {.summary = "", .default_ctas = DEFAULT_CTAS, .crosses_nodes = true},
                          .nodes = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(cb_node)), 1),
                          .statements = g_array_new(FALSE, FALSE, sizeof(cb_statement)),
                          .ends = g_array_new(FALSE, FALSE, sizeof(cb_named_end))};
    if (!root || !cb_yaml_expect_keys(root, CB_NAMES(keys), err) || !read_keys(source, root, err) ||
        !read_expressions(source, root, err))
        return NULL;
    for (size_t key = 0; key < G_N_ELEMENTS(keys); key++)
        if (keys[key].read != read_description && keys[key].read != read_format)
            digest_tree(digest, cb_yaml_get(root, keys[key].name));
    return g_steal_pointer(&source);
}

void cb_source_free(cb_source *source)
{
    if (!source)
        return;
    g_array_unref(source->nodes);
    g_array_unref(source->statements);
    g_array_unref(source->ends);
    g_free(source);
}
