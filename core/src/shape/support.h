// Support queries: the part of a hull that lies farthest along a direction of any length.
#pragma once

#include "shape/hull.h"

/// Looks at every vertex, four at a time. Of equals, the answer is the same on every platform.
uint32_t hull_support_scan(const hull *h, vec3 direction);

/// Walks uphill along edges from the vertex `start`.
uint32_t hull_support_climb(const hull *h, vec3 direction, uint32_t start);

/// Scans a small hull, and climbs a large one from `hint`, a vertex thought to be near.
uint32_t hull_support(const hull *h, vec3 direction, uint32_t hint);

/// Of the faces that meet at `vertex`, the one whose normal is nearest to `direction`.
uint32_t hull_face_at(const hull *h, uint32_t vertex, vec3 direction);
