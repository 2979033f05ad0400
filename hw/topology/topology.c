#include "hw/topology/topology.h"

#include <math.h>

#include "hw/topology/wiring.h"
#include "model/base/builtin.h"
#include "model/base/intern.h"
#include "model/machine/known_gpus.h"

/* The driver rounds a link's rate; 76 GB/s are the brochure's 76.8. */
static const double SAME_WITHIN = 0.02;

/* Products of one architecture differ in their CUs. */
const char *cb_topology_load_machine(const cb_topology *topology, cb_machine *machine, cb_error *err)
{
    const char *usual = cb_known_gpu_find("", topology->arch).machine;
    if (cb_machine_load(usual, machine, NULL) && (!topology->cus || machine->value[CB_P_CU_COUNT] == topology->cus))
        return usual;
    for (const cb_builtin *file = cb_builtin_machines; topology->cus && file->name; file++)
        if (cb_machine_load(file->name, machine, NULL) && cb_arch_matches(machine->arch, topology->arch) &&
            machine->value[CB_P_CU_COUNT] == topology->cus)
            return file->name;
    return cb_machine_load(usual, machine, err) ? usual : NULL;
}

/* Returns whether the value changes. */
static bool take(cb_machine *machine, int param, double value, const char *source)
{
    const cb_param *about = &cb_params()[param];
    double before = machine->value[param];
    if ((value <= 0 && param != CB_P_TOPOLOGY) || value < about->least || value > about->most)
        return false;
    value = param == CB_P_LINK_PEAK && fabs(value / before - 1) < SAME_WITHIN ? before : value;
    cb_machine_state(machine, param, value, (cb_provenance){.basis = CB_PUBLISHED, .source = source});
    return value != before;
}

/* A lone GPU shows nothing of the links. On a machine with switches, a driver lists every pair, at a rate that is not
 * a port's; NCCL's own topology tells switches from pairs. */
static cb_wiring take_wiring(const cb_topology *topology, cb_machine *machine, bool *is_other)
{
    if (topology->gpus < 2 && !topology->switch_links)
        return (cb_wiring){.description = "alone"};
    cb_wiring wiring = cb_wiring_of(topology, machine->value[CB_P_LINK_PEAK]);
    if (machine->value[CB_P_TOPOLOGY] == CB_SWITCH && wiring.topology == CB_MESH && !wiring.links &&
        cb_arch_matches(machine->arch, topology->arch) && cb_arch_matches(topology->arch, "gfx"))
        return (cb_wiring){.description = "behind switches"};
    *is_other |= machine->links != wiring.links;
    machine->links = wiring.links;
    *is_other |= take(machine, CB_P_TOPOLOGY, wiring.topology, topology->source);
    *is_other |= take(machine, CB_P_LINK_PEAK, wiring.peak_gbps, topology->source);
    return wiring;
}

bool cb_topology_apply(const cb_topology *topology, cb_machine *machine)
{
    const struct {
        int param;
        double value;
    } facts[] = {
        {CB_P_NODE_GPUS, topology->gpus},           {CB_P_CU_WARPS, topology->cu_warps},
        {CB_P_CU_LDS, (double)topology->lds_bytes}, {CB_P_SDMA_ENGINES, topology->sdma_engines},
        {CB_P_SDMA_QUEUES, topology->sdma_queues},  {CB_P_NIC_COUNT, topology->nics},
        {CB_P_NIC_PEAK, topology->nic_gbps},
    };
    bool is_other = !cb_arch_matches(machine->arch, topology->arch);
    cb_wiring wiring = take_wiring(topology, machine, &is_other);
    is_other |= take(machine, CB_P_CU_COUNT, topology->cus, topology->source);
    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++)
        take(machine, facts[i].param, facts[i].value, topology->source);
    if (!cb_arch_matches(machine->arch, topology->arch))
        machine->arch = cb_intern(topology->arch);
    if (is_other)
        cb_machine_forget(machine, true);
    g_autofree char *description = g_strdup_printf("%d x %s %s, from its %s", topology->gpus, topology->arch,
                                                   wiring.description, topology->source);
    machine->description = cb_intern(description);
    return is_other;
}
