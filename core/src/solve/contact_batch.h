// Four contacts in lanes.
//
// A contact has six ways to move at its anchor. Three change its gaps, and are called pressing:
// along the normal, and tilting about each tangent. Three are sliding: along each tangent, and
// twisting about the normal, scaled by the twist radius. K maps impulses to velocities in those
// terms. A contact of one point neither tilts nor twists.
#pragma once

#include "collide/manifold.h"
#include "solve/rows.h"

typedef struct {
    uint32_t first_point;
    bool is_patch, resists_rolling, has_belt;
    link_ends ends;
    wide3 normal, tangent, bitangent;
    wide friction;
    wide normal_k, normal_mass; ///< K along the normal, and its inverse.
    wide slide_step; ///< kg: an impulse per unit of sliding velocity that cannot overshoot.
    wide slide_xx, slide_yy, slide_xy; ///< Of the inverse of K for sliding.
    wide coupling[3][3];               ///< K from each way of pressing to each of sliding.

    // A batch of single points ends after the first two couplings.
    wide slide_zz, slide_xz, slide_yz;
    wide_symmetric press;      ///< K for pressing.
    wide_symmetric press_mass; ///< The inverse of K for the impulses that a patch spreads evenly.
    wide point_masses[MAX_PATCH_POINTS]; ///< kg, zero for a point that is not there.
    wide levers[2][MAX_PATCH_POINTS];
    wide twist_radius;
} contact_batch;

#define POINT_BATCH_WIDES (offsetof(contact_batch, coupling[0][2]) / sizeof(wide))
#define PATCH_BATCH_WIDES (sizeof(contact_batch) / sizeof(wide))

/// What few contacts need, kept apart so that the rest do not pay for it.
typedef struct {
    wide rolling_lever, rolling_step;
    wide belt[2]; ///< m/s, added to the sliding along each tangent.
} contact_extras;

static inline uint32_t batch_point_count(const contact_batch *c) {
    return c->is_patch ? MAX_PATCH_POINTS : 1;
}

FORCE_INLINE wide3 pressing_of(const contact_batch *c, wide_motion relative) {
    return (wide3){wide3_dot(relative.linear, c->normal), wide3_dot(relative.angular, c->tangent),
                   wide3_dot(relative.angular, c->bitangent)};
}

/// The part of a pressing motion that opens one point.
FORCE_INLINE wide at_point(const contact_batch *c, wide3 pressing, int point) {
    return wide_add_mul(wide_add_mul(pressing.x, c->levers[0][point], pressing.y),
                        c->levers[1][point], pressing.z);
}

/// The pressing impulse of a push at one point.
FORCE_INLINE wide3 from_point(const contact_batch *c, wide push, int point) {
    return (wide3){push, wide_mul(push, c->levers[0][point]), wide_mul(push, c->levers[1][point])};
}

/// Four points can press against each other in these proportions, with no effect on the bodies.
/// Each one's share is the area of the triangle of the other three, with alternating signs.
FORCE_INLINE wide idle_share(const contact_batch *c, int point) {
    const wide *x = c->levers[0], *y = c->levers[1];
    const int p = (point + 1) % 4, q = (point + 2) % 4, r = (point + 3) % 4;
    const wide area = wide_sub(wide_mul(wide_sub(x[q], x[p]), wide_sub(y[r], y[p])),
                               wide_mul(wide_sub(x[r], x[p]), wide_sub(y[q], y[p])));
    return point % 2 ? wide_negate(area) : area;
}

FORCE_INLINE wide point_is_present(const contact_batch *c, int point) {
    return wide_less(wide_zero(), c->point_masses[point]);
}
