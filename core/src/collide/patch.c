#include "collide/patch.h"

#include "collide/feature.h"
#include "collide/segment.h"

enum { MAX_CLIPPED = 2 * MAX_FEATURE_POINTS };

/// A point this far outside a side, as a share of the pair's size, is still inside. Otherwise
/// rounding would cut the corners off faces that match exactly.
#define CLIP_SLACK 2e-4f

/// Cosines of a face's normal with the axis: above the first it is the axis, and below the second
/// it is too steep to measure gaps from.
#define FACING 0.999f
#define STEEP 0.3f

typedef struct {
    uint32_t count;
    bool grazes;
    patch_point points[MAX_CLIPPED + 1];
} candidates;

/// Keeps the part of a segment or polygon where inward . (p - origin) >= -slack, and gives the
/// most of that for any point (Sutherland and Hodgman 1974).
static uint32_t clip(const vec3 *from, uint32_t count, vec3 origin, vec3 inward, float slack,
                     vec3 *to, float *out_reach) {
    vec3 last = from[count - 1];
    float last_depth = vec3_dot(vec3_sub(last, origin), inward), reach = last_depth;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count && kept + 2 <= MAX_CLIPPED; ++i) {
        const vec3 point = from[i];
        const float depth = vec3_dot(vec3_sub(point, origin), inward);
        const bool is_inside = depth >= -slack, is_edge = count > 2 || i == 1;
        if (is_edge && is_inside != (last_depth >= -slack)) {
            const float t = float_clamp(last_depth / (last_depth - depth), 0, 1);
            to[kept++] = vec3_lerp(last, point, t);
        }
        to[kept] = point;
        kept += is_inside;
        reach = float_max(reach, depth);
        last = point;
        last_depth = depth;
    }
    *out_reach = reach;
    return kept;
}

/// Clips `incident` to the prism that `reference` sweeps along `outward`. Each point is left on the
/// incident core, with its height over the reference face as its gap.
static void clip_features(const feature *reference, const feature *incident, vec3 outward,
                          float size, bool may_graze, candidates *found) {
    vec3 buffers[2][MAX_CLIPPED];
    const vec3 *points = incident->points;
    uint32_t count = incident->count;
    for (uint32_t side = 0; side < reference->count && count > 0; ++side) {
        const vec3 from = reference->points[side];
        const vec3 to = reference->points[side + 1 == reference->count ? 0 : side + 1];
        const vec3 inward = vec3_cross(outward, vec3_sub(to, from));
        const float scale = size * vec3_length(inward);
        float reach;
        count = clip(points, count, from, inward, CLIP_SLACK * scale, buffers[side & 1], &reach);
        points = buffers[side & 1];
        // A box sliding onto a flush tile meets only the rim of the tile's side.
        if (may_graze && fabsf(reach) < GRAZE * scale && feature_ends_at(reference, side)) {
            found->grazes = true;
            return;
        }
    }
    const vec3 per_height = vec3_scale(reference->normal, 1 / vec3_dot(reference->normal, outward));
    for (uint32_t i = 0; i < count; ++i) {
        const float height = vec3_dot(vec3_sub(points[i], reference->points[0]), per_height);
        found->points[found->count++] = (patch_point){points[i], height};
    }
}

static void find_face_points(const convex_pair *pair, const pair_axis *axis, candidates *found) {
    const vec3 normal = axis->normal, back = vec3_negate(normal);
    feature a, b;
    feature_find(&pair->a, normal, axis->has_point ? axis->vertex_a : NONE, &a);
    feature_find(&pair->b, mat3_unapply(&pair->b_in_a.rotation, back),
                 axis->has_point ? axis->vertex_b : NONE, &b);
    feature_transform(&b, &pair->b_in_a);

    const float facing_a = vec3_dot(a.normal, normal), facing_b = vec3_dot(b.normal, back);
    const float facing = float_max(facing_a, facing_b);
    if (facing < STEEP) return;
    const bool may_graze =
        facing > FACING && pair_radius(pair) == 0 && axis->gap > -4 * GRAZE * pair->size;
    if (facing_b > facing_a) {
        clip_features(&b, &a, back, pair->size, may_graze, found);
        return;
    }
    clip_features(&a, &b, normal, pair->size, may_graze, found);
    for (uint32_t i = 0; i < found->count; ++i) {
        patch_point *p = &found->points[i];
        p->position = vec3_add_scaled(p->position, normal, -p->gap);
    }
}

/// Capsules that lie side by side touch along the stretch that they share.
static void find_capsule_points(const convex_pair *pair, vec3 normal, candidates *found) {
    const vec3 b0 = pair_vertex_b(pair, 0), b1 = pair_vertex_b(pair, 1);
    const float half = pair->a.half_extents.y;
    const float low = float_max(float_min(b0.y, b1.y), -half);
    const float high = float_min(float_max(b0.y, b1.y), half);
    if (fabsf(pair->b_in_a.rotation.y.y) < 0.98f || high - low < GRAZE * pair->size) return;
    for (int end = 0; end < 2; ++end) {
        const vec3 on_a = {0, end == 0 ? low : high, 0};
        const vec3 on_b = vec3_lerp(b0, b1, segment_nearest(b0, vec3_sub(b1, b0), on_a));
        const vec3 between = vec3_sub(on_b, on_a);
        const float distance = vec3_length(between);
        if (vec3_dot(between, normal) < 0.9f * distance) continue;
        found->points[found->count++] = (patch_point){on_a, distance};
    }
}

bool patch_build(const convex_pair *pair, const pair_axis *axis, float margin, patch *out_patch) {
    candidates found;
    found.count = 0;
    found.grazes = false;
    if (pair->a.corner_count == 2 && pair->b.corner_count == 2) {
        find_capsule_points(pair, axis->normal, &found);
    } else if (pair->a.corner_count != 1 && pair->b.corner_count != 1) {
        find_face_points(pair, axis, &found);
    }
    out_patch->normal = axis->normal;
    out_patch->count = 0;
    if (found.grazes) return true;
    if (found.count == 0 && !axis->has_point) return false;

    // So far the points and gaps are those of the cores.
    const float radius = pair_radius(pair);
    float least = FLT_MAX;
    for (uint32_t i = 0; i < found.count; ++i) least = float_min(least, found.points[i].gap);
    if (axis->has_point && least - radius > axis->gap + 0.1f * GRAZE * pair->size) {
        found.points[found.count++] = (patch_point){axis->point, axis->gap + radius};
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < found.count; ++i) {
        const patch_point p = found.points[i];
        found.points[kept] = (patch_point){
            vec3_add_scaled(p.position, axis->normal, pair->a.radius), p.gap - radius};
        kept += p.gap - radius <= margin;
    }
    if (kept > MAX_PATCH_POINTS) {
        patch_choose(out_patch, found.points, kept, pair->size);
    } else {
        for (uint32_t i = 0; i < kept; ++i) out_patch->points[out_patch->count++] = found.points[i];
    }
    return true;
}
