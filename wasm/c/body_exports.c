// What JavaScript can call on a body. Each function takes its values from the start of the
// exchange.
#include "exchange.h"

#include "cairn/body.h"

/// After a force or an impulse come whether it has a point, and that point.
static const cairn_position *take_optional_point(cairn_position *storage) {
    *storage = take_position(4);
    return exchange[3] != 0 ? storage : NULL;
}

BODY_CALL(destroy) { return cairn_body_destroy(world, body); }

BODY_CALL(read_state) {
    cairn_body_state state;
    const cairn_result result = cairn_body_get_state(world, body, &state);
    if (result != CAIRN_OK) return result;
    put_position(0, state.position);
    put_position(3, state.center);
    put_quat(6, state.rotation);
    put_vec3(10, state.velocity);
    put_vec3(13, state.angular_velocity);
    exchange[16] = state.mass;
    exchange[17] = state.sleeping;
    exchange[18] = state.enabled;
    return CAIRN_OK;
}

BODY_CALL(read_inertia) {
    cairn_body_state state;
    const cairn_result result = cairn_body_get_state(world, body, &state);
    if (result != CAIRN_OK) return result;
    put_vec3(0, state.inertia);
    put_quat(3, state.inertia_rotation);
    return CAIRN_OK;
}

BODY_CALL(set_position) { return cairn_body_set_position(world, body, take_position(0)); }

BODY_CALL(set_rotation) { return cairn_body_set_rotation(world, body, take_quat(0)); }

/// Takes a rotation, a position, whether each is given, and the seconds.
BODY_CALL(move_to) {
    const cairn_quat rotation = take_quat(0);
    const cairn_position origin = take_position(4);
    return cairn_body_move_to(world, body, exchange[8] != 0 ? &origin : NULL,
                              exchange[7] != 0 ? &rotation : NULL, exchange[9]);
}

BODY_CALL(set_locks) { return cairn_body_set_locks(world, body, (uint32_t)exchange[0]); }

BODY_CALL(set_velocity) { return cairn_body_set_velocity(world, body, take_vec3(0)); }

BODY_CALL(set_angular_velocity) {
    return cairn_body_set_angular_velocity(world, body, take_vec3(0));
}

BODY_CALL(set_mass) { return cairn_body_set_mass(world, body, (float)exchange[0]); }

BODY_CALL(set_damping) {
    return cairn_body_set_damping(world, body, (float)exchange[0], (float)exchange[1]);
}

BODY_CALL(set_gravity_scale) {
    return cairn_body_set_gravity_scale(world, body, (float)exchange[0]);
}

BODY_CALL(set_enabled) { return cairn_body_set_enabled(world, body, exchange[0] != 0); }

BODY_CALL(wake) { return cairn_body_wake(world, body); }

BODY_CALL(apply_force) {
    cairn_position point;
    return cairn_body_apply_force(world, body, take_vec3(0), take_optional_point(&point));
}

BODY_CALL(apply_torque) { return cairn_body_apply_torque(world, body, take_vec3(0)); }

BODY_CALL(apply_impulse) {
    cairn_position point;
    return cairn_body_apply_impulse(world, body, take_vec3(0), take_optional_point(&point));
}

BODY_CALL(apply_angular_impulse) {
    return cairn_body_apply_angular_impulse(world, body, take_vec3(0));
}
