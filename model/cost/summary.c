#include "model/cost/summary.h"

#include <string.h>

#include "model/cost/step_loads.h"

/* Finds each step's phase and kind, and its most repeats. */
static void survey_steps(const cb_plan *plan, const cb_symmetry *kept, cb_step *steps)
{
    for (cb_kept_program own = {.rank = -1}; cb_next_kept(plan, kept, &own);)
        for (uint32_t phase = 0; phase < plan->phase_count; phase++) {
            cb_program program = cb_plan_program(plan, own.rank, own.group, phase);
            for (uint32_t at = 0; at < program.ops; at++) {
                const cb_op *op = cb_plan_op(plan, program.first_op + at);
                cb_step *step = &steps[op->step];
                step->kind = op->kind;
                step->mover = op->mover;
                step->phase = phase;
                step->repeat = MAX(step->repeat, op->batched ? 1 : op->repeat);
                step->blocks = MAX(step->blocks, op->batched ? op->repeat : op->more_blocks + 1);
            }
        }
    /* A step that no rank runs stays with the one before it. */
    for (uint32_t step = 1; step < plan->steps; step++)
        steps[step].phase = MAX(steps[step].phase, steps[step - 1].phase);
}

static bool runs_alongside(const cb_plan *plan, const cb_symmetry *kept, const cb_phase_traits *phases, uint32_t phase)
{
    for (uint32_t i = phase - 1; i <= phase; i++)
        if (!phases[i].moves || phases[i].uses_fifos || phases[i].uses_queues)
            return false;
    for (cb_kept_program own = {.rank = -1}; cb_next_kept(plan, kept, &own);)
        if (cb_plan_program(plan, own.rank, 0, phase - 1).ops && cb_plan_program(plan, own.rank, 0, phase).ops)
            return false;
    return true;
}

static bool has_one_move_each(const cb_plan *plan, const cb_symmetry *kept, uint32_t phase)
{
    for (cb_kept_program own = {.rank = -1}; cb_next_kept(plan, kept, &own);) {
        cb_program program = cb_plan_program(plan, own.rank, own.group, phase);
        if (program.ops > 1 || (program.ops && cb_plan_op(plan, program.first_op)->repeat > 1))
            return false;
    }
    return true;
}

/* Whether each rank does what every other does, so that a flag comes when the rank's own has gone. */
static bool in_lockstep(const cb_call *call, const cb_outline *outline)
{
    return outline->gpus_alike || (outline->nodes_alike && call->ranks == call->nodes);
}

/* Moves between barriers or, in lockstep, between flags; chains in which each rank has one move; and FIFOs that all
 * ranks step through together: across nodes, one ring. Within a node also relays whose groups share no link, and puts
 * that each have a signal. */
static bool is_known_phase(const cb_call *call, const cb_layout *layout, const cb_plan *plan, const cb_symmetry *kept,
                           const cb_summary *summary, uint32_t phase)
{
    const cb_phase_traits *traits = &summary->plan.phases[phase];
    uint32_t moves = 0, flags = 0;
    double link_writes = 0;
    for (const cb_step *step = summary->steps; step < summary->steps + summary->step_count; step++)
        if (step->phase == phase && !cb_is_barrier(step->kind)) {
            *(step->kind == CB_OP_MOVE ? &moves : &flags) += step->repeat;
            link_writes = MAX(link_writes, step->link_writes);
        }
    if (cb_is_relay(&summary->plan, phase))
        return call->nodes == 1 && link_writes <= cb_plan_group_lanes(plan, 0);
    if (traits->uses_fifos)
        return !flags && (traits->chain.cyclic ? call->nodes == 1 || plan->fifo_ports == 1
                                               : has_one_move_each(plan, kept, phase));
    if (traits->uses_queues)
        return call->nodes == 1 && !(moves && flags);
    return !flags || in_lockstep(call, &layout->outline);
}

/* Only the algorithms that are written in C have been held against the simulator, and only with even blocks. */
static bool is_known_shape(const cb_call *call, const cb_layout *layout, const cb_plan *plan, const cb_symmetry *kept,
                           const cb_summary *summary)
{
    bool known = cb_algorithm_is_compiled(layout->choice.algorithm);
    for (uint32_t phase = 0; phase < plan->phase_count; phase++)
        known &= is_known_phase(call, layout, plan, kept, summary, phase);
    return known && call->collective != CB_ALLTOALLV;
}

/* On a graph, plain moves and rings still go at the pace of their fullest link. Chains, engines and flags do not. */
static bool suits_links(const cb_machine *machine, const cb_summary *summary)
{
    if (cb_fabric_is_even(machine))
        return true;
    for (const cb_step *step = summary->steps; step < summary->steps + summary->step_count; step++)
        if (step->kind == CB_OP_WAIT)
            return false;
    return !summary->chain_count && !cb_fabric_is_slowed(machine);
}

