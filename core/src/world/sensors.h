// Sensors: what overlaps them when a step ends, and what passed through them on the way.
#pragma once

#include "world/world.h"

/// Notes entries and exits. The bodies have moved, and their colliders not yet.
void sensors_update(cairn_world *world);
