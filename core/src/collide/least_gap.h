// Whether two moving shapes overlap at a given moment.
#pragma once

#include "collide/narrow_phase.h"

/// m, negative for an overlap, and otherwise at most their distance. Beyond `cutoff` it is only
/// known to be beyond. Without the memory to find out it answers zero.
float least_gap_at(const moving_pair *moving, float time, float cutoff, axis_cache *cache,
                   narrow_scratch *scratch, const cairn_allocator *allocator);
