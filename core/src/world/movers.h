// Kinematic bodies on their way to a pose.
#pragma once

#include "world/world.h"

/// Before a step: gives each the velocity that takes it there, and stops those that have arrived.
void movers_aim(cairn_world *world);

/// After the solver: puts those that arrive exactly on their poses.
void movers_arrive(cairn_world *world);

/// Stops a body, if it is on its way.
void mover_call_off(cairn_world *world, uint32_t index);
