// From the children that a caller gives a body to the colliders that it gets.
#pragma once

#include "world/world.h"

/// Checks the type and the children of `def`, and lists their colliders in the world's `parts`. A
/// mesh that must be solid gives one for each of its pieces. Fails as cairn_body_create() does.
cairn_result parts_list(cairn_world *world, const cairn_body_def *def);
