// The part of a convex body that lies behind some planes. All is in the body's frame.
#pragma once

#include "world/world.h"

/// The points p with normal . p <= offset. The normal has unit length.
typedef struct {
    double3 normal;
    double offset;
} half_space;

/// A body's shape as a polyhedron, and the room to cut it in.
typedef struct {
    shape shape;
    half_space *cuts;     ///< Room for as many as were asked for.
    double3 *polygons[2]; ///< One is clipped into the other.
    uint32_t polygon_room;
    ARRAY(vec3) corners;
} block;

/// A round shape becomes a polyhedron just inside it. Release it even if this fails.
cairn_result block_create(cairn_world *world, uint32_t index, uint32_t most_cuts, block *out_block);
void block_release(cairn_world *world, block *b);

bool block_contains(const block *b, double3 point);

/// Drafts the part behind the first `cut_count` cuts as a piece. Fails with CAIRN_NO_MEMORY, or
/// with CAIRN_DEGENERATE if it has less volume than a cube of side `min_size`, or none.
cairn_result block_draft_cell(cairn_world *world, block *b, uint32_t cut_count, double min_size);
