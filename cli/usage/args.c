#include "cli/usage/args.h"

#include <getopt.h>
#include <string.h>

#include "cli/usage/command.h"
#include "model/base/intern.h"
#include "model/base/names.h"
#include "model/base/units.h"

enum { FIRST_LONG = 256 };

static const cli_option *option_for(const GArray *options, int key)
{
    for (guint i = 0; i < options->len; i++) {
        const cli_option *option = &g_array_index(options, cli_option, i);
        if (key == FIRST_LONG + (int)i || (option->letter && key == option->letter))
            return option;
    }
    return NULL;
}

static bool refuse(const cli_command *command, const GArray *options, int key, const char *word, cb_error *err)
{
    const cli_option *known = option_for(options, optopt);
    if (known)
        return cb_fail(err, key == ':' ? "--%s needs a value" : "--%s takes no value", known->name);
    if (optopt)
        return cb_fail(err, "%s has no option -%c; see collbench %s --help", command->name, optopt, command->name);
    g_autofree char *name = g_strndup(word + 2, strcspn(word + 2, "="));
    return cb_fail(err, "%s has no option --%.80s; did you mean --%s?", command->name, name,
                   cb_names_nearest((cb_names){options->data, options->len, sizeof(cli_option)}, name));
}

static bool may_repeat(const cli_option *option)
{
    static const char *const selectors[] = {"run", "label", "host", "gpu", NULL};
    return strstr(option->help, "may be repeated") ||
           (g_strv_contains(selectors, option->name) && g_str_has_prefix(option->help, "only"));
}

bool cli_args_parse(const cli_command *command, int argc, char **argv, cli_args *args, cb_error *err)
{
    g_autoptr(GArray) options = cli_options_of(command);
    g_autofree struct option *longs = g_new0(struct option, options->len + 1);
    g_autoptr(GString) letters = g_string_new(":");
    for (guint i = 0; i < options->len; i++) {
        const cli_option *option = &g_array_index(options, cli_option, i);
        longs[i] = (struct option){option->name, option->value != NULL, NULL, FIRST_LONG + (int)i};
        if (option->letter)
            g_string_append_printf(letters, "%c%s", option->letter, option->value ? ":" : "");
    }
    args->given = g_array_new(FALSE, FALSE, sizeof(cli_given));
    for (int key; (key = getopt_long(argc, argv, letters->str, longs, NULL)) != -1;) {
        const cli_option *option = option_for(options, key);
        if (!option)
            return refuse(command, options, key, argv[optind - 1], err);
        cli_given given = {strcmp(option->name, "channels") == 0 ? "ctas" : option->name, optarg ? optarg : ""};
        const char *earlier = cli_text(args, given.name, given.value);
        if (strcmp(earlier, given.value) != 0 && !may_repeat(option))
            return cb_fail(err, "--%s is given twice, as '%.80s' and as '%.80s'", given.name, earlier, given.value);
        g_array_append_val(args->given, given);
    }
    args->operands = argv + optind;
    args->operand_count = argc - optind;
    if (args->operand_count && !command->operands)
        return cb_fail(err, "%s takes options only, not '%.80s'; see collbench %s --help", command->name, argv[optind],
                       command->name);
    return true;
}

void cli_give(cli_args *args, const char *name, const char *value)
{
    g_array_append_vals(args->given, &(cli_given){name, cb_intern(value)}, 1);
}

const char *cli_any_of(const cli_args *args, const char *names)
{
    g_auto(GStrv) each = g_strsplit(names, " ", -1);
    for (char **name = each; *name; name++)
        if (cli_has(args, *name))
            return cb_intern(*name);
    return NULL;
}

bool cli_refuse(const cli_args *args, const char *names, const char *why, cb_error *err)
{
    const char *name = cli_any_of(args, names);
    return !name || cb_fail(err, "--%s has no effect %s", name, why);
}

bool cli_has(const cli_args *args, const char *name)
{
    return cli_text(args, name, NULL) != NULL;
}

const char *cli_text(const cli_args *args, const char *name, const char *otherwise)
{
    g_autoptr(GPtrArray) values = cli_all(args, name);
    return values->len ? values->pdata[values->len - 1] : otherwise;
}

GPtrArray *cli_all(const cli_args *args, const char *name)
{
    GPtrArray *values = g_ptr_array_new();
    for (guint i = 0; i < args->given->len; i++) {
        const cli_given *given = &g_array_index(args->given, cli_given, i);
        if (strcmp(given->name, name) == 0)
            g_ptr_array_add(values, (char *)given->value);
    }
    return values;
}

bool cli_int(const cli_args *args, const char *name, int least, int most, int *value, cb_error *err)
{
    const char *text = cli_text(args, name, NULL);
    return !text || cb_parse_int(text, least, most, value, err) || cb_fail_in(err, "--%s", name);
}

bool cli_size(const cli_args *args, const char *name, uint64_t *bytes, cb_error *err)
{
    const char *text = cli_text(args, name, NULL);
    return !text || cb_parse_size(text, bytes, err) || cb_fail_in(err, "--%s", name);
}

bool cli_real(const cli_args *args, const char *name, double *value, cb_error *err)
{
    const char *text = cli_text(args, name, NULL);
    return !text || cb_parse_real(text, value, err) || cb_fail_in(err, "--%s", name);
}
