// Characters: dynamic bodies with legs. A character is named by its body, and ends with it. Every
// call can fail with CAIRN_STALE_HANDLE, and those that take numbers with CAIRN_NOT_FINITE or
// CAIRN_OUT_OF_RANGE. Up is the body's own y axis.
#ifndef CAIRN_CHARACTER_H
#define CAIRN_CHARACTER_H

#include "cairn/types.h"

/// Start from cairn_character_def_default(). All are zero or more.
typedef struct {
    float step_height;      ///< m, the highest ledge that it walks up. Default: 0.3.
    float slope_limit;      ///< rad, to 1.5: the steepest ground that it stands on. Default: π/4.
    float snap_distance;    ///< m, the deepest drop that it walks down. Default: 0.3.
    float jump_speed;       ///< m/s. Default: 5.
    float acceleration;     ///< m/s², on the ground. Default: 60.
    float air_acceleration; ///< m/s². Default: 15.
    float push_force;       ///< N, against dynamic bodies. Default: 800.
} cairn_character_def;

/// It holds until it is set again. All zeros stands still.
typedef struct {
    cairn_vec3 velocity; ///< m/s, over the ground, world frame. Its upward part is ignored.
    bool jump;           ///< Whether it jumps whenever it has ground to jump from.
} cairn_character_input;

typedef struct {
    cairn_character_def def;
    cairn_character_input input;
    cairn_body_id ground;       ///< All zeros in the air, and on a slope that is too steep.
    cairn_vec3 ground_normal;   ///< Zero without ground.
    cairn_vec3 ground_velocity; ///< m/s, under its feet. Zero without ground.
} cairn_character_state;

cairn_character_def cairn_character_def_default(void);

/// The body is best an upright capsule with no friction. Also fails with CAIRN_NO_MEMORY, or with
/// CAIRN_WRONG_BODY_TYPE unless the body is dynamic, has all its rotations locked, and is not yet
/// a character or a vehicle. While the body is disabled or not dynamic, the legs rest.
cairn_result cairn_character_create(cairn_world *world, cairn_body_id id,
                                    const cairn_character_def *def);

/// The body stays.
cairn_result cairn_character_destroy(cairn_world *world, cairn_body_id id);

cairn_result cairn_character_set_input(cairn_world *world, cairn_body_id id,
                                       cairn_character_input input);

cairn_result cairn_character_get_state(const cairn_world *world, cairn_body_id id,
                                       cairn_character_state *out_state);

#endif
