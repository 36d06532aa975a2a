#include "collide/curved_axis.h"

#include "collide/curved_search.h"
#include "collide/epa.h"
#include "collide/segment.h"

// What stands or rolls mostly does so on a face, on a cap, or side to side. Those have closed
// forms, which are exact and quick, and each can tell when it holds. The rest is searched for.

/// Shares of the pair's size. A way out that is shallower than the first is the best there is, and
/// one that is shallower than the second is good enough if it is the one that was being followed.
#define SHALLOW (0.25f * GRAZE)
#define FOLLOWED 0.1f

static vec3 point_on_b(const probe *p) { return vec3_add(p->on_a, double3_round(p->difference)); }

/// The axis whose point is under b's lowest.
static pair_axis axis_under_b(const convex_pair *pair, const probe *p) {
    return probe_axis(pair, p, vec3_add_scaled(point_on_b(p), p->normal, -(float)p->gap));
}

static bool is_over_face(const hull *h, uint32_t face, vec3 point) {
    const uint32_t first = h->face_edges[face];
    uint32_t edge = first;
    do {
        const vec3 from = h->vertices[h->edges[edge].origin],
                   to = h->vertices[h->edges[edge ^ 1].origin];
        const vec3 inward = vec3_cross(h->planes[face].normal, vec3_sub(to, from));
        if (vec3_dot(vec3_sub(point, from), inward) < 0) return false;
        edge = h->edges[edge].next;
    } while (edge != first);
    return true;
}

/// The face that a point stands farthest out of.
static uint32_t box_face_toward(vec3 half_extents, vec3 point) {
    const vec3 out = vec3_sub(vec3_abs(point), half_extents);
    const int axis = out.y == vec3_greatest(out) ? 1 : out.x > out.z ? 0 : 2;
    return 2 * (uint32_t)axis + (vec3_at(point, axis) < 0);
}

static bool face_axis(const convex_pair *pair, vec3 guess, pair_axis *out_axis) {
    const hull *h = pair->a.hull;
    const uint32_t face = pair->a.is_box
                              ? box_face_toward(pair->a.half_extents, pair->b_in_a.translation)
                              : hull_face_at(h, hull_support(h, guess, 0), guess);
    const probe p = probe_along(pair, h->planes[face].normal);
    *out_axis = axis_under_b(pair, &p);
    return is_over_face(h, face, out_axis->point);
}

/// Whether a point in the plane of a cap lies on it.
static bool is_on_cap(const curved *c, int end, vec3 point) {
    const float x = vec3_dot(c->normal_map.x, point), z = vec3_dot(c->normal_map.z, point);
    return x * x + z * z <= c->radii[end] * c->radii[end];
}

/// For the cap of a (side 0) or of b (side 1) that the guess is near.
static bool cap_axis(const convex_pair *pair, int side, vec3 guess, pair_axis *out_axis) {
    const curved *c = side ? pair->b.curved : pair->a.curved;
    if (!c || !c->has_caps) return false;
    vec3 up = curved_cap_normal(c, 1);
    if (side) up = vec3_negate(mat3_apply(&pair->b_in_a.rotation, up));
    const float alignment = vec3_dot(up, guess);
    const int end = alignment > 0;
    if (fabsf(alignment) < 0.9f || c->radii[end] == 0) return false;
    const probe p = probe_along(pair, end ? up : vec3_negate(up));
    if (side == 0) {
        *out_axis = axis_under_b(pair, &p);
        return is_on_cap(c, end, out_axis->point);
    }
    *out_axis = probe_axis(pair, &p, p.on_a);
    return is_on_cap(
        c, end, transform_unapply(&pair->b_in_a, vec3_add_scaled(p.on_a, p.normal, (float)p.gap)));
}

static bool is_cylinder(const curved *c) {
    return c && c->has_caps && !c->is_stretched && c->radii[0] == c->radii[1];
}

/// Between its caps, a true cylinder is a capsule. For one against another, a capsule or a sphere.
static bool tube_axis(const convex_pair *pair, pair_axis *out_axis) {
    const curved *a = pair->a.curved, *b = pair->b.curved;
    if (!is_cylinder(a) || !(is_cylinder(b) || pair->b.radius > 0)) return false;
    const vec3 top = {0, a->levels[1], 0}, along = pair->b_in_a.rotation.y;
    const vec3 center = pair->b_in_a.translation;
    const vec3 tip = vec3_scale(along, b ? b->levels[1] : pair->b.half_extents.y);
    const point_pair nearest =
        segments_nearest(vec3_negate(top), top, vec3_sub(center, tip), vec3_add(center, tip));
    const vec3 between = vec3_sub(nearest.b, nearest.a);
    const float distance = vec3_length(between), square = 1e-4f * distance;
    if (fabsf(between.y) >= square || (b && fabsf(vec3_dot(between, along)) >= square))
        return false;
    const vec3 normal = vec3_scale(between, 1 / distance);
    const float gap = distance - a->radii[0] - (b ? b->radii[0] : pair->b.radius);
    *out_axis =
        (pair_axis){normal, gap, true, vec3_add_scaled(nearest.a, normal, a->radii[0]), 0, 0};
    return true;
}

static bool is_good(const convex_pair *pair, const pair_axis *axis, vec3 last) {
    const float depth = -(axis->gap + pair_radius(pair));
    return depth < (vec3_dot(axis->normal, last) > 0.7f ? FOLLOWED : SHALLOW) * pair->size;
}

pair_axis curved_axis(const convex_pair *pair, float cutoff, vec3 last) {
    const bool is_warm = !vec3_is_zero(last);
    const vec3 guess =
        is_warm ? last : vec3_normalize_or(pair->b_in_a.translation, (vec3){0, 1, 0});
    pair_axis axis;
    const bool is_closed = pair->a.hull ? face_axis(pair, guess, &axis) : tube_axis(pair, &axis);
    if (is_closed && is_good(pair, &axis, last)) return axis;
    for (int side = 0; side < 2; ++side) {
        if (cap_axis(pair, side, guess, &axis) && is_good(pair, &axis, last)) return axis;
    }
    axis = curved_search(pair, guess, cutoff, is_warm);
    if (is_good(pair, &axis, last)) return axis;

    pair_axis rough;
    const simplex start = {
        .vertices = {{.point = double3_round(probe_along(pair, axis.normal).difference)}},
        .count = 1};
    if (!epa_depth(pair, &start, &rough)) return axis;
    const pair_axis other = curved_search(pair, rough.normal, cutoff, true);
    return other.gap > axis.gap ? other : axis;
}
