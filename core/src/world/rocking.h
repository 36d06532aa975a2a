// Round shapes whose bodies have their mass off centre, like a roly-poly toy.
#pragma once

#include "world/pair_view.h"

/// Moves a new manifold's arms to where they will be in the middle of the step. Returns whether a
/// body could rock on it, so that it must be made anew in each step.
bool rocking_lead(const cairn_world *world, const pair_view *v, manifold *m);
