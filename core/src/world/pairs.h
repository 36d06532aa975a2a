// The life of pairs: one for every two colliders whose boxes overlap and that could collide.
#pragma once

#include "world/world.h"

/// Adds the pairs that have begun to overlap. False when there is no memory.
bool pairs_find(cairn_world *world);

void pair_destroy(cairn_world *world, uint32_t id);
void pair_drop_manifolds(cairn_world *world, pair *p);

void pairs_destroy_of(cairn_world *world, uint32_t index);

/// Has the next step look afresh at all of a body's pairs, which may also have gained or lost a
/// joint that mutes them.
void pairs_refresh_of(cairn_world *world, uint32_t index);

/// Whether two bodies are ones that could push each other, joints aside.
static inline bool bodies_may_collide(const cairn_world *world, uint32_t a, uint32_t b) {
    const rigid *rigids = world->rigids.items;
    return a != b && (rigid_is_dynamic(&rigids[a]) || rigid_is_dynamic(&rigids[b]));
}
