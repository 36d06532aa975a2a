// A body's pose, which is kept twice: for its origin, and for its centre and principal axes.
#pragma once

#include "world/world.h"

static inline void body_set_origin_pose(body *b, rigid *r, position origin, quat rotation) {
    b->origin = origin;
    b->rotation = rotation;
    r->center = position_add(origin, quat_rotate(rotation, b->own_center));
    r->orientation = quat_mul(rotation, b->principal_axes);
}

static inline void body_follow_center(body *b, const rigid *r) {
    b->rotation = quat_mul(r->orientation, quat_conjugate(b->principal_axes));
    b->origin = position_add(r->center, vec3_negate(quat_rotate(b->rotation, b->own_center)));
}
