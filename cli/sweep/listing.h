/* The tables that a sweep prints. `trials` is an array of cb_trial. */
#pragma once

#include "calibrate/sweep/verify.h"
#include "cli/sweep/job.h"

/* Every trial that waits. */
void cli_list_trials(const cli_job *job, const GArray *trials, bool adaptive);

/* The fastest trial of each size beside the runtime's choice, and the primitives. */
void cli_list_winners(const cli_job *job, const GArray *trials);

/* Each trial that ran beside matrix products, with their time and that of both together. */
void cli_list_pairs(const cli_job *job, const GArray *trials);

/* `pairs` is an array of cb_verification. */
void cli_list_verifications(const cli_job *job, const GArray *pairs, bool changes_only);
