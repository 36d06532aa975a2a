// Four floats in lanes, on WebAssembly SIMD, SSE2 or plain C. Each operation gives the same bits
// on all three, so a kernel is written once. CAIRN_NO_SIMD forces plain C.
//
// A mask is a `wide` whose lanes are all ones or all zeros. Each back end defines:
//   wide_set, wide_splat, wide_load, wide_store     unaligned
//   wide_add, wide_sub, wide_mul, wide_div, wide_sqrt
//   wide_min(a, b), wide_max(a, b)                  a, unless b is strictly less or greater
//   wide_less, wide_less_equal, wide_equal          masks
//   wide_and, wide_or, wide_xor, wide_and_not(a, b) a & ~b
//   wide_bits                                       bit i is the top bit of lane i
//   WIDE_SHUFFLE(a, b, i, j, k, l)                  a[i], a[j], b[k], b[l]
//   wide_zip_low, wide_zip_high                     a0 b0 a1 b1, and a2 b2 a3 b3
#pragma once

#include "base/memory.h"

#if defined(__wasm_simd128__) && !defined(CAIRN_NO_SIMD)
#include "math/wide_wasm.h"
#elif defined(__SSE2__) && !defined(CAIRN_NO_SIMD)
#include "math/wide_sse2.h"
#else
#include "math/wide_plain.h"
#endif

enum { LANES = 4, ALL_LANES = 0xF };

FORCE_INLINE wide wide_zero(void) { return wide_splat(0); }
FORCE_INLINE wide wide_negate(wide a) { return wide_xor(a, wide_splat(-0.0f)); }
FORCE_INLINE wide wide_abs(wide a) { return wide_and_not(a, wide_splat(-0.0f)); }
FORCE_INLINE wide wide_scale(wide a, float s) { return wide_mul(a, wide_splat(s)); }
FORCE_INLINE wide wide_inverse(wide a) { return wide_div(wide_splat(1), a); }

/// a + b c and a - b c, each rounded twice: never fused.
FORCE_INLINE wide wide_add_mul(wide a, wide b, wide c) { return wide_add(a, wide_mul(b, c)); }
FORCE_INLINE wide wide_sub_mul(wide a, wide b, wide c) { return wide_sub(a, wide_mul(b, c)); }

FORCE_INLINE wide wide_select(wide mask, wide if_set, wide if_clear) {
    return wide_or(wide_and(if_set, mask), wide_and_not(if_clear, mask));
}
FORCE_INLINE bool wide_any(wide mask) { return wide_bits(mask) != 0; }
FORCE_INLINE bool wide_all(wide mask) { return wide_bits(mask) == ALL_LANES; }

FORCE_INLINE float wide_lane(wide a, int lane) {
    float lanes[LANES];
    wide_store(lanes, a);
    return lanes[lane];
}

/// The first lane whose bit is set. There must be one.
FORCE_INLINE int first_lane(unsigned bits) { return (0x12131210 >> (2 * bits)) & 3; }

/// The greatest lane, in every lane.
FORCE_INLINE wide wide_spread_max(wide a) {
    a = wide_max(a, WIDE_SHUFFLE(a, a, 2, 3, 0, 1));
    return wide_max(a, WIDE_SHUFFLE(a, a, 1, 0, 3, 2));
}
FORCE_INLINE float wide_greatest(wide a) { return wide_lane(wide_spread_max(a), 0); }
FORCE_INLINE float wide_least(wide a) { return -wide_greatest(wide_negate(a)); }
FORCE_INLINE float wide_sum(wide a) {
    a = wide_add(a, WIDE_SHUFFLE(a, a, 2, 3, 0, 1));
    return wide_lane(wide_add(a, WIDE_SHUFFLE(a, a, 1, 0, 3, 2)), 0);
}

typedef struct {
    wide x, y, z, w;
} wide4;

/// Turns four rows into four columns.
FORCE_INLINE wide4 wide_transpose(wide a, wide b, wide c, wide d) {
    const wide ab_low = wide_zip_low(a, b), cd_low = wide_zip_low(c, d);
    const wide ab_high = wide_zip_high(a, b), cd_high = wide_zip_high(c, d);
    return (wide4){
        WIDE_SHUFFLE(ab_low, cd_low, 0, 1, 0, 1), WIDE_SHUFFLE(ab_low, cd_low, 2, 3, 2, 3),
        WIDE_SHUFFLE(ab_high, cd_high, 0, 1, 0, 1), WIDE_SHUFFLE(ab_high, cd_high, 2, 3, 2, 3)};
}
