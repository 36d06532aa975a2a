// Up to four vertices of a pair's Minkowski difference b - a, and their point nearest the origin.
#pragma once

#include "collide/convex.h"

typedef struct {
    vec3 point; ///< b's vertex less a's.
    uint32_t a, b;
} difference_vertex;

typedef struct {
    difference_vertex vertices[4];
    float weights[4]; ///< Of the nearest point.
    uint32_t count;
} simplex;

static inline difference_vertex difference_at(const convex_pair *pair, uint32_t a, uint32_t b) {
    return (difference_vertex){vec3_sub(pair_vertex_b(pair, b), convex_vertex(&pair->a, a)), a, b};
}

/// The vertex that is least along `normal`. The search starts from `hint`.
static inline difference_vertex difference_support(const convex_pair *pair, vec3 normal,
                                                   const difference_vertex *hint) {
    const uint32_t a = convex_support(&pair->a, normal, hint->a);
    return difference_at(pair, a, pair_support_b(pair, normal, hint->b));
}

/// Keeps only the vertices that the point nearest the origin needs, sets their weights, and returns
/// that point. Four are kept only when they surround the origin.
vec3 simplex_reduce(simplex *s);

/// The point of a's core that the weights name.
vec3 simplex_point_a(const simplex *s, const convex_pair *pair);
