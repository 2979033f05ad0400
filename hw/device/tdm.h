/* Descriptors for gfx1250's Tensor Data Mover, as a pure function. The layout is that of HIP's amd_gfx1250_TDM.h. */
#pragma once

#include <stdint.h>

enum { CB_TDM_TYPE = 2, CB_TDM_MOST_BYTES = 0xFFFF };

typedef struct {
    uint32_t place[4]; /* group 0 */
    uint32_t shape[8]; /* group 1 */
} cb_tdm_descriptor;

/* One row of `bytes` one-byte elements, from 1 to CB_TDM_MOST_BYTES. Loads and stores take the same descriptor. */
static inline cb_tdm_descriptor cb_tdm_flat(uint64_t global, uint32_t lds_offset, uint32_t bytes)
{
    uint32_t descriptors = 1, rows = 1, global_high = (uint32_t)(global >> 32) & 0x1FFFFFF;
    return (cb_tdm_descriptor){
        .place = {descriptors, lds_offset, (uint32_t)global, global_high | (uint32_t)CB_TDM_TYPE << 30},
        .shape = {0, /* tensor: */ bytes << 16, rows << 16, /* tile: */ bytes << 16, rows, /* stride: */ bytes, 0, 0}};
}
