#include "hw/host/image.h"

static void add_op(cb_plan_needs *needs, const cb_plan *plan, const cb_op *op)
{
    if (op->kind != CB_OP_MOVE) {
        needs->waits |= op->kind != CB_OP_SIGNAL;
        needs->movers |= (op->kind == CB_OP_SIGNAL && op->mover == CB_MOVER_SDMA) << CB_MOVER_SDMA;
        return;
    }
    const cb_operand *operands = cb_plan_operands(plan, op);
    uint32_t ends = 0;
    for (int i = 0; i < op->sources + op->targets; i++) {
        ends += operands[i].fan;
        needs->most_sources = MAX(needs->most_sources, i < op->sources ? ends : 0);
        needs->waits |= operands[i].space == CB_FIFO;
    }
    needs->movers |= 1U << op->mover;
    needs->most_ends = MAX(needs->most_ends, ends);
}

cb_plan_needs cb_plan_needs_of(const cb_plan *plan)
{
    cb_plan_needs needs = {0};
    for (int rank = 0; rank < plan->ranks; rank++) {
        for (int group = 0; group < plan->groups; group++) {
            for (uint32_t phase = 0; phase < plan->phase_count; phase++) {
                cb_program program = cb_plan_program(plan, rank, group, phase);
                for (uint32_t op = 0; op < program.ops; op++)
                    add_op(&needs, plan, cb_plan_op(plan, program.first_op + op));
                needs.working_ranks = program.ops ? rank + 1 : needs.working_ranks;
            }
        }
    }
    return needs;
}

typedef struct {
    const cb_plan *plan;
    GArray *ops, *operands, *tables;
    GArray *table_origins; /* where each of `tables` is in the whole plan */
} extract;

static void keep_table(extract *kept, cb_index *index)
{
    if (index->table == CB_NO_TABLE)
        return;
    guint table = 0;
    while (table < kept->table_origins->len && g_array_index(kept->table_origins, int32_t, table) != index->table)
        table++;
    if (table == kept->table_origins->len) {
        g_array_append_val(kept->table_origins, index->table);
        g_array_append_vals(kept->tables, CB_PLAN_ARRAY(kept->plan, int32_t, tables_at) + index->table,
                            kept->plan->ranks);
    }
    index->table = (int32_t)table * kept->plan->ranks;
}

static void keep_op(extract *kept, const cb_op *original)
{
    cb_op op = *original;
    op.first_operand = kept->operands->len;
    if (op.kind == CB_OP_MOVE)
        keep_table(kept, &op.block);
    g_array_append_val(kept->ops, op);
    for (int i = 0; i < op.sources + op.targets; i++) {
        cb_operand operand = cb_plan_operands(kept->plan, original)[i];
        keep_table(kept, &operand.rank);
        keep_table(kept, &operand.place);
        g_array_append_val(kept->operands, operand);
    }
}

static uint64_t append(GByteArray *bytes, GArray *array)
{
    uint64_t at = bytes->len;
    g_byte_array_append(bytes, (const guint8 *)array->data, array->len * g_array_get_element_size(array));
    return at;
}

cb_plan *cb_plan_extract(const cb_plan *plan, int rank, int group)
{
    g_autoptr(GArray) programs = g_array_new(FALSE, TRUE, sizeof(cb_program));
    g_autoptr(GArray) ops = g_array_new(FALSE, FALSE, sizeof(cb_op));
    g_autoptr(GArray) operands = g_array_new(FALSE, FALSE, sizeof(cb_operand));
    g_autoptr(GArray) tables = g_array_new(FALSE, FALSE, sizeof(int32_t));
    g_autoptr(GArray) table_origins = g_array_new(FALSE, FALSE, sizeof(int32_t));
    extract kept = {plan, ops, operands, tables, table_origins};
    g_array_set_size(programs, group * plan->phase_count);
    for (uint32_t phase = 0; phase < plan->phase_count; phase++) {
        cb_program program = cb_plan_program(plan, rank, group, phase), moved = {ops->len, program.ops};
        g_array_append_val(programs, moved);
        for (uint32_t op = 0; op < program.ops; op++)
            keep_op(&kept, cb_plan_op(plan, program.first_op + op));
    }

    cb_plan header = *plan;
    GByteArray *bytes = g_byte_array_set_size(g_byte_array_new(), sizeof header);
    header.programs_at = append(bytes, programs);
    header.ops_at = append(bytes, ops);
    header.operands_at = append(bytes, operands);
    header.tables_at = append(bytes, tables);
    header.bytes = bytes->len;
    cb_plan *result = (cb_plan *)g_byte_array_free(bytes, FALSE);
    *result = header;
    return result;
}
