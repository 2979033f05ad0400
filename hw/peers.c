#include <string.h>

#include "hw/backend.h"

bool cb_peers_gather(const cb_peers *peers, const void *mine, size_t bytes, void *all, cb_error *err)
{
    if (bytes > CB_PEERS_MOST_BYTES)
        return cb_fail(err, "workers exchange at most %d bytes each, not %zu", CB_PEERS_MOST_BYTES, bytes);
    if (peers->processes > 1)
        return peers->gather(peers, mine, bytes, all, err);
    if (bytes)
        memmove(all, mine, bytes);
    return true;
}

bool cb_peers_meet(const cb_peers *peers, cb_error *err)
{
    return cb_peers_gather(peers, NULL, 0, NULL, err);
}
