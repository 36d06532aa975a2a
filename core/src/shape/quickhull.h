// The exact convex hull of a cloud's grid points, as triangles.
#pragma once

#include "shape/cloud.h"

/// Side 3 t + i of triangle t runs from its corner i to the next, counter-clockwise from outside.
typedef struct {
    uint32_t origin; ///< A point of the cloud.
    uint32_t twin;   ///< The side that runs the other way.
} shell_side;

/// A closed, convex surface. Each triangle has some area, but neighbours may be coplanar.
typedef struct {
    shell_side *sides;
    uint32_t side_count;
} shell;

static inline uint32_t next_side(uint32_t side) { return side % 3 == 2 ? side - 2 : side + 1; }

/// Grows the tetrahedron of `span`, which must have some volume, around all of the cloud.
/// False when there is no memory. Free `sides` with memory_release().
bool quickhull(const cairn_allocator *allocator, const cloud *c, const cloud_span *span,
               shell *out_shell);
