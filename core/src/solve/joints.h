// The joints of a group.
#pragma once

#include "solve/group.h"

/// Makes the batches, aimed at the bodies' present poses. Needs the inertias.
void joints_prepare(group *g);

/// Sets the impulses to what the joints' last forces give in `duration`.
void joints_load(group *g, float duration);

/// Adds what the impulses do to the velocities.
void joints_apply(group *g);

/// Asks that the anchors stay together through a drift of `h`, or for zero that they move as one.
/// Needs bodies_note_spins().
void joints_hold(group *g, float h);

/// Follows the bodies to their new poses, then does as joints_hold(). The velocities hold the
/// impulses as they acted on the old arms, and are made to hold them on the new.
void joints_follow(group *g, float h);

/// rad/s, the fastest that the impulses of a kick of `duration` could make a body oscillate.
float joints_swing_rate(group *g, float duration);

/// Writes back the forces of a last kick of `duration`. Then it asks for a displacement that closes
/// the joints, and returns the widest gap (m).
float joints_store(group *g, float duration, float push_limit);

/// One Gauss-Seidel pass.
tally joints_solve(group *g, bool is_reversed);
