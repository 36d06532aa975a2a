// Finds the impulses between a vehicle's tyres and the ground over one step, all together.
#pragma once

#include "actors/actors.h"

typedef enum { TYRE_AHEAD, TYRE_ASIDE, TYRE_NORMAL, TYRE_AXES } tyre_axis;

/// m/s and rad/s, as they will be at the end of the step.
typedef struct {
    vec3 linear, angular;
} motion;

/// One direction of one tyre.
typedef struct {
    vec3 direction;
    vec3 levers[2];      ///< m, arm × direction, on the chassis and on the ground.
    motion responses[2]; ///< Of each, to an impulse of 1 N s.
    float mobility;      ///< 1/kg, the speed along it that such an impulse adds.
    float bias;          ///< m/s, added to that speed.
    float impulse;       ///< N s, on the chassis.
} tyre_row;

typedef struct {
    tyre_row rows[TYRE_AXES];
    motion *bodies[2];
    /// At a parting speed u, the suspension gives the impulse `spring` - `damper` u.
    float spring, damper;
    float least_parting; ///< m/s, from the end of its travel.
    float friction;
    float handbrake; ///< N s, the most that it gives.
    bool is_driven, is_steered;

    bool is_held, is_sliding; ///< Results, as in a wheel.
} tyre;

/// N s. The wheels share the engine and the brake by their loads.
typedef struct {
    float engine, brake;
    float drag; ///< A share of the load.
} pedals;

/// m/s, of the chassis over the ground, with the bias.
float tyre_speed(const tyre *t, tyre_axis axis);

/// Starts from the impulses in the rows, which the motions must include.
void tyres_solve(tyre *tyres, uint32_t count, pedals pressed);
