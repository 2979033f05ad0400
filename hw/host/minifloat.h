/* Binary floating point of any narrow format, for a host compiler that has no such types. */
#pragma once

#include <math.h>
#include <stdint.h>

typedef struct {
    int exponent_bits, mantissa_bits;
} cb_minifloat;

#define CB_HALF ((cb_minifloat){5, 10})

/* The highest exponent is read as an ordinary one, so infinities and NaNs come out as large numbers. */
static inline double cb_minifloat_decode(cb_minifloat format, uint32_t bits)
{
    int bias = (1 << (format.exponent_bits - 1)) - 1;
    int exponent = (int)(bits >> format.mantissa_bits) & ((1 << format.exponent_bits) - 1);
    uint32_t mantissa = (bits & ((1U << format.mantissa_bits) - 1)) | (exponent ? 1U << format.mantissa_bits : 0);
    double value = ldexp(mantissa, (exponent ? exponent : 1) - bias - format.mantissa_bits);
    return bits >> (format.exponent_bits + format.mantissa_bits) & 1 ? -value : value;
}

/* Rounds a finite value to nearest, ties to even. What is too large becomes infinite. */
static inline uint32_t cb_minifloat_encode(cb_minifloat format, double value)
{
    int bias = (1 << (format.exponent_bits - 1)) - 1;
    int exponent = value == 0 || ilogb(value) < 1 - bias ? 1 - bias : ilogb(value);
    uint64_t mantissa = (uint64_t)nearbyint(ldexp(fabs(value), format.mantissa_bits - exponent));
    uint64_t bits = ((uint64_t)(exponent + bias - 1) << format.mantissa_bits) + mantissa;
    uint64_t infinite = (uint64_t)((1 << format.exponent_bits) - 1) << format.mantissa_bits;
    uint32_t sign = signbit(value) ? 1U << (format.exponent_bits + format.mantissa_bits) : 0;
    return (uint32_t)(bits < infinite ? bits : infinite) | sign;
}
