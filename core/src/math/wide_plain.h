// The lanes of math/wide.h in plain C.
#pragma once

#include "base/memory.h"

#include <math.h>
#include <string.h>

typedef union {
    _Alignas(16) float f[4];
    uint32_t u[4];
} wide;

#define WIDE_SHUFFLE(a, b, i, j, k, l) ((wide){.u = {(a).u[i], (a).u[j], (b).u[k], (b).u[l]}})

#define LANEWISE(name, field, expression)                                                          \
    static inline wide name(wide a, wide b) {                                                      \
        wide result;                                                                               \
        for (int i = 0; i < 4; ++i) result.field[i] = (expression);                                \
        return result;                                                                             \
    }

LANEWISE(wide_add, f, a.f[i] + b.f[i])
LANEWISE(wide_sub, f, a.f[i] - b.f[i])
LANEWISE(wide_mul, f, a.f[i] * b.f[i])
LANEWISE(wide_div, f, a.f[i] / b.f[i])
LANEWISE(wide_min, f, b.f[i] < a.f[i] ? b.f[i] : a.f[i])
LANEWISE(wide_max, f, a.f[i] < b.f[i] ? b.f[i] : a.f[i])
LANEWISE(wide_less, u, a.f[i] < b.f[i] ? UINT32_MAX : 0)
LANEWISE(wide_less_equal, u, a.f[i] <= b.f[i] ? UINT32_MAX : 0)
LANEWISE(wide_equal, u, a.f[i] == b.f[i] ? UINT32_MAX : 0)
LANEWISE(wide_and, u, a.u[i] & b.u[i])
LANEWISE(wide_or, u, a.u[i] | b.u[i])
LANEWISE(wide_xor, u, a.u[i] ^ b.u[i])
LANEWISE(wide_and_not, u, a.u[i] & ~b.u[i])

#undef LANEWISE

static inline wide wide_set(float a, float b, float c, float d) { return (wide){{a, b, c, d}}; }
static inline wide wide_splat(float a) { return wide_set(a, a, a, a); }
static inline wide wide_load(const void *from) {
    wide result;
    memcpy(&result, from, sizeof result);
    return result;
}
static inline void wide_store(void *to, wide a) { memcpy(to, &a, sizeof a); }
static inline wide wide_sqrt(wide a) {
    return wide_set(sqrtf(a.f[0]), sqrtf(a.f[1]), sqrtf(a.f[2]), sqrtf(a.f[3]));
}
static inline unsigned wide_bits(wide a) {
    return a.u[0] >> 31 | a.u[1] >> 31 << 1 | a.u[2] >> 31 << 2 | a.u[3] >> 31 << 3;
}
static inline wide wide_zip_low(wide a, wide b) {
    return (wide){.u = {a.u[0], b.u[0], a.u[1], b.u[1]}};
}
static inline wide wide_zip_high(wide a, wide b) {
    return (wide){.u = {a.u[2], b.u[2], a.u[3], b.u[3]}};
}
