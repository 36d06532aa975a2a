// A dynamic body's mass and inertia.
#pragma once

#include "world/world.h"

/// Sets the mass of `b` and `r`, from `def` and the world's `parts`. Fails with CAIRN_NOT_FINITE or
/// CAIRN_OUT_OF_RANGE.
cairn_result body_weigh(const cairn_world *world, const cairn_body_def *def, body *b, rigid *r);

void body_scale_mass(body *b, rigid *r, float mass);
