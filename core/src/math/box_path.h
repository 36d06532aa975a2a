// What a walk through a tree of boxes looks for.
#pragma once

#include "math/aabb.h"

/// A box that moves along `direction`: another box is as far off as this one moves to meet it.
/// With no direction it stays, and another is as far off as the gap between them.
typedef struct {
    aabb box;
    vec3 direction;
} box_path;

/// The box, grown by more than rounding can shrink it among coordinates as large as its own and
/// `reach` together. So a walk never passes over what it should find.
static inline aabb box_path_padded(const box_path *path, float reach) {
    const float own = vec3_greatest(vec3_max(vec3_abs(path->box.min), vec3_abs(path->box.max)));
    return aabb_inflate(path->box, 4 * FLT_EPSILON * (own + reach) + 1e-7f);
}

/// Bounded, so that a product with it is never 0 × ∞.
static inline vec3 box_path_inverse(const box_path *path) {
    const vec3 d = path->direction;
    const float least = 1e-22f;
    return (vec3){1 / (fabsf(d.x) > least ? d.x : least), 1 / (fabsf(d.y) > least ? d.y : least),
                  1 / (fabsf(d.z) > least ? d.z : least)};
}
