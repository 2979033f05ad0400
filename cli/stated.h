/* The options with which `import` and `compare` state what a file does not tell. */
#pragma once

#include "cli/args.h"
#include "db/stated.h"

/* Rows for a command's own options. */
/* clang-format off */
#define CLI_STATED_SHAPE                                                                                               \
    {"collective", 'c', "NAME", "the collective, for files that do not tell it"},                                      \
    {"ranks", 'n', "N", "the ranks in all, for files that do not tell them"},                                          \
    {"nodes", 'N', "N", "the nodes, for files that do not tell them or tell them wrongly"}
/* clang-format on */

/* -c, -n and -N. */
bool cli_stated_shape(const cli_args *args, cb_stated *stated, cb_error *err);
