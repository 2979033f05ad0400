/* A kind of file that import reads. A new one is a file in db/logs and a row of the table in import.c. */
#pragma once

#include "db/input.h"
#include "db/intake.h"

typedef struct {
    bool (*detect)(const char *head);
    bool (*read)(cb_input *input, cb_intake *intake, cb_error *err);
} cb_layout;

extern const cb_layout cb_layout_json, cb_layout_report_csv, cb_layout_points;
extern const cb_layout cb_layout_text; /* takes what no other does, and has no `detect` */
