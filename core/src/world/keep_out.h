// A last guard: however hard a body is pressed, its middle does not enter anything static.
#pragma once

#include "world/world.h"

/// The bodies have moved, and their colliders not yet.
void keep_out_of_ground(cairn_world *world);
