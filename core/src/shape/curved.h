// Curved solids: the hull of two discs or of two balls on the y axis, perhaps under a linear map.
// They are cylinders, cones, tapered capsules, ellipsoids, and whatever stretching makes of those.
#pragma once

#include "math/double3.h"
#include "shape/mass.h"

typedef struct {
    float levels[2]; ///< m, the y of the bottom end's centre and of the top's, before the map.
    float radii[2];  ///< m, likewise. One may be zero.
    bool has_caps;   ///< Whether the ends are discs.
    /// Before the map, the side's outward normal has these parts away from the axis and along it.
    float side_out, side_up;
    bool is_stretched; ///< Otherwise the map is the identity.
    mat3 map;
    mat3 normal_map; ///< Its inverse transpose.
} curved;

/// Whether it is one ball, or the ellipsoid that the map makes of that.
static inline bool curved_is_ball(const curved *c) { return c->levels[0] == c->levels[1]; }

/// The point of one end (0 or 1) that lies farthest along a direction of any length.
vec3 curved_end_support(const curved *c, int end, vec3 direction);

/// The point of the whole solid that does.
double3 curved_support(const curved *c, double3 direction);

/// The unit normal of the flat end (0 or 1), outward.
vec3 curved_cap_normal(const curved *c, int end);

/// The side's unit normal, outward, where a unit `spoke` in the xz plane points before the map.
vec3 curved_side_normal(const curved *c, vec3 spoke);

/// The one of those normals that is turned toward a direction.
static inline vec3 curved_side_toward(const curved *c, vec3 direction) {
    const vec3 own = {vec3_dot(c->map.x, direction), 0, vec3_dot(c->map.z, direction)};
    return curved_side_normal(c, vec3_normalize_or(own, (vec3){1, 0, 0}));
}

/// To a point, from the axis at its level.
static inline vec3 curved_spoke_to(const curved *c, vec3 point) {
    return vec3_add_scaled(point, c->map.y, -vec3_dot(c->normal_map.y, point));
}

/// Before the map, the y and the radius of the circle where an end meets the side.
static inline double curved_rim_level(const curved *c, int end) {
    return c->levels[end] + (c->has_caps ? 0 : (double)c->radii[end] * c->side_up);
}
static inline double curved_rim_radius(const curved *c, int end) {
    return c->radii[end] * (c->has_caps ? 1 : (double)c->side_out);
}

/// Exactly, at unit density.
mass_properties curved_mass(const curved *c);

/// m, from `center`, its centroid, to the nearest point of its surface: exactly unless stretched.
float curved_inner_radius(const curved *c, vec3 center);

/// m, from `center`, its centroid, to the farthest: exactly unless stretched, and never less.
float curved_reach(const curved *c, vec3 center);

enum { CIRCLE_POINTS = 12 };

/// The cosine and sine of i turns over CIRCLE_POINTS, as x and z.
vec3 circle_point(int i);
