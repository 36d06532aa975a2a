// Integrals over the surface of a convex shape, or over the part of it that lies under some planes.
// The surface is handed to a visitor as points, each with the outward area that it stands for.
#pragma once

#include "shape/shape.h"

typedef struct skin skin;

/// Put it first in a larger struct, to give the visitor somewhere to keep its sums.
struct skin {
    void (*visit)(skin *s, vec3 point, vec3 area);
    /// Any but the first must be at right angles to it. They cut a curved shape only roughly.
    plane cuts[5];
    float overhangs[5]; ///< m, how far the shape reaches past each.
    uint32_t cut_count;
    /// With a range (m), large flat faces are visited more finely within it of the focus, and
    /// perhaps not at all beyond.
    vec3 focus;
    float range;
    vec3 flow; ///< Of unit length.

    // What the walk finds.
    /// The area that the shape truly presents to the flow, over what its points do. 1 if it is cut.
    float correction;
    float presented; ///< m², by the points.
};

/// Exact for quadratics on flat faces, and within about 0.01% on curved ones.
void skin_walk(skin *s, const shape *solid, const transform *placement);

/// The same for a shape without a hull. Returns the area that the whole presents to the flow.
float skin_walk_round(skin *s, const shape *solid, const transform *placement);

static inline void skin_visit(skin *s, vec3 point, vec3 area) {
    s->presented += float_max(-vec3_dot(area, s->flow), 0);
    s->visit(s, point, area);
}

/// m, how far a point is outside a plane.
static inline float height_over(plane p, vec3 point) {
    return vec3_dot(p.normal, point) - p.offset;
}
