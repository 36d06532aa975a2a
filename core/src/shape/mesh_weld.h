// Turns a soup of triangles into a connected surface.
#pragma once

#include "shape/mesh.h"

/// Fills the corners of `m->triangles`, which has room for all, and sets their count. Each corner
/// names the first of the vertices equal to it. Triangles with no area are left out, and so are
/// repeats in either winding. The indices must be in range. False when there is no memory.
bool mesh_weld(const cairn_allocator *allocator, const vec3 *vertices, uint32_t vertex_count,
               const uint32_t *indices, uint32_t triangle_count, mesh *m);

/// Fills the triangles' wings from their corners. False when there is no memory.
bool mesh_find_wings(const cairn_allocator *allocator, mesh *m);
