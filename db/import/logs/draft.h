/* One start of rccl-tests or nccl-tests while it is being read. Each layout fills in what it finds; the draft works
 * out the rest, checks the rows and delivers them. */
#pragma once

#include "db/import/intake.h"
#include "db/import/logs/devices.h"
#include "db/import/text/input.h"
#include "db/import/variables.h"

/* A number, and how far its rounding may have moved it. */
typedef struct {
    double value, error;
} cb_printed;

enum { CB_NO_ROOT = -1 };

/* One time: half of a text row. */
typedef struct {
    cb_point point; /* size, type, reduction, placement; the label, protocol and channels (ctas_used) if reported */
    long line;
    uint64_t count; /* 0 where the layout has none */
    int root;       /* or CB_NO_ROOT */
    bool has_op;
    cb_printed time_us, algbw, busbw;
    double wrong; /* the count of wrong elements, or in older releases the largest error; -1 if it was not checked */
} cb_log_row;

/* What is said around a run: by the shell, by a script, or by the library. Strings are interned, or NULL. */
typedef struct {
    GString *environment, *command, *observed;
    const char *collective; /* mentioned, perhaps wrongly */
    const char *version, *library;
    GString *choice; /* "algo=ring ctas=32", from a script that a sweep wrote */
} cb_log_context;

void cb_log_context_init(cb_log_context *context);
void cb_log_context_clear(cb_log_context *context);

/* How a release computes its bandwidths. */
typedef struct {
    double alg_factor; /* the share of the size that the algorithm bandwidth counts */
    double bus_factor; /* bus bandwidth over algorithm bandwidth, or NAN */
    bool sizes_are_slices;
} cb_convention;

typedef struct {
    cb_log_context context;
    const char *collective; /* as the run itself names it */
    GArray *devices;        /* for cb_devices_add */
    bool devices_trimmed;
    int processes, gpus_of_a_process, nodes; /* 0 if not told */
    bool says_one_node;                      /* as -Z does, however many there were */
    bool graph, grouped, registered, cpu_time, complete;
    int unaligned_elements, device_kernel, device_ctas;
    GString *details;
    const char *hosts;   /* as the script that started it names them, or NULL */
    const char *failure; /* the first line that tells of one, or NULL */

    /* The draft's own. */
    cb_intake *intake;
    const cb_input *input;
    GArray *rows;        /* of cb_log_row, held back until enough is known about the run */
    cb_intake_run *open; /* from then on */
    cb_placement placement;
    cb_point settings; /* what all rows share */
    cb_pins pins;
    const char *policy;
    GString *paths; /* the algorithms that the library reported, each after a comma */
    cb_convention convention;
    long suspects, first_suspect_line;
    const char *first_suspect_cause;
} cb_draft;

void cb_draft_init(cb_draft *draft, cb_intake *intake, const cb_input *input);
void cb_draft_clear(cb_draft *draft);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cb_draft, cb_draft_clear)

/* Rows of size 0 are dropped. */
bool cb_draft_add(cb_draft *draft, const cb_log_row *row, cb_error *err);

/* Delivers the run, if it has rows or broke off on known hosts, and makes the draft empty again. */
bool cb_draft_finish(cb_draft *draft, cb_error *err);

/* True if the row's time and bandwidth agree, as far as they were printed, with a size in this range. */
bool cb_log_row_allows(const cb_log_row *row, double least_bytes, double most_bytes);

static inline bool cb_log_row_agrees(const cb_log_row *row, double bytes)
{
    return cb_log_row_allows(row, bytes, bytes);
}

/* 22803 as "2.28.3", interned; NULL if it is no version code. */
const char *cb_version_of_code(long code);
