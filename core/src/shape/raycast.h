// Rays against shapes, in the shape's own frame.
#pragma once

#include "shape/shape.h"

typedef struct {
    float distance; ///< m
    vec3 normal;    ///< Facing the ray.
} shape_hit;

/// The nearest hit within `max_distance` along a unit `direction`, if there is one. A ray that
/// starts inside a convex shape misses it. A mesh is hit from either side, and has no cracks.
bool shape_raycast(const shape *s, vec3 origin, vec3 direction, float max_distance,
                   shape_hit *out_hit);
