// A world's joints.
#pragma once

#include "world/world.h"

/// Adds the joints of the bodies in the awake list to the links. False when there is no memory.
bool joints_list(cairn_world *world);

void joints_destroy_of(cairn_world *world, uint32_t index);

/// After a body has been given a new centre of mass, or new principal axes.
void joints_follow_mass_of(cairn_world *world, uint32_t index);
