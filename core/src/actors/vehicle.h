// A vehicle's geometry, in its chassis's frame.
#pragma once

#include "actors/ground.h"

/// The unit vector along which a wheel rolls.
vec3 wheel_heading(const vehicle *v, uint32_t index);

/// Fills in the share of the weight that each wheel bears at rest, under a centre of mass.
void wheel_shares(const cairn_vehicle_def *def, vec3 center, float *out_shares);
