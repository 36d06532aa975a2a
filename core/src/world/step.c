// One step of a world.
#include "world/body_pose.h"
#include "world/colliders.h"
#include "world/contacts.h"
#include "world/display.h"
#include "world/ends.h"
#include "world/joints.h"
#include "world/pairs.h"
#include "world/sleep.h"
#include "world/sweep.h"

/// Also makes room for the stages after the solver, which must not fail.
static bool list_awake_bodies(cairn_world *world) {
    const cairn_allocator *heap = &world->allocator;
    index_array *list = &world->awake_list;
    list->count = 0;
    if (!ARRAY_RESERVE(heap, list, world->awake_count) ||
        !ARRAY_RESERVE(heap, &world->island_rings, world->awake_count) ||
        !ARRAY_RESERVE(heap, &world->nearby, world->colliders.count)) {
        return false;
    }
    BITSET_EACH(index, &world->awake) list->items[list->count++] = index;
    return true;
}

static problem problem_of(const cairn_world *world) {
    return (problem){.settings = &world->settings,
                     .bodies = world->rigids.items,
                     .body_count = world->bodies.count,
                     .awake = world->awake_list.items,
                     .awake_count = world->awake_list.count,
                     .links = world->links.items,
                     .link_count = world->links.count,
                     .manifolds = world->manifolds.items,
                     .joints = world->ball_joints.items};
}

/// Forgets the forces on a body, which would otherwise start the next step.
static void unload(cairn_world *world, uint32_t index) {
    EACH_PAIR_END(end, world, index)
    pair_drop_manifolds(world, &world->pairs.items[end_owner(end)]);
    pairs_refresh_of(world, index);
    EACH_JOINT_END(end, world, index) world->ball_joints.items[end_owner(end)].force = vec3_zero();
}

/// A body whose numbers have run away stays where it was, at rest.
static void halt_runaway_bodies(cairn_world *world) {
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

static void finish_bodies(cairn_world *world) {
    for (uint32_t i = 0; i < world->awake_list.count; ++i) {
        const uint32_t index = world->awake_list.items[i];
        rigid *r = &world->rigids.items[index];
        r->force = r->torque = vec3_zero();
        body_follow_center(&world->bodies.items[index], r);
        colliders_place(world, index);
        display_move(world, index);
    }
}

/// The time since `*mark`, which becomes now.
static double lap(const cairn_world *world, double *mark) {
    const double before = *mark;
    *mark = world->clock ? world->clock() : 0;
    return *mark - before;
}

cairn_result cairn_world_step(cairn_world *world) {
    double mark = 0;
    lap(world, &mark);
    if (!pairs_find(world)) return CAIRN_NO_MEMORY;
    world->times.broad_phase = lap(world, &mark);

    if (!contacts_update(world)) return CAIRN_NO_MEMORY;
    world->times.narrow_phase = lap(world, &mark);

    if (!list_awake_bodies(world) || !joints_list(world)) return CAIRN_NO_MEMORY;
    const problem p = problem_of(world);
    if (!solver_plan(&world->solver, &p, &world->allocator)) return CAIRN_NO_MEMORY;
    world->times.islands = lap(world, &mark);

    solver_solve(&world->solver, &p); // From here on nothing can fail.
    world->times.solver = lap(world, &mark);

    halt_runaway_bodies(world);
    sweep_fast_bodies(world);
    finish_bodies(world);
    sleep_resting_islands(world);
    world->times.finish = lap(world, &mark);
    ++world->step_count;
    return CAIRN_OK;
}
