// Whether solid pairs touch, and where.
#pragma once

#include "world/world.h"

/// Before the solver: whether the pair is sure to be touching still, and not to be hit.
bool touch_is_settled(const cairn_world *world, const pair *p);

/// After the solver: notes the watched pairs that began or ceased to touch, or were hit.
void touches_update(cairn_world *world);

/// Fills in an event's point, normal, impulse and speed. The bodies have moved, and their
/// colliders not yet.
void touch_describe(const cairn_world *world, const pair *p, cairn_event *event);
