// Hulls of only some of a cloud's points.
#pragma once

#include "shape/hull.h"

/// As hull_from_points(), but with at most `max_vertices`, which is 4 or more. A hull within that
/// is exact. Any other keeps its extremes along the axes, where the budget allows, and then the
/// corners that add the most volume.
cairn_result hull_simplify(const cairn_allocator *allocator, const vec3 *points, uint32_t count,
                           uint32_t max_vertices, hull **out_hull);

/// A quicker hull of a large cloud. It leaves out points that stand out by less than about `slack`
/// m, or an eighth of the cloud's thickness. Only a flat cloud may pass `max_vertices`.
cairn_result hull_approximate(const cairn_allocator *allocator, const vec3 *points, uint32_t count,
                              uint32_t max_vertices, float slack, hull **out_hull);
