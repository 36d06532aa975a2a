// Brings the pairs' manifolds up to date for a step.
#pragma once

#include "world/world.h"

/// Wakes whatever an awake body touches, and lists every contact in the world's links.
/// False when there is no memory.
bool contacts_update(cairn_world *world);

/// Frees its working memory.
void contacts_release(cairn_world *world);
