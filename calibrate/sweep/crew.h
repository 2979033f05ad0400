/* The workers of a job, and their supervisors: the processes of the world. Rank 0 gives the orders, and the other
 * ranks follow. A supervisor passes on what the workers gather, and ends its workers once any has failed or is late. */
#pragma once

#include "calibrate/sweep/wire.h"
#include "hw/world.h"

typedef struct cb_crew cb_crew;

/* For rank 0. The world is borrowed. Freeing the crew stops its workers and releases the followers. */
cb_crew *cb_crew_new(const cb_world *world);
void cb_crew_free(cb_crew *crew);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cb_crew, cb_crew_free)

const cb_world *cb_crew_world(const cb_crew *crew);

/* For every other rank. It returns when rank 0 frees its crew. */
void cb_crew_follow(const cb_world *world);

/* What the back end finds, which must be alike on all ranks. `devices` counts the GPUs of a node, also where the
 * launcher shows each rank its own alone. No workers may be running. */
bool cb_crew_detect(cb_crew *crew, const cb_backend *backend, double timeout_s, cb_inventory *inventory, cb_error *err);

/* Replaces the workers by `processes` new ones, which start with these lines of NAME=VALUE and open the back end.
 * The first that ever start refuse a busy GPU. `setup->peers` is not read. */
bool cb_crew_start(cb_crew *crew, const cb_backend *backend, const cb_backend_setup *setup, int processes,
                   const char *variables, cb_error *err);

/* After a reading that failed or timed out, there are no workers. */
cb_reading cb_crew_measure(cb_crew *crew, const cb_task *task, double timeout_s);
