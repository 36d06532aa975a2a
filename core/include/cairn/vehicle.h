// Vehicles: dynamic bodies on cast wheels. A vehicle is named by its chassis, and ends with it.
// Every call can fail with CAIRN_STALE_HANDLE, and those that take numbers with CAIRN_NOT_FINITE or
// CAIRN_OUT_OF_RANGE. Up is the chassis's own y axis.
#ifndef CAIRN_VEHICLE_H
#define CAIRN_VEHICLE_H

#include "cairn/collider.h"

#define CAIRN_MAX_WHEELS 16

/// What a wheel does. Combine them with |. The handbrake locks those that do not steer.
enum { CAIRN_WHEEL_STEERS = 1, CAIRN_WHEEL_DRIVES = 2 };

typedef struct {
    cairn_vec3 position; ///< m, body frame: of the hub, when the spring bears nothing.
    float radius;        ///< m
    float travel;        ///< m that the hub can rise. Zero means 0.8 of the radius.
    /// N/m. Zero means that its share of the chassis's weight on Earth takes 0.4 of the travel.
    float stiffness;
    uint32_t roles; ///< CAIRN_WHEEL_ flags.
} cairn_wheel_def;

/// Start from cairn_vehicle_def_default(). Numbers are zero or more.
typedef struct {
    cairn_vec3 forward;  ///< Body frame. Its y is ignored. Default: +z.
    float max_steer;     ///< rad, to 1.5: of a wheel midway between the steered ones. Default: 0.6.
    float engine_force;  ///< N, of all wheels. Default: 0, for half the chassis's weight on Earth.
    float brake_force;   ///< N, of all wheels. Default: 0, for 1.5 times that weight.
    float top_speed;     ///< m/s, past which the engine does not push. Default: 50.
    float damping_ratio; ///< Of the suspension. Default: 0.5.
    float rolling_resistance;       ///< Drag over load, while it coasts. Default: 0.015.
    float friction;                 ///< Of the tyres, as in cairn_material. Default: 1.6.
    cairn_combine friction_combine; ///< With the ground's. Default: the geometric mean.
    uint32_t wheel_count;           ///< From 1 to CAIRN_MAX_WHEELS.
    cairn_wheel_def wheels[CAIRN_MAX_WHEELS];
} cairn_vehicle_def;

/// It holds until it is set again. All zeros coasts.
typedef struct {
    float throttle;  ///< From -1, in reverse, to 1.
    float steer;     ///< From -1, to the left, to 1.
    float brake;     ///< From 0 to 1. It never locks a wheel, so the vehicle still steers.
    float handbrake; ///< From 0 to 1. It can.
} cairn_vehicle_input;

typedef struct {
    cairn_vehicle_input input;
    float speed; ///< m/s, of the chassis along its forward direction.
} cairn_vehicle_state;

/// As of the last step.
typedef struct {
    cairn_vec3 position;  ///< m, of the hub, in the chassis's frame.
    cairn_quat rotation;  ///< In that frame, of a wheel whose axle is x, and which rolls toward z.
    float compression;    ///< m
    float steer_angle;    ///< rad, to the right.
    float spin;           ///< rad/s, rolling forward.
    float load;           ///< N, along the ground's normal.
    bool is_sliding;      ///< Whether the tyre is at its limit of friction.
    cairn_body_id ground; ///< All zeros in the air.
} cairn_wheel_state;

cairn_vehicle_def cairn_vehicle_def_default(void);

/// Also fails with CAIRN_NO_MEMORY, or with CAIRN_WRONG_BODY_TYPE unless the chassis is dynamic,
/// and not yet a character or a vehicle. While it is disabled or not dynamic, the wheels rest.
cairn_result cairn_vehicle_create(cairn_world *world, cairn_body_id chassis,
                                  const cairn_vehicle_def *def);

/// The chassis stays.
cairn_result cairn_vehicle_destroy(cairn_world *world, cairn_body_id chassis);

cairn_result cairn_vehicle_set_input(cairn_world *world, cairn_body_id chassis,
                                     cairn_vehicle_input input);

cairn_result cairn_vehicle_get_state(const cairn_world *world, cairn_body_id chassis,
                                     cairn_vehicle_state *out_state);

/// Also fails with CAIRN_BAD_INDEX.
cairn_result cairn_vehicle_get_wheel(const cairn_world *world, cairn_body_id chassis,
                                     uint32_t index, cairn_wheel_state *out_state);

#endif
