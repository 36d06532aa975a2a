// What can be read of a joint.
#include "solve/measure.h"
#include "world/check.h"
#include "world/ends.h"
#include "world/joints.h"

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

/// Measures a joint where its bodies now are. `motion` gets the velocity of b's origin in a, then
/// b's spin less a's.
static void measure_now(const cairn_world *world, uint32_t index, gauge gauges[MEASURES],
                        vec3 motion[2]) {
    const joint_mechanics *j = &world->joint_mechanics.items[index];
    const uint32_t *bodies = world->joints.items[index].bodies;
    const rigid ground = {.center = j->anchor, .orientation = quat_identity()};
    const rigid *a = bodies[0] == NONE ? &ground : &world->rigids.items[bodies[0]];
    const rigid *b = &world->rigids.items[bodies[1]];
    const vec3 arm = quat_rotate(b->orientation, j->arms[1]);
    const vec3 from_a = vec3_add(position_sub(b->center, a->center), arm);
    joint_frames frames = {.headings = {quat_mul(a->orientation, j->headings[0]),
                                        quat_mul(b->orientation, j->headings[1])},
                           .gap = vec3_sub(from_a, quat_rotate(a->orientation, j->arms[0]))};
    joint_measure(j, &frames, ~0u, gauges);
    const gauge cone = gauges[CAIRN_AXIS_CONE];
    frames.lead = j->lead;
    if (j->lead != 0) joint_measure(j, &frames, ~0u, gauges);
    gauges[CAIRN_AXIS_CONE] = cone;
    motion[0] = vec3_sub(vec3_add(b->velocity, vec3_cross(b->angular_velocity, arm)),
                         vec3_add(a->velocity, vec3_cross(a->angular_velocity, from_a)));
    motion[1] = vec3_sub(b->angular_velocity, a->angular_velocity);
}

cairn_result cairn_joint_get_state(const cairn_world *world, cairn_joint_id id,
                                   cairn_joint_state *out_state) {
    if (!joint_exists(world, id)) return CAIRN_STALE_HANDLE;
    const joint_mechanics *j = &world->joint_mechanics.items[id.index];
    gauge gauges[MEASURES];
    vec3 motion[2];
    measure_now(world, id.index, gauges, motion);
    *out_state = (cairn_joint_state){.force = j->mean_force, .torque = j->mean_torque};
    for (uint32_t i = 0; i < CAIRN_AXIS_COUNT; ++i) {
        out_state->positions[i] = gauges[i].position;
        out_state->velocities[i] = vec3_dot(gauges[i].direction, motion[!measure_is_linear(i)]);
    }
    float *loads = out_state->motor_loads, toward_pose = 0;
    EACH_JOINT_AXIS(index, world, id.index) {
        const joint_axis *axis = &world->joint_axes.items[index];
        loads[axis->axis] = axis->motor_load;
        if (axis->axis == CAIRN_AXIS_POSE) toward_pose += axis->motor_load * axis->motor_load;
    }
    loads[CAIRN_AXIS_POSE] = sqrtf(toward_pose);
    return CAIRN_OK;
}

cairn_result cairn_joint_get_def(const cairn_world *world, cairn_joint_id id,
                                 cairn_joint_def *out_def) {
    if (!joint_exists(world, id)) return CAIRN_STALE_HANDLE;
    const joint *j = &world->joints.items[id.index];
    const joint_mechanics *mechanics = &world->joint_mechanics.items[id.index];
    *out_def = cairn_joint_def_default(mechanics->is_pinned ? CAIRN_JOINT_BALL : CAIRN_JOINT_FREE);
    out_def->body_a = joint_body_id(world, j, 0);
    out_def->body_b = joint_body_id(world, j, 1);
    out_def->frame_a = j->frames[0];
    out_def->frame_b = j->frames[1];
    out_def->world_origin = j->world_origin;
    out_def->pose = mechanics->pose;
    out_def->twist = mechanics->twist;
    out_def->break_force = mechanics->break_force;
    out_def->break_torque = mechanics->break_torque;
    out_def->collide_connected = j->collide_connected;
    EACH_JOINT_AXIS(index, world, id.index) {
        const joint_axis *axis = &world->joint_axes.items[index];
        out_def->axes[axis->axis] = axis->def;
    }
    return CAIRN_OK;
}

cairn_result cairn_body_get_joints(const cairn_world *world, cairn_body_id id,
                                   cairn_joint_id *out_joints, uint32_t capacity,
                                   uint32_t *out_count) {
    if (!body_exists(world, id)) return CAIRN_STALE_HANDLE;
    uint32_t count = 0;
    EACH_JOINT_END(end, world, id.index) {
        const uint32_t index = end_owner(end);
        if (count < capacity)
            out_joints[count] = (cairn_joint_id){index, world->joints.items[index].generation};
        ++count;
    }
    *out_count = count;
    return CAIRN_OK;
}
