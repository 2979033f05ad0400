/* What collbench-mpi.so exports. It is the only code that links MPI; everything else goes through hw/world.h. */
#pragma once

#include "hw/world.h"

typedef struct cb_mpi_module {
    void (*join)(cb_world *world);
    void (*leave)(void);
    void (*broadcast)(void *data, int bytes);
    void (*gather)(const void *mine, int bytes, void *all);
} cb_mpi_module;

extern __attribute__((visibility("default"))) const cb_mpi_module cb_mpi_module_v1;
