/* Reads machine files; docs/machines.md gives the format. */
#include <limits.h>
#include <string.h>

#include "model/base/intern.h"
#include "model/base/names.h"
#include "model/base/units.h"
#include "model/machine/file/format.h"
#include "model/machine/known_gpus.h"

bool cb_machine_file_text(const cb_yaml *map, const char *key, const char **text, cb_error *err)
{
    return cb_yaml_text(map, key, text, err) &&
           (*text || cb_fail(err, "%s:%d: '%s' is missing", map->file, map->line, key));
}

static bool keep_text(const cb_yaml *map, const char *key, const char **text, cb_error *err)
{
    bool valid = cb_machine_file_text(map, key, text, err);
    *text = cb_intern(*text);
    return valid;
}

static bool parse_provenance(const char *basis, const char *low, const char *high, cb_provenance *provenance,
                             cb_error *err)
{
    const char *bases[] = {cb_basis_name(CB_FITTED), cb_basis_name(CB_PUBLISHED), NULL, cb_basis_name(CB_ASSUMED)};
    int row = cb_names_find(CB_NAMES(bases), "basis", basis, err);
    provenance->basis = row < 0 ? CB_ASSUMED : row;
    provenance->low = provenance->high = 0;
    return row >= 0 && (!low || cb_parse_real(low, &provenance->low, err)) &&
           (!high || cb_parse_real(high, &provenance->high, err));
}

typedef bool value_parser(int param, const char *text, double *value, cb_error *err);

/* A parameter is a bare value, or a map that also has its unit and basis. */
static bool read_param(const cb_yaml *node, int param, value_parser *parse, double *value, cb_provenance *provenance,
                       cb_error *err)
{
    static const char *const keys[] = {"value", "unit", "basis", "low", "high", "source"};
    const char *expected = cb_params()[param].unit;
    const char *text = node->text, *unit = expected, *basis = "assumed", *low = NULL, *high = NULL, *source = "";
    if (!text && !(cb_yaml_expect_keys(node, CB_NAMES(keys), err) && cb_machine_file_text(node, "value", &text, err) &&
                   cb_machine_file_text(node, "unit", &unit, err) && cb_machine_file_text(node, "basis", &basis, err) &&
                   cb_yaml_text(node, "low", &low, err) && cb_yaml_text(node, "high", &high, err) &&
                   cb_machine_file_text(node, "source", &source, err)))
        return false;
    provenance->source = *source ? cb_intern(source) : NULL;
    /* Gb/s is not GB/s, so the case counts. */
    bool valid = (strcmp(unit, expected) == 0 || cb_fail(err, "%s is in %s, not %.40s", node->key, expected, unit)) &&
                 parse(param, text, value, err) && parse_provenance(basis, low, high, provenance, err);
    return valid || cb_yaml_fail_at(node, err);
}

static bool read_params(const cb_yaml *section, bool is_datasheet, int format, cb_machine *machine, cb_error *err)
{
    if (cb_yaml_is_empty(section))
        return true;
    if (!cb_yaml_expect(section, CB_YAML_MAP, err))
        return false;
    for (size_t i = 0; i < section->count; i++) {
        const cb_yaml *node = section->items[i];
        if (cb_param_is_retired(node->key))
            continue;
        int param = cb_param_match(node->key, 0, err);
        if (param < 0)
            return cb_yaml_fail_at(node, err);
        for (; param >= 0; param = cb_param_match(node->key, param + 1, NULL)) {
            if (!read_param(node, param, is_datasheet && format > 1 ? cb_param_parse : cb_param_parse_saved,
                            &machine->value[param], &machine->provenance[param], err))
                return false;
            /* What format 1 allowed beyond the bounds holds still, but as a calibration, which can be saved again. */
            double value = machine->value[param];
            const cb_param *row = &cb_params()[param];
            if (is_datasheet)
                cb_machine_state(machine, param, CLAMP(value, row->least, row->most), machine->provenance[param]);
            machine->value[param] = value;
        }
    }
    return true;
}

