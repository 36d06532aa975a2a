// A contact patch as the solver takes it, and as it lasts from step to step.
#pragma once

#include "collide/encounter.h"

/// m, the gap of a point that is not there.
#define NO_GAP 1e9f

/// A gap that closes just as a step ends is stopped in that step, so whatever decides about it
/// looks this much further.
#define PAST_THE_END 1.01f

/// Vectors are along the world's axes. The tangents are t1 = vec3_perpendicular(normal) and
/// t2 = normal × t1. Each line is 16 bytes, so that four manifolds transpose into lanes.
typedef struct {
    vec3 normal;        ///< From a to b.
    float friction;     ///< The pair's coefficient.
    vec3 arm_a;         ///< m, from a's centre of mass to the anchor, the middle of the patch.
    float twist_radius; ///< m, the mean lever of friction about the anchor.
    vec3 arm_b;
    float restitution;
    /// m. A turn of b about t1 and t2 opens point i by levers[0][i] and levers[1][i] times as much.
    float levers[2][MAX_PATCH_POINTS];
    float gaps[MAX_PATCH_POINTS];      ///< m, at the start of this step.
    float forces[MAX_PATCH_POINTS];    ///< N, along the normal, at the end of the last.
    vec3 friction_force;               ///< N: along t1, along t2, and the twist over its radius.
    float rolling_lever;               ///< m: rolling resistance is at most this times the load.
    vec3 rolling_torque;               ///< N m, on b.
    uint32_t count;                    ///< Of points.
    float made_gaps[MAX_PATCH_POINTS]; ///< m, when it was made.
    float radii[2];                    ///< m, of a and b: how far each surface stands off its core.
    float inherited_moment[2]; ///< N m, of the forces that it took over, at their old places.
    uint32_t next;             ///< The pair's next manifold, or NONE.
    bool is_predicted;
} manifold;

/// A pair's manifolds, linked through a pool.
typedef struct {
    const manifold *pool;
    uint32_t first;
} manifold_list;

/// How two bodies have moved, by a little: b's centre against a's, and each one's turn.
typedef struct {
    vec3 shift, turn_a, turn_b;
} pair_change;

/// Sets the geometry, from a touch with at least one point, and no load. `size` is the pair's.
void manifold_make(manifold *m, const touch *t, float size);

/// Takes over the load of an earlier manifold: each of its points hands its force to the nearest.
void manifold_inherit(manifold *m, const manifold *old);

/// Once it has inherited all that it will.
void manifold_take_up_load(manifold *m, float size);

/// Sets the gaps, but closes those that bear a load and are all but closed.
void manifold_set_gaps(manifold *m, wide gaps, float size);

/// How much each point's gap opens (m), to first order.
wide manifold_opening(const manifold *m, const pair_change *change);

static inline float manifold_load(const manifold *m) {
    return (m->forces[0] + m->forces[1]) + (m->forces[2] + m->forces[3]);
}
