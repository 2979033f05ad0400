#include "sim/engine/engine.h"

void cb_port_grow(cb_port *port)
{
    cb_port old = *port;
    port->room = MAX(2, 2 * old.room);
    port->ring = g_new0(cb_chunk, port->room);
    for (uint32_t number = old.taken; number != old.claimed; number++)
        *cb_port_chunk(port, number) = *cb_port_chunk(&old, number);
    g_free(old.ring);
}
