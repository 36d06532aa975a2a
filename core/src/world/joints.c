#include "world/joints.h"

#include "world/check.h"
#include "world/ends.h"
#include "world/pairs.h"
#include "world/sleep.h"

cairn_joint_def cairn_joint_def_default(cairn_joint_type type) {
    static const uint8_t LOCKED[] = {[CAIRN_JOINT_BALL] = 0x07,
                                     [CAIRN_JOINT_FIXED] = 0x3f,
                                     [CAIRN_JOINT_HINGE] = 0x37,
                                     [CAIRN_JOINT_SLIDER] = 0x3e};
    const uint32_t locked = (size_t)type < sizeof LOCKED ? LOCKED[type] : 0;
    cairn_joint_def def = {.frame_a.rotation = quat_identity(),
                           .frame_b.rotation = quat_identity(),
                           .pose = quat_identity(),
                           .break_force = INFINITY,
                           .break_torque = INFINITY};
    for (uint32_t axis = 0; axis < CAIRN_AXIS_COUNT; ++axis) {
        const bool is_locked = locked >> axis & 1;
        def.axes[axis] = (cairn_axis_def){.low = is_locked ? 0 : -INFINITY,
                                          .high = is_locked ? 0 : INFINITY,
                                          .motor = {.max_load = INFINITY, .yield_load = INFINITY}};
    }
    return def;
}

cairn_result cairn_body_frame_at(const cairn_world *world, cairn_body_id id, cairn_position point,
                                 cairn_frame *out_frame) {
    if (!body_exists(world, id)) return CAIRN_STALE_HANDLE;
    TRY(check_position(point));
    const body *b = &world->bodies.items[id.index];
    const vec3 place = quat_unrotate(b->rotation, position_sub(point, b->origin));
    TRY(check_offset(place));
    *out_frame = (cairn_frame){place, quat_conjugate(b->rotation)};
    return CAIRN_OK;
}

static cairn_result check_frame(cairn_frame frame) {
    TRY(check_offset(frame.position));
    return check_rotation(&frame.rotation);
}

static cairn_result check_joint(const cairn_world *world, const cairn_joint_def *def) {
    if (!body_exists(world, def->body_a) || !body_exists(world, def->body_b)) {
        return CAIRN_STALE_HANDLE;
    }
    if (def->body_a.index == def->body_b.index) return CAIRN_SAME_BODY;
    TRY(check_frame(def->frame_a));
    TRY(check_frame(def->frame_b));
    return POOL_LIVE_COUNT(&world->joints) < CAIRN_MAX_JOINTS ? CAIRN_OK : CAIRN_LIMIT;
}

static vec3 principal_arm(const body *b, cairn_frame frame) {
    return quat_unrotate(b->principal_axes, vec3_sub(frame.position, b->own_center));
}

/// After a joint has come or gone.
static void notify_bodies(cairn_world *world, const joint *j) {
    for (int side = 0; side < 2; ++side) {
        if (world->bodies.items[j->bodies[side]].type != CAIRN_BODY_DYNAMIC) continue;
        body_wake(world, j->bodies[side]);
        if (!j->collide_connected) pairs_refresh_of(world, j->bodies[side]);
    }
}

cairn_result cairn_joint_create(cairn_world *world, const cairn_joint_def *def,
                                cairn_joint_id *out_joint) {
    TRY(check_joint(world, def));
    const cairn_allocator *heap = &world->allocator;
    if (!POOL_RESERVE(heap, &world->joints, 1) ||
        !ARRAY_RESERVE(heap, &world->ball_joints, world->joints.capacity) ||
        !ends_reserve(&world->joint_links, heap, world->joints.capacity)) {
        return CAIRN_NO_MEMORY;
    }
    const bool is_new = world->joints.free.count == 0;
    const uint32_t id = POOL_TAKE(&world->joints);
    joint *j = &world->joints.items[id];
    *j = (joint){.bodies = {def->body_a.index, def->body_b.index},
                 .frames = {def->frame_a, def->frame_b},
                 .generation = is_new ? 1 : j->generation + 1,
                 .is_live = true,
                 .collide_connected = def->collide_connected};
    body *a = &world->bodies.items[j->bodies[0]], *b = &world->bodies.items[j->bodies[1]];
    world->ball_joints.count = world->joints.count;
    world->ball_joints.items[id] = (ball_joint){.arm_a = principal_arm(a, def->frame_a),
                                                .arm_b = principal_arm(b, def->frame_b)};
    ends_add(&world->joint_links, &a->first_joint_end, 2 * id);
    ends_add(&world->joint_links, &b->first_joint_end, 2 * id + 1);
    notify_bodies(world, j);
    *out_joint = (cairn_joint_id){id, j->generation};
    return CAIRN_OK;
}

static void destroy(cairn_world *world, uint32_t id) {
    joint *j = &world->joints.items[id];
    for (uint32_t side = 0; side < 2; ++side) {
        body *own = &world->bodies.items[j->bodies[side]];
        ends_remove(&world->joint_links, &own->first_joint_end, 2 * id + side);
    }
    j->is_live = false;
    POOL_GIVE_BACK(&world->joints, id);
    notify_bodies(world, j);
}

cairn_result cairn_joint_destroy(cairn_world *world, cairn_joint_id id) {
    if (id.index >= world->joints.count) return CAIRN_STALE_HANDLE;
    const joint *j = &world->joints.items[id.index];
    if (!j->is_live || j->generation != id.generation) return CAIRN_STALE_HANDLE;
    destroy(world, id.index);
    return CAIRN_OK;
}

void joints_follow_mass_of(cairn_world *world, uint32_t index) {
    EACH_JOINT_END(end, world, index) {
        ball_joint *ball = &world->ball_joints.items[end_owner(end)];
        const cairn_frame frame = world->joints.items[end_owner(end)].frames[end % 2];
        *(end % 2 ? &ball->arm_b : &ball->arm_a) =
            principal_arm(&world->bodies.items[index], frame);
        ball->force = vec3_zero();
    }
}

void joints_destroy_of(cairn_world *world, uint32_t index) {
    const body *b = &world->bodies.items[index];
    while (b->first_joint_end != NONE) destroy(world, end_owner(b->first_joint_end));
}

bool joints_list(cairn_world *world) {
    if (POOL_LIVE_COUNT(&world->joints) == 0) return true;
    for (uint32_t i = 0; i < world->awake_list.count; ++i) {
        const uint32_t index = world->awake_list.items[i];
        if (!rigid_is_dynamic(&world->rigids.items[index])) continue;
        EACH_JOINT_END(end, world, index) {
            const body *other = &world->bodies.items[joint_far_body(world, end)];
            const bool is_listed_by_other = other->type == CAIRN_BODY_DYNAMIC && end % 2 == 1;
            if (is_listed_by_other || !other->is_enabled) continue;
            const joint *j = &world->joints.items[end_owner(end)];
            body_link link = link_between(world->rigids.items, j->bodies[0], j->bodies[1]);
            link.index = end_owner(end);
            link.kind = LINK_JOINT;
            link.is_ground = true;
            link.is_loaded = !vec3_is_zero(world->ball_joints.items[link.index].force);
            if (!ARRAY_PUSH(&world->allocator, &world->links, link)) return false;
        }
    }
    return true;
}
