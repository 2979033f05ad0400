#include "hw/host/footprint.h"

#include "hw/device/tdm.h"
#include "model/units.h"

enum { BUFFER_ALIGN = 4096, LINE_ALIGN = 128, TILE_ALIGN = 256, WARP_LINE_BYTES = 64 * CB_PACK_BYTES };
enum { SHORTEST_LINE_BYTES = 64, MOST_LINE_CHUNK = 1 << 30 };

static bool uses_lines(const cb_plan_needs *needs)
{
    return cb_plan_uses(needs, CB_MOVER_LL) || cb_plan_uses(needs, CB_MOVER_LL128);
}

static bool check_features(const cb_code *code, const cb_call *call, const cb_plan *plan, const cb_run_style *style,
                           const cb_plan_needs *needs, cb_error *err)
{
    const cb_gpu *gpu = code->gpu;
    if (cb_collective_reduces(call->collective) && (call->dtype > CB_BF16 || call->op > CB_MIN))
        return cb_fail(err, "collbench's own kernels reduce float, half and bfloat16 by sum, prod, max or min, not %s by %s",
                       cb_dtype_name(call->dtype), cb_redop_name(call->op));
    if (cb_plan_uses(needs, CB_MOVER_TDM) && !code->has_tiles)
        return cb_fail(err, "%s has no Tensor Data Mover", gpu->arch);
    if (cb_plan_uses(needs, CB_MOVER_TDM) && plan->tile_bytes < needs->most_sources * CB_PACK_BYTES)
        return cb_fail(err, "a tile of %u bytes cannot hold %u sources", plan->tile_bytes, needs->most_sources);
    if (cb_plan_uses(needs, CB_MOVER_TDM) && plan->tile_bytes > CB_TDM_MOST_BYTES + 1)
        return cb_fail(err, "a tile of %u bytes is more than one descriptor moves", plan->tile_bytes);
    if (uses_lines(needs) && plan->slot_bytes > MOST_LINE_CHUNK)
        return cb_fail(err, "an LL or LL128 chunk is at most %s", cb_format_size(MOST_LINE_CHUNK).text);
    if (uses_lines(needs) && style->nontemporal && gpu->driver.vendor == CB_CUDA)
        return cb_fail(err, "the non-temporal poll exists on AMD GPUs alone");
    if (call->graph && gpu->driver.vendor == CB_CPU)
        return cb_fail(err, "the CPU has no graphs");
    return true;
}

/* In place, the input is given the output's memory; cb_call_alias_offset is added later, rank by rank. */
static void place_buffers(cb_footprint *made, const cb_call *call, const cb_plan *plan, const cb_run_style *style)
{
    uint64_t bytes = MAX(cb_call_buffer_bytes(call, CB_INPUT), cb_call_buffer_bytes(call, CB_OUTPUT));
    made->shift_bytes = cb_round_up(bytes + call->offset, BUFFER_ALIGN);
    made->shifts = MAX(style->walk_bytes / made->shift_bytes, 1);
    uint64_t span = made->shifts * made->shift_bytes, scratch_at = cb_call_aliases(call) ? span : 2 * span;
    made->buffers_at[CB_INPUT] = call->offset;
    made->buffers_at[CB_OUTPUT] = scratch_at - span + call->offset;
    made->buffers_at[CB_SCRATCH] = scratch_at;
    made->data_bytes = scratch_at + cb_round_up(plan->scratch_bytes, BUFFER_ALIGN);
}

static uint64_t slot_bytes(const cb_plan *plan, const cb_plan_needs *needs)
{
    uint64_t bytes = plan->slot_bytes;
    if (cb_plan_uses(needs, CB_MOVER_LL))
        bytes *= 2;
    else if (cb_plan_uses(needs, CB_MOVER_LL128))
        bytes = cb_div_up(bytes, SHORTEST_LINE_BYTES - 8) * SHORTEST_LINE_BYTES;
    return cb_round_up(bytes, WARP_LINE_BYTES);
}

