#include "world/keep_out.h"

#include "shape/raycast.h"
#include "solve/locks.h"
#include "world/ends.h"

// A small body under a heavy pile can be pressed in a little further each step. Once its middle is
// past a mesh or a thin wall, its contacts would push it out on the wrong side.

/// Its middle is held this share of its size clear.
#define CLEARANCE 0.25f

static void keep_out_of(const cairn_world *world, const collider *own, const collider *ground,
                        rigid *r) {
    const shape *s = collider_shape(world, own);
    const vec3 arm = transform_apply(&own->placement, s->centroid);
    const vec3 path = vec3_add(r->shift, vec3_cross(r->turn, arm));
    const vec3 direction = vec3_normalize_or(path, vec3_zero());
    if (vec3_is_zero(direction)) return;
    const vec3 end = position_sub(r->center, world->rigids.items[ground->body].center);
    const vec3 start = vec3_add(vec3_sub(end, r->shift), arm);
    const float clearance = CLEARANCE * s->inner_radius, length = vec3_length(path);
    shape_hit hit;
    if (!shape_raycast(collider_shape(world, ground), transform_unapply(&ground->placement, start),
                       mat3_unapply(&ground->placement.rotation, direction), length + clearance,
                       &hit)) {
        return;
    }
    const vec3 normal = mat3_apply(&ground->placement.rotation, hit.normal);
    const float depth = clearance + (hit.distance - length) * vec3_dot(direction, normal);
    const vec3 outward = rigid_free_shift(r, normal),
               back = vec3_scale(outward, float_max(depth, 0));
    r->center = position_add(r->center, back);
    r->shift = vec3_add(r->shift, back);
    r->velocity =
        vec3_add_scaled(r->velocity, outward, float_max(-vec3_dot(r->velocity, normal), 0));
}

static void keep_body_out(cairn_world *world, uint32_t index, uint32_t ground) {
    EACH_PAIR_END(end, world, index) {
        const pair *p = pair_at(world, end_owner(end));
        if (pair_far_body(world, end) != ground || p->is_sensor || p->is_passing) continue;
        if (p->is_one_way && p->first_manifold == NONE) continue;
        keep_out_of(world, &world->colliders.items[p->colliders[end % 2]],
                    &world->colliders.items[p->colliders[end_far_side(end)]],
                    &world->rigids.items[index]);
    }
}

void keep_out_of_ground(cairn_world *world) {
    for (uint32_t i = 0; i < world->contact_count; ++i) {
        const body_link *link = &world->links.items[i];
        if ((link->moves_a && link->moves_b) || link->is_driven) continue;
        const uint32_t index = link_own_body(link);
        const rigid *r = &world->rigids.items[index];
        // Only a body that is deep in, or moving far, can come near.
        const float gap = wide_least(wide_load(manifold_at(&world->manifolds, link->index)->gaps));
        const float room = float_max(0.5f * r->size + float_min(gap, 0), 0);
        if (vec3_length_squared(r->shift) < room * room) continue;
        keep_body_out(world, index, link->moves_a ? link->body_b : link->body_a);
    }
}
