/* Causes of lost speed that a run's own log or variables show. They come before any that a model suggests. */
#pragma once

#include "db/store/record.h"

#define CB_CAUSE_TUNER "tuner-plugin"

typedef struct {
    const char *name;   /* "tcp-network"; NULL where the run shows none */
    const char *advice; /* a sentence without its full stop, which lasts */
} cb_cause;

/* The likeliest for the run's calls on this many nodes. What `sound` shows too, if it is not NULL, is no cause. */
cb_cause cb_logged_cause_of(const cb_run *run, int nodes, const cb_run *sound);
