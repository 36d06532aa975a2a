// A joint's def: checked, and turned into the axes that the solver works on.
#pragma once

#include "world/world.h"

/// Checks all but the bodies, and makes the rotations unit ones.
cairn_result joint_check_def(cairn_joint_def *def);

/// Replaces a joint's axes with the def's, keeping the forces of those that stay. Needs room for
/// MAX_JOINT_AXES more.
void joint_take_axes(cairn_world *world, uint32_t index, const cairn_joint_def *def);

void joint_drop_axes(cairn_world *world, uint32_t index);
