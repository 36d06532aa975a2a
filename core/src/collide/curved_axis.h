// The axis of a pair in which one or both are curved solids.
#pragma once

#include "collide/axis.h"

/// As find_nearest(), from the `last` normal, which is zero when unknown.
pair_axis curved_axis(const convex_pair *pair, float cutoff, vec3 last);