/* Each member is "A-B: WIDTH". */
static bool read_link(const cb_yaml *node, cb_link *link, cb_error *err)
{
    g_auto(GStrv) ends = g_strsplit(node->key, "-", -1);
    if (g_strv_length(ends) != 2)
        return cb_fail(err, "'%.40s' is not two ends, as in 0-1 or 0-host", node->key);
    for (int end = 0; end < 2; end++) {
        size_t length = strlen(g_strstrip(ends[end]));
        if (!length || length >= sizeof link->ends[0] || ends[end][strspn(ends[end], G_CSET_a_2_z G_CSET_DIGITS)])
            return cb_fail(err, "'%.40s' is no GPU's number, nor a short name of small letters and digits", ends[end]);
        memcpy(link->ends[end], ends[end], length);
    }
    return cb_parse_real(node->text, &link->width, err) &&
           ((link->width >= 1e-3 && link->width <= 1e3) || cb_fail(err, "a link's width is outside 0.001 to 1000"));
}

static bool read_links(const cb_yaml *section, cb_machine *machine, cb_error *err)
{
    if (cb_yaml_is_empty(section))
        return true;
    if (!cb_yaml_expect(section, CB_YAML_MAP, err))
        return false;
    g_autoptr(GArray) pairs = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(cb_link)), (guint)section->count);
    for (size_t i = 0; i < section->count; i++) {
        if (!cb_yaml_expect(section->items[i], CB_YAML_SCALAR, err))
            return false;
        if (!read_link(section->items[i], &g_array_index(pairs, cb_link, i), err))
            return cb_yaml_fail_at(section->items[i], err);
    }
    machine->links = pairs->len ? cb_links_make(pairs, err) : NULL;
    if (!pairs->len || !machine->links)
        return !pairs->len || cb_yaml_fail_at(section, err);
    if (cb_links_gpus(machine->links) < machine->value[CB_P_NODE_GPUS])
        return cb_fail(err, "%s:%d: the links join %d GPUs, and node.gpus is %.0f", section->file, section->line,
                       cb_links_gpus(machine->links), machine->value[CB_P_NODE_GPUS]);
    return machine->value[CB_P_TOPOLOGY] == CB_MESH ||
           cb_fail(err, "%s:%d: links need link.topology: mesh", section->file, section->line);
}

/* A map in the file, and lines of NAME=VALUE in the machine. */
static bool read_settings(const cb_yaml *section, cb_machine *machine, cb_error *err)
{
    if (cb_yaml_is_empty(section))
        return true;
    if (!cb_yaml_expect(section, CB_YAML_MAP, err))
        return false;
    g_autoptr(GString) lines = g_string_new(NULL);
    for (size_t i = 0; i < section->count; i++) {
        if (!cb_yaml_expect(section->items[i], CB_YAML_SCALAR, err))
            return false;
        g_string_append_printf(lines, "%s=%s\n", section->items[i]->key, section->items[i]->text);
    }
    machine->settings = cb_intern(lines->str);
    return true;
}

static bool read_format(const cb_yaml *root, int *format, cb_error *err)
{
    const cb_yaml *node = cb_yaml_get(root, "format");
    if (!node)
        return true;
    if (!cb_yaml_expect(node, CB_YAML_SCALAR, err))
        return false;
    bool valid = cb_parse_int(node->text, 1, INT_MAX, format, err) &&
                 (*format <= CB_MACHINE_FORMAT || cb_fail(err, "format %d needs a newer collbench", *format));
    return valid || cb_yaml_fail_at(node, err);
}

static bool read_implementation(const cb_yaml *root, cb_machine *machine, cb_error *err)
{
    static const char *const names[] = {"rccl",         "nccl",        "hip",          "cuda",
                                        "cpu",          "sim",         "pooled",       "rccl-virtual",
                                        "nccl-virtual", "hip-virtual", "cuda-virtual", "sim-virtual"};
    const char *text = machine->implementation;
    if (!cb_machine_file_text(root, "implementation", &text, err))
        return false;
    int row = cb_names_find(CB_NAMES(names), "implementation", text, err);
    if (row < 0)
        return cb_yaml_fail_at(cb_yaml_get(root, "implementation"), err);
    machine->implementation = cb_intern(names[row]);
    return true;
}

static bool read_texts(const cb_yaml *root, cb_machine *machine, cb_error *err)
{
    const char *runs = machine->runs;
    if (!cb_machine_file_text(root, "runs", &runs, err))
        return false;
    cb_machine_set_runs(machine, runs);
    return keep_text(root, "name", &machine->name, err) && keep_text(root, "description", &machine->description, err) &&
           keep_text(root, "arch", &machine->arch, err) && keep_text(root, "policy", &machine->policy, err) &&
           keep_text(root, "default_policy", &machine->default_policy, err) && read_implementation(root, machine, err);
}

