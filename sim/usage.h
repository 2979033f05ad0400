/* How much of each resource a simulated call used, and what held it back. */
#pragma once

#include "sim/observer.h"

/* Use is the share of the call's time that the resource would need for its work if nothing else held it up. */
typedef struct {
    int count; /* that did any work; CTAs that are alike count as one */
    double mean_use, top_use;
    cb_resource_name busiest;
} cb_usage_row;

typedef struct cb_usage {
    cb_sim_result result;
    cb_usage_row rows[CB_TRACK_KIND_COUNT];
    double last_cta_us[CB_DOING_COUNT]; /* how the CTA that ended last spent its time */
    char bottleneck[64];                /* the busiest resource, or else the kind of latency that took longest */
} cb_usage;

/* Simulates the call, with the settings of `how`, whose own `see` is not called. */
bool cb_usage_of(const cb_machine *machine, const cb_call *call, const cb_choice *choice, cb_observer how,
                 cb_usage *usage, cb_error *err);
