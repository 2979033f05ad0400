/* File descriptors between the workers of one node. */
#pragma once

#include "hw/backend.h"

/* All workers call this together. Each gives one descriptor and receives the others' in `all`, by process, with -1 for
 * its own and for any that did not arrive. The caller closes them, after a failure too. */
bool cb_descriptors_gather(const cb_peers *peers, int mine, int *all, cb_error *err);
