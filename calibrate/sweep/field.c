#include "calibrate/sweep/field.h"

#include <math.h>

#include "calibrate/fit.h"
#include "calibrate/sweep/belief.h"
#include "calibrate/sweep/wire.h"
#include "model/planner.h"

/* Worths and doubts are in the logarithm of a time, and so nearly shares of it. */
static const double FIRST_POINT_WORTH = 0.5; /* of a size at which nothing is measured */
static const double STRANGER_WORTH = 0.05;   /* of a first look at a family */
static const double ANCHOR_WORTH = 0.02;     /* of seeing a family on few CTAs */
static const double CROSSING_WORTH = 0.01;   /* of knowing both sides of a change of winner */
static const double ATTRIBUTION_DOUBT = 0.03, UNMODELLED_DOUBT = 10;
static const double CONTRADICTION = 3; /* standard deviations */
static const double TIE = 0.02;        /* worths that differ by less than this share are drawn by lot */

enum { UNMODELLED_FAMILY = 0, ANY_FAMILY = -1, NO_POINT = -1, ANCHOR_CTAS = 4 };

typedef enum { OPEN, TAKEN, CLOSED } standing; /* TAKEN: measured, or about to be */

/* Points are numbered from the first trial of the first contest. */
struct cb_field {
    const cb_contest *contests;
    cb_trial **trials;
    int contest_count, count, families;
    cb_guess *guesses;
    standing *standings;
    bool *disowned; /* the runtime's own choice, at a time that the kernel which its policy names does not take */
    cb_belief *belief;
    int favourite;
    double worth;
};

/* With the count of contests, it is the count of points. */
static int first_point(const cb_field *field, int contest)
{
    const cb_contest *before = &field->contests[MAX(contest - 1, 0)];
    return contest ? (int)(before->trials + before->count - field->trials) : 0;
}

cb_field *cb_field_new(const cb_contest *contests, size_t count)
{
    cb_field *field = g_new(cb_field, 1);
    *field = (cb_field){.contests = contests, .trials = contests->trials, .contest_count = (int)count};
    field->count = first_point(field, field->contest_count);
    field->guesses = g_new(cb_guess, field->count);
    field->standings = g_new(standing, field->count);
    field->disowned = g_new0(bool, field->count);
    return field;
}

void cb_field_free(cb_field *field)
{
    cb_belief_free(field->belief);
    g_free(field->guesses);
    g_free(field->standings);
    g_free(field->disowned);
    g_free(field);
}

/* What the library reported counts for more than what its policy would have it do. */
static cb_choice choice_of(const cb_trial *trial)
{
    const cb_ran *ran = &trial->reading.ran;
    cb_choice choice = trial->modelled;
    if (*ran->other_algorithm)
        return (cb_choice){0};
    if (cb_trial_is_default(trial) && ran->choice.algorithm && ran->ctas_used)
        return (cb_choice){ran->choice.algorithm, ran->choice.proto, ran->ctas_used, 0, choice.rings};
    if (ran->most_ctas && trial->cta_scale == 1)
        choice.ctas = MIN(choice.ctas, ran->most_ctas);
    return choice;
}

static bool has_passed(const cb_field *field, int point)
{
    return field->trials[point]->reading.state == CB_TRIAL_PASSED;
}

void cb_field_add_samples(const cb_field *field, cb_model *model, GArray *samples)
{
    for (int i = 0; i < field->count; i++) {
        const cb_trial *trial = field->trials[i];
        cb_sample sample = {trial->call, choice_of(trial), trial->reading.time_us, cb_trial_is_default(trial)};
        double time_us;
        if (has_passed(field, i) && !field->disowned[i] &&
            cb_model_time(model, &sample.call, &sample.choice, &time_us, NULL))
            g_array_append_val(samples, sample);
    }
}

static cb_guess unmodelled_guess(const cb_trial *trial)
{
    return (cb_guess){
        .family = UNMODELLED_FAMILY, .size = log2((double)trial->call.bytes), .own_doubt = UNMODELLED_DOUBT};
}

static cb_guess guess_at(cb_model *model, const cb_trial *trial)
{
    cb_choice choice = choice_of(trial);
    cb_layout layout;
    double time_us;
    if (!cb_layout_make(cb_model_machine(model), &trial->call, &choice, &layout, NULL) ||
        !cb_model_time(model, &trial->call, &choice, &time_us, NULL))
        return unmodelled_guess(trial);
    return (cb_guess){log(time_us), cb_wire_number(choice.algorithm) * CB_PROTO_COUNT + (int)layout.choice.proto,
                      log2((double)trial->call.bytes), log2(layout.lanes),
                      cb_trial_is_default(trial) ? ATTRIBUTION_DOUBT : 0};
}

static void believe(cb_field *field, bool defaults_too)
{
    cb_belief_free(field->belief);
    field->belief = cb_belief_new(field->guesses, field->count);
    for (int i = 0; i < field->count; i++)
        if (has_passed(field, i) && (defaults_too || !cb_trial_is_default(field->trials[i])))
            cb_belief_observe(field->belief, i, log(field->trials[i]->reading.time_us));
}

/* A policy that is wrong about the runtime's choice would otherwise give a good kernel a bad name. */
static void disown_contradictions(cb_field *field)
{
    believe(field, false);
    for (int i = 0; i < field->count; i++) {
        field->disowned[i] =
            has_passed(field, i) && cb_trial_is_default(field->trials[i]) &&
            cb_belief_surprise(field->belief, i, log(field->trials[i]->reading.time_us)) > CONTRADICTION;
        if (field->disowned[i])
            field->guesses[i] = unmodelled_guess(field->trials[i]);
    }
}

