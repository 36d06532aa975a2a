// What JavaScript can call on a character or a vehicle, which is named by its body.
#include "exchange.h"

#include "cairn/character.h"
#include "cairn/vehicle.h"

/// Its slot, or -1 for none.
static double slot_of(cairn_body_id body) { return body.generation ? (double)body.index : -1; }

BODY_CALL(destroy_character) { return cairn_character_destroy(world, body); }

BODY_CALL(set_character_input) {
    return cairn_character_set_input(world, body,
                                     (cairn_character_input){take_vec3(0), exchange[3] != 0});
}

BODY_CALL(read_character) {
    cairn_character_state state;
    const cairn_result result = cairn_character_get_state(world, body, &state);
    if (result != CAIRN_OK) return result;
    put_vec3(0, state.input.velocity);
    exchange[3] = state.input.jump;
    exchange[4] = slot_of(state.ground);
    put_vec3(5, state.ground_normal);
    put_vec3(8, state.ground_velocity);
    return CAIRN_OK;
}

BODY_CALL(destroy_vehicle) { return cairn_vehicle_destroy(world, body); }

BODY_CALL(set_vehicle_input) {
    const cairn_quat given = take_quat(0);
    return cairn_vehicle_set_input(world, body,
                                   (cairn_vehicle_input){given.x, given.y, given.z, given.w});
}

BODY_CALL(read_vehicle) {
    cairn_vehicle_state state;
    const cairn_result result = cairn_vehicle_get_state(world, body, &state);
    if (result != CAIRN_OK) return result;
    const cairn_vehicle_input input = state.input;
    put_quat(0, (cairn_quat){input.throttle, input.steer, input.brake, input.handbrake});
    exchange[4] = state.speed;
    return CAIRN_OK;
}

/// Takes the wheel's index.
BODY_CALL(read_wheel) {
    cairn_wheel_state state;
    const cairn_result result = cairn_vehicle_get_wheel(world, body, (uint32_t)exchange[0], &state);
    if (result != CAIRN_OK) return result;
    put_vec3(0, state.position);
    put_quat(3, state.rotation);
    put_quat(7, (cairn_quat){state.compression, state.steer_angle, state.spin, state.load});
    exchange[11] = state.is_sliding;
    exchange[12] = slot_of(state.ground);
    return CAIRN_OK;
}
