/* A shell script that tests every pair of some hosts, in rounds of pairs that share no host. */
#pragma once

#include <glib.h>

#include "model/base/error.h"

/* `list` has names between commas or white space. N hosts take N rounds, or N - 1 if N is even. */
GString *cb_pairwise_script(const char *list, int gpus_of_a_host, cb_error *err);
