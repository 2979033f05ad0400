#include "cli/compare_operand.h"

#include <string.h>

#include "cli/import_facts.h"
#include "cli/print/run_list.h"
#include "cli/usage/command.h"
#include "db/import/import.h"
#include "diagnose/faults.h"
#include "model/base/file.h"

static bool load_all(const cli_args *args, cb_store *store, cli_selection *selection, cb_error *err)
{
    g_autoptr(GArray) runs = store ? cli_select_runs(args, store, err) : NULL;
    return runs && cli_selection_load(store, runs, selection, err);
}

static bool load_files(const cli_args *args, const char *const *paths, int count, cli_selection *selection,
                       cb_error *err)
{
    cb_import_facts facts = {0};
    if (!cli_shape_facts(args, &facts, err))
        return false;
    g_autoptr(cb_intake) intake = cb_intake_new(NULL, &facts);
    for (int i = 0; i < count; i++)
        if (!cb_import(intake, paths[i], count > 1 && g_file_test(paths[i], G_FILE_TEST_EXISTS), err))
            return false;
    cli_print_import_notes(intake);
    return intake->store ? load_all(args, intake->store, selection, err)
                         : cb_fail(err, "%s holds no results", paths[0]);
}

static bool load_stored(const cli_args *args, const char *operand, cli_selection *selection, cb_error *err)
{
    bool is_ids = strcmp(operand, "last") == 0 || (*operand && !operand[strspn(operand, "0123456789,-")]);
    g_autoptr(GArray) given = g_array_new(FALSE, FALSE, sizeof(cli_given));
    cli_given options[] = {{"db", cli_text(args, "db", CB_DEFAULT_STORE)}, {"label", operand}};
    cli_args narrowed = {g_array_append_vals(given, options, G_N_ELEMENTS(options))};
    /* A label may look like ids, as 2026-01-31 does. */
    g_autoptr(cb_store) store = cli_store(&narrowed, CB_STORE_READ, err);
    if (load_all(&narrowed, store, selection, err))
        return true;
    g_array_index(given, cli_given, 1).name = "run";
    return (is_ids && load_all(&narrowed, store, selection, err)) || cb_fail_in(err, "'%.200s' is not a file", operand);
}

static bool keep_sizes(const cli_args *args, GArray *points, cb_error *err)
{
    uint64_t least = 0, most = UINT64_MAX;
    if (!cli_size(args, "minbytes", &least, err) || !cli_size(args, "maxbytes", &most, err))
        return false;
    guint kept = 0;
    for (guint i = 0; i < points->len; i++) {
        const cb_point *point = &g_array_index(points, cb_point, i);
        if (point->call.bytes >= least && point->call.bytes <= most)
            g_array_index(points, cb_point, kept++) = *point;
    }
    g_array_set_size(points, kept);
    return true;
}

bool cli_operand_is_file(const char *operand)
{
    return strcmp(operand, "-") == 0 || (g_file_test(operand, G_FILE_TEST_EXISTS) && !cb_file_is_database(operand));
}

bool cli_operand_load(const cli_args *args, const char *operand, cli_selection *selection, cb_error *err)
{
    bool loaded = false;
    if (cb_file_is_database(operand)) {
        g_autoptr(cb_store) store = cb_store_open(operand, CB_STORE_READ, err);
        loaded = load_all(args, store, selection, err);
    } else if (cli_operand_is_file(operand)) {
        loaded = load_files(args, &operand, 1, selection, err);
    } else {
        loaded = load_stored(args, operand, selection, err);
    }
    return loaded && keep_sizes(args, selection->points, err) &&
           (selection->points->len || cb_faults_of(selection->runs, selection->points).crashed ||
            cb_fail(err, "%s has no point to compare", operand));
}

bool cli_operands_load(const cli_args *args, cli_selection *selection, cb_error *err)
{
    int count = args->operand_count;
    if (count > 1 || (count && cli_operand_is_file(args->operands[0])))
        return load_files(args, (const char *const *)args->operands, count, selection, err) &&
               keep_sizes(args, selection->points, err);
    if (!cli_refuse(args, "collective ranks nodes", "for runs that are stored", err))
        return false;
    if (count && !cb_file_is_database(args->operands[0]))
        return cli_refuse(args, "run label host gpu", "beside a label or an id", err) &&
               cli_operand_load(args, args->operands[0], selection, err);
    g_autoptr(cb_store) store =
        count ? cb_store_open(args->operands[0], CB_STORE_READ, err) : cli_store(args, CB_STORE_READ, err);
    return load_all(args, store, selection, err) && keep_sizes(args, selection->points, err);
}

bool cli_tolerance(const cli_args *args, double *tolerance, cb_error *err)
{
    double percent = 100 * *tolerance;
    if (!cli_real(args, "tolerance", &percent, err))
        return false;
    *tolerance = percent / 100;
    return percent >= 0 || cb_fail(err, "--tolerance is a percentage, from 0 up");
}

void cli_operand_caption(cli_format format, const char *role, const char *operand, const cli_selection *selection)
{
    const char *first = cli_run_origin(&g_array_index(selection->runs, cb_run, 0));
    bool mixed = false;
    for (guint i = 1; i < selection->runs->len; i++)
        mixed |= cli_run_origin(&g_array_index(selection->runs, cb_run, i)) != first;
    cli_caption(format, "%s: %s, %u run%s%s %s.", role, operand, selection->runs->len, cli_plural(selection->runs->len),
                mixed ? " of different origins, the first" : "", first);
}
