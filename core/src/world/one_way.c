#include "world/one_way.h"

#include "world/ends.h"
#include "world/paths.h"

/// The least cosine between a push and the solid side: within about 70°.
#define SOLID_SIDE 0.35f

/// Whether the collider may push in a direction.
static bool may_push(const cairn_world *world, const collider *c, vec3 direction, float cosine) {
    if (vec3_is_zero(c->surface.one_way)) return true;
    const vec3 side = quat_rotate(world->bodies.items[c->body].rotation, c->surface.one_way);
    return vec3_dot(side, direction) > cosine;
}

// Halfway through a platform the nearest way out is the top, and a body would be thrown up there.
// So one that came in the wrong way goes on passing until it is clear.
uint32_t one_way_choose(const cairn_world *world, pair *p, touch *touches, uint32_t count,
                        float size) {
    const collider *a = &world->colliders.items[p->colliders[0]];
    const collider *b = &world->colliders.items[p->colliders[1]];
    uint32_t kept = 0;
    bool overlaps = false;
    for (uint32_t i = 0; i < count; ++i) {
        const patch *own = &touches[i].patch;
        for (uint32_t k = 0; k < own->count; ++k) overlaps |= own->points[k].gap < -GRAZE * size;
        if (may_push(world, a, own->normal, SOLID_SIDE) &&
            may_push(world, b, vec3_negate(own->normal), SOLID_SIDE)) {
            touches[kept++] = touches[i];
        }
    }
    p->is_passing = (p->is_passing && overlaps) || (count > 0 && kept == 0);
    return p->is_passing ? 0 : kept;
}

bool one_way_lets_path_through(const cairn_world *world, const collider *own,
                               const collider *other) {
    if (vec3_is_zero(own->surface.one_way) && vec3_is_zero(other->surface.one_way)) return false;
    const vec3 approach = vec3_sub(last_shift(world, own->body), last_shift(world, other->body));
    if (!may_push(world, own, approach, 0) || !may_push(world, other, vec3_negate(approach), 0)) {
        return true;
    }
    EACH_PAIR_END(end, world, own->body) {
        if (pair_at(world, end_owner(end))->is_passing &&
            pair_far_body(world, end) == other->body) {
            return true;
        }
    }
    return false;
}
