// The life of bodies: creating, disabling and destroying them.
#include "world/body_mass.h"
#include "world/body_pose.h"
#include "world/check.h"
#include "world/colliders.h"
#include "world/display.h"
#include "world/ends.h"
#include "world/joints.h"
#include "world/pairs.h"
#include "world/shapes.h"
#include "world/sleep.h"

cairn_collider_def cairn_collider_def_default(void) {
    return (cairn_collider_def){.rotation = quat_identity(),
                                .density = 1000,
                                .surface = {.material.friction = 0.5f, .filter = {1, UINT32_MAX}}};
}

cairn_body_def cairn_body_def_default(void) {
    return (cairn_body_def){.type = CAIRN_BODY_DYNAMIC,
                            .rotation = quat_identity(),
                            .gravity_scale = 1,
                            .enabled = true};
}

static cairn_result check_collider(const cairn_world *world, cairn_collider_def c,
                                   cairn_body_type type) {
    if (!shape_exists(world, c.shape)) return CAIRN_STALE_HANDLE;
    TRY(check_offset(c.position));
    TRY(check_rotation(&c.rotation));
    TRY(check_range(c.density, CAIRN_MIN_MASS, CAIRN_MAX_MASS));
    TRY(check_not_negative(c.surface.material.friction));
    TRY(check_range(c.surface.material.restitution, 0, 1));
    TRY(check_not_negative(c.surface.material.rolling_resistance));
    const bool is_mesh = world->shapes.items[c.shape.index].shape.mesh != NULL;
    return is_mesh && type == CAIRN_BODY_DYNAMIC ? CAIRN_WRONG_BODY_TYPE : CAIRN_OK;
}

static cairn_result check_body(const cairn_world *world, const cairn_body_def *def) {
    TRY(check_range(def->type, CAIRN_BODY_STATIC, CAIRN_BODY_DYNAMIC));
    TRY(check_position(def->position));
    TRY(check_vector(def->velocity));
    TRY(check_vector(def->angular_velocity));
    if (def->mass != 0) TRY(check_range(def->mass, CAIRN_MIN_MASS, CAIRN_MAX_MASS));
    TRY(check_not_negative(def->linear_damping));
    TRY(check_not_negative(def->angular_damping));
    TRY(check_coordinate(def->gravity_scale));
    if (def->collider_count == 0) return CAIRN_OUT_OF_RANGE;
    for (uint32_t i = 0; i < def->collider_count; ++i) {
        TRY(check_collider(world, def->colliders[i], def->type));
    }
    const bool moves = !vec3_is_zero(def->velocity) || !vec3_is_zero(def->angular_velocity);
    if (moves && def->type == CAIRN_BODY_STATIC) return CAIRN_WRONG_BODY_TYPE;
    return POOL_LIVE_COUNT(&world->bodies) < CAIRN_MAX_BODIES ? CAIRN_OK : CAIRN_LIMIT;
}

static bool reserve_body(cairn_world *world, const cairn_body_def *def) {
    const cairn_allocator *heap = &world->allocator;
    return POOL_RESERVE(heap, &world->bodies, 1) &&
           ARRAY_RESERVE(heap, &world->rigids, world->bodies.capacity) &&
           bitset_reserve(&world->awake, heap, world->bodies.capacity) &&
           POOL_RESERVE(heap, &world->colliders, def->collider_count) &&
           broad_phase_reserve(&world->broad_phase, heap, world->colliders.capacity) &&
           display_reserve(world, world->bodies.capacity);
}

static void enter(cairn_world *world, uint32_t index) {
    world->bodies.items[index].is_enabled = true;
    colliders_enter(world, index);
    body_start(world, index);
    body_wake_neighbors(world, index);
}

static void leave(cairn_world *world, uint32_t index) {
    body_wake(world, index);
    body_wake_neighbors(world, index);
    pairs_destroy_of(world, index);
    body_stop(world, index);
    colliders_leave(world, index);
    world->bodies.items[index].is_enabled = false;
    rigid *r = &world->rigids.items[index];
    r->force = r->torque = vec3_zero();
}

cairn_result cairn_body_create(cairn_world *world, const cairn_body_def *def,
                               cairn_body_id *out_body) {
    quat rotation = def->rotation;
    TRY(check_rotation(&rotation));
    TRY(check_body(world, def));
    body b = {.principal_axes = quat_identity(),
              .next_sleeper = NONE,
              .first_collider = NONE,
              .first_pair_end = NONE,
              .first_joint_end = NONE,
              .type = def->type,
              .is_live = true};
    rigid r = {.velocity = def->velocity,
               .angular_velocity = def->angular_velocity,
               .linear_damping = def->linear_damping,
               .angular_damping = def->angular_damping,
               .gravity_scale = def->gravity_scale};
    if (def->type == CAIRN_BODY_DYNAMIC) TRY(body_weigh(world, def, &b, &r));
    body_set_origin_pose(&b, &r, def->position, rotation);
    if (!reserve_body(world, def)) return CAIRN_NO_MEMORY;

    const bool is_new = world->bodies.free.count == 0;
    const uint32_t index = POOL_TAKE(&world->bodies);
    b.generation = is_new ? 1 : world->bodies.items[index].generation + 1;
    world->bodies.items[index] = b;
    world->rigids.items[index] = r;
    world->rigids.count = world->bodies.count;
    colliders_create(world, index, def->colliders, def->collider_count);
    display_set(world, index);
    if (def->enabled) enter(world, index);
    *out_body = (cairn_body_id){index, b.generation};
    return CAIRN_OK;
}

cairn_result cairn_body_destroy(cairn_world *world, cairn_body_id id) {
    if (!body_exists(world, id)) return CAIRN_STALE_HANDLE;
    if (world->bodies.items[id.index].is_enabled) leave(world, id.index);
    joints_destroy_of(world, id.index);
    colliders_destroy(world, id.index);
    bitset_remove(&world->unblended, id.index);
    world->bodies.items[id.index].is_live = false;
    POOL_GIVE_BACK(&world->bodies, id.index);
    return CAIRN_OK;
}

cairn_result cairn_body_set_enabled(cairn_world *world, cairn_body_id id, bool enabled) {
    if (!body_exists(world, id)) return CAIRN_STALE_HANDLE;
    const body *b = &world->bodies.items[id.index];
    if (b->is_enabled == enabled) return CAIRN_OK;
    if (!enabled) {
        leave(world, id.index);
        return CAIRN_OK;
    }
    enter(world, id.index);
    return CAIRN_OK;
}
