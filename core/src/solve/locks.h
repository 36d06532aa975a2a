// Locked axes. A lock makes a body infinitely heavy along one of the world's axes, or about it.
#pragma once

#include "solve/problem.h"

enum { LINEAR_LOCKS = 7, ANGULAR_LOCKS = 7 << 3 };

/// Bit i of `axes` zeroes component i.
static inline vec3 vec3_without(vec3 v, unsigned axes) {
    return (vec3){axes & 1 ? 0 : v.x, axes & 2 ? 0 : v.y, axes & 4 ? 0 : v.z};
}

/// These two keep the part of a velocity, or of a spin, that the locks allow.
static inline vec3 rigid_free_shift(const rigid *r, vec3 v) { return vec3_without(v, r->locks); }
static inline vec3 rigid_free_turn(const rigid *r, vec3 v) {
    return vec3_without(v, r->locks >> 3);
}

/// An inverse inertia along the world's axes, as it is under the locks.
void lock_inverse_inertia(mat3 *inverse, unsigned locks);

/// The change of spin that an angular impulse makes.
vec3 rigid_spin_from(const rigid *r, vec3 impulse);
