// Boxes and rays against one tree. Neither needs memory to walk it, however tall it is.
#pragma once

#include "collide/tree.h"

/// Returns how far along the ray the search should still look, so that a hit can shorten it.
typedef float (*proxy_visitor)(void *context, uint32_t id, float max_distance);

/// Visits the ids whose boxes the ray meets, nearer subtrees first, and returns the distance that
/// the last visit left. Distances are in lengths of `direction`.
float tree_raycast(const tree_pool *pool, uint32_t root, vec3 origin, vec3 direction,
                   float max_distance, proxy_visitor visit, void *context);

/// Appends the ids whose boxes overlap `box`. False when `out_ids` cannot grow.
bool tree_query(const tree_pool *pool, uint32_t root, aabb box, const cairn_allocator *allocator,
                index_array *out_ids);
