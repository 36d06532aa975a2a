// A contact patch as the solver takes it, and as it lasts from step to step.
#pragma once

#include "base/chunk_pool.h"
#include "collide/encounter.h"

/// m, the gap of a point that is not there.
#define NO_GAP 1e9f

/// A gap that closes just as a step ends is stopped in that step, so whatever decides about it
/// looks this much further.
#define PAST_THE_END 1.01f

/// Vectors are along the world's axes. The tangents are t1 = vec3_perpendicular(normal) and
/// t2 = normal × t1. Fields come in rows of 16 bytes, so that four manifolds transpose into lanes,
/// and the rows in three cache lines: as it was made, what each step changes, and what is seldom
/// needed for a single point.
typedef struct {
    vec3 normal;        ///< From a to b.
    float friction;     ///< The pair's coefficient.
    vec3 arm_a;         ///< m, from a's centre of mass to the anchor, the middle of the patch.
    float twist_radius; ///< m, the mean lever of friction about the anchor.
    vec3 arm_b;
    float restitution;
    float made_gaps[MAX_PATCH_POINTS]; ///< m

    float gaps[MAX_PATCH_POINTS];   ///< m, at the start of this step.
    float forces[MAX_PATCH_POINTS]; ///< N, along the normal, at the end of the last.
    vec3 friction_force;            ///< N: along t1, along t2, and the twist over its radius.
    float rolling_lever;            ///< m: rolling resistance is at most this times the load.
    float impulse;                  ///< N s, along the normal, over the whole of the last step.
    float closing_speed;            ///< m/s, at which a gap was to close in that step, or zero.
    uint32_t next;                  ///< The pair's next manifold, or NONE.
    uint8_t count;                  ///< Of points.
    bool is_predicted, is_led, has_belt;

    /// m. A turn of b about t1 and t2 opens point i by levers[0][i] and levers[1][i] times as much.
    float levers[2][MAX_PATCH_POINTS];
    _Alignas(16) vec3 rolling_torque; ///< N m, on b.
    union {
        /// Until it takes up its load: N m, of the forces that it took over, at their old places.
        float inherited_moment[2];
        float belt[2]; ///< From then on: m/s along t1 and t2, of b's surface against a's.
    };
    float radii[2]; ///< m, of a and b: how far each surface stands off its core or axis.
} manifold;

FORCE_INLINE manifold *manifold_at(const chunk_pool *pool, uint32_t index) {
    return chunk_pool_at(pool, index, sizeof(manifold));
}

FORCE_INLINE manifold *manifold_or_null(const chunk_pool *pool, uint32_t index) {
    return index == NONE ? NULL : manifold_at(pool, index);
}

/// A pair's manifolds, linked through a pool.
typedef struct {
    const chunk_pool *pool;
    uint32_t first;
} manifold_list;

#define EACH_MANIFOLD(m, list)                                                                     \
    for (manifold * (m) = manifold_or_null((list).pool, (list).first); (m);                        \
         (m) = manifold_or_null((list).pool, (m)->next))

/// How two bodies have moved, by a little: b's centre against a's, and each one's turn.
typedef struct {
    vec3 shift, turn_a, turn_b;
} pair_change;

/// Sets the geometry, from a touch with at least one point, and no load. `size` is the pair's.
void manifold_make(manifold *m, const touch *t, float size);

/// m, from the anchor to one of the points.
vec3 manifold_point(const manifold *m, uint32_t point);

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
