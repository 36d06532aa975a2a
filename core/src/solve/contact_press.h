// The part of a pass that keeps contacts from closing.
#pragma once

#include "solve/contacts.h"

/// One batch's stretch of the arrays that go by point.
typedef struct {
    wide *impulses;
    const wide *gaps, *least;
    wide *next_gaps;
} batch_points;

// An impulse p at a point adds p / mass to its parting speed u, so u + bias vanishes after
// p = -mass (u + bias). Contacts cannot pull. Clamping the total, not p, lets a pass undo an
// overshoot. Returns p.
FORCE_INLINE wide push_point(batch_points p, int i, wide mass, wide u, const contact_goal *goal) {
    const wide old = p.impulses[i];
    wide total = wide_sub_mul(old, mass, wide_add(u, contact_bias(p.gaps[i], goal)));
    if (goal->softness < 1) {
        total = wide_select(wide_less(wide_zero(), p.gaps[i]), total,
                            wide_scale(total, goal->softness));
    }
    p.impulses[i] = wide_max(total, p.least ? p.least[i] : wide_zero());
    return wide_sub(p.impulses[i], old);
}

FORCE_INLINE wide none_pulls(batch_points p, const wide *pushes) {
    wide holds = wide_equal(wide_zero(), wide_zero());
    for (int i = 0; i < MAX_PATCH_POINTS; ++i) {
        const wide total = wide_add(p.impulses[i], pushes[i]);
        holds = wide_and(holds, wide_less_equal(p.least ? p.least[i] : wide_zero(), total));
    }
    return holds;
}

/// In the `wanted` lanes, moves pressure among the four points, to no effect on the bodies, so that
/// none pulls if that can be done.
FORCE_INLINE void share_pressure(const contact_batch *c, batch_points p, wide wanted,
                                 wide *pushes) {
    wide idle[MAX_PATCH_POINTS], low = wide_splat(-FLT_MAX), high = wide_splat(FLT_MAX);
    for (int i = 0; i < MAX_PATCH_POINTS; ++i) {
        idle[i] = idle_share(c, i);
        const wide bound = wide_div(
            wide_sub(p.least ? p.least[i] : wide_zero(), wide_add(p.impulses[i], pushes[i])),
            idle[i]);
        low = wide_select(wide_less(wide_zero(), idle[i]), wide_max(low, bound), low);
        high = wide_select(wide_less(idle[i], wide_zero()), wide_min(high, bound), high);
    }
    const wide is_bounded = wide_less(wide_sub(high, low), wide_splat(0.25f * FLT_MAX));
    const wide shift =
        wide_and(wide_scale(wide_add(low, high), 0.5f), wide_and(wanted, is_bounded));
    for (int i = 0; i < MAX_PATCH_POINTS; ++i) pushes[i] = wide_add_mul(pushes[i], shift, idle[i]);
}

/// A body that cannot tilt may have no way to stop every point at once.
static inline wide stops_all(const contact_batch *c, batch_points p, wide3 pressing,
                             const contact_goal *goal, const wide *pushes) {
    wide3 pressed = wide3_zero();
    for (int i = 0; i < MAX_PATCH_POINTS; ++i) {
        pressed = wide3_add(pressed, from_point(c, pushes[i], i));
    }
    const wide3 after = wide3_add(pressing, wide_symmetric_apply(&c->press, pressed));
    wide most_before = wide_zero(), most_after = wide_zero();
    for (int i = 0; i < MAX_PATCH_POINTS; ++i) {
        const wide bias = contact_bias(p.gaps[i], goal), is_present = point_is_present(c, i);
        const wide was = wide_abs(wide_add(at_point(c, pressing, i), bias));
        const wide is = wide_abs(wide_add(at_point(c, after, i), bias));
        most_before = wide_max(most_before, wide_and(was, is_present));
        most_after = wide_max(most_after, wide_and(is, is_present));
    }
    return wide_less_equal(most_after, wide_scale(most_before, 0.1f));
}

/// Stops all of a patch's points at once, in each lane where none would have to pull: exact and
/// symmetric, so a flat hit makes no spin. Adds the impulse to `pressed`, and returns those lanes.
FORCE_INLINE wide push_together(const contact_batch *c, batch_points p, wide3 pressing,
                                const contact_goal *goal, bool has_locks, wide3 *pressed) {
    wide3 error = wide3_zero();
    for (int i = 0; i < MAX_PATCH_POINTS; ++i) {
        const wide u = wide_add(at_point(c, pressing, i), contact_bias(p.gaps[i], goal));
        error = wide3_sub(error, from_point(c, wide_and(u, point_is_present(c, i)), i));
    }
    const wide3 slope = wide_symmetric_apply(&c->press_mass, error);
    wide pushes[MAX_PATCH_POINTS];
    for (int i = 0; i < MAX_PATCH_POINTS; ++i) {
        pushes[i] = wide_and(at_point(c, slope, i), point_is_present(c, i));
    }
    wide holds = none_pulls(p, pushes);
    const wide may_share = wide_and_not(point_is_present(c, MAX_PATCH_POINTS - 1), holds);
    if (wide_any(may_share)) {
        share_pressure(c, p, may_share, pushes);
        holds = none_pulls(p, pushes);
    }
    if (has_locks) holds = wide_and(holds, stops_all(c, p, pressing, goal, pushes));
    for (int i = 0; i < MAX_PATCH_POINTS; ++i) {
        const wide push = wide_and(pushes[i], holds);
        p.impulses[i] = wide_add(p.impulses[i], push);
        *pressed = wide3_add(*pressed, from_point(c, push, i));
    }
    return holds;
}

/// Returns the pressing impulse that it adds, and gives its work.
FORCE_INLINE wide3 press_patch(const contact_batch *c, batch_points p, wide3 before,
                               const contact_goal *goal, bool has_locks, wide *out_work) {
    wide3 pressed = wide3_zero();
    const wide holds =
        goal->softness < 1 ? wide_zero() : push_together(c, p, before, goal, has_locks, &pressed);
    wide3 now = wide3_add(before, wide_symmetric_apply(&c->press, pressed));
    if (!wide_all(holds)) {
        for (int i = 0; i < MAX_PATCH_POINTS; ++i) {
            const wide3 push =
                from_point(c, push_point(p, i, c->point_masses[i], at_point(c, now, i), goal), i);
            pressed = wide3_add(pressed, push);
            now = wide3_add(now, wide_symmetric_apply(&c->press, push));
        }
    }
    for (int i = 0; i < MAX_PATCH_POINTS; ++i) {
        p.next_gaps[i] = wide_add_mul(p.gaps[i], wide_splat(goal->h), at_point(c, now, i));
    }
    *out_work = wide3_dot(pressed, wide3_sub(now, before));
    return pressed;
}
