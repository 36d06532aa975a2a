// Seeded pairs of convex shapes, and their gaps by brute force.
#pragma once

#include "clouds.h"

#include "collide/convex.h"

/// In the order that a pair wants: a's kind is not after b's.
typedef enum { HULL, BOX, CAPSULE, SPHERE, TRIANGLE, KIND_COUNT } convex_kind;

/// Aligned pairs also lie on a grid, so that their features tie.
typedef enum { ANY_POSE, PARALLEL_EDGES, ALIGNED, SAME_CENTER, POSE_COUNT } pose_kind;

typedef struct {
    shape a, b;
    convex_pair pair;
} sample;

static inline shape random_convex(uint64_t *seed, convex_kind kind, convex *out_convex) {
    vec3 points[10];
    for (uint32_t i = 0; i < COUNT_OF(points); ++i)
        points[i] = vec3_scale(random_on_sphere(seed), 0.7f);
    if (kind == TRIANGLE) {
        *out_convex = (convex){.corners = {points[0], points[1], points[2]}, .corner_count = 3};
        return (shape){.inner_radius = FLT_MAX};
    }
    const cairn_shape_type types[] = {CAIRN_SHAPE_HULL, CAIRN_SHAPE_BOX, CAIRN_SHAPE_CAPSULE,
                                      CAIRN_SHAPE_SPHERE};
    const vec3 size = random_vec3(seed, 0.3f, 1.5f);
    const shape s = shape_of((cairn_shape_def){.type = types[kind],
                                               .radius = size.x / 3,
                                               .height = size.y,
                                               .size = size,
                                               .points = points,
                                               .point_count = COUNT_OF(points)});
    convex_set_shape(out_convex, &s);
    return s;
}

static inline sample sample_create(uint64_t *seed, convex_kind a, convex_kind b, pose_kind pose) {
    sample s = {0};
    s.a = random_convex(seed, a, &s.pair.a);
    s.b = random_convex(seed, b, &s.pair.b);
    s.pair.size = float_min(s.a.inner_radius, s.b.inner_radius);
    quat rotation = random_rotation(seed);
    vec3 offset = random_vec3(seed, -1, 1);
    if (pose == PARALLEL_EDGES) rotation = quat_normalize((quat){0, rotation.y, 0, rotation.w});
    if (pose == SAME_CENTER) offset = vec3_zero();
    if (pose == ALIGNED) {
        rotation = quat_identity();
        offset = (vec3){roundf(offset.x) / 2, roundf(offset.y) / 2, roundf(offset.z)};
    }
    s.pair.b_in_a = (transform){mat3_from_quat(rotation), offset};
    return s;
}

static inline void sample_destroy(sample *s) {
    shape_destroy(&HEAP, &s->a);
    shape_destroy(&HEAP, &s->b);
}

/// A core in a's frame, with the origin and direction of each edge.
typedef struct {
    double3 vertices[16], origins[32], edges[32];
    uint32_t vertex_count, edge_count;
} wireframe;

static inline wireframe wireframe_of(const convex *c, transform placement) {
    const hull *h = c->hull;
    wireframe w = {.vertex_count = h ? h->vertex_count : c->corner_count,
                   .edge_count = h ? h->half_edge_count / 2 : c->corner_count};
    for (uint32_t i = 0; i < w.vertex_count; ++i)
        w.vertices[i] = double3_from(transform_apply(&placement, convex_vertex(c, i)));
    for (uint32_t i = 0; i < w.edge_count; ++i) {
        w.origins[i] = w.vertices[h ? h->edges[2 * i].origin : i];
        const uint32_t end = h ? h->edges[2 * i + 1].origin : (i + 1) % w.edge_count;
        w.edges[i] = double3_sub(w.vertices[end], w.origins[i]);
    }
    return w;
}

typedef struct {
    wireframe sides[2];
    double radius;
} wire_pair;

static inline wire_pair wire_pair_of(const convex_pair *pair) {
    return (wire_pair){{wireframe_of(&pair->a, (transform){mat3_identity(), vec3_zero()}),
                        wireframe_of(&pair->b, pair->b_in_a)},
                       pair_radius(pair)};
}

static inline double reach_along(const wireframe *w, double3 direction) {
    double most = -DBL_MAX;
    for (uint32_t i = 0; i < w->vertex_count; ++i)
        most = double_max(most, double3_dot(w->vertices[i], direction));
    return most;
}

static inline double gap_along(const wire_pair *w, double3 normal) {
    return -reach_along(&w->sides[1], double3_scale(normal, -1)) -
           reach_along(&w->sides[0], normal) - w->radius;
}

static inline void try_line(const wire_pair *w, double3 line, double *best) {
    if (double3_length_squared(line) == 0) return;
    const double3 normal = double3_normalize(line);
    *best = double_max(*best,
                       double_max(gap_along(w, normal), gap_along(w, double3_scale(normal, -1))));
}

/// The distance, or minus the depth: the best gap along every line that two features can define.
static inline double true_gap(const convex_pair *pair) {
    const wire_pair w = wire_pair_of(pair);
    double best = gap_along(&w, (double3){1, 0, 0});
    for (int side = 0; side < 2; ++side) {
        const wireframe *own = &w.sides[side], *other = &w.sides[1 - side];
        for (uint32_t i = 0; i < own->edge_count; ++i) {
            const double3 edge = own->edges[i];
            for (uint32_t j = 0; j < i; ++j)
                try_line(&w, double3_cross(edge, own->edges[j]), &best);
            for (uint32_t j = 0; side == 0 && j < other->edge_count; ++j)
                try_line(&w, double3_cross(edge, other->edges[j]), &best);
            for (uint32_t j = 0; j < other->vertex_count; ++j) {
                const double3 between = double3_sub(other->vertices[j], own->origins[i]);
                try_line(&w, double3_cross(edge, double3_cross(edge, between)), &best);
            }
        }
    }
    for (uint32_t i = 0; i < w.sides[0].vertex_count; ++i) {
        for (uint32_t j = 0; j < w.sides[1].vertex_count; ++j)
            try_line(&w, double3_sub(w.sides[1].vertices[j], w.sides[0].vertices[i]), &best);
    }
    return best;
}
