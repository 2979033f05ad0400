#include "diagnose/causes.h"

#include <math.h>
#include <string.h>

#include "model/base/intern.h"
#include "model/base/units.h"
#include "predict/gain.h"

/* A cause must take away this share of the distance between the sound model and the measurements. */
static const double explained_share = 0.6;

/* Machines of one type differ by less than this. */
static const double near_factor = 1.5;

/* Bandwidths within this factor of each other are level. */
static const double level_factor = 1.2;

void cb_machine_make_sound(cb_machine *machine)
{
    machine->value[CB_P_POLL_SCOPE] = CB_POLL_SYSTEM;
    machine->value[CB_P_LINK_SLOW_RATE] = 1;
}

static cb_sample made_sound(cb_sample sample)
{
    sample.call.offset = 0;
    if (sample.choice.rings && sample.by_runtime) /* the runtime's channels grow with its rings */
        sample.choice.ctas *= MAX(sample.call.ranks - 1, 1);
    sample.choice.rings = 0;
    return sample;
}

static bool estimate(cb_predictor *predictor, const cb_sample *sample, cb_estimate *time, cb_error *err)
{
    return cb_predictor_time(predictor, &sample->call, &sample->choice, sample->by_runtime, time, err);
}

bool cb_predict_sound(cb_predictor *predictor, cb_held *curve, size_t count, cb_error *err)
{
    const cb_choice *next = NULL; /* what the runtime switches to above this size */
    for (size_t i = count; i-- > 0;) {
        cb_sample sample = made_sound(curve[i].sample);
        cb_estimate recorded, other;
        if (!estimate(predictor, &sample, &curve[i].sound, err) ||
            !estimate(predictor, &curve[i].sample, &recorded, err))
            return false;
        curve[i].as_recorded_us = recorded.time_us;
        if (i + 1 < count && !cb_same_kernel(&sample.choice, &curve[i + 1].sample.choice))
            next = &curve[i + 1].sample.choice;
        /* Only a fitted model can tell that another kernel would be faster. A gain is sure where times are not, since
         * what the whole machine differs by cancels in it. */
        if (!next || !sample.by_runtime || !cb_predictor_time(predictor, &sample.call, next, true, &other, NULL) ||
            other.basis != CB_FITTED)
            continue;
        cb_gain gain = cb_gain_between(&(cb_answer){.decision.choice = sample.choice, .time = curve[i].sound},
                                       &(cb_answer){.decision.choice = *next, .time = other});
        if (cb_gain_verdict_of(&gain) == CB_FASTER)
            curve[i].sound = other;
    }
    return true;
}

/* The share of the distance that is left by this predictor, and with this kernel if it is not NULL. */
static double unexplained(const cb_symptom *symptom, cb_predictor *predictor, const cb_choice *kernel)
{
    double before = 0, after = 0;
    for (size_t i = symptom->first; i < symptom->end; i++) {
        const cb_held *held = &symptom->curve[i];
        cb_sample sample = made_sound(held->sample);
        cb_estimate time;
        if (kernel) {
            sample.choice.algorithm = kernel->algorithm;
            sample.choice.proto = kernel->proto;
        }
        if (!estimate(predictor, &sample, &time, NULL))
            return INFINITY;
        before += fabs(log(sample.time_us / held->sound.time_us));
        after += fabs(log(sample.time_us / time.time_us));
    }
    return after / before;
}

static double unexplained_on(const cb_symptom *symptom, const cb_machine *machine)
{
    g_autoptr(cb_predictor) predictor = cb_predictor_new(machine, (cb_engine){0});
    return unexplained(symptom, predictor, NULL);
}

/* What a cause does to a time must be its own doing, and not that of the kernel that ran. */
static bool explains(const cb_symptom *symptom, double left)
{
    return left < 1 - explained_share && left < 0.8 * unexplained(symptom, symptom->predictor, NULL);
}

static const char *stalled_poll(const cb_symptom *symptom)
{
    g_autofree cb_machine *machine = g_memdup2(cb_predictor_machine(symptom->predictor), sizeof *machine);
    machine->value[CB_P_POLL_SCOPE] = CB_POLL_NONTEMPORAL;
    machine->value[CB_P_FIFO_ALLOCATOR] = CB_FIFO_VMM;
    if (!explains(symptom, unexplained_on(symptom, machine)))
        return NULL;
    return "LL and LL128 flags seem to be polled with a non-temporal load on FIFOs from VMM; try "
           "NCCL_CUMEM_ENABLE=0, or a release with the system-scope poll";
}

/* The largest size decides, since that is where links alone set the time. */
static const char *single_ring(const cb_symptom *symptom)
{
    const cb_held *last = &symptom->curve[symptom->end - 1];
    const cb_call *call = &last->sample.call;
    cb_sample one = last->sample;
    one.choice.rings = 1;
    cb_estimate time;
    if (call->nodes > 1 || call->ranks < 5 || call->ranks > 7 || !estimate(symptom->predictor, &one, &time, NULL) ||
        time.time_us < near_factor * last->sound.time_us || last->sample.time_us < time.time_us / near_factor ||
        (last->sample.choice.rings != 1 && last->sample.time_us > time.time_us * near_factor))
        return NULL;
    return cb_intern_line("at %d ranks of a mesh RCCL lays a single ring, and gets one link's bandwidth; "
                          "4 or 8 ranks use every link",
                          call->ranks);
}

