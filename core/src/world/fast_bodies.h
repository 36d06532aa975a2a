// Time of impact: after the solver, a fast body is stopped where it first ran into something.
#pragma once

#include "world/world.h"

/// The bodies have moved, and their colliders not yet.
void sweep_fast_bodies(cairn_world *world);
