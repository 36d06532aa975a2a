// Gathers what happens to pairs and bodies, and publishes it as events. When memory runs out the
// list is marked incomplete, and the simulation goes on.
#pragma once

#include "world/world.h"

/// Notes that two colliders, of the pair `id` if they have one, begin or cease to touch, or hit.
/// For a sensor, the type becomes that of an overlap.
void events_note(cairn_world *world, cairn_event_type type, const uint32_t colliders[2],
                 uint32_t id);

/// Notes the change, if it is one.
void events_set_touching(cairn_world *world, uint32_t id, bool is_touching);

void events_note_waking(cairn_world *world, uint32_t index);

/// Starts the step's list with all that was noted. The bodies have moved, and their colliders not
/// yet.
void events_publish(cairn_world *world);

/// Adds to the list of the step that is being taken.
void events_add(cairn_world *world, cairn_event event);
