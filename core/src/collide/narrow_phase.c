#include "collide/narrow_phase.h"

#include "collide/curved_touch.h"

/// Triangles whose patches are within about 1° share one: a box on a fine mesh is one contact.
#define SAME_DIRECTION 0.9998f

void narrow_scratch_destroy(narrow_scratch *scratch, const cairn_allocator *allocator) {
    ARRAY_RELEASE(allocator, &scratch->touches);
    ARRAY_RELEASE(allocator, &scratch->points);
    ARRAY_RELEASE(allocator, &scratch->triangles);
}

static void bring_deepest_first(touch *touches, uint32_t count) {
    uint32_t deepest = 0;
    for (uint32_t i = 1; i < count; ++i) {
        if (patch_least_gap(&touches[i].patch) < patch_least_gap(&touches[deepest].patch))
            deepest = i;
    }
    const touch first = touches[0];
    touches[0] = touches[deepest];
    touches[deepest] = first;
}

static uint32_t append_points(patch_point *points, uint32_t count, const patch *p) {
    for (uint32_t i = 0; i < p->count; ++i) points[count++] = p->points[i];
    return count;
}

/// `points` has room for those of every touch. Returns how many touches are left.
static uint32_t merge_touches(touch *touches, uint32_t count, patch_point *points,
                              const encounter *e) {
    const vec3 lean = mat3_apply(&e->placement_a.rotation, e->pair.lean);
    for (uint32_t lead = 0; lead + 1 < count; ++lead) {
        bring_deepest_first(&touches[lead], count - lead);
        patch *merged = &touches[lead].patch;
        uint32_t point_count = append_points(points, 0, merged);
        for (uint32_t i = count - 1; i > lead; --i) {
            if (vec3_dot(touches[i].patch.normal, merged->normal) < SAME_DIRECTION) continue;
            point_count = append_points(points, point_count, &touches[i].patch);
            touches[lead].is_predicted |= touches[i].is_predicted;
            touches[i] = touches[--count];
        }
        if (point_count == merged->count) continue;
        patch_choose(merged, points, point_count, e->pair.size, lean);
        patch_keep_touching(merged, points, point_count, e->pair.size);
    }
    return count;
}

static bool collide_mesh(encounter *e, const contact_rules *rules, manifold_list previous,
                         narrow_scratch *scratch, const cairn_allocator *allocator) {
    const float size = e->pair.size;
    const aabb region =
        encounter_mesh_region(e, contact_margin(rules, size), contact_lookahead(rules));
    if (!mesh_query(e->moving->b.shape->mesh, region, allocator, &scratch->triangles)) return false;
    for (uint32_t i = 0; i < scratch->triangles.count; ++i) {
        encounter_set_triangle(e, scratch->triangles.items[i]);
        touch found;
        if (!predict_touch(e, rules, previous, &found)) continue;
        if (!ARRAY_PUSH(allocator, &scratch->touches, found)) return false;
    }
    const uint32_t count = scratch->touches.count;
    if (!ARRAY_RESERVE(allocator, &scratch->points, (size_t)count * MAX_PATCH_POINTS)) return false;
    scratch->touches.count = merge_touches(scratch->touches.items, count, scratch->points.items, e);
    return true;
}

static bool collide_convex(encounter *e, const contact_rules *rules, manifold_list previous,
                           narrow_scratch *scratch, const cairn_allocator *allocator,
                           pair_findings *found) {
    if (!ARRAY_RESERVE(allocator, &scratch->touches, 2)) return false;
    touch *touches = scratch->touches.items;
    if (predict_touch(e, rules, previous, touches)) {
        scratch->touches.count = 1 + predict_next_touch(e, rules, &touches[0], &touches[1]);
    } else if (e->time == 0 && e->axis.gap > contact_margin(rules, found->size)) {
        found->clearance = e->axis.gap;
        found->normal = mat3_apply(&e->placement_a.rotation, e->axis.normal);
    }
    return true;
}

/// Whether the offset between the bodies is too coarse to tell how far a has risen or sunk.
static bool is_far_along_plane(const encounter *e) {
    if (!shape_is_plane(e->moving->b.shape)) return false;
    const vec3 normal = mat3_apply(&e->moving->b.placement->rotation, e->moving->b.shape->normal);
    return FLT_EPSILON * vec3_dot(vec3_abs(normal), vec3_abs(e->moving->offset)) >
           0.01f * GRAZE * e->pair.size;
}

bool narrow_phase_collide(const moving_pair *moving, const contact_rules *rules,
                          manifold_list previous, axis_cache *cache, narrow_scratch *scratch,
                          const cairn_allocator *allocator, pair_findings *out_findings) {
    encounter e;
    encounter_begin(&e, moving, cache);
    e.pair.counts = &scratch->searches;
    e.pair.is_hurried = true;
    const bool is_curved = moving->a.shape->curved || moving->b.shape->curved;
    if (is_curved) curved_touch_aim(&e, rules->gravity, previous);
    scratch->touches.count = 0;
    *out_findings = (pair_findings){.is_reusable = !is_far_along_plane(&e), .size = e.pair.size};
    const bool is_whole =
        moving->b.shape->mesh
            ? collide_mesh(&e, rules, previous, scratch, allocator)
            : collide_convex(&e, rules, previous, scratch, allocator, out_findings);
    for (uint32_t i = 0; i < scratch->touches.count; ++i) {
        const touch *t = &scratch->touches.items[i];
        out_findings->is_reusable &= !t->is_predicted;
        out_findings->is_delicate |= is_curved && !curved_touch_lasts(&e, t, previous);
    }
    return is_whole;
}

float narrow_phase_time_of_impact(const moving_pair *moving, float duration, float depth,
                                  narrow_scratch *scratch, const cairn_allocator *allocator) {
    encounter e;
    axis_cache cache = {0};
    encounter_begin(&e, moving, &cache);

    const mesh *m = moving->b.shape->mesh;
    if (!m) return encounter_advance(&e, duration, depth);
    if (!mesh_query(m, encounter_mesh_region(&e, 0, duration), allocator, &scratch->triangles)) {
        return 0;
    }
    for (uint32_t i = 0; i < scratch->triangles.count; ++i) {
        encounter_set_triangle(&e, scratch->triangles.items[i]);
        duration = encounter_advance(&e, duration, depth);
    }
    return duration;
}
