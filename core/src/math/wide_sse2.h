// The lanes of math/wide.h on SSE2.
#pragma once

#include "base/memory.h"

#include <emmintrin.h>

typedef __m128 wide;

#define WIDE_SHUFFLE(a, b, i, j, k, l) _mm_shuffle_ps(a, b, _MM_SHUFFLE(l, k, j, i))

FORCE_INLINE wide wide_set(float a, float b, float c, float d) { return _mm_setr_ps(a, b, c, d); }
FORCE_INLINE wide wide_splat(float a) { return _mm_set1_ps(a); }
FORCE_INLINE wide wide_load(const void *from) { return _mm_loadu_ps(from); }
FORCE_INLINE void wide_store(void *to, wide a) { _mm_storeu_ps(to, a); }
FORCE_INLINE wide wide_add(wide a, wide b) { return _mm_add_ps(a, b); }
FORCE_INLINE wide wide_sub(wide a, wide b) { return _mm_sub_ps(a, b); }
FORCE_INLINE wide wide_mul(wide a, wide b) { return _mm_mul_ps(a, b); }
FORCE_INLINE wide wide_div(wide a, wide b) { return _mm_div_ps(a, b); }
FORCE_INLINE wide wide_sqrt(wide a) { return _mm_sqrt_ps(a); }
// On a tie or a NaN, SSE gives its second operand and WebAssembly its first.
FORCE_INLINE wide wide_min(wide a, wide b) { return _mm_min_ps(b, a); }
FORCE_INLINE wide wide_max(wide a, wide b) { return _mm_max_ps(b, a); }
FORCE_INLINE wide wide_less(wide a, wide b) { return _mm_cmplt_ps(a, b); }
FORCE_INLINE wide wide_less_equal(wide a, wide b) { return _mm_cmple_ps(a, b); }
FORCE_INLINE wide wide_equal(wide a, wide b) { return _mm_cmpeq_ps(a, b); }
FORCE_INLINE wide wide_and(wide a, wide b) { return _mm_and_ps(a, b); }
FORCE_INLINE wide wide_or(wide a, wide b) { return _mm_or_ps(a, b); }
FORCE_INLINE wide wide_xor(wide a, wide b) { return _mm_xor_ps(a, b); }
FORCE_INLINE wide wide_and_not(wide a, wide b) { return _mm_andnot_ps(b, a); }
FORCE_INLINE unsigned wide_bits(wide a) { return (unsigned)_mm_movemask_ps(a); }
FORCE_INLINE wide wide_zip_low(wide a, wide b) { return _mm_unpacklo_ps(a, b); }
FORCE_INLINE wide wide_zip_high(wide a, wide b) { return _mm_unpackhi_ps(a, b); }