static double resident_share(const cb_layout *layout)
{
    return MIN(1, (double)layout->resident_lanes / layout->lanes);
}

static size_t size_of(const cb_summary *summary)
{
    return sizeof *summary + summary->step_count * sizeof(cb_step) + summary->chain_count * sizeof(cb_fifo_chain) +
           summary->stage_count * sizeof(cb_stage);
}

static cb_summary *append_chains(cb_summary *summary, const cb_machine *machine, const cb_call *call,
                                 const cb_plan *plan)
{
    g_autoptr(GArray) chains = g_array_new(FALSE, FALSE, sizeof(cb_fifo_chain));
    g_autoptr(GArray) stages = g_array_new(FALSE, FALSE, sizeof(cb_stage));
    for (uint32_t phase = 0; phase < plan->phase_count; phase++)
        if (summary->plan.phases[phase].uses_fifos && !summary->plan.phases[phase].chain.cyclic)
            cb_critical_chains(machine, call, plan, phase, chains, stages);
    if (!chains->len)
        return summary;
    summary->chain_count = chains->len;
    summary->stage_count = stages->len;
    summary = g_realloc(summary, size_of(summary));
    memcpy(cb_summary_chains(summary), chains->data, chains->len * sizeof(cb_fifo_chain));
    memcpy(cb_summary_stages(summary), stages->data, stages->len * sizeof(cb_stage));
    return summary;
}

cb_summary *cb_plan_loads(const cb_machine *machine, const cb_call *call, const cb_layout *layout, const cb_plan *plan,
                          const cb_symmetry *kept, const cb_plan_traits *traits)
{
    cb_summary *summary = g_malloc0(sizeof *summary + plan->steps * sizeof(cb_step));
    summary->plan = *traits;
    summary->step_count = plan->steps;
    for (uint32_t phase = 1; phase < plan->phase_count; phase++)
        summary->plan.phases[phase].alongside = runs_alongside(plan, kept, traits->phases, phase);
    survey_steps(plan, kept, summary->steps);
    cb_tally_steps(machine, call, plan, kept, resident_share(layout), summary->steps);
    return summary;
}

/* Chains are followed through all ranks, and uneven links differ from GPU to GPU. */
static cb_symmetry least_kept(const cb_machine *machine, const cb_call *call, const cb_layout *layout)
{
    cb_symmetry kept = layout->outline.pipelined ? cb_symmetry_none(call) : cb_symmetry_of(machine, call, layout);
    if (!cb_fabric_is_even(machine)) {
        kept.turns = 1;
        kept.turns_groups = false;
    }
    return kept;
}

bool cb_plan_summarise(const cb_machine *machine, const cb_call *call, const cb_layout *layout, const cb_symmetry *kept,
                       cb_summary **summary, cb_error *err)
{
    cb_symmetry symmetry = kept ? *kept : least_kept(machine, call, layout);
    cb_plan_traits traits;
    g_autofree cb_plan *plan = cb_plan_build_kept(machine, call, layout, &symmetry, &traits, err);
    if (!plan)
        return false;
    cb_summary *loads = cb_plan_loads(machine, call, layout, plan, &symmetry, &traits);
    bool known = is_known_shape(call, layout, plan, &symmetry, loads);
    *summary = known ? append_chains(loads, machine, call, plan) : loads;
    (*summary)->has_closed_form = known && suits_links(machine, *summary);
    return true;
}

cb_summary *cb_summary_scale(const cb_summary *base, const cb_layout *layout, int times)
{
    cb_summary *summary = g_memdup2(base, size_of(base));
    for (cb_step *step = summary->steps; step < summary->steps + summary->step_count; step++) {
        double factor =
            resident_share(layout) * (summary->plan.phases[step->phase].split == CB_SPLIT_FIRST ? 1 : times);
        step->link_reads *= factor;
        step->link_writes *= factor;
        step->nic_load *= factor;
        step->proxy_load *= factor;
        step->hbm_load *= factor;
        if (layout->choice.algorithm->protocols_alike && summary->plan.phases[step->phase].uses_fifos)
            step->mover = cb_mover_of(&layout->choice);
    }
    cb_stage *stages = cb_summary_stages(summary);
    for (cb_stage *stage = stages; stage < stages + summary->stage_count; stage++)
        for (int kind = 0; kind < CB_MEETS_COUNT; kind++) {
            stage->link.meets[kind].chunks *= (float)times;
            stage->nic.meets[kind].chunks *= (float)times;
        }
    return summary;
}
