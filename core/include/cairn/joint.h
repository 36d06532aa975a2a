// Joints between two bodies.
#ifndef CAIRN_JOINT_H
#define CAIRN_JOINT_H

#include "cairn/types.h"

typedef enum {
    CAIRN_JOINT_BALL, ///< Holds the origins of the two frames together.
} cairn_joint_type;

/// A place and a heading, in a body's own frame.
typedef struct {
    cairn_vec3 position; ///< m. Default: the body's origin.
    cairn_quat rotation; ///< Default: none.
} cairn_frame;

/// Start from cairn_joint_def_default().
typedef struct {
    cairn_joint_type type; ///< Default: ball.
    cairn_body_id body_a, body_b;
    cairn_frame frame_a, frame_b;
    bool collide_connected; ///< Whether the two bodies still collide. Default: false.
} cairn_joint_def;

cairn_joint_def cairn_joint_def_default(void);

/// The frame of a body that now lies at a world point, aligned with the world's axes.
/// Fails with CAIRN_STALE_HANDLE, CAIRN_NOT_FINITE or CAIRN_OUT_OF_RANGE.
cairn_result cairn_body_frame_at(const cairn_world *world, cairn_body_id id, cairn_position point,
                                 cairn_frame *out_frame);

/// Fails with CAIRN_STALE_HANDLE, CAIRN_SAME_BODY, CAIRN_NOT_FINITE, CAIRN_OUT_OF_RANGE,
/// CAIRN_LIMIT or CAIRN_NO_MEMORY.
cairn_result cairn_joint_create(cairn_world *world, const cairn_joint_def *def,
                                cairn_joint_id *out_joint);

/// Wakes both bodies. Fails with CAIRN_STALE_HANDLE.
cairn_result cairn_joint_destroy(cairn_world *world, cairn_joint_id id);

#endif
