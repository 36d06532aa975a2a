// Clips one feature to the outline of another.
#pragma once

#include "collide/feature.h"

enum { MAX_CLIPPED = 2 * MAX_FEATURE_POINTS };

/// A segment or a polygon. The first point is repeated after the last, to the end of a set of
/// lanes.
typedef struct {
    uint32_t count;
    wide points[MAX_CLIPPED + LANES];
} outline;

/// Two outlines, to clip from one into the other.
typedef struct {
    outline buffers[2];
} clipper;

/// What is left of `incident` inside the prism that `reference` sweeps along `outward`. Given
/// `may_graze`, it is NULL when that only lies along a rim where the reference's hull ends: a box
/// sliding onto a flush tile meets only the rim of the tile's side. `size` is the pair's.
const outline *clip_to_prism(clipper *c, const feature *reference, const feature *incident,
                             vec3 outward, float size, bool may_graze);
