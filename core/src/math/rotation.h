// Rotations, as quaternions and as matrices, and rigid transforms.
#pragma once

#include "math/vec3.h"

typedef cairn_quat quat;

/// By columns. As a rotation, these are the turned axes.
typedef struct {
    vec3 x, y, z;
} mat3;

/// Turns a point, then moves it.
typedef struct {
    mat3 rotation;
    vec3 translation;
} transform;

static inline quat quat_identity(void) { return (quat){0, 0, 0, 1}; }
static inline quat quat_conjugate(quat q) { return (quat){-q.x, -q.y, -q.z, q.w}; }
static inline vec3 quat_vector(quat q) { return (vec3){q.x, q.y, q.z}; }
static inline float quat_dot(quat a, quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}
static inline quat quat_scale(quat q, float s) {
    return (quat){q.x * s, q.y * s, q.z * s, q.w * s};
}
static inline quat quat_normalize(quat q) { return quat_scale(q, 1 / sqrtf(quat_dot(q, q))); }

/// b, then a.
static inline quat quat_mul(quat a, quat b) {
    return (quat){a.w * b.x + a.x * b.w + (a.y * b.z - a.z * b.y),
                  a.w * b.y + a.y * b.w + (a.z * b.x - a.x * b.z),
                  a.w * b.z + a.z * b.w + (a.x * b.y - a.y * b.x),
                  a.w * b.w - (a.x * b.x + a.y * b.y + a.z * b.z)};
}

static inline vec3 quat_rotate(quat q, vec3 v) {
    const vec3 t = vec3_scale(vec3_cross(quat_vector(q), v), 2);
    return vec3_add(vec3_add_scaled(v, t, q.w), vec3_cross(quat_vector(q), t));
}
static inline vec3 quat_unrotate(quat q, vec3 v) { return quat_rotate(quat_conjugate(q), v); }

/// The shorter way from a to b, at a nearly even rate.
static inline quat quat_blend(quat a, quat b, float t) {
    const float s = 1 - t, u = quat_dot(a, b) < 0 ? -t : t;
    return quat_normalize(
        (quat){a.x * s + b.x * u, a.y * s + b.y * u, a.z * s + b.z * u, a.w * s + b.w * u});
}

/// The rotation about `turn` by its length in radians.
quat quat_from_turn(vec3 turn);

/// The inverse of that, by the shorter way.
vec3 quat_to_turn(quat q);

/// The angle of the point (x, y), from -π to π, as atan2() but the same on every platform.
float angle_of(float x, float y);

static inline mat3 mat3_identity(void) { return (mat3){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}; }

static inline mat3 mat3_from_quat(quat q) {
    const float x2 = q.x + q.x, y2 = q.y + q.y, z2 = q.z + q.z;
    const float xx = q.x * x2, yy = q.y * y2, zz = q.z * z2;
    const float xy = q.x * y2, xz = q.x * z2, yz = q.y * z2;
    const float wx = q.w * x2, wy = q.w * y2, wz = q.w * z2;
    return (mat3){{1 - (yy + zz), xy + wz, xz - wy},
                  {xy - wz, 1 - (xx + zz), yz + wx},
                  {xz + wy, yz - wx, 1 - (xx + yy)}};
}

static inline vec3 mat3_apply(const mat3 *m, vec3 v) {
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(m->x, v.x), m->y, v.y), m->z, v.z);
}
/// By the transpose, which undoes a rotation.
static inline vec3 mat3_unapply(const mat3 *m, vec3 v) {
    return (vec3){vec3_dot(m->x, v), vec3_dot(m->y, v), vec3_dot(m->z, v)};
}
/// The axes of b, as seen along those of a.
static inline mat3 mat3_relative(const mat3 *a, const mat3 *b) {
    return (mat3){mat3_unapply(a, b->x), mat3_unapply(a, b->y), mat3_unapply(a, b->z)};
}

static inline vec3 transform_apply(const transform *t, vec3 point) {
    return vec3_add(mat3_apply(&t->rotation, point), t->translation);
}
static inline vec3 transform_unapply(const transform *t, vec3 point) {
    return mat3_unapply(&t->rotation, vec3_sub(point, t->translation));
}
