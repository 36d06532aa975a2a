// Support queries: the part of a hull that lies farthest along a direction of any length.
#pragma once

#include "shape/hull.h"

enum {
    /// Up to here, looking at every vertex costs less than the mispredicted branches of a climb.
    MOST_VERTICES_TO_SCAN = 96,
    /// A larger hull has a compass: the top vertex for each of many directions, through the cells
    /// of a grid on each face of a cube. A climb from there takes a step or two.
    COMPASS_SIDE = 12,
    COMPASS_CELLS = 6 * COMPASS_SIDE * COMPASS_SIDE,
};

void hull_fill_compass(const hull *h, uint32_t out_compass[COMPASS_CELLS]);
void hull_fill_fans(const hull *h, vertex_fan *out_fans);

/// Looks at every vertex, four at a time. Of equals, the answer is the same on every platform.
uint32_t hull_support_scan(const hull *h, vec3 direction);

/// Walks uphill along edges from the vertex `start`.
uint32_t hull_support_climb(const hull *h, vec3 direction, uint32_t start);

/// Scans a small hull, and climbs a large one from its compass or from `hint`, a vertex thought
/// to be near, whichever is higher.
uint32_t hull_support(const hull *h, vec3 direction, uint32_t hint);

/// For a hull from hull_from_box(), where bit i of a vertex's number is its side along axis i.
static inline uint32_t box_support(vec3 direction) {
    return wide_bits(wide_less(wide_zero(), row_from(direction, 0)));
}

/// Of the faces that meet at `vertex`, the one whose normal is nearest to `direction`.
uint32_t hull_face_at(const hull *h, uint32_t vertex, vec3 direction);
