// The points from which a patch is chosen. They lie on a's core, and their gaps are the cores'.
#pragma once

#include "collide/clip.h"
#include "collide/patch.h"

typedef struct {
    uint32_t count;
    bool grazes;
    patch_point points[MAX_CLIPPED + 1];
} candidates;

/// Adds the ends of the stretch along which two features lie side by side, in a pair that has a
/// curved solid. Each is a segment, or a polygon whose highest edge is taken. Both are in a's
/// frame.
void find_line_points(const convex_pair *pair, const feature *a, const feature *b, vec3 normal,
                      candidates *found);

/// Adds the same for two capsules.
void find_capsule_points(const convex_pair *pair, vec3 normal, candidates *found);

/// Makes the gaps of points along a capsule's core true of its side, where that leans.
void lean_capsule_points(const convex_pair *pair, vec3 normal, candidates *found);
