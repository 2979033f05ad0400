#include "hw/mpi/module.h"

#include <mpi.h>

static int over_world(int value, MPI_Op op)
{
    MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_INT, op, MPI_COMM_WORLD);
    return value;
}

static void join(cb_world *world)
{
    int threads, local, locals;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &threads);
    MPI_Comm_rank(MPI_COMM_WORLD, &world->rank);
    MPI_Comm_size(MPI_COMM_WORLD, &world->size);

    MPI_Comm node;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, world->rank, MPI_INFO_NULL, &node);
    MPI_Comm_rank(node, &local);
    MPI_Comm_size(node, &locals);
    int first = world->rank;
    MPI_Bcast(&first, 1, MPI_INT, 0, node);
    MPI_Comm_free(&node);
    world->nodes = over_world(local == 0, MPI_SUM);
    world->in_node_order = over_world(locals * world->nodes == world->size && world->rank == first + local, MPI_LAND);
}

static void leave(void)
{
    MPI_Finalize();
}

static void broadcast(void *data, int bytes)
{
    MPI_Bcast(data, bytes, MPI_BYTE, 0, MPI_COMM_WORLD);
}

static void gather(const void *mine, int bytes, void *all)
{
    MPI_Allgather(mine, bytes, MPI_BYTE, all, bytes, MPI_BYTE, MPI_COMM_WORLD);
}

const cb_mpi_module cb_mpi_module_v1 = {join, leave, broadcast, gather};
