// Reading and setting a body's state.
#include "world/body_mass.h"
#include "world/body_pose.h"
#include "world/check.h"
#include "world/colliders.h"
#include "world/display.h"
#include "world/movers.h"
#include "world/pairs.h"
#include "world/sleep.h"

static vec3 inertia_of(const rigid *r) {
    const vec3 inverse = r->inverse_moments;
    return rigid_is_dynamic(r) ? (vec3){1 / inverse.x, 1 / inverse.y, 1 / inverse.z} : vec3_zero();
}

cairn_result cairn_body_get_state(const cairn_world *world, cairn_body_id id,
                                  cairn_body_state *out_state) {
    if (!body_exists(world, id)) return CAIRN_STALE_HANDLE;
    const body *b = &world->bodies.items[id.index];
    const rigid *r = &world->rigids.items[id.index];
    *out_state = (cairn_body_state){.position = b->origin,
                                    .center = r->center,
                                    .rotation = b->rotation,
                                    .velocity = r->velocity,
                                    .angular_velocity = r->angular_velocity,
                                    .mass = b->mass,
                                    .inertia = inertia_of(r),
                                    .inertia_rotation = b->principal_axes,
                                    .type = b->type,
                                    .locks = b->locks,
                                    .sleeping = body_is_asleep(world, id.index),
                                    .enabled = b->is_enabled};
    return CAIRN_OK;
}

static void teleport(cairn_world *world, uint32_t index, position origin, quat rotation) {
    mover_call_off(world, index);
    body_set_origin_pose(&world->bodies.items[index], &world->rigids.items[index], origin,
                         rotation);
    body_wake(world, index);
    body_wake_neighbors(world, index);
    pairs_refresh_of(world, index);
    colliders_place(world, index);
    colliders_update_bounds(world, index);
    display_set(world, index);
}

cairn_result cairn_body_set_position(cairn_world *world, cairn_body_id id, cairn_position origin) {
    if (!body_exists(world, id)) return CAIRN_STALE_HANDLE;
    TRY(check_position(origin));
    teleport(world, id.index, origin, world->bodies.items[id.index].rotation);
    return CAIRN_OK;
}

cairn_result cairn_body_set_rotation(cairn_world *world, cairn_body_id id, cairn_quat rotation) {
    if (!body_exists(world, id)) return CAIRN_STALE_HANDLE;
    TRY(check_rotation(&rotation));
    teleport(world, id.index, world->bodies.items[id.index].origin, rotation);
    return CAIRN_OK;
}

static cairn_result set_motion(cairn_world *world, cairn_body_id id, vec3 rate, bool is_spin) {
    if (!body_exists(world, id)) return CAIRN_STALE_HANDLE;
    TRY(check_vector(rate));
    const body *b = &world->bodies.items[id.index];
    rigid *r = &world->rigids.items[id.index];
    if (b->type == CAIRN_BODY_STATIC) return CAIRN_WRONG_BODY_TYPE;
    mover_call_off(world, id.index);
    *(is_spin ? &r->angular_velocity : &r->velocity) = rate;
    body_obey_locks(b, r);
    body_wake(world, id.index);
    colliders_update_bounds(world, id.index);
    return CAIRN_OK;
}

cairn_result cairn_body_set_velocity(cairn_world *world, cairn_body_id id, cairn_vec3 velocity) {
    return set_motion(world, id, velocity, false);
}

cairn_result cairn_body_set_angular_velocity(cairn_world *world, cairn_body_id id,
                                             cairn_vec3 angular_velocity) {
    return set_motion(world, id, angular_velocity, true);
}

cairn_result cairn_body_set_locks(cairn_world *world, cairn_body_id id, uint32_t locks) {
    if (!body_exists(world, id)) return CAIRN_STALE_HANDLE;
    TRY(check_range(locks, 0, CAIRN_LOCK_ALL));
    world->bodies.items[id.index].locks = (uint8_t)locks;
    body_obey_locks(&world->bodies.items[id.index], &world->rigids.items[id.index]);
    body_wake(world, id.index);
    return CAIRN_OK;
}

cairn_result cairn_body_set_mass(cairn_world *world, cairn_body_id id, float mass) {
    if (!body_exists(world, id)) return CAIRN_STALE_HANDLE;
    TRY(check_range(mass, CAIRN_MIN_MASS, CAIRN_MAX_MASS));
    body *b = &world->bodies.items[id.index];
    if (b->type != CAIRN_BODY_DYNAMIC) return CAIRN_WRONG_BODY_TYPE;
    body_scale_mass(b, &world->rigids.items[id.index], mass);
    body_wake(world, id.index);
    return CAIRN_OK;
}

cairn_result cairn_body_set_damping(cairn_world *world, cairn_body_id id, float linear,
                                    float angular) {
    if (!body_exists(world, id)) return CAIRN_STALE_HANDLE;
    TRY(check_not_negative(linear));
    TRY(check_not_negative(angular));
    world->rigids.items[id.index].linear_damping = linear;
    world->rigids.items[id.index].angular_damping = angular;
    body_wake(world, id.index);
    return CAIRN_OK;
}

cairn_result cairn_body_set_gravity_scale(cairn_world *world, cairn_body_id id, float scale) {
    if (!body_exists(world, id)) return CAIRN_STALE_HANDLE;
    TRY(check_coordinate(scale));
    world->rigids.items[id.index].gravity_scale = scale;
    body_wake(world, id.index);
    return CAIRN_OK;
}

cairn_result cairn_body_wake(cairn_world *world, cairn_body_id id) {
    if (!body_exists(world, id)) return CAIRN_STALE_HANDLE;
    body_wake(world, id.index);
    return CAIRN_OK;
}
