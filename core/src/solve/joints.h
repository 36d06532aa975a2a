// The joints of a group.
#pragma once

#include "solve/group.h"

/// Makes the batches, aimed at the bodies' present poses. Needs bodies_orient().
void joints_prepare(group *g);

/// Sets the impulses to what the joints' last forces give in `duration`, and back.
void joints_load_impulses(group *g, float duration);
void joints_store_forces(const group *g, float duration);

/// Adds what the impulses do to the velocities.
void joints_apply(group *g);

/// Follows the bodies to their new poses. The velocities hold the impulses as they acted on the
/// old arms, and are made to hold them on the new. Needs bodies_orient().
void joints_follow(group *g);

/// Asks that the anchors stay together through a drift of `h`, or for zero that they move as one.
void joints_hold(group *g, float h);

/// rad/s, the fastest that the impulses of a kick of `duration` could make a body oscillate.
float joints_swing_rate(const group *g, float duration);

/// Asks for a displacement that closes the joints. Returns the widest gap (m).
float joints_close(group *g, float push_limit);

/// One Gauss-Seidel pass.
void joints_solve(group *g, bool is_reversed, residual *sum);