static bool read_over(const cb_yaml *root, cb_machine *machine, cb_error *err)
{
    static const char *const keys[] = {
        "format",         "base",           "name",      "description", "arch",        "gpus",     "policy", "settings",
        "default_policy", "implementation", "datasheet", "links",       "calibration", "evidence", "wrong",  "runs"};
    int format = 0;
    return read_format(root, &format, err) && cb_yaml_expect_keys(root, CB_NAMES(keys), err) &&
           read_texts(root, machine, err) && read_settings(cb_yaml_get(root, "settings"), machine, err) &&
           read_params(cb_yaml_get(root, "datasheet"), true, format, machine, err) &&
           read_params(cb_yaml_get(root, "calibration"), false, format, machine, err) &&
           read_links(cb_yaml_get(root, "links"), machine, err) && cb_machine_read_measured(root, format, machine, err);
}

/* A file that 0.1.0 saved has no base, and lists nic.far among all other parameters. */
static bool upgrade_section(const cb_yaml *root, const char *section, double *far, double *values, cb_error *err)
{
    const cb_yaml *node = cb_yaml_get(cb_yaml_get(root, section), "nic.far");
    const char *text = node ? node->text : NULL;
    if (node && !text && !cb_machine_file_text(node, "value", &text, err))
        return false;
    if (node && !cb_parse_real(text, far, err))
        return cb_yaml_fail_at(node, err);
    if (!cb_yaml_get(root, "base") && *far > 0)
        cb_params_upgrade(values, MIN(*far, 100));
    return true;
}

static bool upgrade(const cb_yaml *root, cb_machine *machine, cb_error *err)
{
    double far = 0;
    return upgrade_section(root, "datasheet", &far, machine->datasheet_value, err) &&
           upgrade_section(root, "calibration", &far, machine->value, err);
}

static bool read_into(const cb_yaml *root, const cb_builtin *calibration, cb_machine *result, cb_error *err);

static bool read_base(const cb_yaml *root, cb_machine *machine, cb_error *err)
{
    const cb_yaml *base = cb_yaml_get(root, "base");
    if (!base) {
        cb_machine_init(machine);
        return true;
    }
    if (!cb_yaml_expect(base, CB_YAML_SCALAR, err))
        return false;
    if (cb_names_find(cb_builtin_names(cb_builtin_machines), "built-in machine", base->text, err) < 0)
        return cb_yaml_fail_at(base, err);
    g_autoptr(cb_yaml) file = cb_yaml_open(cb_builtin_machines, "machine", base->text, err);
    return read_into(file, cb_builtin_find(cb_builtin_calibrations, base->text), machine, err);
}

static bool read_into(const cb_yaml *root, const cb_builtin *calibration, cb_machine *result, cb_error *err)
{
    if (!root || !read_base(root, result, err) || !read_over(root, result, err))
        return false;
    if (!calibration && !upgrade(root, result, err))
        return false;
    if (!*result->name || !*result->arch)
        return cb_fail(err, "%s:%d: a machine needs a name and an arch, or a base", root->file, root->line);
    g_autofree char *arch = g_ascii_strdown(result->arch, -1);
    result->arch = cb_intern(arch);
    if (!*result->default_policy)
        result->default_policy = cb_known_gpu_find("", result->arch).default_policy;
    if (!*result->default_policy)
        result->default_policy = cb_known_gpu_find("AMD", "").default_policy;
    if (calibration) {
        g_autoptr(cb_yaml) more = cb_yaml_builtin(calibration);
        if (!read_over(more, result, err))
            return false;
        for (int i = 0; i < result->evidence_count; i++)
            result->evidence[i].elsewhere = true;
    }
    return true;
}

static bool read_machine(const cb_yaml *root, const cb_builtin *calibration, cb_machine *machine, cb_error *err)
{
    g_autofree cb_machine *result = g_new(cb_machine, 1);
    bool valid = read_into(root, calibration, result, err);
    if (valid)
        *machine = *result;
    return valid;
}

bool cb_machine_load(const char *name, cb_machine *machine, cb_error *err)
{
    g_autoptr(cb_yaml) root = cb_yaml_open(cb_builtin_machines, "machine", name, err);
    return read_machine(root, cb_builtin_find(cb_builtin_calibrations, name), machine, err);
}

bool cb_machine_parse(const char *file, const char *text, size_t bytes, cb_machine *machine, cb_error *err)
{
    g_autoptr(cb_yaml) root = cb_yaml_parse(file, text, bytes, err);
    return read_machine(root, NULL, machine, err);
}
