// Sleeping and waking. An island sleeps and wakes as a whole, and costs nothing while it sleeps.
#pragma once

#include "world/world.h"

/// Wakes the body's island, and starts its time at rest again. A body that is static or disabled
/// stays as it is.
void body_wake(cairn_world *world, uint32_t index);

/// Wakes whatever touches the body or is jointed to it.
void body_wake_neighbors(cairn_world *world, uint32_t index);

/// For a body that starts or stops taking part.
void body_start(cairn_world *world, uint32_t index);
void body_stop(cairn_world *world, uint32_t index);

/// After the solver: puts to sleep the islands that have rested for long enough.
void sleep_resting_islands(cairn_world *world);
