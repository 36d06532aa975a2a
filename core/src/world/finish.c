#include "world/finish.h"

#include "world/body_pose.h"
#include "world/colliders.h"
#include "world/display.h"
#include "world/ends.h"
#include "world/joints.h"
#include "world/pairs.h"

enum { TASK_BODIES = 128 };

/// Forgets the forces on a body, which would otherwise start the next step.
static void unload(cairn_world *world, uint32_t index) {
    EACH_PAIR_END(end, world, index) { pair_drop_manifolds(world, pair_at(world, end_owner(end))); }
    pairs_refresh_of(world, index);
    EACH_JOINT_END(end, world, index) joint_unload(world, end_owner(end));
}

void halt_runaway_bodies(cairn_world *world) {
    for (uint32_t i = 0; i < world->awake_list.count; ++i) {
        const uint32_t index = world->awake_list.items[i];
        rigid *r = &world->rigids.items[index];
        const float motion = vec3_length_squared(r->velocity) + vec3_length_squared(r->shift) +
                             vec3_length_squared(r->angular_velocity) +
                             vec3_length_squared(r->turn);
        if (motion < 1e30f) continue;
        ++world->halt_count;
        body *b = &world->bodies.items[index];
        body_set_origin_pose(b, r, b->origin, b->rotation);
        r->velocity = r->angular_velocity = r->shift = r->turn = vec3_zero();
        unload(world, index);
    }
}

/// Marks in `outgrown` the bodies whose boxes must move, which workers may not do.
static void finish_stretch(void *context, uint32_t task, uint32_t worker) {
    (void)worker;
    cairn_world *world = context;
    const contact_rules rules = world_contact_rules(world);
    const uint32_t end = uint_min((task + 1) * TASK_BODIES, world->awake_list.count);
    for (uint32_t i = task * TASK_BODIES; i < end; ++i) {
        const uint32_t index = world->awake_list.items[i];
        rigid *r = &world->rigids.items[index];
        r->force = r->torque = vec3_zero();
        r->has_new_box = false;
        body_follow_center(&world->bodies.items[index], r);
        colliders_place(world, index);
        world->outgrown.items[i] = colliders_check_bounds(world, index, &rules);
        display_move(world, index);
    }
}

void finish_bodies(cairn_world *world) {
    const index_array *awake = &world->awake_list;
    jobs_run(world->jobs, finish_stretch, world, (awake->count + TASK_BODIES - 1) / TASK_BODIES);
    for (uint32_t i = 0; i < awake->count; ++i) {
        if (world->outgrown.items[i]) colliders_move_bounds(world, awake->items[i]);
        bitset_add(&world->unblended, awake->items[i]);
    }
}
