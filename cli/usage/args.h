/* A command's parsed arguments. Options are asked for by their long names. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "model/base/error.h"

typedef struct {
    const char *name;
    char letter;       /* or 0 */
    const char *value; /* "FILE", or NULL for a flag */
    const char *help;
} cli_option;

typedef struct {
    const char *name, *value;
} cli_given;

typedef struct {
    GArray *given; /* of cli_given, in order */
    char **operands;
    int operand_count;
} cli_args;

struct cli_command;

/* The options that a command takes, as an array of cli_option. */
GArray *cli_options_of(const struct cli_command *command);

/* argv[0] is the command's name. The caller frees `given`, also after a failure. */
bool cli_args_parse(const struct cli_command *command, int argc, char **argv, cli_args *args, cb_error *err);

/* Adds an option as if the user had given it last. The name is borrowed. */
void cli_give(cli_args *args, const char *name, const char *value);

bool cli_has(const cli_args *args, const char *name);

/* The first of these options, between spaces, that was given; or NULL. */
const char *cli_any_of(const cli_args *args, const char *names);

/* Fails if any of these options, between spaces, was given: "--NAME has no effect WHY". */
bool cli_refuse(const cli_args *args, const char *names, const char *why, cb_error *err);

/* The last value that was given, or `otherwise`. */
const char *cli_text(const cli_args *args, const char *name, const char *otherwise);

/* Every value of an option that may be repeated, in order. The caller frees the array alone. */
GPtrArray *cli_all(const cli_args *args, const char *name);

/* These leave the result as it is when the option was not given. */
bool cli_int(const cli_args *args, const char *name, int least, int most, int *value, cb_error *err);
bool cli_size(const cli_args *args, const char *name, uint64_t *bytes, cb_error *err);
bool cli_real(const cli_args *args, const char *name, double *value, cb_error *err);
