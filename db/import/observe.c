#include "db/import/observe.h"

#include "db/import/logs/debug.h"
#include "model/base/intern.h"

const char *cb_debug_observed(const char *log_text, int nodes, int ranks)
{
    cb_log_context context;
    cb_log_context_init(&context);
    g_auto(GStrv) lines = g_strsplit_set(log_text, "\r\n", -1);
    for (char **line = lines; *line; line++) {
        const char *mark = cb_debug_mark(*line);
        cb_debug_version(*line, &context);
        if (mark)
            cb_debug_observe(mark, &context);
    }
    cb_debug_conclude(&context, NULL, nodes, ranks);
    const char *observed = cb_intern(context.observed->str);
    cb_log_context_clear(&context);
    return observed;
}
