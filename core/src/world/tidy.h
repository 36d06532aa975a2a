// Pairs and manifolds take whatever places are free, so in time neighbours in space lie far apart
// in memory. Putting them back in the order of their bodies spares a large world most cache misses.
#pragma once

#include "world/world.h"

/// Does so once enough pairs have come and gone to pay for it. False when there is no memory.
bool pairs_tidy(cairn_world *world);
