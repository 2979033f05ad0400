#include "model/algorithms/orders.h"

/* Meshes of 2, 4 and 8 GPUs, where strides leave links idle. No three rings cover the links of four GPUs, so six
 * cover each twice. The two orders of a pair are one ring, but two chains. */
static const struct {
    int count;
    char orders[7][9];
} small_meshes[] = {
    [2] = {2, {"01", "10"}},
    [4] = {6, {"0123", "0321", "0132", "0231", "0213", "0312"}},
    [8] = {7, {"01234567", "02135476", "03146275", "04157263", "05361742", "06524371", "07325164"}},
};

static int listed_orders(int gpus)
{
    return gpus < (int)G_N_ELEMENTS(small_meshes) ? small_meshes[gpus].count : 0;
}

static bool coprime(int a, int b)
{
    return b == 0 ? a == 1 : coprime(b, a % b);
}

/* The `index`th stride that reaches every GPU, or 0. */
static int stride_at(int gpus, int index)
{
    for (int stride = 1; stride < gpus; stride++)
        if (coprime(gpus, stride) && index-- == 0)
            return stride;
    return 0;
}

int cb_order_count(const cb_builder *builder)
{
    cb_fabric fabric = cb_fabric_of(builder->machine, builder->call);
    int count = fabric.nics ? fabric.nics : fabric.mesh ? listed_orders(fabric.ranks) : 1;
    if (count == 0)
        for (int stride = 1; stride < fabric.ranks && count < builder->layout->lanes; stride++)
            count += coprime(fabric.ranks, stride);
    int most = builder->layout->choice.rings;
    return most > 0 && most < count ? most : MAX(count, 1);
}

static void fill_order(const cb_fabric *fabric, int index, int32_t *ranks)
{
    int gpus = fabric->node_ranks, stride = stride_at(gpus, index);
    const char *listed = fabric->mesh && index < listed_orders(gpus) ? small_meshes[gpus].orders[index] : NULL;
    for (int position = 0; position < fabric->ranks; position++) {
        int at = position % gpus;
        if (fabric->nics) {
            /* Enter the node at NIC `index`, and zigzag outwards. On an even mesh no two such paths share a link. */
            int entry = (index * gpus + fabric->nics - 1) / fabric->nics;
            ranks[position] = position - at + (entry + gpus + (at % 2 ? (at + 1) / 2 : -at / 2)) % gpus;
        } else if (listed) {
            ranks[position] = listed[at] - '0';
        } else {
            ranks[position] = at * stride % gpus;
        }
    }
}

/* Rank 0 adds two tables for each group: the order, and its inverse. */
cb_order cb_order_of(cb_builder *builder)
{
    if (builder->rank == 0) {
        cb_fabric fabric = cb_fabric_of(builder->machine, builder->call);
        g_autofree int32_t *ranks = g_new0(int32_t, builder->ranks);
        g_autofree int32_t *positions = g_new0(int32_t, builder->ranks);
        fill_order(&fabric, builder->group % cb_order_count(builder), ranks);
        for (int position = 0; position < builder->ranks; position++)
            positions[ranks[position]] = position;
        cb_build_table(builder, ranks);
        cb_build_table(builder, positions);
    }
    cb_order order = {2 * builder->group * builder->ranks, 0};
    order.position = cb_order_position(builder, order, builder->rank);
    return order;
}

int cb_order_rank(const cb_builder *builder, cb_order order, int position)
{
    return g_array_index(builder->tables, int32_t, order.table + (position + builder->ranks) % builder->ranks);
}

int cb_order_position(const cb_builder *builder, cb_order order, int rank)
{
    return g_array_index(builder->tables, int32_t, order.table + builder->ranks + rank);
}

cb_line cb_order_line(cb_builder *builder)
{
    cb_order order = cb_order_of(builder);
    int first = cb_order_position(builder, order, builder->call->root) + (builder->call->collective == CB_REDUCE);
    int along = (order.position - first + builder->ranks) % builder->ranks;
    return (cb_line){cb_order_rank(builder, order, order.position - 1),
                     cb_order_rank(builder, order, order.position + 1), along > 0, along < builder->ranks - 1};
}
