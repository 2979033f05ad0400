#pragma once

#include <glib.h>

#include "model/base/error.h"

/* The paths under a folder, with n2 before n10. Links are followed; what is hidden, and pipes and devices, are left
 * out. What cannot be read is listed, so that its reader tells why. Any other path is a list of itself alone. */
GPtrArray *cb_folder_files(const char *path, cb_error *err);
