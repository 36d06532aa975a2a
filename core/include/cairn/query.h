// Questions about a world. They are right at any time, also before the first step.
#ifndef CAIRN_QUERY_H
#define CAIRN_QUERY_H

#include "cairn/types.h"

typedef struct {
    cairn_position origin;
    cairn_vec3 direction; ///< Of any length but zero.
    float max_distance;   ///< m, zero or more; may be INFINITY.
} cairn_ray;

typedef struct {
    cairn_body_id body; ///< All zeros when nothing was hit.
    float distance;     ///< m
    cairn_position point;
    cairn_vec3 normal; ///< Of the surface, facing the ray.
} cairn_ray_hit;

/// The nearest hit. A ray that starts inside a convex shape does not hit that shape.
/// Fails with CAIRN_NOT_FINITE or CAIRN_OUT_OF_RANGE.
cairn_result cairn_world_raycast(const cairn_world *world, const cairn_ray *ray,
                                 cairn_ray_hit *out_hit);

#endif
