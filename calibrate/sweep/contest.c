#include "calibrate/sweep/contest.h"

static int by_shape_and_size(const void *a, const void *b)
{
    const cb_trial *left = *(cb_trial *const *)a, *right = *(cb_trial *const *)b;
    if (left->shape != right->shape)
        return left->shape - right->shape;
    return (left->call.bytes > right->call.bytes) - (left->call.bytes < right->call.bytes);
}

cb_contests cb_contests_of(const GArray *trials)
{
    cb_contests contests = {g_ptr_array_new(), g_array_new(FALSE, FALSE, sizeof(cb_contest))};
    for (guint i = 0; i < trials->len; i++)
        if (!g_array_index(trials, cb_trial, i).is_primitive)
            g_ptr_array_add(contests.trials, &g_array_index(trials, cb_trial, i));
    g_ptr_array_sort(contests.trials, by_shape_and_size);
    cb_trial **sorted = (cb_trial **)contests.trials->pdata;
    for (guint first = 0, end = 0; first < contests.trials->len; first = end) {
        while (end < contests.trials->len && by_shape_and_size(&sorted[first], &sorted[end]) == 0)
            end++;
        cb_contest contest = {&sorted[first], end - first};
        g_array_append_val(contests.each, contest);
    }
    return contests;
}

void cb_contests_clear(cb_contests *contests)
{
    g_clear_pointer(&contests->trials, g_ptr_array_unref);
    g_clear_pointer(&contests->each, g_array_unref);
}

const cb_trial *cb_contest_winner(const cb_contest *contest)
{
    const cb_trial *winner = NULL;
    for (size_t i = 0; i < contest->count; i++) {
        const cb_trial *trial = contest->trials[i];
        if (trial->reading.state == CB_TRIAL_PASSED && (!winner || trial->reading.time_us < winner->reading.time_us))
            winner = trial;
    }
    return winner;
}

const cb_trial *cb_contest_default(const cb_contest *contest)
{
    for (size_t i = 0; i < contest->count; i++)
        if (cb_trial_is_default(contest->trials[i]) && contest->trials[i]->reading.state == CB_TRIAL_PASSED)
            return contest->trials[i];
    return NULL;
}
