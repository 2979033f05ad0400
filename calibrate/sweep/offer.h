/* What a back end offers for a call, and the trial that gets each choice to run. */
#pragma once

#include "calibrate/sweep/site.h"

/* It keeps a policy for each set of variables that it has met. */
typedef struct cb_offer cb_offer;

cb_offer *cb_offer_new(const cb_site *site);
void cb_offer_free(cb_offer *offer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cb_offer, cb_offer_free)

/* Appends a cb_trial for each choice that is worth a place in the grid. The runtime's own is not among them. */
void cb_offer_all(cb_offer *offer, const cb_call *call, GArray *trials);

/* The trial for a choice, which may be partly or wholly open; or why it cannot run. */
bool cb_offer_one(cb_offer *offer, const cb_call *call, const cb_choice *choice, cb_trial *trial, cb_error *err);
