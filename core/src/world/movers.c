#include "world/movers.h"

#include "world/check.h"
#include "world/colliders.h"
#include "world/sleep.h"

static void set_motion(cairn_world *world, uint32_t index, vec3 velocity, vec3 spin) {
    rigid *r = &world->rigids.items[index];
    r->velocity = velocity;
    r->angular_velocity = spin;
    // A body that is told to stay where it is must let what rests on it sleep.
    if (rigid_is_moving(r)) body_wake(world, index);
    colliders_update_bounds(world, index);
}

void mover_call_off(cairn_world *world, uint32_t index) {
    const uint32_t place = world->bodies.items[index].mover;
    if (place == NONE) return;
    const mover last = world->movers.items[--world->movers.count];
    world->movers.items[place] = last;
    world->bodies.items[last.body].mover = place;
    world->bodies.items[index].mover = NONE;
    set_motion(world, index, vec3_zero(), vec3_zero());
}

static bool is_same_rotation(quat a, quat b) {
    return a.x == b.x && a.y == b.y && a.z == b.z && a.w == b.w;
}

static void find_motion(const cairn_world *world, const mover *m, vec3 *velocity, vec3 *spin) {
    const body *b = &world->bodies.items[m->body];
    const float rate = (float)(1 / (m->steps_left * world->settings.time_step));
    *velocity = vec3_scale(position_sub(m->origin, b->origin), rate);
    *spin =
        is_same_rotation(m->rotation, b->rotation)
            ? vec3_zero()
            : vec3_scale(quat_to_turn(quat_mul(m->rotation, quat_conjugate(b->rotation))), rate);
}

void movers_aim(cairn_world *world) {
    for (uint32_t i = world->movers.count; i-- > 0;) {
        const mover *m = &world->movers.items[i];
        if (m->steps_left == 0) {
            mover_call_off(world, m->body);
            continue;
        }
        vec3 velocity, spin;
        find_motion(world, m, &velocity, &spin);
        set_motion(world, m->body, velocity, spin);
    }
}

void movers_arrive(cairn_world *world) {
    for (uint32_t i = 0; i < world->movers.count; ++i) {
        mover *m = &world->movers.items[i];
        rigid *r = &world->rigids.items[m->body];
        --m->steps_left;
        if (!body_is_awake(world, m->body)) continue;
        if (m->steps_left == 0) r->center = m->origin;
        if (m->steps_left == 0 || vec3_is_zero(r->angular_velocity)) r->orientation = m->rotation;
    }
}

cairn_result cairn_body_move_to(cairn_world *world, cairn_body_id id, const cairn_position *origin,
                                const cairn_quat *rotation, double seconds) {
    if (!body_exists(world, id)) return CAIRN_STALE_HANDLE;
    body *b = &world->bodies.items[id.index];
    if (b->type != CAIRN_BODY_KINEMATIC) return CAIRN_WRONG_BODY_TYPE;
    const double steps = seconds / world->settings.time_step + 0.5;
    TRY(check_range(steps, 0.5, UINT32_MAX));
    mover m = {origin ? *origin : b->origin, rotation ? *rotation : b->rotation, id.index,
               uint_max((uint32_t)steps, 1)};
    TRY(check_position(m.origin));
    TRY(check_rotation(&m.rotation));
    vec3 velocity, spin;
    find_motion(world, &m, &velocity, &spin);
    TRY(check_vector(velocity));
    if (!b->is_enabled) return CAIRN_OK;
    if (b->mover == NONE) {
        if (!ARRAY_PUSH(&world->allocator, &world->movers, m)) return CAIRN_NO_MEMORY;
        b->mover = world->movers.count - 1;
    }
    world->movers.items[b->mover] = m;
    set_motion(world, id.index, velocity, spin);
    return CAIRN_OK;
}
