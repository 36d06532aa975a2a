// Axis-aligned boxes.
#pragma once

#include "math/rotation.h"

typedef struct {
    vec3 min, max;
} aabb;

/// Overlaps nothing, and leaves a union unchanged.
static inline aabb aabb_empty(void) { return (aabb){vec3_splat(FLT_MAX), vec3_splat(-FLT_MAX)}; }
static inline aabb aabb_around(vec3 center, vec3 half) {
    return (aabb){vec3_sub(center, half), vec3_add(center, half)};
}
static inline aabb aabb_union(aabb a, aabb b) {
    return (aabb){vec3_min(a.min, b.min), vec3_max(a.max, b.max)};
}
static inline aabb aabb_include(aabb a, vec3 point) { return aabb_union(a, (aabb){point, point}); }
static inline aabb aabb_inflate(aabb a, float margin) {
    return (aabb){vec3_sub(a.min, vec3_splat(margin)), vec3_add(a.max, vec3_splat(margin))};
}
/// Everything that the box covers as it moves by `motion`.
static inline aabb aabb_sweep(aabb a, vec3 motion) {
    return (aabb){vec3_add(a.min, vec3_min(motion, vec3_zero())),
                  vec3_add(a.max, vec3_max(motion, vec3_zero()))};
}

static inline vec3 aabb_center(aabb a) { return vec3_scale(vec3_add(a.min, a.max), 0.5f); }
static inline vec3 aabb_half(aabb a) { return vec3_scale(vec3_sub(a.max, a.min), 0.5f); }
static inline float aabb_half_area(aabb a) {
    const vec3 d = vec3_sub(a.max, a.min);
    return d.x * d.y + d.y * d.z + d.z * d.x;
}

/// Touching counts.
static inline bool aabb_overlaps(aabb a, aabb b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}
static inline bool aabb_contains(aabb outer, aabb inner) {
    return outer.min.x <= inner.min.x && outer.min.y <= inner.min.y && outer.min.z <= inner.min.z &&
           inner.max.x <= outer.max.x && inner.max.y <= outer.max.y && inner.max.z <= outer.max.z;
}

/// The box around a box that has been turned and moved.
static inline aabb aabb_transform(aabb a, const transform *t) {
    const mat3 reach = {vec3_abs(t->rotation.x), vec3_abs(t->rotation.y), vec3_abs(t->rotation.z)};
    return aabb_around(transform_apply(t, aabb_center(a)), mat3_apply(&reach, aabb_half(a)));
}
