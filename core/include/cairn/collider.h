// Colliders: shapes placed on a body, and what their surfaces do. A body's colliders are its
// children, numbered from 0 in the order in which they were given.
#ifndef CAIRN_COLLIDER_H
#define CAIRN_COLLIDER_H

#include "cairn/types.h"

/// The bounds of a mass in kg, and of a density in kg/m³.
#define CAIRN_MIN_MASS 1e-12f
#define CAIRN_MAX_MASS 1e18f

/// How two materials' values make a pair's. Of two rules the later here wins, as in glTF.
typedef enum {
    CAIRN_COMBINE_DEFAULT, ///< The geometric mean of frictions, and the larger restitution.
    CAIRN_COMBINE_MULTIPLY,
    CAIRN_COMBINE_MAXIMUM,
    CAIRN_COMBINE_MINIMUM,
    CAIRN_COMBINE_AVERAGE,
} cairn_combine;

typedef struct {
    float friction; ///< Coulomb coefficient while sliding, zero or more. Default: 0.5.
    /// The same until sliding starts. Less than `friction` counts as that. Default: 0.
    float static_friction;
    float restitution; ///< From 0 to 1. Default: 0.
    /// Torque over normal force × radius, zero or more. A pair takes the larger. Default: 0.
    float rolling_resistance;
    cairn_combine friction_combine, restitution_combine;
    /// m/s, body frame. Friction acts as if the surface moved so, like a belt. Default: none.
    cairn_vec3 surface_velocity;
} cairn_material;

/// Two colliders meet only if each one's `group` shares a bit with the other's `mask`.
typedef struct {
    uint32_t group; ///< Default: 1.
    uint32_t mask;  ///< Default: every bit.
} cairn_filter;

/// What a collider does to the things that it meets.
typedef struct {
    cairn_material material;
    cairn_filter filter;
    /// A sensor reports what overlaps it, and pushes nothing. It has no mass, unless its body has
    /// nothing else. A mesh that is a sensor stands for the solid that it bounds. Default: false.
    bool sensor;
    /// Body frame, of any length. The collider is solid only to what comes from this side, as a
    /// platform is from above. Default: zero, solid all round.
    cairn_vec3 one_way;
} cairn_surface;

/// Start from cairn_collider_def_default().
typedef struct {
    cairn_shape_id shape;
    cairn_vec3 position; ///< m, body frame. Default: the body's origin.
    cairn_quat rotation; ///< Body frame. Default: none.
    float density;       ///< kg/m³. Default: 1,000.
    cairn_surface surface;
} cairn_collider_def;

cairn_collider_def cairn_collider_def_default(void);

/// These two fail with CAIRN_STALE_HANDLE or CAIRN_BAD_INDEX. The second wakes whatever the body
/// touches, and also fails with CAIRN_NOT_FINITE or CAIRN_OUT_OF_RANGE. It leaves the mass, and
/// whether a mesh is solid, as they are: for those, use cairn_body_redefine().
cairn_result cairn_body_get_surface(const cairn_world *world, cairn_body_id id, uint32_t child,
                                    cairn_surface *out_surface);
cairn_result cairn_body_set_surface(cairn_world *world, cairn_body_id id, uint32_t child,
                                    const cairn_surface *surface);

/// Keeps two bodies from meeting, whatever their filters, or lets them again. An exclusion ends
/// with either body. Fails with CAIRN_STALE_HANDLE, CAIRN_SAME_BODY or CAIRN_NO_MEMORY.
cairn_result cairn_body_set_excluded(cairn_world *world, cairn_body_id a, cairn_body_id b,
                                     bool excluded);

#endif
