// The buffers of poses that a renderer reads.
#pragma once

#include "world/world.h"

/// Makes room for slots below `limit`. False when there is no memory.
bool display_reserve(cairn_world *world, size_t limit);

/// Shows a body at its present pose, blended from the pose before. The caller marks it unblended.
void display_move(cairn_world *world, uint32_t index);

/// The same, for a body that has moved again within the step.
void display_amend(cairn_world *world, uint32_t index);

/// Shows a body at its present pose, with nothing to blend from.
void display_set(cairn_world *world, uint32_t index);
