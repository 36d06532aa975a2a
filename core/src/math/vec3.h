// Scalars and vectors. Only + - × ÷ and the square root are used anywhere in the core: IEEE 754
// rounds those the same on every platform, which it does not promise of sin, exp or pow.
#pragma once

#include "cairn/types.h"

#include <float.h>
#include <math.h>

#define PI 3.14159265358979323846

typedef cairn_vec3 vec3;
typedef cairn_position position;

static inline float float_min(float a, float b) { return b < a ? b : a; }
static inline float float_max(float a, float b) { return a < b ? b : a; }
static inline float float_clamp(float a, float low, float high) {
    return float_min(float_max(a, low), high);
}
static inline uint32_t uint_min(uint32_t a, uint32_t b) { return b < a ? b : a; }
static inline uint32_t uint_max(uint32_t a, uint32_t b) { return a < b ? b : a; }

static inline vec3 vec3_zero(void) { return (vec3){0, 0, 0}; }
static inline vec3 vec3_splat(float s) { return (vec3){s, s, s}; }
static inline vec3 vec3_add(vec3 a, vec3 b) { return (vec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline vec3 vec3_sub(vec3 a, vec3 b) { return (vec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline vec3 vec3_mul(vec3 a, vec3 b) { return (vec3){a.x * b.x, a.y * b.y, a.z * b.z}; }
static inline vec3 vec3_scale(vec3 a, float s) { return (vec3){a.x * s, a.y * s, a.z * s}; }
static inline vec3 vec3_negate(vec3 a) { return (vec3){-a.x, -a.y, -a.z}; }
static inline vec3 vec3_abs(vec3 a) { return (vec3){fabsf(a.x), fabsf(a.y), fabsf(a.z)}; }

/// a + b s
static inline vec3 vec3_add_scaled(vec3 a, vec3 b, float s) {
    return vec3_add(a, vec3_scale(b, s));
}
static inline vec3 vec3_lerp(vec3 a, vec3 b, float t) {
    return vec3_add_scaled(a, vec3_sub(b, a), t);
}
static inline vec3 vec3_min(vec3 a, vec3 b) {
    return (vec3){float_min(a.x, b.x), float_min(a.y, b.y), float_min(a.z, b.z)};
}
static inline vec3 vec3_max(vec3 a, vec3 b) {
    return (vec3){float_max(a.x, b.x), float_max(a.y, b.y), float_max(a.z, b.z)};
}
static inline float vec3_least(vec3 a) { return float_min(float_min(a.x, a.y), a.z); }
static inline float vec3_greatest(vec3 a) { return float_max(float_max(a.x, a.y), a.z); }
static inline float vec3_at(vec3 a, int axis) { return axis == 0 ? a.x : axis == 1 ? a.y : a.z; }

static inline float vec3_dot(vec3 a, vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline vec3 vec3_cross(vec3 a, vec3 b) {
    return (vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static inline float vec3_length_squared(vec3 a) { return vec3_dot(a, a); }
static inline float vec3_length(vec3 a) { return sqrtf(vec3_dot(a, a)); }

/// The direction of `a`, or `fallback` when it is too short to have one.
static inline vec3 vec3_normalize_or(vec3 a, vec3 fallback) {
    const float squared = vec3_dot(a, a);
    return squared > 1e-36f ? vec3_scale(a, 1 / sqrtf(squared)) : fallback;
}

/// A unit vector at right angles to a unit vector (Duff et al. 2017).
static inline vec3 vec3_perpendicular(vec3 n) {
    const float sign = n.z < 0 ? -1.0f : 1.0f;
    const float a = -n.x / (sign + n.z);
    return (vec3){1 + sign * n.x * a, sign * n.y * a, -sign * n.x};
}

static inline bool vec3_is_zero(vec3 a) { return a.x == 0 && a.y == 0 && a.z == 0; }
static inline bool vec3_is_finite(vec3 a) {
    return isfinite(a.x) && isfinite(a.y) && isfinite(a.z);
}

static inline position position_add(position p, vec3 offset) {
    return (position){p.x + offset.x, p.y + offset.y, p.z + offset.z};
}
/// a - b, rounded only once it is small.
static inline vec3 position_sub(position a, position b) {
    return (vec3){(float)(a.x - b.x), (float)(a.y - b.y), (float)(a.z - b.z)};
}
static inline vec3 position_round(position p) { return (vec3){(float)p.x, (float)p.y, (float)p.z}; }
static inline bool position_is_finite(position p) {
    return isfinite(p.x) && isfinite(p.y) && isfinite(p.z);
}
