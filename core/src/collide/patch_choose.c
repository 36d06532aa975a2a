#include "collide/patch.h"

/// The point that lies farthest from `origin` along `direction`, if any lies beyond `least`.
static const patch_point *farthest(const patch_point *points, uint32_t count, vec3 origin,
                                   vec3 direction, float least) {
    const patch_point *best = NULL;
    for (uint32_t i = 0; i < count; ++i) {
        const float reach = vec3_dot(vec3_sub(points[i].position, origin), direction);
        if (reach <= least) continue;
        least = reach;
        best = &points[i];
    }
    return best;
}

/// The deepest point. Of those nearly as deep, the one farthest along `lean`, or else in a fixed,
/// oblique direction: a corner, and the same one from step to step.
static const patch_point *first_point(const patch_point *points, uint32_t count, vec3 normal,
                                      vec3 lean) {
    const vec3 side = vec3_perpendicular(normal);
    if (vec3_is_zero(lean))
        lean = vec3_scale(vec3_add_scaled(side, vec3_cross(normal, side), 0.37f), 1e-3f);
    const patch_point *best = &points[0];
    for (uint32_t i = 1; i < count; ++i) {
        const float ahead = vec3_dot(vec3_sub(points[i].position, best->position), lean);
        if (points[i].gap - ahead < best->gap) best = &points[i];
    }
    return best;
}

void patch_choose(patch *p, const patch_point *points, uint32_t count, float size, vec3 lean) {
    const patch_point *first = first_point(points, count, p->normal, lean), *second = NULL;
    p->points[0] = *first;
    p->count = 1;

    const float apart = GRAZE * size;
    float widest = apart * apart;
    vec3 across = vec3_zero();
    for (uint32_t i = 0; i < count; ++i) {
        const vec3 turned = vec3_cross(p->normal, vec3_sub(points[i].position, first->position));
        if (vec3_length_squared(turned) <= widest) continue;
        widest = vec3_length_squared(turned);
        across = turned;
        second = &points[i];
    }
    if (!second) return;
    p->points[p->count++] = *second;

    // With the load toward the first point, the wings of a round patch are 60° from it, not 90°.
    const bool leans = !vec3_is_zero(lean);
    const vec3 forward = vec3_scale(vec3_sub(first->position, second->position), 0.577f);
    const float least = apart * sqrtf(widest);
    for (int side = 0; side < 2; ++side, across = vec3_negate(across)) {
        const patch_point *wing =
            leans ? farthest(points, count, first->position, vec3_add(across, forward), least)
                  : NULL;
        if (!wing) wing = farthest(points, count, first->position, across, least);
        if (wing) p->points[p->count++] = *wing;
    }
}

void patch_keep_touching(patch *p, const patch_point *points, uint32_t count, float size) {
    const float touching = GRAZE * size;
    uint32_t highest = 0;
    for (uint32_t i = 1; i < p->count; ++i) {
        if (p->points[i].gap > p->points[highest].gap) highest = i;
    }
    if (p->points[highest].gap <= touching) return;
    const patch_point *best = NULL;
    float widest = 0.25f * size * size; // m², from the nearest kept point that touches.
    for (uint32_t i = 0; i < count; ++i) {
        float nearest = points[i].gap <= touching ? FLT_MAX : 0;
        for (uint32_t k = 0; k < p->count; ++k) {
            const vec3 between = vec3_sub(points[i].position, p->points[k].position);
            if (p->points[k].gap <= touching)
                nearest = float_min(nearest, vec3_length_squared(between));
        }
        if (nearest <= widest) continue;
        widest = nearest;
        best = &points[i];
    }
    if (best) p->points[p->count < MAX_PATCH_POINTS ? p->count++ : highest] = *best;
}
