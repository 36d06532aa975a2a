// After the solver: carries the bodies' new poses to their colliders and to the display.
#pragma once

#include "world/world.h"

void finish_bodies(cairn_world *world);

/// A body whose numbers have overflowed stays where it was, at rest.
void halt_runaway_bodies(cairn_world *world);
