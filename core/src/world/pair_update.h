// Brings one pair up to date for a step. Different pairs may be updated at once.
#pragma once

#include "world/world.h"

/// False, with the pair as it was, when there is no memory.
bool pair_update(cairn_world *world, pair_worker *worker, uint32_t id, const contact_rules *rules);
