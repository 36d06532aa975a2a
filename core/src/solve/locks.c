#include "solve/locks.h"

// A lock about axis k answers an impulse L with whatever impulse λ about k cancels the spin there:
// λ = -(M L)k / Mkk. That leaves M - M e eᵀ M / Mkk, the Schur complement, whose row k is zero.
void lock_inverse_inertia(mat3 *inverse, unsigned locks) {
    vec3 *columns[3] = {&inverse->x, &inverse->y, &inverse->z};
    for (int k = 0; k < 3; ++k) {
        if (!(locks & CAIRN_LOCK_ROTATION_X << k)) continue;
        const vec3 own = *columns[k];
        const float pivot = vec3_at(own, k);
        for (int i = 0; i < 3; ++i) {
            const float share = pivot > 0 ? vec3_at(own, i) / pivot : 0;
            const vec3 rest = vec3_without(vec3_add_scaled(*columns[i], own, -share), 1u << k);
            *columns[i] = i == k ? vec3_zero() : rest;
        }
    }
}

static vec3 unlocked_spin_from(const rigid *r, vec3 impulse) {
    const vec3 principal = quat_unrotate(r->orientation, impulse);
    return quat_rotate(r->orientation, vec3_mul(principal, r->inverse_moments));
}

vec3 rigid_spin_from(const rigid *r, vec3 impulse) {
    if (!(r->locks & ANGULAR_LOCKS)) return unlocked_spin_from(r, impulse);
    const mat3 axes = mat3_identity();
    mat3 inverse = {unlocked_spin_from(r, axes.x), unlocked_spin_from(r, axes.y),
                    unlocked_spin_from(r, axes.z)};
    lock_inverse_inertia(&inverse, r->locks);
    return mat3_apply(&inverse, impulse);
}
