// The leaves of a mesh's tree that lie near a path, the nearer first.
#pragma once

#include "math/box_path.h"
#include "shape/mesh_tree.h"

typedef struct {
    uint32_t child;
    float entry; ///< m
} waiting_child;

typedef struct {
    const mesh *mesh;
    wide3 low, high, inverse_direction;
    wide3 backward; ///< Masks: where the path meets a box's max before its min.
    bool is_moving;
    uint32_t waiting_count;
    waiting_child waiting[MESH_STACK_SIZE];
} mesh_walk;

/// The path is in the mesh's frame.
void mesh_walk_begin(mesh_walk *walk, const mesh *m, const box_path *path);

/// The next leaf within `limit` (m) of the path, or NONE. The limit may fall from call to call.
uint32_t mesh_walk_next_leaf(mesh_walk *walk, float limit);

/// A bit for each triangle of a leaf whose own bounds are within `limit` of the path.
unsigned mesh_walk_sift(const mesh_walk *walk, uint32_t leaf, float limit);
