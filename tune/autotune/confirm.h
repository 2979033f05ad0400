/* Holds an export against the runtime on the node, and takes out what that does not confirm. */
#pragma once

#include "calibrate/sweep/verify.h"
#include "tune/export/export.h"

typedef struct {
    GArray *results;    /* of cb_verification: each call with what is left of the export; none if nothing is */
    GPtrArray *dropped; /* a sentence for each row or variable that was taken out */
} cb_confirmation;

/* Measures the shapes of the export's job at `sizes` (uint64_t, ascending) and at the ends of its rows. A tuned row or
 * a moved variable stays if it makes some call faster and none slower; for a job's step, also if it frees CTAs at the
 * planned cost. What changes when one goes is measured again, until nothing more does. `confirmation` must be zero
 * before, and is cleared afterwards whether or not this fails. */
bool cb_export_confirm(cb_export *export, const cb_site *site, cb_pool *pool, const GArray *sizes,
                       const cb_sweep_options *options, cb_confirmation *confirmation, cb_error *err);

void cb_confirmation_clear(cb_confirmation *confirmation);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cb_confirmation, cb_confirmation_clear)

/* The mean gain of one shape over those sizes, without the ends of rows. */
cb_gain cb_confirmation_gain(const cb_confirmation *confirmation, const cb_call *shape, const GArray *sizes);

/* The call of that shape that gains most, or NULL if none is faster. */
const cb_verification *cb_confirmation_best(const cb_confirmation *confirmation, const cb_call *shape);

/* Takes out every tuned row and every variable. */
void cb_export_drop_all(cb_export *export);
