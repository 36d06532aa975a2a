// Rays against curved solids, in the solid's own frame.
#pragma once

#include "shape/curved.h"

/// How far along `direction` the ray enters, and the normal there. Negative when it misses, or
/// starts inside.
double curved_raycast(const curved *c, double3 origin, double3 direction, double3 *out_normal);
