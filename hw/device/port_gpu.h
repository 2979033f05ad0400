/* What the ports for AMD and NVIDIA share. */
#pragma once

#include <gpuintrin.h>

#define PORT_GLOBAL __gpu_global
#define PORT_LDS __gpu_local
#define PORT_UNROLL _Pragma("unroll")
#define PORT_LINE_RUN 1
#define PORT_START ((port_thread){.thread = __gpu_thread_id_x(), .block = __gpu_block_id_x(), .lds = cb_lds})

extern PORT_LDS char cb_lds[] __attribute__((aligned(256)));

typedef struct {
    uint32_t thread, block;
    PORT_LDS char *lds;
    uint32_t tile_phases; /* NVIDIA: 0 until this warp's mbarrier exists, then 1 more than the phases that ended */
} port_thread;

PORT_INLINE float port_half_to_float(uint32_t bits)
{
    return (float)__builtin_bit_cast(_Float16, (uint16_t)bits);
}

PORT_INLINE uint32_t port_float_to_half(float value)
{
    return __builtin_bit_cast(uint16_t, (_Float16)value);
}

PORT_INLINE void port_post(uint64_t counter, uint64_t value)
{
    __atomic_store_n(GLOBAL(uint64_t, counter), value, __ATOMIC_RELAXED);
}
