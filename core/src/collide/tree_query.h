// Boxes and paths against trees. Neither needs memory to walk them, however tall they are.
#pragma once

#include "collide/tree.h"
#include "math/box_path.h"

/// Returns how far the search should still look, so that a hit can shorten it. Below zero ends it.
typedef float (*proxy_visitor)(void *context, uint32_t id, float max_distance);

/// Visits the ids of two trees whose boxes are within `max_distance` of a path, nearer subtrees
/// first. Distances along a path are in lengths of its direction.
void tree_visit(const tree_pool *pool, const uint32_t roots[2], const box_path *path,
                float max_distance, proxy_visitor visit, void *context);

/// Appends the ids whose boxes overlap `box`. False when `out_ids` cannot grow.
bool tree_query(const tree_pool *pool, uint32_t root, aabb box, const cairn_allocator *allocator,
                index_array *out_ids);
