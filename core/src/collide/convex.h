// Two convex things, as the narrow phase sees them: all in the frame of the first.
#pragma once

#include "cairn/world.h"
#include "shape/shape.h"
#include "shape/support.h"

/// A core grown by `radius`. The core is a hull, a curved solid, a half-space (only b), or else a
/// point, a segment or a triangle.
typedef struct {
    const hull *hull;
    const curved *curved;
    const vec3 *plane_normal; ///< Of a half-space.
    vec3 corners[3];
    uint32_t corner_count;
    float radius;      ///< m
    bool is_box;       ///< Then the hull is also given by `half_extents`.
    vec3 half_extents; ///< m
} convex;

typedef struct {
    convex a, b;
    transform b_in_a;
    float size; ///< m, the inner radius of the thinner one. Tolerances are shares of it.
    /// Toward where a cap's load was, if near its rim, else zero. It is added to the cap's own tilt
    /// when its points are chosen.
    vec3 lean;
    /// Whether only contacts are wanted. A curved pair's gap may then fall short where it makes
    /// none.
    bool is_hurried;
    cairn_search_counts *counts; ///< Or NULL.
} convex_pair;

/// An overlap thinner than this share of a pair's size is a graze, not a hit.
#define GRAZE 0.01f

/// The direction along which a pair is farthest apart, or overlaps least.
typedef struct {
    vec3 normal;    ///< From a to b.
    float gap;      ///< m, negative for an overlap. When they are apart, at most their distance.
    bool has_point; ///< Whether the fields below are known.
    vec3 point;     ///< The nearest or deepest of a's core.
    uint32_t vertex_a, vertex_b; ///< A vertex of each one's nearest feature.
} pair_axis;

static inline void convex_set_shape(convex *c, const shape *s) {
    c->hull = s->hull;
    c->curved = s->curved;
    c->plane_normal = shape_is_plane(s) ? &s->normal : NULL;
    c->radius = s->radius;
    c->is_box = s->type == CAIRN_SHAPE_BOX;
    c->half_extents = s->half_extents;
    c->corner_count = s->type == CAIRN_SHAPE_SPHERE ? 1 : s->type == CAIRN_SHAPE_CAPSULE ? 2 : 0;
    c->corners[0] = vec3_negate(s->half_extents);
    c->corners[1] = s->half_extents;
}

static inline vec3 convex_vertex(const convex *c, uint32_t index) {
    return c->hull ? c->hull->vertices[index] : c->corners[index];
}

/// The vertex of the core that lies farthest along a direction of its own frame.
static inline uint32_t convex_support(const convex *c, vec3 direction, uint32_t hint) {
    if (c->is_box) return box_support(direction);
    if (c->hull) return hull_support(c->hull, direction, hint);
    uint32_t best = 0;
    for (uint32_t i = 1; i < c->corner_count; ++i) {
        best = vec3_dot(vec3_sub(c->corners[i], c->corners[best]), direction) > 0 ? i : best;
    }
    return best;
}

/// The same for any bounded core, as a point. A curved one has only the vertex 0.
static inline double3 convex_farthest(const convex *c, double3 direction, uint32_t *out_vertex) {
    *out_vertex = c->curved ? 0 : convex_support(c, double3_round(direction), 0);
    return c->curved ? curved_support(c->curved, direction)
                     : double3_from(convex_vertex(c, *out_vertex));
}

/// m, about the radius with which the surface curves round its axis, at a point of a side.
static inline float convex_girth(const convex *c, vec3 point) {
    return c->curved ? vec3_length(curved_spoke_to(c->curved, point)) : c->radius;
}

static inline bool pair_is_curved(const convex_pair *pair) {
    return pair->a.curved || pair->b.curved;
}

static inline vec3 pair_vertex_b(const convex_pair *pair, uint32_t index) {
    return transform_apply(&pair->b_in_a, convex_vertex(&pair->b, index));
}

/// The vertex of b that reaches farthest back toward a, against `normal`.
static inline uint32_t pair_support_b(const convex_pair *pair, vec3 normal, uint32_t hint) {
    const vec3 back = mat3_unapply(&pair->b_in_a.rotation, vec3_negate(normal));
    return convex_support(&pair->b, back, hint);
}

static inline float pair_radius(const convex_pair *pair) { return pair->a.radius + pair->b.radius; }
