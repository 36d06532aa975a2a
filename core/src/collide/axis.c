#include "collide/axis.h"

#include "collide/curved_axis.h"
#include "collide/epa.h"
#include "collide/sat.h"
#include "collide/segment.h"

/// Up to this many pairs of half-edges, the exact test is as quick as the expanding polytope.
enum { SAT_EDGE_PAIRS = 2500 };

/// How far touching polyhedra are drawn apart for GJK, as a share of their size.
#define PARTING 0.1f

static pair_axis round_axis(const convex_pair *pair) {
    const vec3 a0 = pair->a.corners[0], a1 = pair->a.corners[1];
    point_pair nearest = {a0, pair->b_in_a.translation};
    vec3 fallback = {pair->a.corner_count > 1, pair->a.corner_count == 1, 0};
    if (pair->b.corner_count > 1) {
        const vec3 b0 = pair_vertex_b(pair, 0), b1 = pair_vertex_b(pair, 1);
        nearest = segments_nearest(a0, a1, b0, b1);
        const vec3 along_b = pair->b_in_a.rotation.y; // Cores that cross part across both.
        fallback = vec3_normalize_or((vec3){along_b.z, 0, -along_b.x}, fallback);
    } else {
        nearest.a.y = float_clamp(nearest.b.y, a0.y, a1.y);
    }
    const vec3 between = vec3_sub(nearest.b, nearest.a);
    const float distance = vec3_length(between);
    const vec3 normal =
        distance > 1e-5f * pair->size ? vec3_scale(between, 1 / distance) : fallback;
    return (pair_axis){normal, distance - pair_radius(pair), true, nearest.a, 0, 0};
}

static pair_axis box_sphere_axis(const convex_pair *pair) {
    const vec3 half = pair->a.half_extents, center = pair->b_in_a.translation;
    const vec3 nearest = vec3_min(vec3_max(center, vec3_negate(half)), half);
    const vec3 between = vec3_sub(center, nearest);
    const float distance = vec3_length(between);
    if (distance > 1e-5f * pair->size) {
        return (pair_axis){
            vec3_scale(between, 1 / distance), distance - pair->b.radius, true, nearest, 0, 0};
    }
    const vec3 depths = vec3_sub(half, vec3_abs(center));
    const float depth = vec3_least(depths);
    const vec3 normal = depth == depths.y   ? (vec3){0, center.y < 0 ? -1 : 1, 0}
                        : depth == depths.x ? (vec3){center.x < 0 ? -1 : 1, 0, 0}
                                            : (vec3){0, 0, center.z < 0 ? -1 : 1};
    return (pair_axis){
        normal, -depth - pair->b.radius, true, vec3_add_scaled(center, normal, depth), 0, 0};
}

static pair_axis plane_axis(const convex *a, vec3 normal, vec3 origin) {
    uint32_t vertex;
    const vec3 point = double3_round(convex_farthest(a, double3_from(normal), &vertex));
    return (pair_axis){
        normal, vec3_dot(vec3_sub(origin, point), normal) - a->radius, true, point, vertex, 0};
}

static pair_axis axis_along(const convex_pair *pair, vec3 normal, const gjk_cache *hints) {
    const difference_vertex hint = {.a = hints->a[0], .b = hints->b[0]};
    const difference_vertex least = difference_support(pair, normal, &hint);
    const float gap = vec3_dot(least.point, normal) - pair_radius(pair);
    return (pair_axis){normal, gap, true, convex_vertex(&pair->a, least.a), least.a, least.b};
}

static pair_axis overlap_axis(const convex_pair *pair, const simplex *start, axis_cache *cache) {
    const hull *a = pair->a.hull, *b = pair->b.hull;
    if (a && b && (uint64_t)a->half_edge_count * b->half_edge_count <= SAT_EDGE_PAIRS) {
        return sat_hulls(pair);
    }
    pair_axis axis;
    if (!epa_depth(pair, start, &axis)) {
        return axis_along(pair, vec3_normalize_or(cache->normal, (vec3){0, 1, 0}), &cache->simplex);
    }
    axis.gap -= pair_radius(pair);
    return axis;
}

static pair_axis gjk_axis(const convex_pair *pair, const gjk_result *found) {
    const simplex *s = &found->simplex;
    return (pair_axis){found->normal,
                       found->distance - pair_radius(pair),
                       true,
                       simplex_point_a(s, pair),
                       s->vertices[0].a,
                       s->vertices[0].b};
}

// Polyhedra at rest touch exactly, where GJK has no direction and EPA is slow. Drawn apart along
// the last normal they have the same nearest features, so GJK finds the new normal in a step or
// two. Repeating that climbs to the best gap near the old one. False if they still overlap.
static bool parted_axis(const convex_pair *pair, float cutoff, axis_cache *cache,
                        pair_axis *out_axis) {
    enum { MAX_CLIMBS = 4 };
    convex_pair parted = *pair;
    vec3 direction = cache->normal;
    float gap = cache->gap;
    for (int climb = 1;; ++climb) {
        const float parting = PARTING * pair->size - float_min(gap, 0);
        parted.b_in_a.translation = vec3_add_scaled(pair->b_in_a.translation, direction, parting);
        gjk_result found;
        gjk_distance(&parted, cutoff + parting, &cache->simplex, &found);
        if (found.overlapping) return false;
        const float agreement = vec3_dot(found.normal, direction);
        gap = found.distance -= parting * agreement;
        const float settled = found.simplex.count == 3 ? 0.98f : 0.9995f;
        if (agreement > settled || gap > cutoff || climb == MAX_CLIMBS) {
            *out_axis = gjk_axis(pair, &found);
            return gap > -PARTING * pair->size; // Deeper, a better way out may lie elsewhere.
        }
        direction = found.normal;
    }
}

static pair_axis search(const convex_pair *pair, float cutoff, axis_cache *cache) {
    if (pair->b.plane_normal) {
        const vec3 up = mat3_apply(&pair->b_in_a.rotation, *pair->b.plane_normal);
        return plane_axis(&pair->a, vec3_negate(up), pair->b_in_a.translation);
    }
    if (pair_is_curved(pair)) return curved_axis(pair, cutoff, cache->normal);
    const bool is_warm = !vec3_is_zero(cache->normal);
    if (is_warm && cache->gap > cutoff) {
        const pair_axis same = axis_along(pair, cache->normal, &cache->simplex);
        if (same.gap > cutoff) return same;
    }
    const bool is_sharp = pair_radius(pair) == 0;
    const bool was_near = fabsf(cache->gap) < PARTING * pair->size;
    pair_axis axis;
    if (is_sharp && is_warm && was_near && parted_axis(pair, cutoff, cache, &axis)) return axis;

    gjk_result found;
    gjk_distance(pair, cutoff + pair_radius(pair), &cache->simplex, &found);
    return found.overlapping ? overlap_axis(pair, &found.simplex, cache) : gjk_axis(pair, &found);
}

pair_axis find_nearest(const convex_pair *pair, float cutoff, axis_cache *cache) {
    const pair_axis axis = search(pair, cutoff, cache);
    cache->normal = axis.normal;
    cache->gap = axis.gap;
    return axis;
}

pair_axis find_axis(const convex_pair *pair, float cutoff, axis_cache *cache) {
    const convex *a = &pair->a, *b = &pair->b;
    if (a->is_box && b->is_box) return sat_boxes(pair, cutoff);
    if (a->is_box && b->corner_count == 1) return box_sphere_axis(pair);
    if (a->radius > 0 && b->radius > 0) return round_axis(pair);
    return find_nearest(pair, cutoff, cache);
}
