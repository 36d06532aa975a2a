// Rods and joints that meet nothing, for the tests of joints. Each rig stands askew, so that no
// axis of a joint lies along one of the world's.
#pragma once

#include "stage.h"

static const quat ASKEW = {0, 0.28f, 0, 0.96f}; ///< About the vertical.
static const cairn_body_id WORLD = {0};

/// The turn that takes a joint's x to the rig's z, for a hinge in the rig's upright plane.
static const quat X_TO_Z = {0, -0.70710678f, 0, 0.70710678f};

static inline position on_rig(double x, double y) {
    const vec3 place = quat_rotate(ASKEW, (vec3){(float)x, (float)y, 0});
    return (position){place.x, place.y, place.z};
}

static inline vec3 off_rig(position p) { return quat_unrotate(ASKEW, position_round(p)); }

static inline stage rig_create(float gravity) {
    const stage s = stage_create(false);
    cairn_world_settings settings = cairn_world_get_settings(s.world);
    settings.gravity.y = -gravity;
    assert_ok(cairn_world_set_settings(s.world, &settings));
    return s;
}

/// A bar of square section between two points of the rig. Its own x runs along it.
static inline cairn_body_id add_bar(const stage *s, const double from[2], const double to[2],
                                    float thickness, float mass) {
    const double x = to[0] - from[0], y = to[1] - from[1];
    const quat slant = turn_about((vec3){0, 0, 1}, atan2(y, x));
    cairn_body_def def = body_at(CAIRN_BODY_DYNAMIC, on_rig(from[0] + x / 2, from[1] + y / 2),
                                 quat_mul(ASKEW, slant));
    cairn_collider_def part = cairn_collider_def_default();
    const cairn_shape_def box = {.type = CAIRN_SHAPE_BOX,
                                 .size = {(float)hypot(x, y), thickness, thickness}};
    assert_ok(cairn_shape_create(s->world, &box, &part.shape));
    part.surface.filter.mask = 0;
    def.colliders = &part;
    def.collider_count = 1;
    def.mass = mass;
    cairn_body_id id;
    assert_ok(cairn_body_create(s->world, &def, &id));
    return id;
}

static inline cairn_body_id add_cube(const stage *s, double x, double y, float side, float mass) {
    return add_bar(s, (double[]){x - side / 2, y}, (double[]){x + side / 2, y}, side, mass);
}

static inline cairn_frame rig_frame(const stage *s, cairn_body_id id, double x, double y,
                                    quat turn) {
    cairn_frame frame = {position_round(on_rig(x, y)), quat_identity()};
    if (id.generation) assert_ok(cairn_body_frame_at(s->world, id, on_rig(x, y), &frame));
    frame.rotation = quat_mul(frame.rotation, quat_mul(ASKEW, turn));
    return frame;
}

/// With both frames at one point of the rig. A hinge turns in the rig's plane.
static inline cairn_joint_def joint_at(const stage *s, cairn_joint_type type, cairn_body_id a,
                                       cairn_body_id b, double x, double y) {
    cairn_joint_def def = cairn_joint_def_default(type);
    const quat turn = type == CAIRN_JOINT_HINGE ? X_TO_Z : quat_identity();
    def.body_a = a;
    def.body_b = b;
    def.frame_a = rig_frame(s, a, x, y, turn);
    def.frame_b = rig_frame(s, b, x, y, turn);
    return def;
}

static inline cairn_joint_id add_joint(const stage *s, cairn_joint_def def) {
    cairn_joint_id id;
    assert_ok(cairn_joint_create(s->world, &def, &id));
    return id;
}

static inline cairn_joint_state joint_state(const stage *s, cairn_joint_id id) {
    cairn_joint_state state;
    assert_ok(cairn_joint_get_state(s->world, id, &state));
    return state;
}

static inline double position_of(const stage *s, cairn_joint_id id, int axis) {
    return joint_state(s, id).positions[axis];
}

static inline cairn_motor motor_of(cairn_motor_mode mode, float target, float velocity,
                                   float most) {
    return (cairn_motor){mode, target, velocity, most, .yield_load = INFINITY};
}

static inline cairn_motor spring_of(float rest, float stiffness, float damping) {
    return (cairn_motor){CAIRN_MOTOR_SPRING,    rest, 0, INFINITY, stiffness, damping,
                         .yield_load = INFINITY};
}

/// J, with zero at rest at y = 0.
static inline double body_energy(const stage *s, cairn_body_id id, double gravity) {
    const cairn_body_state b = state_of(s, id);
    const vec3 spin = quat_unrotate(quat_mul(b.rotation, b.inertia_rotation), b.angular_velocity);
    return 0.5 * (b.mass * vec3_length_squared(b.velocity) +
                  vec3_dot(vec3_mul(spin, spin), b.inertia)) +
           b.mass * gravity * b.center.y;
}
