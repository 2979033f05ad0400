#include "report/section.h"

#include <stdlib.h>

#include "model/base/intern.h"

enum { COLOURS = 10, MOST_DOTS = 1500, MOST_LISTED_SIZES = 64 };

static cb_choice *family_in(GArray *families, const cb_choice *choice)
{
    guint index = 0;
    while (index < families->len && !cb_same_kernel(&g_array_index(families, cb_choice, index), choice))
        index++;
    if (index == families->len)
        g_array_append_vals(families, &(cb_choice){choice->algorithm, choice->proto}, 1);
    return &g_array_index(families, cb_choice, index);
}

section section_make(const cb_report_request *about, const cb_tuning *tuning, cb_predictor *model, GArray *palette)
{
    const cb_call *shape = &tuning->shape;
    const cb_job *job = about->job;
    section part = {.job = job,
                    .model = model,
                    .shape = *shape,
                    .tuning = *tuning,
                    .samples = g_ptr_array_new(),
                    .families = g_array_new(FALSE, FALSE, sizeof(cb_choice)),
                    .palette = palette};
    const cb_tuned_size *best = best_step(job, &part.tuning);
    part.focus_bytes = best ? best->point.bytes : CB_MIB;
    for (guint i = 0; i < about->samples->len; i++) {
        cb_sample *sample = &g_array_index(about->samples, cb_sample, i);
        if (!cb_same_shape(&sample->call, shape) || sample->call.bytes < job->min_bytes ||
            sample->call.bytes > job->max_bytes)
            continue;
        g_ptr_array_add(part.samples, sample);
        cb_choice *family = family_in(part.families, &sample->choice);
        family->ctas = sample->attributed ? family->ctas : MAX(family->ctas, sample->choice.ctas);
    }
    guint measured = part.families->len;
    for (guint i = 0; i < part.tuning.steps->len; i++) {
        const cb_tuned_size *step = cb_tuning_step(&part.tuning, i);
        if (!step->runtime.refusal) {
            family_in(part.families, &step->runtime.decision.choice);
            cb_choice *family = family_in(part.families, &step->offer.choice);
            if (step->offer.key.means == CB_MEANS_TUNER && family - (cb_choice *)part.families->data >= measured)
                family->ctas = MAX(family->ctas, step->offer.choice.ctas);
        }
    }
    return part;
}

void section_clear(section *part)
{
    g_ptr_array_unref(part->samples);
    g_array_unref(part->families);
}

const char *section_colour(const section *part, const cb_choice *choice)
{
    const cb_choice *entry = family_in(part->palette, choice);
    return cb_intern_line("c%td", (entry - (cb_choice *)part->palette->data) % COLOURS);
}

const char *family_name(const cb_choice *choice)
{
    return cb_intern_line("%s/%s", choice->algorithm->name, cb_proto_name(choice->proto));
}

guint section_stride(guint samples)
{
    return samples / MOST_DOTS + 1;
}

static bool is_measured(const cb_job *job, const cb_call *shape, uint64_t bytes)
{
    const GArray *sizes = cb_measurements_sizes(job->measurements, shape);
    return sizes->len && bsearch(&bytes, sizes->data, sizes->len, sizeof bytes, cb_compare_sizes);
}

static bool is_power_of_two(const cb_call *shape, uint64_t bytes)
{
    return bytes == cb_aligned_size(shape, UINT64_C(1) << g_bit_storage(bytes - 1));
}

bool section_lists(const section *part, guint step)
{
    uint64_t bytes = cb_tuning_step(&part->tuning, step)->point.bytes;
    bool few = cb_measurements_sizes(part->job->measurements, &part->shape)->len <= MOST_LISTED_SIZES;
    return part->tuning.steps->len == 1 || is_power_of_two(&part->shape, bytes) ||
           (few && is_measured(part->job, &part->shape, bytes));
}

const cb_tuned_size *best_step(const cb_job *job, const cb_tuning *tuning)
{
    bool any_measured = cb_measurements_sizes(job->measurements, &tuning->shape)->len > 0;
    const cb_tuned_size *best = NULL;
    for (guint i = 0; i < tuning->steps->len; i++) {
        const cb_tuned_size *step = cb_tuning_step(tuning, i);
        bool counts = any_measured ? is_measured(job, &tuning->shape, step->point.bytes)
                                   : is_power_of_two(&tuning->shape, step->point.bytes);
        if (counts && step->offer.key.means != CB_MEANS_UNPROVEN &&
            step->offer.gain.low > (best ? best->offer.gain.low : 0))
            best = step;
    }
    return best;
}
