// Triangle meshes, with a tree of bounding boxes. A mesh is immutable.
#pragma once

#include "base/memory.h"
#include "math/aabb.h"

/// Edge i runs from corner i to corner i + 1.
typedef struct {
    uint32_t corners[3];
    /// For each edge, the far corner of the triangle across it, or NONE when there is not exactly
    /// one. Collision uses these to tell a real ridge from a seam in a smooth surface.
    uint32_t wings[3];
} mesh_triangle;

typedef struct mesh_node mesh_node;

typedef struct {
    uint32_t vertex_count, triangle_count, node_count;
    vec3 *vertices;           ///< Welded: no two are equal.
    mesh_triangle *triangles; ///< In the tree's order. Each has some area.
    mesh_node *nodes;
    /// The triangles at vertex v are fans[fan_starts[v]] up to fans[fan_starts[v + 1]]. The two
    /// arrays are one block.
    uint32_t *fan_starts, *fans;
    aabb bounds;
} mesh;

/// From finite vertices. Fails with CAIRN_BAD_INDEX, CAIRN_DEGENERATE or CAIRN_NO_MEMORY.
cairn_result mesh_create(const cairn_allocator *allocator, const vec3 *vertices,
                         uint32_t vertex_count, const uint32_t *indices, uint32_t triangle_count,
                         mesh **out_mesh);

void mesh_destroy(const cairn_allocator *allocator, mesh *m);

/// Fills `out_triangles` with exactly those whose own bounds overlap `box`.
/// False when there is no memory.
bool mesh_query(const mesh *m, aabb box, const cairn_allocator *allocator,
                index_array *out_triangles);
