// The general search for the axis of two cores, which needs only their farthest points.
#pragma once

#include "collide/convex.h"

/// What two cores show along one direction.
typedef struct {
    vec3 normal;
    double gap;         ///< m, between the cores.
    double3 difference; ///< b's farthest point against the normal, less a's along it.
    vec3 on_a;
    uint32_t vertex_a, vertex_b; ///< Of those that have vertices.
} probe;

probe probe_along(const convex_pair *pair, vec3 normal);

static inline pair_axis probe_axis(const convex_pair *pair, const probe *p, vec3 point) {
    return (pair_axis){p->normal,  (float)p->gap - pair_radius(pair), true, point, p->vertex_a,
                       p->vertex_b};
}

/// Climbs from `start` to the best gap near it, or until the gap passes `cutoff` (m). A gap above
/// zero is the best of all. Unless `is_near`, it first makes sure that there is none such.
pair_axis curved_search(const convex_pair *pair, vec3 start, float cutoff, bool is_near);
