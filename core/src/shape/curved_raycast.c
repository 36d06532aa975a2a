#include "shape/curved_raycast.h"

// The ray is taken back through the map, which keeps its parameter. The solid is then a frustum,
// perhaps with a ball at each end, and the ray's line enters it where it first enters any of them.

typedef struct {
    double3 origin, direction;
    double entry; ///< The earliest so far, or DBL_MAX.
    double3 normal;
} line;

/// Where a t² + 2 b t + c falls through zero, or DBL_MAX. Neither form cancels.
static double falling_root(double a, double b, double c) {
    const double discriminant = b * b - a * c;
    if (discriminant < 0) return DBL_MAX;
    if (b < 0) return c / (sqrt(discriminant) - b);
    return a != 0 ? -(b + sqrt(discriminant)) / a : DBL_MAX;
}

static void enter_ball(line *l, double level, double radius) {
    const double3 from = {l->origin.x, l->origin.y - level, l->origin.z};
    const double t =
        falling_root(double3_length_squared(l->direction), double3_dot(from, l->direction),
                     double3_length_squared(from) - radius * radius);
    if (t >= l->entry || radius == 0) return;
    l->entry = t;
    l->normal = double3_add_scaled(from, l->direction, t);
}

// Between the two rims, the line is inside where x² + z² - r(y)² is negative.
static void enter_frustum(line *l, const curved *c) {
    const double3 p = l->origin, d = l->direction;
    const double low = curved_rim_level(c, 0), high = curved_rim_level(c, 1);
    if (!(high > low) || (d.y == 0 && (p.y < low || p.y > high))) return;
    const double widening = (curved_rim_radius(c, 1) - curved_rim_radius(c, 0)) / (high - low);
    const double radius = curved_rim_radius(c, 0) + widening * (p.y - low), growth = widening * d.y;
    double first = -DBL_MAX, last = DBL_MAX;
    if (d.y != 0) {
        first = ((d.y > 0 ? low : high) - p.y) / d.y;
        last = ((d.y > 0 ? high : low) - p.y) / d.y;
        // The allowance lets a ray down a cone's axis meet its tip.
        const double3 at = double3_add_scaled(p, d, first);
        const double rim = curved_rim_radius(c, d.y < 0) + 1e-7 * (c->radii[0] + c->radii[1]);
        if (at.x * at.x + at.z * at.z <= rim * rim) {
            l->entry = first;
            l->normal = (double3){0, -d.y, 0};
            return;
        }
    }
    const double t = falling_root(d.x * d.x + d.z * d.z - growth * growth,
                                  p.x * d.x + p.z * d.z - radius * growth,
                                  p.x * p.x + p.z * p.z - radius * radius);
    if (t < first || t >= last) return;
    l->entry = t;
    l->normal = double3_normalize((double3){p.x + t * d.x, 0, p.z + t * d.z});
    l->normal.y = -widening;
}

double curved_raycast(const curved *c, double3 origin, double3 direction, double3 *out_normal) {
    line l = {.origin = double3_unapply(&c->normal_map, origin),
              .direction = double3_unapply(&c->normal_map, direction),
              .entry = DBL_MAX};
    // From its closest approach, so that a ray from far away squares no large number.
    const double skipped =
        -double3_dot(l.origin, l.direction) / double3_length_squared(l.direction);
    l.origin = double3_add_scaled(l.origin, l.direction, skipped);
    enter_frustum(&l, c);
    for (int end = 0; end < 2 && !c->has_caps; ++end) enter_ball(&l, c->levels[end], c->radii[end]);
    if (l.entry == DBL_MAX) return -1;
    *out_normal = double3_normalize(double3_apply(&c->normal_map, l.normal));
    return skipped + l.entry;
}
