#include <unistd.h>

#include "cli/usage/command.h"
#include "hw/topology/topology.h"
#include "model/base/intern.h"

static bool read_topology(const char *path, cb_topology *topology, cb_error *err)
{
    if (!path && access(CB_KFD_TOPOLOGY, F_OK) != 0)
        return cb_fail(err,
                       "found no AMD GPU driver here (%s); name a copy of that folder, or the XML file that "
                       "RCCL or NCCL writes to NCCL_TOPO_DUMP_FILE",
                       CB_KFD_TOPOLOGY);
    path = path ? path : CB_KFD_TOPOLOGY;
    return (g_file_test(path, G_FILE_TEST_IS_DIR) ? cb_topology_read_kfd : cb_topology_read_xml)(path, topology, err);
}

static bool describe(const cli_args *args, const cb_topology *topology, cb_machine *machine, cb_error *err)
{
    const char *base = cli_text(args, "machine", NULL);
    if (base ? !cb_machine_load(base, machine, err) : !(base = cb_topology_load_machine(topology, machine, err)))
        return false;
    bool is_other = cb_topology_apply(topology, machine);
    machine->name = cb_intern(cli_text(args, "name", args->operand_count ? topology->arch : g_get_host_name()));
    cli_note("%s; the rest is %s's%s", machine->description, base,
             is_other ? " datasheet, whose GPUs or links differ" : "");
    return true;
}

static int run(const cli_args *args, cb_error *err)
{
    cb_topology topology;
    g_autofree cb_machine *machine = g_new(cb_machine, 1);
    if (args->operand_count > 1) {
        cb_error_set(err, "probe reads one topology, not %d", args->operand_count);
        return CLI_ERROR;
    }
    bool ok = read_topology(args->operand_count ? args->operands[0] : NULL, &topology, err) &&
              describe(args, &topology, machine, err) && cb_machine_save(machine, cli_text(args, "output", "-"), err);
    return ok ? CLI_OK : CLI_ERROR;
}

static const cli_option options[] = {
    {"machine", 'm', "NAME|FILE", "supplies what the topology does not say (default: the built-in with such GPUs)"},
    {"name", 0, "NAME", "of the new machine (default: this host's, or for a file the architecture)"},
    {0},
};

const cli_command cli_command_probe = {
    .name = "probe",
    .order = 40,
    .operands = "[KFD_FOLDER|TOPOLOGY.xml]",
    .summary = "write the machine file of this node",
    .example = "collbench probe -o node.yaml\n"
               "collbench probe topo.xml -o node.yaml",
    .shared = "output",
    .options = options,
    .run = run,
};
