// The lanes of math/wide.h on WebAssembly SIMD.
#pragma once

#include "base/memory.h"

#include <wasm_simd128.h>

typedef v128_t wide;

#define WIDE_SHUFFLE(a, b, i, j, k, l) wasm_i32x4_shuffle(a, b, i, j, (k) + 4, (l) + 4)

FORCE_INLINE wide wide_set(float a, float b, float c, float d) {
    return wasm_f32x4_make(a, b, c, d);
}
FORCE_INLINE wide wide_splat(float a) { return wasm_f32x4_splat(a); }
FORCE_INLINE wide wide_load(const void *from) { return wasm_v128_load(from); }
FORCE_INLINE void wide_store(void *to, wide a) { wasm_v128_store(to, a); }
FORCE_INLINE wide wide_add(wide a, wide b) { return wasm_f32x4_add(a, b); }
FORCE_INLINE wide wide_sub(wide a, wide b) { return wasm_f32x4_sub(a, b); }
FORCE_INLINE wide wide_mul(wide a, wide b) { return wasm_f32x4_mul(a, b); }
FORCE_INLINE wide wide_div(wide a, wide b) { return wasm_f32x4_div(a, b); }
FORCE_INLINE wide wide_sqrt(wide a) { return wasm_f32x4_sqrt(a); }
FORCE_INLINE wide wide_min(wide a, wide b) { return wasm_f32x4_pmin(a, b); }
FORCE_INLINE wide wide_max(wide a, wide b) { return wasm_f32x4_pmax(a, b); }
FORCE_INLINE wide wide_less(wide a, wide b) { return wasm_f32x4_lt(a, b); }
FORCE_INLINE wide wide_less_equal(wide a, wide b) { return wasm_f32x4_le(a, b); }
FORCE_INLINE wide wide_equal(wide a, wide b) { return wasm_f32x4_eq(a, b); }
FORCE_INLINE wide wide_and(wide a, wide b) { return wasm_v128_and(a, b); }
FORCE_INLINE wide wide_or(wide a, wide b) { return wasm_v128_or(a, b); }
FORCE_INLINE wide wide_xor(wide a, wide b) { return wasm_v128_xor(a, b); }
FORCE_INLINE wide wide_and_not(wide a, wide b) { return wasm_v128_andnot(a, b); }
FORCE_INLINE unsigned wide_bits(wide a) { return (unsigned)wasm_i32x4_bitmask(a); }
FORCE_INLINE wide wide_zip_low(wide a, wide b) { return wasm_i32x4_shuffle(a, b, 0, 4, 1, 5); }
FORCE_INLINE wide wide_zip_high(wide a, wide b) { return wasm_i32x4_shuffle(a, b, 2, 6, 3, 7); }
