#include "cli/stated.h"

#include "db/vocabulary.h"

bool cli_stated_shape(const cli_args *args, cb_stated *stated, cb_error *err)
{
    const char *collective = cli_text(args, "collective", NULL);
    if (collective) {
        stated->collective = cb_collective_of_test(collective);
        if (!cb_check_collective(stated->collective, NULL) && !cb_check_collective(collective, err))
            return false;
    }
    if (!cli_int(args, "ranks", 1, CB_MAX_RANKS, &stated->ranks, err) ||
        !cli_int(args, "nodes", 1, CB_MAX_RANKS, &stated->nodes, err))
        return false;
    return !stated->ranks || stated->nodes <= stated->ranks ||
           cb_fail(err, "%d ranks cannot run on %d nodes", stated->ranks, stated->nodes);
}
