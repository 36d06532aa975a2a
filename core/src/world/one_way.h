// One-way colliders, which are solid only to what comes from one side.
#pragma once

#include "world/world.h"

/// Drops the touches of a one-way pair that must not push, and returns how many are left.
uint32_t one_way_choose(const cairn_world *world, pair *p, touch *touches, uint32_t count,
                        float size);

/// After the solver: whether either of two colliders let the other through on its path.
bool one_way_lets_path_through(const cairn_world *world, const collider *own,
                               const collider *other);
