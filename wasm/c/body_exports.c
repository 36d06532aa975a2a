// What JavaScript can call on a body. Each function takes its values from the start of the
// exchange.
#include "exchange.h"

#include "cairn/body.h"

/// Defines a function of `world` and `body` that JavaScript calls with the handle in two parts.
#define BODY_CALL(name)                                                                            \
    static cairn_result name(cairn_world *world, cairn_body_id body);                              \
    cairn_result EXPORT(body_##name)(cairn_world * world, uint32_t index, uint32_t generation) {   \
        return name(world, (cairn_body_id){index, generation});                                    \
    }                                                                                              \
    static cairn_result name(cairn_world *world, cairn_body_id body)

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
    put_vec3(6, (cairn_vec3){state.rotation.x, state.rotation.y, state.rotation.z});
    exchange[9] = state.rotation.w;
    put_vec3(10, state.velocity);
    put_vec3(13, state.angular_velocity);
    exchange[16] = state.mass;
    exchange[17] = state.sleeping;
    exchange[18] = state.enabled;
    return CAIRN_OK;
}

BODY_CALL(set_position) { return cairn_body_set_position(world, body, take_position(0)); }

BODY_CALL(set_rotation) {
    const cairn_vec3 axis = take_vec3(0);
    const cairn_quat rotation = {axis.x, axis.y, axis.z, (float)exchange[3]};
    return cairn_body_set_rotation(world, body, rotation);
}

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