static void place_control(cb_footprint *made, const cb_plan *plan)
{
    cb_launch *launch = &made->launch;
    int ports = MAX(plan->fifo_ports, plan->flag_ports), counters = MAX(ports, plan->ranks) * CB_COUNTER_KINDS;
    launch->ledger_words = made->needs.waits ? CB_LEDGER_PORTS + ports * CB_LEDGER_PORT_WORDS : 0;
    launch->row_bytes = (uint32_t)cb_round_up(counters * sizeof(uint64_t), LINE_ALIGN);
    launch->fifos_at = cb_round_up(cb_counter_offset(launch->row_bytes, plan->lanes, 0, 0), BUFFER_ALIGN);
    launch->slot_bytes = slot_bytes(plan, &made->needs);
    uint64_t fifo_bytes = (uint64_t)plan->lanes * plan->fifo_ports * plan->fifo_slots * launch->slot_bytes;
    made->control_bytes = launch->fifos_at + cb_round_up(fifo_bytes, BUFFER_ALIGN);
    made->zeroed_bytes = uses_lines(&made->needs) ? made->control_bytes : launch->fifos_at;
}

static uint64_t largest_extract(const cb_plan *plan)
{
    uint64_t bytes = 0;
    for (int rank = 0; rank < plan->ranks; rank++) {
        for (int group = 0; group < plan->groups; group++) {
            g_autofree cb_plan *extract = cb_plan_extract(plan, rank, group);
            bytes = MAX(bytes, extract->bytes);
        }
    }
    return bytes;
}

static void place_lds(cb_footprint *made, const cb_code *code, const cb_plan *plan, const cb_run_style *style)
{
    cb_launch *launch = &made->launch;
    uint32_t warps = MIN(style->warps, CB_MOST_THREADS / code->warp_threads), threads = warps * code->warp_threads;
    uint32_t views_bytes = plan->ranks * (uint32_t)sizeof(cb_rank_view), packs_bytes = threads * CB_PACK_BYTES;
    launch->threads = threads;
    launch->flight_bytes = MAX(style->warps * plan->tile_bytes / packs_bytes, 1) * packs_bytes;
    launch->tile_bytes = MIN(plan->tile_bytes, CB_TDM_MOST_BYTES) / CB_PACK_BYTES * CB_PACK_BYTES;
    launch->tile_windows = style->tile_windows;
    launch->image_bytes = (uint32_t)cb_round_up(views_bytes + largest_extract(plan), CB_PACK_BYTES);
    launch->plan_at = CB_LDS_PORT_BYTES + views_bytes;
    launch->ledger_at = CB_LDS_PORT_BYTES + launch->image_bytes;
    launch->places_at = launch->ledger_at + launch->ledger_words * (uint32_t)sizeof(uint64_t);
    launch->tiles_at = (uint32_t)cb_round_up(launch->places_at + made->needs.most_ends * sizeof(cb_place), TILE_ALIGN);
    uint32_t tiles = cb_plan_uses(&made->needs, CB_MOVER_TDM) ? warps * launch->tile_windows : 0;
    made->grid = (cb_grid){plan->lanes, threads, launch->tiles_at + tiles * launch->tile_bytes};
}

bool cb_footprint_make(const cb_code *code, const cb_call *call, const cb_plan *plan, const cb_run_style *style,
                       cb_footprint *footprint, cb_error *err)
{
    cb_footprint made = {.needs = cb_plan_needs_of(plan),
                         .launch = {.lanes = plan->lanes,
                                    .groups = plan->groups,
                                    .sdma_format = code->sdma_format,
                                    .put_bytes = MIN(style->put_bytes, CB_SDMA_MOST_COPY_BYTES),
                                    .nontemporal = style->nontemporal}};
    if (!check_features(code, call, plan, style, &made.needs, err))
        return false;
    place_buffers(&made, call, plan, style);
    place_control(&made, plan);
    place_lds(&made, code, plan, style);
    if (made.grid.lds_bytes > (uint32_t)code->lds_bytes)
        return cb_fail(err, "a CTA needs %s of LDS, and this GPU gives it %s", cb_format_size(made.grid.lds_bytes).text,
                       cb_format_size(code->lds_bytes).text);
    *footprint = made;
    return true;
}