static const char *late_threshold(const cb_symptom *symptom)
{
    const cb_held *curve = symptom->curve, *last = &curve[symptom->end - 1];
    if (!last->sample.by_runtime)
        return NULL;
    /* The runtime keeps a kernel that the policy gives the first of these sizes, or smaller ones. */
    const cb_choice *kept = NULL;
    for (size_t i = symptom->first + 1; i-- > 0 && !kept;)
        if ((i == symptom->first || !cb_same_kernel(&curve[i].sample.choice, &curve[i + 1].sample.choice)) &&
            unexplained(symptom, symptom->predictor, &curve[i].sample.choice) < 1 - explained_share)
            kept = &curve[i].sample.choice;
    bool recovers = symptom->end < symptom->count;
    if (!recovers || (!kept && last[1].sample.time_us > 0.8 * last->sample.time_us))
        return NULL;
    cb_size_text next = cb_show_size(last[1].sample.call.bytes);
    if (!kept)
        return cb_intern_line("%s takes less time than the size below it, so the runtime switches too late", next.text);
    return cb_intern_line("the times are those of %s, which the runtime keeps until %s",
                          cb_choice_format(&(cb_choice){kept->algorithm, kept->proto}).text, next.text);
}

static bool has_ragged_slices(const cb_symptom *symptom)
{
    for (size_t i = symptom->first; i < symptom->end; i++)
        if (!cb_collective_is_sliced(symptom->curve[i].sample.call.collective) ||
            cb_call_slice_bytes(&symptom->curve[i].sample.call) % 16 == 0)
            return false;
    return true;
}

static const char *misalignment(const cb_symptom *symptom)
{
    uint32_t offset = symptom->curve[symptom->first].sample.call.offset;
    if (offset && symptom->curve[symptom->end - 1].as_recorded_us > symptom->curve[symptom->end - 1].sound.time_us)
        return cb_intern_line("the buffers miss their alignment by %u bytes; align them to 256", offset);
    return has_ragged_slices(symptom) && symptom->curve[symptom->first].sample.call.bytes > 64 * CB_KIB
               ? "each rank's slice is no multiple of 16 bytes; pad the message"
               : NULL;
}

/* True if the bandwidth has levelled off by the largest size, and no size got much beyond that level. */
static bool is_capped(const cb_symptom *symptom)
{
    const cb_sample *last = &symptom->curve[symptom->count - 1].sample;
    double level = cb_call_algbw(&last->call, last->time_us), before = 0;
    for (size_t i = 0; i + 1 < symptom->count; i++)
        before = fmax(before, cb_call_algbw(&symptom->curve[i].sample.call, symptom->curve[i].sample.time_us));
    return symptom->end == symptom->count && fabs(log(before / level)) < log(level_factor);
}

/* A link's rate can be set to fit almost any loss, so the run must leave nothing else: no network, and no size that got
 * more through the same links. */
static const char *slow_link(const cb_symptom *symptom)
{
    if (!is_capped(symptom) || symptom->curve[0].sample.call.nodes > 1)
        return NULL;
    g_autofree cb_machine *machine = g_memdup2(cb_predictor_machine(symptom->predictor), sizeof *machine);
    /* The largest size is the one that links alone decide, and its time is in inverse proportion to the slow one's
     * rate. */
    cb_symptom largest = *symptom;
    largest.first = largest.end - 1;
    const cb_held *last = &symptom->curve[largest.first];
    double rate = machine->value[CB_P_LINK_SLOW_RATE] = fmax(last->sound.time_us / last->sample.time_us, 1e-3);
    if (rate * near_factor > 1 || !explains(&largest, unexplained_on(&largest, machine)))
        return NULL;
    return cb_intern_line(
        "one link at about %.0f%% of its rate would be as slow; time copies between each pair of GPUs", 100 * rate);
}

/* The same time is lost at every size, so it shows at the smallest. */
static const char *slow_launch(const cb_symptom *symptom)
{
    const cb_held *curve = symptom->curve;
    double least_us = INFINITY, most_us = 0;
    for (size_t i = symptom->first; i < symptom->end; i++) {
        least_us = fmin(least_us, curve[i].sample.time_us - curve[i].sound.time_us);
        most_us = fmax(most_us, curve[i].sample.time_us - curve[i].sound.time_us);
    }
    if (curve[symptom->first].sound.time_us > near_factor * curve[0].sound.time_us || most_us > 4 * least_us ||
        curve[symptom->first].sample.call.bytes > 64 * CB_KIB)
        return NULL;
    return "every call loses about the same time, as with debug logging, several GPUs in one process (-g), "
           "or ranks that are not bound to cores";
}

/* From the most particular signs to the most common. */
static const struct {
    const char *name;
    const char *(*test)(const cb_symptom *symptom);
} causes[] = {
    {"stalled-poll", stalled_poll},     {"single-ring", single_ring}, {"misalignment", misalignment},
    {"late-threshold", late_threshold}, {"slow-launch", slow_launch}, {"slow-link", slow_link},
};

static const char *describe_unknown(const cb_symptom *symptom)
{
    if (symptom->end - symptom->first == symptom->count)
        return "every size is slow, so the model may be of another machine";
    if (is_capped(symptom) && symptom->curve[0].sample.call.nodes > 1)
        return "the bandwidth levels off too low; a run on one node tells the network from the GPUs' links";
    return "no known cause fits";
}

cb_cause cb_likely_cause(const cb_symptom *symptom)
{
    const cb_held *last = &symptom->curve[symptom->end - 1];
    cb_cause logged = cb_logged_cause_of(symptom->run, last->sample.call.nodes, NULL);
    if (logged.name && (last->sample.by_runtime || !g_str_equal(logged.name, CB_CAUSE_TUNER)))
        return logged;
    /* A fault cannot be put into a path that is not modelled. */
    for (size_t i = 0; i < G_N_ELEMENTS(causes) && !last->is_bound; i++) {
        const char *advice = causes[i].test(symptom);
        if (advice)
            return (cb_cause){causes[i].name, advice};
    }
    return (cb_cause){"unknown", describe_unknown(symptom)};
}
