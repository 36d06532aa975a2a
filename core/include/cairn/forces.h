// Force fields, which act on dynamic bodies in every step, and explosions, which act once.
#ifndef CAIRN_FORCES_H
#define CAIRN_FORCES_H

#include "cairn/types.h"

/// The bound on a field's strength and on an explosion's impulse.
#define CAIRN_MAX_STRENGTH 1e21

typedef struct {
    uint32_t index, generation;
} cairn_field_id;

typedef enum {
    /// Air, still or moving, about the bodies whose centres are in its box. Where winds overlap
    /// their velocities add, and the greatest density and coefficients count.
    CAIRN_FIELD_WIND,
    /// Fills its box, whose highest face is the surface. It buoys and drags what is in it.
    CAIRN_FIELD_WATER,
    /// Pulls the bodies whose centres are in its box toward its position.
    CAIRN_FIELD_POINT_GRAVITY,
} cairn_field_type;

/// Start from cairn_field_def_default().
typedef struct {
    cairn_position position; ///< m, the middle of its box. Default: the origin.
    cairn_quat rotation;     ///< Of its box. Default: none.
    cairn_vec3 size;         ///< m, full extents. Default: zero, everywhere, which water refuses.
    cairn_field_type type;
    uint32_t mask; ///< It acts on bodies with a collider in one of these groups. Default: all.

    // Wind and water. Drag is ½ density × drag_coefficient × projected area × speed².
    cairn_vec3 velocity;    ///< m/s, world frame. Default: still.
    float density;          ///< kg/m³, from 0 to 1e6. Default: 1.225 for wind, 1,000 for water.
    float drag_coefficient; ///< From 0 to 1,000. Default: 1.
    /// From 0 to 1,000. A plate at an angle θ to the flow is pushed across it by
    /// ½ density × lift_coefficient × area × speed² × sin θ cos θ. Default: 1.
    float lift_coefficient;
    float damping_ratio; ///< Water: of a floating body's bobbing, from 0 to 10. Default: 0.2.

    // Point gravity.
    float strength; ///< m³/s², G M: the acceleration is this over distance². Negative repels.
    float radius;   ///< m, within which it fades to nothing, as in a uniform planet. Default: 0.
} cairn_field_def;

cairn_field_def cairn_field_def_default(cairn_field_type type);

/// These wake the bodies that the field reaches, or reached. They fail with CAIRN_STALE_HANDLE,
/// CAIRN_NOT_FINITE, CAIRN_OUT_OF_RANGE or CAIRN_NO_MEMORY.
cairn_result cairn_field_create(cairn_world *world, const cairn_field_def *def,
                                cairn_field_id *out_field);
cairn_result cairn_field_set_def(cairn_world *world, cairn_field_id id, const cairn_field_def *def);
cairn_result cairn_field_destroy(cairn_world *world, cairn_field_id id);

/// Fails with CAIRN_STALE_HANDLE.
cairn_result cairn_field_get_def(const cairn_world *world, cairn_field_id id,
                                 cairn_field_def *out_def);

/// Start from cairn_explosion_default().
typedef struct {
    cairn_position position; ///< m
    float radius;            ///< m, at which it has faded evenly to nothing. Default: 1.
    /// N s for each m² that a body presents, at the centre. Negative pulls. Default: 0.
    float impulse_per_area;
    float max_speed; ///< m/s, zero or more: the most that it adds to a light body. Default: 340.
    uint32_t mask;   ///< As a field's.
} cairn_explosion;

cairn_explosion cairn_explosion_default(void);

/// Throws each collider of each dynamic body straight away from the position, and wakes it. Bodies
/// do not shelter each other. Fails with CAIRN_NOT_FINITE or CAIRN_OUT_OF_RANGE.
cairn_result cairn_world_explode(cairn_world *world, const cairn_explosion *explosion);

#endif
