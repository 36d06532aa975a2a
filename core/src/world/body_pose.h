// A body's pose, which is kept twice: for its origin, and for its centre and principal axes.
#pragma once

#include "solve/locks.h"
#include "world/world.h"

static inline void body_set_origin_pose(body *b, rigid *r, position origin, quat rotation) {
    b->origin = origin;
    b->rotation = rotation;
    r->center = position_add(origin, quat_rotate(rotation, b->own_center));
    r->orientation = quat_mul(rotation, b->principal_axes);
}

/// Under locks the pose is moved by the step's own shift and turn, whose locked parts are exactly
/// zero. Going by way of the principal axes would round them.
static inline void body_follow_locked(body *b, rigid *r) {
    const quat rotation = vec3_is_zero(r->turn)
                              ? b->rotation
                              : quat_normalize(quat_mul(quat_from_turn(r->turn), b->rotation));
    const vec3 swing =
        vec3_sub(quat_rotate(b->rotation, b->own_center), quat_rotate(rotation, b->own_center));
    body_set_origin_pose(b, r, position_add(position_add(b->origin, r->shift), swing), rotation);
}

static inline void body_follow_center(body *b, rigid *r) {
    if (r->locks & ANGULAR_LOCKS) {
        body_follow_locked(b, r);
        return;
    }
    b->rotation = quat_mul(r->orientation, quat_conjugate(b->principal_axes));
    b->origin = position_add(r->center, vec3_negate(quat_rotate(b->rotation, b->own_center)));
}

/// After a change of its locks, type or velocity.
static inline void body_obey_locks(const body *b, rigid *r) {
    r->locks = b->type == CAIRN_BODY_DYNAMIC ? b->locks : 0;
    r->velocity = rigid_free_shift(r, r->velocity);
    r->angular_velocity = rigid_free_turn(r, r->angular_velocity);
}
