// The solver's bodies, one to a row, and how kernels turn four rows into lanes and back.
#pragma once

#include "math/wide3.h"

/// A body's velocity, acceleration or displacement. The fourth lanes are zero.
typedef struct {
    wide linear, angular;
} motion_row;

/// A body's inverse inertia along the world's axes.
typedef struct {
    wide diagonal; ///< xx yy zz, and the inverse mass.
    wide off;      ///< xy xz yz
} inertia_row;

typedef struct {
    wide3 linear, angular;
} wide_motion;

typedef struct {
    wide inverse_mass;
    wide_symmetric inverse_inertia;
} wide_inertia;

/// The two bodies of four links.
typedef struct {
    uint32_t rows_a[LANES], rows_b[LANES];
    wide3 arm_a, arm_b; ///< m, from the centres of mass to the anchor.
    wide_inertia a, b;
} link_ends;

/// What a stage adds up. For a pass, `sum` is the work Σ Δp . K Δp, which falls as a solve
/// converges, and `most` the square of the greatest change to a link's relative velocity.
typedef struct {
    wide sum, most;
} tally;

FORCE_INLINE wide4 gather_rows(const wide *from, const uint32_t rows[LANES]) {
    return wide_transpose(from[rows[0]], from[rows[1]], from[rows[2]], from[rows[3]]);
}

FORCE_INLINE wide_motion gather_motion(const motion_row *from, const uint32_t rows[LANES]) {
    const motion_row *a = &from[rows[0]], *b = &from[rows[1]];
    const motion_row *c = &from[rows[2]], *d = &from[rows[3]];
    return (wide_motion){wide3_of(wide_transpose(a->linear, b->linear, c->linear, d->linear)),
                         wide3_of(wide_transpose(a->angular, b->angular, c->angular, d->angular))};
}

FORCE_INLINE wide_inertia gather_inertia(const inertia_row *from, const uint32_t rows[LANES]) {
    const inertia_row *a = &from[rows[0]], *b = &from[rows[1]];
    const inertia_row *c = &from[rows[2]], *d = &from[rows[3]];
    const wide4 on = wide_transpose(a->diagonal, b->diagonal, c->diagonal, d->diagonal);
    const wide4 off = wide_transpose(a->off, b->off, c->off, d->off);
    return (wide_inertia){on.w, {on.x, on.y, on.z, off.x, off.y, off.z}};
}

FORCE_INLINE wide4 rows_of(wide3 lanes) {
    return wide_transpose(lanes.x, lanes.y, lanes.z, wide_zero());
}

FORCE_INLINE void scatter_add(motion_row *to, const uint32_t rows[LANES], wide3 linear,
                              wide3 angular) {
    motion_row *a = &to[rows[0]], *b = &to[rows[1]], *c = &to[rows[2]], *d = &to[rows[3]];
    const wide4 v = rows_of(linear);
    a->linear = wide_add(a->linear, v.x);
    b->linear = wide_add(b->linear, v.y);
    c->linear = wide_add(c->linear, v.z);
    d->linear = wide_add(d->linear, v.w);
    const wide4 w = rows_of(angular);
    a->angular = wide_add(a->angular, w.x);
    b->angular = wide_add(b->angular, w.y);
    c->angular = wide_add(c->angular, w.z);
    d->angular = wide_add(d->angular, w.w);
}

/// How b moves against a at the anchor: vB + ωB × rB - vA - ωA × rA, and ωB - ωA.
FORCE_INLINE wide_motion relative_motion(const link_ends *ends, const motion_row *motions) {
    const wide_motion a = gather_motion(motions, ends->rows_a);
    const wide3 at_a = wide3_add(a.linear, wide3_cross(a.angular, ends->arm_a));
    const wide_motion b = gather_motion(motions, ends->rows_b);
    const wide3 at_b = wide3_add(b.linear, wide3_cross(b.angular, ends->arm_b));
    return (wide_motion){wide3_sub(at_b, at_a), wide3_sub(b.angular, a.angular)};
}

/// The two bodies' 1/m along each axis, summed. A locked axis keeps a trace, so that a rule which
/// the locks leave no way to obey takes finite impulses.
FORCE_INLINE wide3 locked_inverse_mass(const link_ends *ends, const wide *freedoms) {
    const wide3 a = wide3_of(gather_rows(freedoms, ends->rows_a));
    const wide3 b = wide3_of(gather_rows(freedoms, ends->rows_b));
    const wide3 masses =
        wide3_add_scaled(wide3_scale(a, ends->a.inverse_mass), b, ends->b.inverse_mass);
    const wide trace = wide_scale(wide_add(ends->a.inverse_mass, ends->b.inverse_mass), 1e-3f);
    return (wide3){wide_max(masses.x, trace), wide_max(masses.y, trace), wide_max(masses.z, trace)};
}

/// The rows that impulses change.
typedef struct {
    motion_row *motions;
    const wide *freedoms; ///< By row: 1 along each axis that is not locked, else 0. Or NULL.
} pushed_rows;

FORCE_INLINE void push_rows(pushed_rows to, const uint32_t rows[LANES], wide3 linear,
                            wide3 angular) {
    if (to.freedoms) linear = wide3_mul(linear, wide3_of(gather_rows(to.freedoms, rows)));
    scatter_add(to.motions, rows, linear, angular);
}

/// Gives b an impulse at the anchor, with a couple if there is one, and a the opposite.
FORCE_INLINE void apply_impulse(const link_ends *ends, pushed_rows to, wide3 impulse,
                                const wide3 *couple) {
    wide3 on_a = wide3_cross(impulse, ends->arm_a);
    if (couple) on_a = wide3_sub(on_a, *couple);
    push_rows(to, ends->rows_a, wide3_scale(impulse, wide_negate(ends->a.inverse_mass)),
              wide_symmetric_apply(&ends->a.inverse_inertia, on_a));
    wide3 on_b = wide3_cross(ends->arm_b, impulse);
    if (couple) on_b = wide3_add(on_b, *couple);
    push_rows(to, ends->rows_b, wide3_scale(impulse, ends->b.inverse_mass),
              wide_symmetric_apply(&ends->b.inverse_inertia, on_b));
}

FORCE_INLINE void tally_work(tally *t, wide work, wide inverse_mass) {
    t->sum = wide_add(t->sum, work);
    t->most = wide_max(t->most, wide_mul(work, inverse_mass));
}
