// Where a convex pair touches, or soon may: up to four points that share a normal.
#pragma once

#include "collide/convex.h"

enum { MAX_PATCH_POINTS = 4 };

typedef struct {
    vec3 position; ///< On a's surface.
    float gap;     ///< m, from there to b's surface along the normal.
} patch_point;

typedef struct {
    vec3 normal; ///< From a to b.
    uint32_t count;
    float fullness; ///< How many times wider the true patch is than the one that the points span.
    patch_point points[MAX_PATCH_POINTS];
} patch;

/// m. FLT_MAX for a patch with no points.
static inline float patch_least_gap(const patch *p) {
    float least = FLT_MAX;
    for (uint32_t i = 0; i < p->count; ++i) least = float_min(least, p->points[i].gap);
    return least;
}

/// Finds the points whose gap is at most `margin`, by clipping the features that face each other.
/// A pair that only grazes gets none. False when the features miss each other and the axis has no
/// point to fall back on.
bool patch_build(const convex_pair *pair, const pair_axis *axis, float margin, patch *out_patch);

/// Fills the patch, whose normal is set, with the few of one or more `points` that keep the deepest
/// and span the most. `lean` is as in convex_pair.
void patch_choose(patch *p, const patch_point *points, uint32_t count, float size, vec3 lean);

/// On uneven ground, the points that span the most may hover while others bear. This puts back the
/// one of the same `points` that does most to widen what touches.
void patch_keep_touching(patch *p, const patch_point *points, uint32_t count, float size);
