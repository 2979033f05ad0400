#include "model/builtin.h"

#include <strings.h>

const cb_builtin *cb_builtin_find(const cb_builtin *files, const char *name)
{
    for (; files->name; files++)
        if (strcasecmp(files->name, name) == 0)
            return files;
    return NULL;
}
