#include "model/cost/step/slowdown.h"
#include "tune/step/pricing.h"
#include "tune/step/summary.h"

/* The slowdown's 90% interval as factors: where it was measured (docs/jobs.md), and where it was not. */
static const double MEASURED_SLOWDOWN[] = {0.5, 1.4}, ASSUMED_SLOWDOWN[] = {0, 2};

bool cb_workload_has_step(const cb_workload *workload)
{
    if (!cb_recording_is_trace(&workload->recording) || !workload->groups->len)
        return false;
    const cb_timeline *timeline = cb_recording_timeline(&workload->recording, 0);
    for (guint i = 0; i < timeline->ops->len; i++)
        if (cb_timeline_op(timeline, i)->kind == CB_TRACED_COMPUTE)
            return true;
    return false;
}

static double *least_traced_us(const cb_workload *workload)
{
    double *least_us = g_new0(double, workload->groups->len + 1);
    for (guint rank = 0; rank < workload->recording.timelines->len; rank++) {
        const cb_timeline *timeline = cb_recording_timeline(&workload->recording, rank);
        for (guint i = 0; i < timeline->ops->len; i++) {
            const cb_traced_op *op = cb_timeline_op(timeline, i);
            if (op->group != CB_NO_INDEX && (least_us[op->group] == 0 || op->time_us < least_us[op->group]))
                least_us[op->group] = op->time_us;
        }
    }
    return least_us;
}

cb_job_step *cb_job_step_new(const cb_workload *workload, const cb_machine *machine)
{
    const cb_recording *recording = &workload->recording;
    const cb_workload_entry *groups = (const cb_workload_entry *)workload->groups->data;
    g_autofree cb_call *calls = g_new0(cb_call, workload->groups->len + 1);
    for (guint i = 0; i < workload->groups->len; i++)
        calls[i] = groups[i].call;
    cb_job_step step = {.workload = workload,
                        .groups = groups,
                        .group_count = workload->groups->len,
                        .least_traced_us = least_traced_us(workload),
                        .all = cb_step_new(recording, CB_ALL_TIMELINES, calls, machine)};
    if (recording->timelines->len > 1)
        step.pacing = cb_step_new(recording, cb_pacing_timeline(recording), calls, machine);
    return g_memdup2(&step, sizeof step);
}

void cb_job_step_free(cb_job_step *step)
{
    if (!step)
        return;
    cb_step_free(step->all);
    cb_step_free(step->pacing);
    g_free(step->least_traced_us);
    g_free(step);
}

const cb_step_graph *cb_job_step_graph(const cb_job_step *step)
{
    return step->all;
}

cb_answer *cb_job_step_answers(const cb_job_step *step, const cb_scenario *scenario)
{
    cb_answer *answers = g_new0(cb_answer, step->group_count + 1);
    for (guint i = 0; i < step->group_count; i++) {
        answers[i] = cb_decide(scenario, &step->groups[i].call);
        if (step->groups[i].call.collective == CB_SENDRECV)
            answers[i].refusal = "a send waits for its peer";
        cb_expect(scenario, &step->groups[i].call, &answers[i]);
    }
    for (guint i = 0; i < step->group_count; i++)
        cb_price(scenario, &step->groups[i].call, &answers[i]);
    return answers;
}

/* The host drives the copy engines, and a kernel fills SDMA queues. */
cb_step_load cb_answer_load(const cb_machine *machine, const cb_call *call, const cb_answer *answer)
{
    const cb_choice *choice = &answer->decision.choice;
    if (answer->refusal)
        return (cb_step_load){.time_us = NAN};
    cb_kernel kernel = choice->algorithm->kernels[choice->proto];
    return cb_step_load_of(machine, call, answer->time.time_us, kernel == CB_KERNEL_CE ? 0 : answer->time.lanes,
                           kernel == CB_KERNEL_CE || kernel == CB_KERNEL_GIN);
}

cb_step_load *cb_job_step_loads(const cb_job_step *step, const cb_scenario *scenario)
{
    g_autofree cb_answer *answers = cb_job_step_answers(step, scenario);
    cb_step_load *loads = g_new0(cb_step_load, step->group_count + 1);
    for (guint i = 0; i < step->group_count; i++)
        loads[i] = cb_answer_load(cb_scenario_machine(scenario), &step->groups[i].call, &answers[i]);
    return loads;
}

/* One way in which the predictions could be off. The first two are -1, 0 or 1: an end of the interval, or its middle.
 */
typedef struct {
    int level; /* all calls are faster or slower, before as after */
    int gain;
    double slowdown;
    bool as_traced; /* no call is faster than it was traced */
} deviation;

static cb_step_times replay(const cb_job_step *step, const cb_step_graph *graph, const cb_machine *machine,
                            const cb_group_change *changes, bool after, deviation off)
{
    g_autofree cb_machine *scaled = g_memdup2(machine, sizeof *machine);
    for (int param = CB_P_OVERLAP_CU; param <= CB_P_OVERLAP_CALL; param++)
        scaled->value[param] *= off.slowdown;
    g_autofree cb_step_load *loads = g_new0(cb_step_load, step->group_count + 1);
    for (guint i = 0; i < step->group_count; i++) {
        const cb_group_change *change = &changes[i];
        const cb_estimate *was = &change->before.time;
        double level_us = !off.level      ? was->time_us
                          : off.level < 0 ? cb_estimate_low_us(was)
                                          : cb_estimate_high_us(was);
        level_us = off.as_traced ? fmax(level_us, step->least_traced_us[i]) : level_us;
        double gain = !off.gain ? change->gain.mean : off.gain < 0 ? change->gain.low : change->gain.high;
        cb_answer answer = after ? change->after : change->before;
        answer.time.time_us = level_us / exp(after ? gain : 0);
        loads[i] =
            isnan(gain) ? (cb_step_load){.time_us = NAN} : cb_answer_load(machine, &step->groups[i].call, &answer);
    }
    return cb_step_replay(graph, scaled, loads, NULL);
}

