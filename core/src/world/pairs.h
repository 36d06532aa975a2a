// The life of pairs: one for every two colliders whose boxes overlap and that could collide.
#pragma once

#include "world/world.h"

/// Adds the pairs that have begun to overlap. False when there is no memory.
bool pairs_find(cairn_world *world);

void pair_destroy(cairn_world *world, uint32_t id);
void pair_drop_manifolds(cairn_world *world, pair *p);

void pairs_destroy_of(cairn_world *world, uint32_t index);

/// Has the next step look afresh at all of a body's pairs, whose surfaces may have changed, and
/// which may have gained or lost something that mutes them.
void pairs_refresh_of(cairn_world *world, uint32_t index);

/// Has the next step find a body's pairs anew.
void pairs_forget_of(cairn_world *world, uint32_t index);
