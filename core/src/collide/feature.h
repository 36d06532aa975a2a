// The part of a convex core that faces a direction: a point, a segment or a polygon.
// A curved solid's is its cap, or the line along its side.
#pragma once

#include "collide/convex.h"

enum { MAX_FEATURE_POINTS = 64 };

typedef struct {
    uint32_t count;
    vec3 normal;      ///< Of a polygon, outward.
    const hull *hull; ///< Whose face it is, or NULL.
    uint32_t face;
    vec3 points[MAX_FEATURE_POINTS]; ///< Counter-clockwise about the normal.
} feature;

/// In the core's own frame. `vertex` is one that lies farthest along `direction`, or NONE.
void feature_find(const convex *c, vec3 direction, uint32_t vertex, feature *out_feature);

void feature_transform(feature *f, const transform *placement);

/// Whether the hull falls away at a right angle, or nearly, beyond the side that starts at
/// `points[side]`.
bool feature_ends_at(const feature *f, uint32_t side);
