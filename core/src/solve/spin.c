#include "solve/spin.h"

// The implicit midpoint rule on Euler's equations finds ωm = ω + (h/2) ω̇(ωm), and ends at
// 2 ωm - ω. It keeps every quadratic invariant, so both the energy and the length of the angular
// momentum. In the body's frame it turns the momentum by the Cayley rotation of -h ωm. Turning the
// body by the inverse, the quaternion (h ωm / 2, 1), then keeps the momentum's direction too.

enum { MAX_PIECES = 64, MAX_REFINEMENTS = 8 };

#define MAX_TURN 0.4f ///< rad in one piece, so that the refinement converges quickly.

/// ωm - ω, along the principal axes.
static wide3 midpoint_change(wide3 gyration, wide3 spin, wide half_h, wide spin_squared) {
    const wide settled = wide_scale(spin_squared, 1e-13f);
    wide3 change = wide3_scale(spin_acceleration(gyration, spin), half_h), step = change;
    for (int i = 0; i < MAX_REFINEMENTS && wide_any(wide_less(settled, wide3_dot(step, step)));
         ++i) {
        const wide3 next =
            wide3_scale(spin_acceleration(gyration, wide3_add(spin, change)), half_h);
        step = wide3_sub(next, change);
        change = next;
    }
    return change;
}

static wide4 turned(wide4 q, wide3 spin, wide half_h) {
    const wide3 v = wide3_scale(spin, half_h);
    return wide_quat_normalize(wide_quat_mul((wide4){v.x, v.y, v.z, wide_splat(1)}, q));
}

void spin_freely(wide4 *orientation, wide3 *spin, wide3 gyration, float h) {
    const wide spin_squared = wide3_dot(*spin, *spin);
    const float most = sqrtf(wide_greatest(spin_squared)) * h;
    const int pieces = most < MAX_PIECES * MAX_TURN ? 1 + (int)(most / MAX_TURN) : MAX_PIECES;
    wide piece = wide_splat(h / (float)pieces);
    if (pieces == MAX_PIECES) { // Faster still, a body keeps its spin but turns by less.
        piece = wide_min(piece, wide_div(wide_splat(MAX_TURN), wide_sqrt(spin_squared)));
    }
    // Cayley's angle is 2 atan(θ/2), so time is stretched by tan(θ/2) / (θ/2) to turn by θ.
    const wide angle_squared = wide_mul(spin_squared, wide_mul(piece, piece));
    const wide series = wide_add_mul(wide_splat(1.0f / 24), angle_squared, wide_splat(1.0f / 240));
    const wide half_h = wide_mul(piece, wide_add_mul(wide_splat(0.5f), angle_squared, series));

    const bool is_even = !wide_any(wide_less(wide_zero(), wide3_dot(gyration, gyration)));
    wide4 q = *orientation;
    wide3 w = *spin;
    for (int i = 0; i < pieces; ++i) {
        if (is_even) {
            q = turned(q, w, half_h);
            continue;
        }
        const wide3 own = midpoint_change(gyration, wide_quat_unrotate(q, w), half_h, spin_squared);
        w = wide3_add(w, wide_quat_rotate(q, own));
        q = turned(q, w, half_h);
        w = wide3_add(w, wide_quat_rotate(q, own));
    }
    *orientation = q;
    *spin = w;
}
