// Vectors of doubles, for geometry whose terms cancel.
#pragma once

#include "math/rotation.h"

typedef struct {
    double x, y, z;
} double3;

static inline double double_min(double a, double b) { return b < a ? b : a; }
static inline double double_max(double a, double b) { return a < b ? b : a; }

static inline double3 double3_from(vec3 a) { return (double3){a.x, a.y, a.z}; }
static inline vec3 double3_round(double3 a) { return (vec3){(float)a.x, (float)a.y, (float)a.z}; }
static inline double3 double3_add(double3 a, double3 b) {
    return (double3){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline double3 double3_sub(double3 a, double3 b) {
    return (double3){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline double3 double3_scale(double3 a, double s) {
    return (double3){a.x * s, a.y * s, a.z * s};
}
/// a + b s
static inline double3 double3_add_scaled(double3 a, double3 b, double s) {
    return double3_add(a, double3_scale(b, s));
}
static inline double double3_dot(double3 a, double3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double3 double3_cross(double3 a, double3 b) {
    return (double3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static inline double double3_length_squared(double3 a) { return double3_dot(a, a); }
static inline double double3_length(double3 a) { return sqrt(double3_dot(a, a)); }

/// Zero stays zero.
static inline double3 double3_normalize(double3 a) {
    const double length = double3_length(a);
    return length > 0 ? (double3){a.x / length, a.y / length, a.z / length} : a;
}

/// The normal of a counter-clockwise triangle, as long as twice its area.
static inline double3 double3_area_normal(double3 a, double3 b, double3 c) {
    return double3_cross(double3_sub(b, a), double3_sub(c, a));
}

static inline double3 double3_apply(const mat3 *m, double3 v) {
    return double3_add_scaled(
        double3_add_scaled(double3_scale(double3_from(m->x), v.x), double3_from(m->y), v.y),
        double3_from(m->z), v.z);
}
/// By the transpose.
static inline double3 double3_unapply(const mat3 *m, double3 v) {
    return (double3){double3_dot(double3_from(m->x), v), double3_dot(double3_from(m->y), v),
                     double3_dot(double3_from(m->z), v)};
}

/// The volume that the columns span, negative if they are left-handed.
static inline double mat3_determinant(const mat3 *m) {
    return double3_dot(double3_from(m->x), double3_cross(double3_from(m->y), double3_from(m->z)));
}
