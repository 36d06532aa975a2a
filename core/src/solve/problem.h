// What the solver is given.
#pragma once

#include "cairn/world.h"
#include "collide/manifold.h"

/// A body's mechanics. Vectors are along the world's axes, but for the moments.
typedef struct {
    position center;  ///< Of mass.
    quat orientation; ///< Of the principal axes of inertia.
    vec3 velocity;
    float inverse_mass; ///< Zero unless the body is dynamic.
    vec3 angular_velocity;
    float size;           ///< m, the inner radius of its thinnest collider.
    vec3 inverse_moments; ///< About the principal axes.
    float linear_damping;
    vec3 gyration; ///< Euler's equations are ω̇x = gyration.x ωy ωz, and so on round.
    float angular_damping;
    vec3 force, torque; ///< For the next step.
    float gravity_scale;
    vec3 shift, turn; ///< m and rad, over its last step.
} rigid;

typedef struct {
    vec3 arm_a, arm_b; ///< m, from each centre of mass, along that body's principal axes.
    vec3 force;        ///< N, on b, at the end of the last step.
} ball_joint;

typedef enum { LINK_JOINT, LINK_POINT, LINK_PATCH, LINK_KINDS } link_kind;

/// A joint, or a manifold of one point or of several. At least one of its bodies is dynamic, and
/// any that is dynamic is awake.
typedef struct {
    uint32_t body_a, body_b;
    uint32_t index; ///< Of the joint or the manifold.
    link_kind kind;
} body_link;

typedef struct {
    const cairn_world_settings *settings;
    rigid *bodies;
    uint32_t body_count;
    const uint32_t *awake; ///< The bodies to move.
    uint32_t awake_count;
    const body_link *links;
    uint32_t link_count;
    manifold *manifolds;
    ball_joint *joints;
} problem;

static inline bool rigid_is_dynamic(const rigid *r) { return r->inverse_mass > 0; }

static inline bool rigid_is_moving(const rigid *r) {
    return !vec3_is_zero(r->velocity) || !vec3_is_zero(r->angular_velocity);
}

/// The change of spin that an angular impulse makes.
static inline vec3 rigid_spin_from(const rigid *r, vec3 impulse) {
    const vec3 principal = quat_unrotate(r->orientation, impulse);
    return quat_rotate(r->orientation, vec3_mul(principal, r->inverse_moments));
}
