#include "query/piece.h"

#include "math/double3.h"

piece piece_of(const placed_shape *whole) {
    piece p = {.place = *whole};
    convex_set_shape(&p.core, whole->shape);
    return p;
}

/// The origin is found in doubles, so that neighbours still meet however large the mesh is.
static piece triangle_of(const placed_shape *whole, uint32_t triangle) {
    const mesh *m = whole->shape->mesh;
    const uint32_t *corners = m->triangles[triangle].corners;
    const vec3 first = m->vertices[corners[0]];
    double3 origin = {whole->origin.x, whole->origin.y, whole->origin.z};
    origin = double3_add_scaled(origin, double3_from(whole->axes.x), first.x);
    origin = double3_add_scaled(origin, double3_from(whole->axes.y), first.y);
    origin = double3_add_scaled(origin, double3_from(whole->axes.z), first.z);
    return (piece){{whole->shape, whole->axes, {origin.x, origin.y, origin.z}},
                   {.corners = {vec3_zero(), vec3_sub(m->vertices[corners[1]], first),
                                vec3_sub(m->vertices[corners[2]], first)},
                    .corner_count = 3},
                   true};
}

float piece_size(const piece *p) {
    const shape *s = p->place.shape;
    return float_min(s->mesh ? s->core_reach : s->inner_radius, 1);
}

aabb piece_bounds(const piece *p, const mat3 *axes, position origin) {
    const transform placement = {mat3_relative(axes, &p->place.axes),
                                 mat3_unapply(axes, position_sub(p->place.origin, origin))};
    if (!p->is_triangle) return shape_bounds(p->place.shape, &placement);
    aabb bounds = aabb_empty();
    for (int i = 0; i < 3; ++i) {
        bounds = aabb_include(bounds, transform_apply(&placement, p->core.corners[i]));
    }
    return bounds;
}

aabb piece_world_bounds(const piece *p, float margin) {
    const mat3 axes = mat3_identity();
    return aabb_inflate(piece_bounds(p, &axes, (position){0, 0, 0}), margin);
}

/// m, how far a piece reaches from its origin along a unit vector.
static float reach_along(const piece *p, vec3 direction) {
    const double3 own = double3_from(mat3_unapply(&p->place.axes, direction));
    uint32_t vertex;
    return (float)double3_dot(convex_farthest(&p->core, own, &vertex), own) + p->core.radius;
}

float pieces_gap_along(const piece *a, const piece *b, vec3 normal) {
    return vec3_dot(position_sub(b->place.origin, a->place.origin), normal) -
           reach_along(a, normal) - reach_along(b, vec3_negate(normal));
}

vec3 piece_face_from(const piece *viewer, const piece *triangle) {
    const vec3 *p = triangle->core.corners;
    const double3 wound = double3_normalize(double3_cross(double3_from(p[1]), double3_from(p[2])));
    const vec3 face = mat3_apply(&triangle->place.axes, double3_round(wound));
    const placed_shape *own = &viewer->place;
    vec3 between = position_sub(triangle->place.origin, own->origin);
    if (!viewer->is_triangle)
        between = vec3_sub(between, mat3_apply(&own->axes, own->shape->centroid));
    return vec3_dot(between, face) < 0 ? vec3_negate(face) : face;
}

void piece_walk_begin(piece_walk *w, const placed_shape *whole, const piece *near, float margin,
                      vec3 direction) {
    w->whole = whole;
    w->waiting = !whole->shape->mesh;
    if (!whole->shape->mesh) return;
    const box_path path = {aabb_inflate(piece_bounds(near, &whole->axes, whole->origin), margin),
                           mat3_unapply(&whole->axes, direction)};
    mesh_walk_begin(&w->walk, whole->shape->mesh, &path);
}

bool piece_walk_next(piece_walk *w, float limit, piece *out_piece) {
    const bool is_mesh = w->whole->shape->mesh != NULL;
    while (is_mesh && !w->waiting) {
        w->leaf = mesh_walk_next_leaf(&w->walk, limit);
        if (w->leaf == NONE) break;
        w->waiting = mesh_walk_sift(&w->walk, w->leaf, limit);
    }
    if (!w->waiting) return false;
    *out_piece = is_mesh
                     ? triangle_of(w->whole, leaf_first(w->leaf) + (uint32_t)first_lane(w->waiting))
                     : piece_of(w->whole);
    w->waiting &= w->waiting - 1;
    return true;
}
