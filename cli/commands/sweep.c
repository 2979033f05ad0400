
#include "calibrate/sweep/workers/worker.h"
#include "cli/sweep/session.h"
#include "cli/usage/command.h"

static const cli_option options[] = {
    {"backend", 0, "NAME", "rccl or nccl (default: whichever is here); hip, cuda or cpu for our kernels; sim; replay"},
    {"budget", 0, "LIMIT", "points (200), a share of the grid (25%) or a time (90s, 5m); default 10%"},
    {"exhaustive", 0, NULL, "measure every point of the grid"},
    {"cold", 0, NULL, "start the adaptive sweep from the datasheet, not from the machine's calibration"},
    {"primitives", 0, NULL, "measure launch and flag round trip also where -c or --algo narrows the sweep"},
    {"beside", 0, "N[xCOUNT]", "time each call beside COUNT (default 4) products of N x N matrices, and those too"},
    {"resume", 0, NULL, "go on with the last unfinished sweep, with its options"},
    {"dry-run", 0, NULL, "list the points, and measure nothing"},
    {"emit-script", 0, NULL, "write the whole grid as rccl-tests commands, to -o or standard output"},
    {"verify", 0, "FILE", "measure the runtime with and without an exported CSV or environment file; may be repeated"},
    {"self-test", 0, NULL, "check every path of every back end that works here, and store nothing"},
    {"worker", 0, NULL, "for the processes that a sweep starts itself"},
    {0},
};

/* An option that a mode would pass over is refused, since it would have no effect. */
static bool check_modes(const cli_args *args, cb_error *err)
{
    static const char *const excluded[][2] = {
        {"verify", "self-test emit-script dry-run resume budget exhaustive points algo proto ctas chunk name"},
        {"self-test", "seed emit-script dry-run resume budget exhaustive points name"},
        {"beside", "verify self-test emit-script budget cold primitives"},
        {"emit-script", "dry-run resume budget name"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(excluded); i++) {
        const char *other = cli_any_of(args, excluded[i][1]);
        if (other && cli_has(args, excluded[i][0]))
            return cb_fail(err, "--%s does not go with --%s", excluded[i][0], other);
    }
    return !cli_has(args, "output") || cli_has(args, "emit-script") ||
           cb_fail(err, "-o is for --emit-script; measurements go into --db");
}

static int lead(const cli_args *args, cb_pool *pool, cb_error *err)
{
    if (!check_modes(args, err))
        return CLI_ERROR;
    if (cli_has(args, "verify"))
        return cli_sweep_verify(args, pool, err);
    return cli_has(args, "self-test") ? cli_sweep_self_test(args, pool, err) : cli_sweep_measure(args, pool, err);
}

static int run(const cli_args *args, cb_error *err)
{
    if (cli_has(args, "worker"))
        return cb_worker_serve(err) ? CLI_OK : CLI_ERROR;
    return cli_lead_pool(args, lead, err);
}

const cli_command cli_command_sweep = {
    .name = "sweep",
    .order = 45,
    .summary = "measure this node or job into the database",
    .example = "collbench sweep\n"
               "collbench sweep --backend sim -c allreduce -e 64M\n"
               "collbench sweep -c allreduce --algo ring,tree --proto ll,simple --ctas 8,32 -b 1M -e 1G\n"
               "collbench sweep --verify tuner.csv",
    .shared = CLI_SWEEP_OPTIONS "db output",
    .options = options,
    .run = run,
};
