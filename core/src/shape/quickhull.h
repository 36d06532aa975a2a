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

/// Where a hull may stop short of its cloud.
typedef struct {
    const uint32_t *seeds; ///< Points to take before any other.
    uint32_t seed_count;
    uint32_t max_vertices; ///< At least 4.
    double least_height;   ///< In cells: a point that stands out no farther is left outside.
} shell_budget;

/// As quickhull(), but takes the points that add the most volume first, until the budget is met.
bool quickhull_within(const cairn_allocator *allocator, const cloud *c, const cloud_span *span,
                      const shell_budget *budget, shell *out_shell);
