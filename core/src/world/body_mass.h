// A dynamic body's mass and inertia.
#pragma once

#include "world/world.h"

/// Sums checked colliders into `b` and `r`. Fails with CAIRN_OUT_OF_RANGE.
cairn_result body_weigh(const cairn_world *world, const cairn_body_def *def, body *b, rigid *r);

void body_scale_mass(body *b, rigid *r, float mass);
