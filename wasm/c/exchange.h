// The doubles through which JavaScript and the exported functions pass values. Unlike arguments
// and results, they make the JavaScript engine box no numbers. Nothing stays here between calls.
#pragma once

#include "cairn/types.h"

/// Stands for the name of a function that JavaScript can call.
#define EXPORT(name) __attribute__((export_name(#name))) export_##name

/// Defines a function of `world` and `body` that JavaScript calls with the handle in two parts.
#define BODY_CALL(name)                                                                            \
    static cairn_result name(cairn_world *world, cairn_body_id body);                              \
    cairn_result EXPORT(body_##name)(cairn_world * world, uint32_t index, uint32_t generation) {   \
        return name(world, (cairn_body_id){index, generation});                                    \
    }                                                                                              \
    static cairn_result name(cairn_world *world, cairn_body_id body)

#define EXCHANGE_LENGTH 24

extern double exchange[EXCHANGE_LENGTH];

static inline cairn_position take_position(int at) {
    return (cairn_position){exchange[at], exchange[at + 1], exchange[at + 2]};
}

static inline cairn_vec3 take_vec3(int at) {
    return (cairn_vec3){(float)exchange[at], (float)exchange[at + 1], (float)exchange[at + 2]};
}

static inline cairn_quat take_quat(int at) {
    const cairn_vec3 axis = take_vec3(at);
    return (cairn_quat){axis.x, axis.y, axis.z, (float)exchange[at + 3]};
}

static inline void put_position(int at, cairn_position value) {
    exchange[at] = value.x;
    exchange[at + 1] = value.y;
    exchange[at + 2] = value.z;
}

static inline void put_vec3(int at, cairn_vec3 value) {
    put_position(at, (cairn_position){value.x, value.y, value.z});
}

static inline void put_quat(int at, cairn_quat value) {
    put_vec3(at, (cairn_vec3){value.x, value.y, value.z});
    exchange[at + 3] = value.w;
}
