#include "model/machine/machine.h"

#include <string.h>

const char *cb_basis_name(cb_basis basis)
{
    static const char *const names[] = {"fitted", "published", "extrapolated", "assumed"};
    return names[basis];
}

void cb_machine_init(cb_machine *machine)
{
    *machine = (cb_machine){.name = "",
                            .description = "",
                            .arch = "",
                            .policy = "",
                            .settings = "",
                            .default_policy = "",
                            .implementation = "rccl",
                            .runs = ""};
    const cb_param *params = cb_params();
    for (int param = 0; param < CB_PARAM_COUNT; param++)
        cb_machine_state(machine, param, params[param].initial, (cb_provenance){.basis = CB_ASSUMED});
}

void cb_machine_state(cb_machine *machine, int param, double value, cb_provenance provenance)
{
    machine->value[param] = machine->datasheet_value[param] = value;
    machine->provenance[param] = machine->datasheet_provenance[param] = provenance;
}

bool cb_machine_set(cb_machine *machine, const char *name, const char *value, cb_error *err)
{
    int param = cb_param_find(name, err);
    double parsed = 0;
    if (param < 0 || !cb_param_parse(param, value, &parsed, err))
        return false;
    if (!machine->edited)
        memcpy(machine->unedited_value, machine->value, sizeof machine->value);
    machine->edited = true;
    cb_machine_state(machine, param, parsed, (cb_provenance){.basis = CB_ASSUMED, .source = CB_SOURCE_SET});
    return true;
}

void cb_machine_forget(cb_machine *machine, bool hardware_too)
{
    const cb_param *params = cb_params();
    for (int param = 0; param < CB_PARAM_COUNT; param++)
        if (hardware_too || !params[param].is_hardware)
            cb_machine_state(machine, param, machine->datasheet_value[param], machine->datasheet_provenance[param]);
    machine->evidence_count = machine->wrong_count = 0;
    cb_machine_set_runs(machine, "");
}

const cb_links *cb_machine_links(const cb_machine *machine, int node_ranks)
{
    bool fits = machine->links && node_ranks <= cb_links_gpus(machine->links);
    return fits && machine->value[CB_P_TOPOLOGY] == CB_MESH ? machine->links : NULL;
}

bool cb_has_virtual_ranks(const char *implementation)
{
    return g_str_has_suffix(implementation, "-virtual");
}

bool cb_arch_matches(const char *arch, const char *family)
{
    while (*family && *family != '-' && *family != ':')
        if (*arch++ != *family++)
            return false;
    return true;
}
