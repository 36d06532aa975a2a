#include "collide/patch.h"

#include "collide/patch_points.h"

/// Cosines of a face's normal with the axis: above the first it is the axis, and below the second
/// it is too steep to measure gaps from.
#define FACING 0.999f
#define STEEP 0.3f

/// Each point is left on the incident core, with its height over the reference face as its gap.
static void clip_features(const feature *reference, const feature *incident, vec3 outward,
                          float size, bool may_graze, candidates *found) {
    clipper buffers;
    // The axis may lean a little, which would make a long rim look thick.
    const vec3 sweep = may_graze ? reference->normal : outward;
    const outline *left = clip_to_prism(&buffers, reference, incident, sweep, size, may_graze);
    found->grazes = !left;
    const vec3 per_height = vec3_scale(reference->normal, 1 / vec3_dot(reference->normal, outward));
    for (uint32_t i = 0; left && i < left->count; ++i) {
        const vec3 point = row_vector(left->points[i]);
        const float height = vec3_dot(vec3_sub(point, reference->points[0]), per_height);
        found->points[found->count++] = (patch_point){point, height};
    }
}

/// The direction in which to look for a core's feature. Only a cap heeds the pair's lean.
static vec3 leaned(const convex_pair *pair, const convex *c, vec3 direction) {
    if (!c->curved || !c->curved->has_caps) return direction;
    vec3 up = curved_cap_normal(c->curved, 1);
    if (c == &pair->b) up = mat3_apply(&pair->b_in_a.rotation, up);
    return fabsf(vec3_dot(up, direction)) > FACING ? vec3_add(direction, pair->lean) : direction;
}

/// Over a half-space, there is nothing to clip.
static void find_plane_points(const convex_pair *pair, const pair_axis *axis, candidates *found) {
    feature f;
    feature_find(&pair->a, leaned(pair, &pair->a, axis->normal), axis->vertex_a, &f);
    for (uint32_t i = 0; i < f.count; ++i) {
        const float gap = vec3_dot(vec3_sub(pair->b_in_a.translation, f.points[i]), axis->normal);
        found->points[found->count++] = (patch_point){f.points[i], gap};
    }
}

/// Whether a side of a curved pair may lie along another side, or along an edge.
static bool may_lie_alongside(const convex_pair *pair, const feature *a, const feature *b) {
    const bool has_cap = (pair->a.curved && a->count > 2) || (pair->b.curved && b->count > 2);
    return pair_is_curved(pair) && !has_cap && a->count > 1 && b->count > 1;
}

static void find_face_points(const convex_pair *pair, const pair_axis *axis, candidates *found) {
    const vec3 normal = axis->normal, back = vec3_negate(normal);
    feature a, b;
    feature_find(&pair->a, leaned(pair, &pair->a, normal), axis->has_point ? axis->vertex_a : NONE,
                 &a);
    feature_find(&pair->b, mat3_unapply(&pair->b_in_a.rotation, leaned(pair, &pair->b, back)),
                 axis->has_point ? axis->vertex_b : NONE, &b);
    feature_transform(&b, &pair->b_in_a);

    const float facing_a = vec3_dot(a.normal, normal), facing_b = vec3_dot(b.normal, back);
    const float facing = float_max(facing_a, facing_b);
    if (facing < FACING && may_lie_alongside(pair, &a, &b))
        find_line_points(pair, &a, &b, normal, found);
    if (facing < STEEP || found->count > 0) return;
    // A cap reaches a little beyond its polygon, so that alone does not show a deep hit to be thin.
    const bool is_deep_curve = pair_is_curved(pair) && axis->gap < -2 * GRAZE * pair->size;
    const bool may_graze = facing > FACING && pair_radius(pair) == 0 && !is_deep_curve;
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

/// Of the four that patch_choose() kept, the first two are one diagonal and the last two the other.
static float fullness_of(const patch *p, const patch_point *outline_points, uint32_t count) {
    if (p->count < MAX_PATCH_POINTS) return 1;
    const vec3 origin = outline_points[0].position;
    vec3 whole = vec3_zero();
    for (uint32_t i = 2; i < count; ++i) {
        whole = vec3_add(whole, vec3_cross(vec3_sub(outline_points[i - 1].position, origin),
                                           vec3_sub(outline_points[i].position, origin)));
    }
    const vec3 kept = vec3_cross(vec3_sub(p->points[1].position, p->points[0].position),
                                 vec3_sub(p->points[3].position, p->points[2].position));
    return sqrtf(float_clamp(fabsf(vec3_dot(whole, p->normal) / vec3_dot(kept, p->normal)), 1, 2));
}

bool patch_build(const convex_pair *pair, const pair_axis *axis, float margin, patch *out_patch) {
    candidates found;
    found.count = 0;
    found.grazes = false;
    if (pair->a.corner_count == 2 && pair->b.corner_count == 2) {
        find_capsule_points(pair, axis->normal, &found);
    } else if (pair->b.plane_normal) {
        find_plane_points(pair, axis, &found);
    } else if (pair->a.corner_count != 1 && pair->b.corner_count != 1) {
        find_face_points(pair, axis, &found);
        if (pair_radius(pair) > 0) lean_capsule_points(pair, axis->normal, &found);
    }
    out_patch->normal = axis->normal;
    out_patch->count = 0;
    out_patch->fullness = 1;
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
        patch_choose(out_patch, found.points, kept, pair->size, pair->lean);
        out_patch->fullness = fullness_of(out_patch, found.points, kept);
    } else {
        for (uint32_t i = 0; i < kept; ++i) out_patch->points[out_patch->count++] = found.points[i];
    }
    return true;
}
