// The motion of a group's bodies between solves.
#pragma once

#include "solve/group.h"

/// Fills the rows, and for a group with links their inertias too.
void bodies_load(group *g);

/// Turns the bodies by the travel that their bounces have given them.
void bodies_turn_by_travel(group *g);

/// Starts a kick of `duration` with gravity and the applied forces alone.
void bodies_kick(group *g, float duration);

/// Records, for the joints, the present spins and how they will change in free flight.
void bodies_note_spins(group *g);

/// Lets the bodies fly freely for `h`. Then it starts the next kick as `repeat` times all that the
/// last one did, which warm-starts every link without visiting any. For a group that spins or has
/// joints it brings the inertias and the noted spins up to date.
void bodies_drift(group *g, float h, float repeat);

/// Writes back the velocities.
void bodies_store_velocities(group *g);

/// Writes back the poses, moved by `corrections` too unless it is NULL.
void bodies_store_poses(group *g, const motion_row *corrections);
