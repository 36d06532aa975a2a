// Pairs of bodies that never meet.
#pragma once

#include "world/world.h"

void exclusions_destroy_of(cairn_world *world, uint32_t index);
