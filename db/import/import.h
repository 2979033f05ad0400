/* Reads logs, points files and folders of them; docs/import.md has the layouts. */
#pragma once

#include "db/import/intake.h"

/* Delivers the runs of a file, of every file under a folder, or of standard input ("-"). A file is taken whole or not
 * at all. One that is refused fails the call, unless it lies in a folder or `keep_going` is set: then its cause is
 * added to the intake's refusals. */
bool cb_import(cb_intake *intake, const char *path, bool keep_going, cb_error *err);
