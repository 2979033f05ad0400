/* A machine: a datasheet, and a calibration that overrides some of its values. It may be copied by assignment. */
#pragma once

#include <glib.h>

#include "model/machine/links.h"
#include "model/machine/measured.h"
#include "model/machine/params.h"

/* What a value or a prediction rests on, from the firmest to the weakest. */
typedef enum { CB_FITTED, CB_PUBLISHED, CB_EXTRAPOLATED, CB_ASSUMED } cb_basis;

const char *cb_basis_name(cb_basis basis);

typedef struct {
    cb_basis basis;
    double low, high;   /* the 90% interval of a fitted value */
    const char *source; /* the publication, or the runs behind a fit; may be NULL */
} cb_provenance;

/* Sources that mean something to a fit: a value that the user set, and one that is left to the runs. */
#define CB_SOURCE_SET "set by the user"
#define CB_SOURCE_UNKNOWN "unknown"

enum { CB_MAX_EVIDENCE = 512 };

/* Strings are interned (cb_intern), and never NULL. */
typedef struct cb_machine {
    const char *name, *description;
    const char *arch;     /* "gfx950", "gfx1250-strict", "sm_90", "ideal" */
    const char *policy;   /* the one that it was fitted under, or "" */
    const char *settings; /* what the library was seen to do: lines of NAME=VALUE, which are settings of that policy */
    const char *default_policy; /* the one for a machine that was not fitted under any */
    const char *implementation; /* whose kernels the costs are of: "rccl", "nccl", or a back end of collbench's own */
    const char *runs;           /* the digests of the stored runs that it was fitted to: sorted, between spaces */
    size_t runs_length;
    const cb_links *links; /* NULL for an even mesh or one switch */
    double value[CB_PARAM_COUNT];
    cb_provenance provenance[CB_PARAM_COUNT];
    double datasheet_value[CB_PARAM_COUNT];
    cb_provenance datasheet_provenance[CB_PARAM_COUNT];
    cb_evidence evidence[CB_MAX_EVIDENCE];
    int evidence_count;
    const cb_wrong_result *wrong; /* interned */
    int wrong_count;
    bool edited;                           /* by cb_machine_set */
    double unedited_value[CB_PARAM_COUNT]; /* what the evidence is of, if so */
} cb_machine;

/* A machine with every parameter at its assumed initial value. */
void cb_machine_init(cb_machine *machine);

/* Loads a built-in machine by name, or a file by path. */
bool cb_machine_load(const char *name, cb_machine *machine, cb_error *err);
bool cb_machine_parse(const char *file, const char *text, size_t bytes, cb_machine *machine, cb_error *err);

/* The whole machine as a machine file. */
GString *cb_machine_text(const cb_machine *machine);
bool cb_machine_save(const cb_machine *machine, const char *path, cb_error *err);

/* Puts a value into the datasheet, in place of any calibration of it. */
void cb_machine_state(cb_machine *machine, int param, double value, cb_provenance provenance);

/* Changes a parameter by its name. Predictions that the new value changes have the basis `assumed`. */
bool cb_machine_set(cb_machine *machine, const char *name, const char *value, cb_error *err);

/* Goes back to the datasheet: wholly, or for all that is not hardware. */
void cb_machine_forget(cb_machine *machine, bool hardware_too);

/* The graph of a node's links, for a job with so many ranks on each; NULL if link.topology says all. */
const cb_links *cb_machine_links(const cb_machine *machine, int node_ranks);

/* Whether the ranks of an implementation share one GPU, as those of "cuda-virtual" do. */
bool cb_has_virtual_ranks(const char *implementation);

/* Whether `arch` is `family` ("gfx950"), or one of that family ("sm_10"). Suffixes such as ":xnack-" do not count. */
bool cb_arch_matches(const char *arch, const char *family);

static inline double cb_machine_kernel(const cb_machine *machine, cb_kernel kernel, cb_kernel_field field)
{
    return machine->value[cb_kernel_param(kernel, field)];
}
