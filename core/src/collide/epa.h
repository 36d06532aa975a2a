// The depth of two overlapping convex cores, by the expanding polytope (van den Bergen 2001).
#pragma once

#include "collide/simplex.h"

/// Grows the simplex that GJK ended with, however flat. False when the Minkowski difference has no
/// volume, as for a segment in the plane of a triangle. The gap leaves out the radii. For a
/// curved pair only the normal and the gap are found.
bool epa_depth(const convex_pair *pair, const simplex *start, pair_axis *out_axis);
