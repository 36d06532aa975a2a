// A body's colliders: where they are, and their boxes in the broad phase.
#pragma once

#include "world/world.h"

/// Gives a body the colliders of the world's `parts`, for which there must be room, in place of any
/// that it had, and sets its size and reach.
void colliders_create(cairn_world *world, uint32_t index, const cairn_collider_def *defs);

/// A body's colliders, from its first.
void colliders_destroy(cairn_world *world, uint32_t first);

/// Puts them into the broad phase, where there must be room, or takes them out.
void colliders_enter(cairn_world *world, uint32_t index);
void colliders_leave(cairn_world *world, uint32_t index);

/// After a change of pose.
void colliders_place(cairn_world *world, uint32_t index);

/// After a change of pose or velocity: their boxes must hold all that they can reach in a step.
void colliders_update_bounds(cairn_world *world, uint32_t index);

/// The same in two parts. The first may run for several bodies at once, and says whether the second
/// is needed.
bool colliders_check_bounds(cairn_world *world, uint32_t index, const contact_rules *rules);
void colliders_move_bounds(cairn_world *world, uint32_t index);

/// The box around a collider while its body moves from `center` by `shift` and turns by `turn`.
aabb collider_swept_bounds(const cairn_world *world, const collider *c, position center, vec3 shift,
                           vec3 turn);

/// Whether the two may be a and b of a moving_pair, in that order.
bool colliders_are_ordered(const cairn_world *world, const collider *a, const collider *b);

/// Whether one could push the other or sense it, unless their bodies are muted.
bool colliders_may_meet(const cairn_world *world, const collider *a, const collider *b);
