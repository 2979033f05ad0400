#include "model/summary.h"

#include <string.h>

#include "model/step_loads.h"

/* Finds each step's phase and kind, and its most repeats. */
static void survey_steps(const cb_plan *plan, int ranks, cb_step *steps)
{
    for (int rank = 0; rank < ranks; rank++)
        for (int group = 0; group < plan->groups; group++)
            for (uint32_t phase = 0; phase < plan->phase_count; phase++) {
                cb_program program = cb_plan_program(plan, rank, group, phase);
                for (uint32_t at = 0; at < program.ops; at++) {
                    const cb_op *op = cb_plan_op(plan, program.first_op + at);
                    steps[op->step].kind = op->kind;
                    steps[op->step].mover = op->mover;
                    steps[op->step].phase = phase;
                    steps[op->step].tours_blocks |= op->block.per_repeat && (int)op->repeat + 1 >= plan->ranks;
                    steps[op->step].repeat = MAX(steps[op->step].repeat, op->repeat);
                }
            }
    /* A step that no rank runs stays with the one before it. */
    for (uint32_t step = 1; step < plan->steps; step++)
        steps[step].phase = MAX(steps[step].phase, steps[step - 1].phase);
}

static bool runs_alongside(const cb_plan *plan, int ranks, const cb_phase_summary *phases, uint32_t phase)
{
    for (uint32_t i = phase - 1; i <= phase; i++)
        if (!phases[i].moves || phases[i].uses_fifos || phases[i].uses_queues)
            return false;
    for (int rank = 0; rank < ranks; rank++)
        if (cb_plan_program(plan, rank, 0, phase - 1).ops && cb_plan_program(plan, rank, 0, phase).ops)
            return false;
    return true;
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
        if (summary->phases[phase].uses_fifos && !summary->phases[phase].chain.cyclic)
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

cb_summary *cb_summary_make(const cb_machine *machine, const cb_call *call, const cb_layout *layout,
                            const cb_plan *plan, int ranks, const cb_phase_summary *phases)
{
    cb_summary *summary = g_malloc0(sizeof *summary + plan->steps * sizeof(cb_step));
    summary->groups = plan->groups;
    summary->phase_count = plan->phase_count;
    summary->step_count = plan->steps;
    memcpy(summary->phases, phases, sizeof summary->phases);
    survey_steps(plan, ranks, summary->steps);
    for (uint32_t phase = 1; phase < plan->phase_count; phase++)
        summary->phases[phase].alongside = runs_alongside(plan, ranks, phases, phase);
    cb_tally_steps(machine, call, plan, ranks, resident_share(layout), summary->steps);
    for (const cb_step *step = summary->steps; step < summary->steps + plan->steps; step++) {
        summary->has_barriers |= cb_is_barrier(step->kind);
        summary->synchronises |= step->kind != CB_OP_MOVE || step->access.takes_fifo;
        summary->fills_queues |= step->mover == CB_MOVER_SDMA;
    }
    return append_chains(summary, machine, call, plan);
}

cb_summary *cb_summary_scale(const cb_summary *base, const cb_layout *layout, int times)
{
    cb_summary *summary = g_memdup2(base, size_of(base));
    for (cb_step *step = summary->steps; step < summary->steps + summary->step_count; step++) {
        double factor = resident_share(layout) * (summary->phases[step->phase].split == CB_SPLIT_FIRST ? 1 : times);
        step->link_reads *= factor;
        step->link_writes *= factor;
        step->nic_load *= factor;
        step->proxy_load *= factor;
        step->hbm_load *= factor;
        if (layout->choice.algorithm->protocols_alike && summary->phases[step->phase].uses_fifos)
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
