// Four vectors, quaternions or symmetric matrices at a time, one in each lane.
#pragma once

#include "math/rotation.h"
#include "math/wide.h"

typedef struct {
    wide x, y, z;
} wide3;

typedef struct {
    wide xx, yy, zz, xy, xz, yz;
} wide_symmetric;

/// One vector across the lanes of a `wide`: a row, where a `wide3` holds columns.
FORCE_INLINE wide row_from(vec3 v, float w) { return wide_set(v.x, v.y, v.z, w); }
FORCE_INLINE vec3 row_vector(wide row) {
    return (vec3){wide_lane(row, 0), wide_lane(row, 1), wide_lane(row, 2)};
}

FORCE_INLINE wide3 wide3_splat(vec3 v) {
    return (wide3){wide_splat(v.x), wide_splat(v.y), wide_splat(v.z)};
}
FORCE_INLINE wide3 wide3_zero(void) { return wide3_splat(vec3_zero()); }
FORCE_INLINE wide3 wide3_of(wide4 a) { return (wide3){a.x, a.y, a.z}; }
FORCE_INLINE wide3 wide3_set(vec3 a, vec3 b, vec3 c, vec3 d) {
    return (wide3){wide_set(a.x, b.x, c.x, d.x), wide_set(a.y, b.y, c.y, d.y),
                   wide_set(a.z, b.z, c.z, d.z)};
}
FORCE_INLINE vec3 wide3_lane(wide3 a, int lane) {
    return (vec3){wide_lane(a.x, lane), wide_lane(a.y, lane), wide_lane(a.z, lane)};
}
FORCE_INLINE wide3 wide3_add(wide3 a, wide3 b) {
    return (wide3){wide_add(a.x, b.x), wide_add(a.y, b.y), wide_add(a.z, b.z)};
}
FORCE_INLINE wide3 wide3_sub(wide3 a, wide3 b) {
    return (wide3){wide_sub(a.x, b.x), wide_sub(a.y, b.y), wide_sub(a.z, b.z)};
}
FORCE_INLINE wide3 wide3_mul(wide3 a, wide3 b) {
    return (wide3){wide_mul(a.x, b.x), wide_mul(a.y, b.y), wide_mul(a.z, b.z)};
}
FORCE_INLINE wide3 wide3_scale(wide3 a, wide s) { return wide3_mul(a, (wide3){s, s, s}); }
FORCE_INLINE wide3 wide3_add_scaled(wide3 a, wide3 b, wide s) {
    return wide3_add(a, wide3_scale(b, s));
}
FORCE_INLINE wide3 wide3_sub_scaled(wide3 a, wide3 b, wide s) {
    return wide3_sub(a, wide3_scale(b, s));
}
FORCE_INLINE wide3 wide3_select(wide mask, wide3 a, wide3 b) {
    return (wide3){wide_select(mask, a.x, b.x), wide_select(mask, a.y, b.y),
                   wide_select(mask, a.z, b.z)};
}
FORCE_INLINE wide wide3_dot(wide3 a, wide3 b) {
    return wide_add_mul(wide_add_mul(wide_mul(a.x, b.x), a.y, b.y), a.z, b.z);
}
FORCE_INLINE wide wide3_length(wide3 a) { return wide_sqrt(wide3_dot(a, a)); }
FORCE_INLINE wide3 wide3_cross(wide3 a, wide3 b) {
    return (wide3){wide_sub_mul(wide_mul(a.y, b.z), a.z, b.y),
                   wide_sub_mul(wide_mul(a.z, b.x), a.x, b.z),
                   wide_sub_mul(wide_mul(a.x, b.y), a.y, b.x)};
}

/// b, then a.
FORCE_INLINE wide4 wide_quat_mul(wide4 a, wide4 b) {
    const wide3 u = wide3_of(a), v = wide3_of(b);
    const wide3 r = wide3_add(wide3_add_scaled(wide3_scale(v, a.w), u, b.w), wide3_cross(u, v));
    return (wide4){r.x, r.y, r.z, wide_sub(wide_mul(a.w, b.w), wide3_dot(u, v))};
}
FORCE_INLINE wide4 wide_quat_normalize(wide4 q) {
    const wide3 v = wide3_of(q);
    const wide s = wide_inverse(wide_sqrt(wide_add_mul(wide3_dot(v, v), q.w, q.w)));
    return (wide4){wide_mul(q.x, s), wide_mul(q.y, s), wide_mul(q.z, s), wide_mul(q.w, s)};
}
FORCE_INLINE wide3 wide_quat_rotate(wide4 q, wide3 v) {
    const wide3 c = wide3_cross(wide3_of(q), v), t = wide3_add(c, c);
    return wide3_add(wide3_add_scaled(v, t, q.w), wide3_cross(wide3_of(q), t));
}
FORCE_INLINE wide3 wide_quat_unrotate(wide4 q, wide3 v) {
    return wide_quat_rotate((wide4){q.x, q.y, q.z, wide_negate(q.w)}, v);
}

FORCE_INLINE wide3 wide_symmetric_apply(const wide_symmetric *m, wide3 v) {
    return (wide3){wide3_dot((wide3){m->xx, m->xy, m->xz}, v),
                   wide3_dot((wide3){m->xy, m->yy, m->yz}, v),
                   wide3_dot((wide3){m->xz, m->yz, m->zz}, v)};
}

/// The inverse of a positive definite matrix, by L D Lᵀ, which keeps to the range of a float where
/// a determinant would not. Each pivot is raised to at least `floor` times its diagonal entry, so
/// a nearly singular matrix gets a bounded answer. A row of zeros gets zeros.
FORCE_INLINE wide_symmetric wide_symmetric_inverse(const wide_symmetric *m, float floor) {
    const wide zero = wide_zero();
    const wide d0 = wide_and(wide_inverse(m->xx), wide_less(zero, m->xx));
    const wide l10 = wide_mul(m->xy, d0), l20 = wide_mul(m->xz, d0);
    const wide p1 = wide_max(wide_sub_mul(m->yy, l10, m->xy), wide_scale(m->yy, floor));
    const wide d1 = wide_and(wide_inverse(p1), wide_less(wide_splat(FLT_MIN), p1));
    const wide yz = wide_sub_mul(m->yz, l10, m->xz), l21 = wide_mul(yz, d1);
    const wide p2 =
        wide_max(wide_sub_mul(wide_sub_mul(m->zz, l20, m->xz), l21, yz), wide_scale(m->zz, floor));
    const wide d2 = wide_and(wide_inverse(p2), wide_less(wide_splat(FLT_MIN), p2));

    const wide corner = wide_sub(wide_mul(l10, l21), l20); // of the inverse of L
    const wide xz = wide_mul(corner, d2), l21_d2 = wide_mul(l21, d2), l10_d1 = wide_mul(l10, d1);
    return (wide_symmetric){.xx = wide_add_mul(wide_add_mul(d0, l10, l10_d1), corner, xz),
                            .yy = wide_add_mul(d1, l21, l21_d2),
                            .zz = d2,
                            .xy = wide_negate(wide_add_mul(l10_d1, l21, xz)),
                            .xz = xz,
                            .yz = wide_negate(l21_d2)};
}
