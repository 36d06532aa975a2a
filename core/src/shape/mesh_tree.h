// A mesh's tree of bounding boxes. Each node holds the boxes of four children, one in each lane.
#pragma once

#include "math/wide3.h"
#include "shape/mesh.h"

enum {
    MESH_LEAF_SIZE = 4, ///< The most triangles in a leaf.
    MESH_MAX_DEPTH = 40,
    /// A walk leaves at most three children waiting at each level, and four at the last.
    MESH_STACK_SIZE = 3 * MESH_MAX_DEPTH + 1,
};

/// Node 0 is the root. A lane with no child has an empty box.
struct mesh_node {
    wide3 min, max;
    uint32_t children[LANES]; ///< Nodes or leaves: read them with the functions below.
};

static inline bool child_is_leaf(uint32_t child) { return child & 1; }
static inline uint32_t child_node(uint32_t child) { return child >> 1; }
static inline uint32_t leaf_first(uint32_t child) { return child >> 3; }
static inline uint32_t leaf_end(uint32_t child) { return (child >> 3) + (child >> 1 & 3) + 1; }

/// Sets the nodes and bounds of a mesh with at least one triangle, and puts its triangles in the
/// tree's order. Their corners index `vertices`. False when there is no memory.
bool mesh_build_tree(const cairn_allocator *allocator, const vec3 *vertices, mesh *m);
