#include "collide/feature.h"

/// A face with too many corners keeps one each time that its outline has turned by 6°, which
/// leaves at most 61, and every sharp one.
static void outline_large_face(const hull *h, uint32_t face, feature *f) {
    const float cosine = 0.99452f;
    const uint32_t first = h->face_edges[face];
    vec3 heading = vec3_zero();
    uint32_t edge = first;
    f->count = 0;
    do {
        const vec3 corner = h->vertices[h->edges[edge].origin];
        edge = h->edges[edge].next;
        const vec3 next = h->vertices[h->edges[edge].origin];
        const vec3 along = vec3_normalize_or(vec3_sub(next, corner), heading);
        if (vec3_dot(along, heading) > cosine) continue;
        f->points[f->count++] = corner;
        heading = along;
    } while (edge != first && f->count < MAX_FEATURE_POINTS);
}

static void find_face(const hull *h, vec3 direction, uint32_t vertex, feature *f) {
    f->face = hull_face_at(h, vertex == NONE ? hull_support(h, direction, 0) : vertex, direction);
    f->normal = h->planes[f->face].normal;
    const uint32_t first = h->face_edges[f->face];
    uint32_t edge = first, count = 0;
    do {
        f->points[count++] = h->vertices[h->edges[edge].origin];
        edge = h->edges[edge].next;
    } while (edge != first && count < MAX_FEATURE_POINTS);
    f->count = count;
    if (edge != first) outline_large_face(h, f->face, f);
}

/// All of a box's edges are right angles, so it does not matter which corner comes first.
static void find_box_face(const hull *h, vec3 direction, feature *f) {
    const wide along = row_from(direction, 0), sizes = wide_abs(along);
    const int axis = first_lane(wide_bits(wide_equal(sizes, wide_spread_max(sizes))) & 7);
    f->face = 2 * (uint32_t)axis + (wide_bits(along) >> axis & 1);
    f->normal = h->planes[f->face].normal;
    f->count = 4;
    for (int i = 0; i < 4; ++i) f->points[i] = h->vertices[BOX_CORNERS[f->face][i]];
}

/// A polygon inside the cap, with a corner at its farthest point. While it lies flat, to within
/// rounding, the corners stay where they are, so that their loads can.
static void outline_cap(const curved *c, int end, vec3 direction, feature *f) {
    const float flat = 3e-4f; // rad
    const vec3 lean = vec3_add_scaled(direction, f->normal, -vec3_dot(direction, f->normal));
    const vec3 own = {vec3_dot(c->map.x, lean), 0, vec3_dot(c->map.z, lean)}, x = {1, 0, 0};
    const vec3 first = vec3_length_squared(lean) > flat * flat ? vec3_normalize_or(own, x) : x;
    const bool is_mirrored = c->is_stretched && mat3_determinant(&c->map) < 0;
    const vec3 second = vec3_cross((vec3){0, end != is_mirrored ? 1 : -1, 0}, first);
    const mat3 spokes = {mat3_apply(&c->map, vec3_scale(first, c->radii[end])), vec3_zero(),
                         mat3_apply(&c->map, vec3_scale(second, c->radii[end]))};
    const transform cap = {spokes, vec3_scale(c->map.y, c->levels[end])};
    f->count = CIRCLE_POINTS;
    for (int i = 0; i < CIRCLE_POINTS; ++i) f->points[i] = transform_apply(&cap, circle_point(i));
}

/// A cap, or the line along the side, whichever looks more nearly along the unit `direction`.
static void find_curved_feature(const curved *c, vec3 direction, feature *f) {
    const int end = vec3_dot(curved_cap_normal(c, 1), direction) > 0;
    const vec3 side = curved_side_toward(c, direction);
    const float side_facing = vec3_dot(side, direction);
    f->normal = curved_cap_normal(c, end);
    if (c->has_caps && c->radii[end] > 0 && vec3_dot(f->normal, direction) > side_facing) {
        outline_cap(c, end, direction, f);
        return;
    }
    // Between the farthest points of two balls, a line that leans runs under the surface.
    if (!curved_is_ball(c) && side_facing < 0.999f) direction = side;
    f->normal = vec3_zero();
    f->count = curved_is_ball(c) ? 1 : 2;
    for (uint32_t i = 0; i < f->count; ++i) f->points[i] = curved_end_support(c, (int)i, direction);
}

void feature_find(const convex *c, vec3 direction, uint32_t vertex, feature *out_feature) {
    feature *f = out_feature;
    f->hull = c->hull;
    if (c->is_box) {
        find_box_face(c->hull, direction, f);
        return;
    }
    if (c->hull) {
        find_face(c->hull, direction, vertex, f);
        return;
    }
    if (c->curved) {
        find_curved_feature(c->curved, direction, f);
        return;
    }
    f->count = c->corner_count;
    f->normal = vec3_zero();
    for (uint32_t i = 0; i < f->count; ++i) f->points[i] = c->corners[i];
    if (f->count < 3) return;

    const vec3 *p = c->corners;
    f->normal =
        vec3_normalize_or(vec3_cross(vec3_sub(p[1], p[0]), vec3_sub(p[2], p[0])), direction);
    if (vec3_dot(f->normal, direction) >= 0) return;
    f->normal = vec3_negate(f->normal);
    f->points[1] = p[2];
    f->points[2] = p[1];
}

void feature_transform(feature *f, const transform *placement) {
    f->normal = mat3_apply(&placement->rotation, f->normal);
    for (uint32_t i = 0; i < f->count; ++i) f->points[i] = transform_apply(placement, f->points[i]);
}

bool feature_ends_at(const feature *f, uint32_t side) {
    if (!f->hull) return false;
    const hull *h = f->hull;
    uint32_t edge = h->face_edges[f->face];
    for (uint32_t i = 0; i < side; ++i) edge = h->edges[edge].next;
    return vec3_dot(h->planes[h->edges[edge ^ 1].face].normal, h->planes[f->face].normal) < 0.1f;
}
