// What the solver is given.
#pragma once

#include "cairn/body.h"
#include "cairn/world.h"
#include "collide/manifold.h"
#include "solve/joint_mechanics.h"

/// A body's mechanics. Vectors are along the world's axes, but for the moments.
typedef struct {
    position center;  ///< Of mass.
    quat orientation; ///< Of the principal axes of inertia.
    vec3 velocity;
    float inverse_mass; ///< Zero unless the body is dynamic.
    vec3 angular_velocity;
    float size;           ///< m, the inner radius of its thinnest collider.
    float core_reach;     ///< m, from its centre to the farthest point of any collider's core.
    uint8_t locks;        ///< CAIRN_LOCK_ flags. None unless the body is dynamic.
    bool has_new_box;     ///< False if its pairs cannot have parted since they were last updated.
    vec3 inverse_moments; ///< About the principal axes.
    float linear_damping;
    vec3 gyration; ///< Euler's equations are ω̇x = gyration.x ωy ωz, and so on round.
    float angular_damping;
    vec3 force, torque; ///< For the next step.
    float gravity_scale;
    vec3 shift, turn; ///< m and rad, over its last step.
} rigid;

typedef enum { LINK_JOINT, LINK_POINT, LINK_PATCH } link_kind;

/// A joint, or a manifold of one point or of several. At least one of its bodies is dynamic, and
/// any that is dynamic is awake. The flags spare the planning from looking any of them up.
typedef struct {
    uint32_t body_a, body_b; ///< A joint to the world has NONE for a.
    uint32_t index;          ///< Of the joint or the manifold.
    unsigned kind : 2;
    bool moves_a : 1, moves_b : 1; ///< Whether each is dynamic.
    bool is_driven : 1;            ///< Whether one is not, and yet moves, or it has a belt.
    bool is_ground : 1;            ///< Whether it could take weight: a wall beside a tower cannot.
    bool is_loaded : 1;            ///< Whether it bore a force in the last step.
    bool is_bouncy : 1;
    bool has_extras : 1; ///< Whether it resists rolling, or has a belt.
    bool is_flat : 1;    ///< Whether it is face to face.
} body_link;

typedef struct {
    const cairn_world_settings *settings;
    rigid *bodies;
    uint32_t body_count;
    const uint32_t *awake; ///< The bodies to move.
    uint32_t awake_count;
    const body_link *links;
    uint32_t link_count;
    const chunk_pool *manifolds;
    joint_mechanics *joints;
    joint_axis *axes;
} problem;

/// How many links to make room for. Bodies that heap up come to rest with three contacts each or a
/// few more, by Maxwell's count of their freedoms. Making that room once, while pairs are still
/// multiplying, lets those fill the holes that the smaller arrays leave.
static inline size_t links_to_expect(uint32_t link_count, uint32_t awake_count) {
    const size_t heaped = 7 * (size_t)awake_count / 2;
    return link_count > awake_count && link_count < heaped ? heaped : link_count;
}

static inline bool rigid_is_dynamic(const rigid *r) { return r->inverse_mass > 0; }

static inline bool rigid_is_moving(const rigid *r) {
    return !vec3_is_zero(r->velocity) || !vec3_is_zero(r->angular_velocity);
}

/// A link with the flags that its bodies decide.
static inline body_link link_between(const rigid *bodies, uint32_t a, uint32_t b) {
    const bool moves_a = rigid_is_dynamic(&bodies[a]), moves_b = rigid_is_dynamic(&bodies[b]);
    return (body_link){.body_a = a,
                       .body_b = b,
                       .moves_a = moves_a,
                       .moves_b = moves_b,
                       .is_driven =
                           !(moves_a && moves_b) && rigid_is_moving(&bodies[moves_a ? b : a])};
}

/// A joint needs the pose of a body that it cannot move, and a contact its velocity, if any.
static inline bool link_needs_stand_in(const body_link *link) {
    return (link->kind == LINK_JOINT || link->is_driven) && !(link->moves_a && link->moves_b);
}

static inline uint32_t link_own_body(const body_link *link) {
    return link->moves_a ? link->body_a : link->body_b;
}