static double gain_if(const cb_job_step *step, const cb_machine *before, const cb_machine *after,
                      const cb_group_change *changes, deviation off)
{
    const cb_step_graph *graph = cb_job_step_pacing(step);
    return log(replay(step, graph, before, changes, false, off).step_us /
               replay(step, graph, after, changes, true, off).step_us);
}

cb_step_change cb_job_step_weigh(const cb_job_step *step, const cb_step_graph *graph, const cb_machine *before,
                                 const cb_machine *after, const cb_group_change *changes)
{
    const deviation none = {.slowdown = 1};
    cb_step_change change = {.before = replay(step, graph, before, changes, false, none),
                             .after = replay(step, graph, after, changes, true, none),
                             .slowdown_basis = cb_slowdown_basis(after, &step->workload->recording.gpu)};
    double mean = log(change.before.step_us / change.after.step_us);
    change.gain = (cb_gain){.mean = mean, .low = mean, .high = mean, .basis = change.slowdown_basis};
    for (guint i = 0; i < step->group_count; i++) {
        change.untouched_calls += isnan(changes[i].gain.mean) ? step->groups[i].count : 0;
        if (changes[i].gain.low < changes[i].gain.high)
            change.gain.basis = MAX(change.gain.basis, changes[i].gain.basis);
    }
    double shift = mean - gain_if(step, before, after, changes, none);
    for (int corner = 0; corner < 8; corner++) {
        const double *slowdowns = change.slowdown_basis == CB_ASSUMED ? ASSUMED_SLOWDOWN : MEASURED_SLOWDOWN;
        deviation off = {.level = corner & 1 ? 1 : -1, .gain = corner & 2 ? 1 : -1, .slowdown = slowdowns[corner / 4]};
        double gain = gain_if(step, before, after, changes, off);
        /* The pacing rank may gain more than the job or less, and the interval has to hold for both. */
        change.gain.low = fmin(change.gain.low, gain + fmin(shift, 0));
        change.gain.high = fmax(change.gain.high, gain + fmax(shift, 0));
    }
    return change;
}

double cb_job_step_least_gain(const cb_job_step *step, const cb_machine *machine, const cb_group_change *changes)
{
    cb_step_change change = cb_job_step_weigh(step, cb_job_step_pacing(step), machine, machine, changes);
    double slowdown = (change.slowdown_basis == CB_ASSUMED ? ASSUMED_SLOWDOWN : MEASURED_SLOWDOWN)[0];
    deviation off = {.gain = -1, .slowdown = slowdown, .as_traced = true};
    return fmin(change.gain.low, gain_if(step, machine, machine, changes, off));
}

static cb_group_change *changes_between(const cb_job_step *step, const cb_scenario *before, const cb_scenario *after)
{
    g_autofree cb_answer *was = cb_job_step_answers(step, before), *is = cb_job_step_answers(step, after);
    cb_group_change *changes = g_new0(cb_group_change, step->group_count + 1);
    for (guint i = 0; i < step->group_count; i++)
        changes[i] = (cb_group_change){was[i], is[i], cb_gain_between(&was[i], &is[i])};
    return changes;
}

cb_step_change cb_job_step_compare(const cb_job_step *step, const cb_scenario *before, const cb_scenario *after)
{
    g_autofree cb_group_change *changes = changes_between(step, before, after);
    return cb_job_step_weigh(step, step->all, cb_scenario_machine(before), cb_scenario_machine(after), changes);
}

cb_gain cb_job_step_gain(const cb_job_step *step, const cb_scenario *before, const cb_scenario *after)
{
    g_autofree cb_group_change *changes = changes_between(step, before, after);
    const cb_step_graph *graph = cb_job_step_pacing(step);
    return cb_job_step_weigh(step, graph, cb_scenario_machine(before), cb_scenario_machine(after), changes).gain;
}

bool cb_group_change_assure(cb_group_change *change, const cb_scenario *scenario, const cb_call *call)
{
    change->gain = cb_gain_between(&change->before, &change->after);
    double assured = isnan(change->gain.mean)
                         ? -INFINITY
                         : cb_gain_assured(scenario, call, &change->before, &change->after, &change->gain);
    change->gain.low = isfinite(assured) ? fmin(assured, change->gain.low) : change->gain.low;
    return isfinite(assured);
}

double cb_job_step_assured(const cb_job_step *step, const cb_scenario *before, const cb_scenario *after)
{
    g_autofree cb_group_change *changes = changes_between(step, before, after);
    const cb_machine *machine = cb_scenario_machine(before);
    bool changed = false;
    for (guint i = 0; i < step->group_count; i++) {
        if (cb_same_decision(&changes[i].before.decision, &changes[i].after.decision))
            continue;
        if (!cb_group_change_assure(&changes[i], before, &step->groups[i].call))
            return -INFINITY;
        changed = true;
    }
    double likely = changed ? gain_if(step, machine, machine, changes, (deviation){.slowdown = 1}) : 0;
    return likely > 0 ? cb_job_step_least_gain(step, machine, changes) : likely;
}
