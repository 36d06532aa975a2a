#include "world/colliders.h"

#include "world/check.h"
#include "world/ends.h"
#include "world/shapes.h"
#include "world/surfaces.h"

/// A moving collider's box is this share of its size too large, and reaches this many steps ahead,
/// so that it seldom has to move.
#define FATTENING 0.05f
#define STEPS_AHEAD 1.75f

/// A box is made anew when its area is this many times what it would then be.
#define BAGGY 1.3f

void colliders_create(cairn_world *world, uint32_t index, const cairn_collider_def *defs) {
    body *b = &world->bodies.items[index];
    rigid *r = &world->rigids.items[index];
    r->size = FLT_MAX;
    r->core_reach = b->reach = 0;
    b->first_collider = NONE;
    for (uint32_t i = world->parts.count; i-- > 0;) {
        const body_part part = world->parts.items[i];
        const uint32_t id = POOL_TAKE(&world->colliders);
        collider *c = &world->colliders.items[id];
        *c = (collider){.shape = part.shape,
                        .body = index,
                        .surface = defs[part.child].surface,
                        .child = part.child,
                        .position = vec3_sub(defs[part.child].position, b->own_center),
                        .rotation = defs[part.child].rotation,
                        .next = b->first_collider};
        check_surface(&c->surface);
        world->sensor_count += c->surface.sensor;
        check_rotation(&c->rotation);
        b->first_collider = id;
        ++world->shapes.items[c->shape].users;

        const shape *s = collider_shape(world, c);
        const vec3 centroid = vec3_add(c->position, quat_rotate(c->rotation, s->centroid));
        c->reach = vec3_length(centroid) + s->core_reach;
        r->core_reach = float_max(r->core_reach, c->reach);
        b->reach = float_max(b->reach, c->reach + s->radius);
        r->size = float_min(r->size, s->inner_radius);
    }
}

void colliders_destroy(cairn_world *world, uint32_t first) {
    for (uint32_t id = first; id != NONE; id = world->colliders.items[id].next) {
        world->sensor_count -= world->colliders.items[id].surface.sensor;
        shape_drop_user(world, world->colliders.items[id].shape);
        POOL_GIVE_BACK(&world->colliders, id);
    }
}

aabb collider_swept_bounds(const cairn_world *world, const collider *c, position center, vec3 shift,
                           vec3 turn) {
    const shape *s = collider_shape(world, c);
    aabb box = shape_bounds(s, &c->placement);
    if (c->reach > 0 && !vec3_is_zero(turn)) { // However it turns, it stays within its reach.
        const aabb swung = aabb_inflate(box, vec3_length(turn) * c->reach);
        const vec3 reach = vec3_splat(c->reach + s->radius);
        box = (aabb){vec3_max(swung.min, vec3_negate(reach)), vec3_min(swung.max, reach)};
    }
    const vec3 at = position_round(center);
    box = aabb_sweep((aabb){vec3_add(box.min, at), vec3_add(box.max, at)}, shift);
    return aabb_inflate(box, 2 * FLT_EPSILON * vec3_greatest(vec3_abs(at)));
}

/// A pair's margin is that of its thinner shape, so either one's box may provide it. A static
/// shape's need not.
static aabb needed_bounds(const cairn_world *world, const collider *c, const contact_rules *rules) {
    const rigid *r = &world->rigids.items[c->body];

    const aabb box =
        collider_swept_bounds(world, c, r->center, vec3_scale(r->velocity, rules->time_step),
                              vec3_scale(r->angular_velocity, rules->time_step));
    if (!rigid_is_dynamic(r)) return box;
    return aabb_inflate(box, contact_margin(rules, collider_shape(world, c)->inner_radius));
}

static aabb fattened(const cairn_world *world, const collider *c, aabb box) {
    if (world->bodies.items[c->body].type == CAIRN_BODY_STATIC) return box;
    const shape *s = collider_shape(world, c);
    const vec3 ahead = vec3_scale(world->rigids.items[c->body].velocity,
                                  (STEPS_AHEAD - 1) * (float)world->settings.time_step);
    return aabb_inflate(aabb_sweep(box, ahead),
                        shape_is_surface(s) ? 0 : FATTENING * s->inner_radius);
}

void colliders_place(cairn_world *world, uint32_t index) {
    const quat rotation = world->bodies.items[index].rotation;
    EACH_COLLIDER(id, world, index) {
        collider *c = &world->colliders.items[id];
        c->placement = (transform){mat3_from_quat(quat_mul(rotation, c->rotation)),
                                   quat_rotate(rotation, c->position)};
    }
}

static void expect_present_motion(cairn_world *world, uint32_t index) {
    body *b = &world->bodies.items[index];
    b->expected_velocity = world->rigids.items[index].velocity;
    b->expected_spin = world->rigids.items[index].angular_velocity;
}

void colliders_enter(cairn_world *world, uint32_t index) {
    const contact_rules rules = world_contact_rules(world);
    expect_present_motion(world, index);
    colliders_place(world, index);
    EACH_COLLIDER(id, world, index) {
        collider *c = &world->colliders.items[id];
        c->box = fattened(world, c, needed_bounds(world, c, &rules));
        broad_phase_add(&world->broad_phase, id, c->box,
                        world->bodies.items[index].type == CAIRN_BODY_STATIC);
    }
}

void colliders_leave(cairn_world *world, uint32_t index) {
    EACH_COLLIDER(id, world, index) broad_phase_remove(&world->broad_phase, id);
}

bool colliders_check_bounds(cairn_world *world, uint32_t index, const contact_rules *rules) {
    expect_present_motion(world, index);
    bool is_outgrown = false;
    EACH_COLLIDER(id, world, index) {
        collider *c = &world->colliders.items[id];
        const aabb needed = needed_bounds(world, c, rules), fat = fattened(world, c, needed);
        const bool is_baggy = aabb_half_area(c->box) > BAGGY * aabb_half_area(fat);
        if (!is_baggy && aabb_contains(c->box, needed)) continue;
        c->box = fat;
        is_outgrown = true;
    }
    return is_outgrown;
}

void colliders_move_bounds(cairn_world *world, uint32_t index) {
    world->rigids.items[index].has_new_box = true;
    EACH_COLLIDER(id, world, index)
    broad_phase_move(&world->broad_phase, id, world->colliders.items[id].box);
}

void colliders_update_bounds(cairn_world *world, uint32_t index) {
    const contact_rules rules = world_contact_rules(world);
    if (world->bodies.items[index].is_enabled && colliders_check_bounds(world, index, &rules)) {
        colliders_move_bounds(world, index);
    }
}

bool colliders_are_ordered(const cairn_world *world, const collider *a, const collider *b) {
    return shapes_are_ordered(collider_shape(world, a), collider_shape(world, b));
}

bool colliders_may_meet(const cairn_world *world, const collider *a, const collider *b) {
    const cairn_filter x = a->surface.filter, y = b->surface.filter;
    if (a->body == b->body || !(x.group & y.mask) || !(y.group & x.mask)) return false;
    if (a->surface.sensor || b->surface.sensor) {
        return a->surface.sensor != b->surface.sensor &&
               !(shape_is_surface(collider_shape(world, a)) &&
                 shape_is_surface(collider_shape(world, b)));
    }
    const rigid *rigids = world->rigids.items;
    return rigid_is_dynamic(&rigids[a->body]) || rigid_is_dynamic(&rigids[b->body]);
}
