// The axis of a convex pair, by whichever method suits its shapes.
#pragma once

#include "collide/gjk.h"

/// What a pair remembers of its last search. All zeros is a cold start.
typedef struct {
    gjk_cache simplex;
    vec3 normal; ///< In a's frame. Zero when unknown.
    float gap;   ///< m
} axis_cache;

/// Beyond `cutoff` (m) the answer is only a plane that keeps the two apart. The pair must be in
/// the order of shapes_are_ordered().
pair_axis find_axis(const convex_pair *pair, float cutoff, axis_cache *cache);

/// The same by a way that is slower for some pairs, but always knows the nearest point.
pair_axis find_nearest(const convex_pair *pair, float cutoff, axis_cache *cache);
