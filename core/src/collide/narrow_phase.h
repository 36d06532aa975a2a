// The narrow phase: from a pair of shapes to the patches where they touch.
#pragma once

#include "collide/predict.h"

/// Working memory, kept between calls. All zeros is an empty one.
typedef struct {
    ARRAY(touch) touches;
    ARRAY(patch_point) points;
    index_array triangles;
    cairn_search_counts searches; ///< Until the caller clears them.
} narrow_scratch;

/// What a pair needs, beside its manifolds, to tell when it must be collided again.
typedef struct {
    bool is_reusable; ///< False when it was collided as of a later moment.
    bool is_delicate; ///< Whether it lasts only while the bodies all but keep still.
    float size;       ///< m, as in convex_pair.
    float clearance;  ///< m. Above zero, the pair is at least this far apart along `normal`.
    vec3 normal;
} pair_findings;

void narrow_scratch_destroy(narrow_scratch *scratch, const cairn_allocator *allocator);

/// Fills `scratch->touches`: at most two for convex shapes, and for a mesh one for each direction
/// in which it pushes. False when there is no memory.
bool narrow_phase_collide(const moving_pair *moving, const contact_rules *rules,
                          manifold_list previous, axis_cache *cache, narrow_scratch *scratch,
                          const cairn_allocator *allocator, pair_findings *out_findings);

/// The time, up to `duration`, at which the pair has sunk in by `depth` (m) more than it is now.
/// Without the memory to find out it answers zero.
float narrow_phase_time_of_impact(const moving_pair *moving, float duration, float depth,
                                  narrow_scratch *scratch, const cairn_allocator *allocator);
