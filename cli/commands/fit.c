#include <string.h>

#include "calibrate/fit/runs.h"
#include "cli/print/fit_report.h"
#include "cli/question.h"
#include "cli/runtime.h"
#include "cli/selection.h"
#include "cli/usage/command.h"
#include "model/base/file.h"
#include "model/base/names.h"

/* Without -m, it is the built-in machine with the runs' GPUs. */
static bool load_machine(const cli_args *args, const GArray *runs, cb_machine *machine, cb_error *err)
{
    if (!cb_machine_load(cli_text(args, "machine", cb_fit_machine_for(runs)), machine, err))
        return false;
    if (cli_has(args, "cold"))
        cb_machine_forget(machine, true);
    g_autoptr(GPtrArray) settings = cli_all(args, "set");
    for (guint i = 0; i < settings->len; i++) {
        const char *value = NULL;
        g_autofree char *name = cli_setting(settings->pdata[i], &value, err);
        if (!name || !cb_machine_set(machine, name, value, err))
            return cb_fail_in(err, "--set");
    }
    return true;
}

static void print_next_step(const cli_args *args, cli_format format, const cb_machine *machine, const char *output)
{
    g_autofree char *file = cb_shell_word(output), *store = cb_shell_word(cli_text(args, "db", "-"));
    cli_caption(format, "Wrote %s, for policy %s.", output, cb_policy_for_machine(machine));
    cli_caption(format, "Next: collbench tune -m %s%s%s", file, cli_has(args, "db") ? " --db " : "",
                cli_has(args, "db") ? store : "");
}

static int run(const cli_args *args, cb_error *err)
{
    cli_format format;
    g_autofree cb_machine *machine = g_new(cb_machine, 1);
    g_auto(cli_selection) stored = {0};
    g_auto(cb_fit_result) result = {0};
    const char *output = cli_text(args, "output", NULL);
    cb_fit_request request = {.policy = cli_text(args, "policy", NULL),
                              .only = cli_text(args, "only", NULL),
                              .source = cli_text(args, "source", NULL),
                              .relative = cli_has(args, "relative"),
                              .pool = cli_has(args, "pool"),
                              .machine_given = cli_has(args, "machine")};
    if (!cli_format_of(args, &format, err) || !cli_select(args, &stored, err) ||
        !load_machine(args, stored.runs, machine, err) ||
        (!request.pool && !request.relative && !cli_one_machine(args, stored.runs, err)) ||
        (output && !cb_file_check_output(output, err)) ||
        !cb_fit_runs(stored.runs, stored.points, &request, machine, &result, err) ||
        (output && !cb_machine_save(machine, output, err)))
        return CLI_ERROR;
    if (g_strcmp0(output, "-") == 0)
        return CLI_OK;
    (cli_has(args, "parameters") ? cli_print_fit_parameters : cli_print_fit)(format, machine, &result.data,
                                                                             &result.report);
    if (output)
        print_next_step(args, format, machine, output);
    else
        cli_caption(format, "Nothing was written. Next: the same command with -o node.yaml, to keep the fit.");
    return CLI_OK;
}

const cli_command cli_command_fit = {
    .name = "fit",
    .order = 70,
    .summary = "calibrate a machine on stored measurements",
    .example = "collbench fit -o node.yaml\n"
               "collbench fit -m mi355x --policy rccl-classic --parameters",
    .shared = CLI_SELECTION_OPTIONS "machine output format",
    .options =
        (const cli_option[]){
            {"policy", 0, "NAME|FILE", "the runtime release that made the runs, where they record no version"},
            {"cold", 0, NULL, "start from the datasheet, not from the machine's calibration"},
            {"set", 0, "NAME=VALUE", "change a machine parameter before the fit; may be repeated"},
            {"only", 0, "PATTERNS", "move only these parameters (dda.*), and keep the evidence of the others"},
            {"relative", 0, NULL, "the runs are of other machines: use only their ratios to the fixed kernels"},
            {"pool", 0, NULL, "fit runs of different machines, releases or back ends together"},
            {"parameters", 0, NULL, "print the fitted parameters with their intervals, and the worst residuals"},
            {"source", 0, "TEXT", "how the machine file names the measurements"},
            {0},
        },
    .run = run,
};
