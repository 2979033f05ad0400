/* MSCCL XML, as RCCL's interpreter runs it. */
#pragma once

#include "model/plan/text/schedule.h"

typedef struct {
    cb_algorithm algorithm; /* without its name and its functions */
    bool inplace, out_of_place;
    cb_schedule *schedule; /* the caller frees it */
} cb_msccl;

/* Whether the first thing in the text, in UTF-8 or UTF-16, is a tag. */
bool cb_msccl_detect(const char *text, size_t bytes);

/* Errors start with FILE:LINE. All that bears on the plan goes into the digest. */
bool cb_msccl_read(const char *file, const char *text, size_t bytes, GChecksum *digest, cb_msccl *result,
                   cb_error *err);