/* A setting that the back end refused is closed at all sizes, unless its algorithm and protocol have run. */
static void close_like(cb_field *field, const cb_trial *refused)
{
    for (int i = 0; i < field->count; i++)
        if (cb_trial_is_kin(field->trials[i], refused) && has_passed(field, i))
            return;
    for (int i = 0; i < field->count; i++)
        if (cb_trial_is_kin(field->trials[i], refused) && field->trials[i]->asked.ctas == refused->asked.ctas)
            field->standings[i] = CLOSED;
}

/* The contest's point of that standing and family with the least mean, or NO_POINT. */
static int leader(const cb_field *field, int contest, standing wanted, int family)
{
    int best = NO_POINT;
    for (int i = first_point(field, contest); i < first_point(field, contest + 1); i++)
        if (field->standings[i] == wanted && (family == ANY_FAMILY || field->guesses[i].family == family) &&
            (best == NO_POINT || cb_belief_mean(field->belief, i) < cb_belief_mean(field->belief, best)))
            best = i;
    return best;
}

static void consider(cb_field *field, int point, double worth, gsl_rng *random)
{
    worth *= 1 + TIE * gsl_rng_uniform(random);
    if (point != NO_POINT && worth > field->worth) {
        field->favourite = point;
        field->worth = worth;
    }
}

static void weigh_contest(cb_field *field, int contest, gsl_rng *random)
{
    int winner = leader(field, contest, TAKEN, ANY_FAMILY);
    if (winner == NO_POINT) {
        consider(field, leader(field, contest, OPEN, ANY_FAMILY), FIRST_POINT_WORTH, random);
        return;
    }
    double best = cb_belief_mean(field->belief, winner);
    for (int i = first_point(field, contest); i < first_point(field, contest + 1); i++)
        if (field->standings[i] == OPEN)
            consider(field, i, cb_belief_improvement(field->belief, i, best), random);
}

/* The family that wins at the neighbouring size has to be seen to lose at this one. */
static void weigh_crossing(cb_field *field, int contest, int neighbour, gsl_rng *random)
{
    int rival = leader(field, neighbour, TAKEN, ANY_FAMILY);
    if (rival != NO_POINT && leader(field, contest, TAKEN, field->guesses[rival].family) == NO_POINT)
        consider(field, leader(field, contest, OPEN, field->guesses[rival].family), CROSSING_WORTH, random);
}

typedef struct {
    bool tried, open;
    int nearest;
    double gap;
} stranger;

/* The model may be far off about a family that nobody has forced. So each is tried in the given contests, where it is
 * thought to come nearest to winning. */
static void weigh_strangers(cb_field *field, int first, int end, gsl_rng *random)
{
    g_autofree stranger *families = g_new0(stranger, field->families);
    for (int contest = first; contest < end; contest++) {
        int winner = leader(field, contest, TAKEN, ANY_FAMILY);
        double best = winner == NO_POINT ? 0 : cb_belief_mean(field->belief, winner);
        for (int i = first_point(field, contest); i < first_point(field, contest + 1); i++) {
            stranger *family = &families[field->guesses[i].family];
            double gap = cb_belief_mean(field->belief, i) - best;
            family->tried |= field->standings[i] == TAKEN && !cb_trial_is_default(field->trials[i]);
            if (field->standings[i] == OPEN && (!family->open || gap < family->gap))
                *family = (stranger){family->tried, true, i, gap};
        }
    }
    for (int family = 0; family < field->families; family++)
        if (families[family].open && !families[family].tried)
            consider(field, families[family].nearest, STRANGER_WORTH, random);
}

/* Winners have many CTAs, so they do not tell the fit what one CTA can do. A point of each family on few does. */
static void weigh_anchors(cb_field *field, int contest, gsl_rng *random)
{
    for (int i = first_point(field, contest); i < first_point(field, contest + 1); i++)
        if (field->standings[i] == OPEN && field->trials[i]->asked.ctas == ANCHOR_CTAS)
            consider(field, i, ANCHOR_WORTH, random);
}

static void find_favourite(cb_field *field, gsl_rng *random)
{
    field->worth = 0;
    weigh_strangers(field, 0, 1, random);                                           /* for its latency */
    weigh_strangers(field, field->contest_count / 2, field->contest_count, random); /* for its rate */
    weigh_anchors(field, field->contest_count * 2 / 3, random);
    for (int contest = 0; contest < field->contest_count; contest++) {
        weigh_contest(field, contest, random);
        if (contest > 0) {
            weigh_crossing(field, contest, contest - 1, random);
            weigh_crossing(field, contest - 1, contest, random);
        }
    }
}

void cb_field_take_stock(cb_field *field, cb_model *model, gsl_rng *random)
{
    for (int i = 0; i < field->count; i++) {
        bool waits = field->trials[i]->reading.state == CB_TRIAL_WAITING;
        field->guesses[i] = guess_at(model, field->trials[i]);
        field->families = MAX(field->families, field->guesses[i].family + 1);
        field->standings[i] = has_passed(field, i) ? TAKEN : waits ? OPEN : CLOSED;
    }
    for (int i = 0; i < field->count; i++)
        if (field->trials[i]->reading.state == CB_TRIAL_REFUSED)
            close_like(field, field->trials[i]);
    disown_contradictions(field);
    believe(field, true);
    find_favourite(field, random);
}

double cb_field_worth(const cb_field *field)
{
    return field->worth;
}

cb_trial *cb_field_take(cb_field *field, gsl_rng *random)
{
    int point = field->favourite;
    field->standings[point] = TAKEN;
    cb_belief_observe(field->belief, point, cb_belief_mean(field->belief, point));
    find_favourite(field, random);
    return field->trials[point];
}
