// The joints of a group.
#pragma once

#include "solve/group.h"

/// Makes the batches, aimed at the bodies' present poses. Needs the inertias.
void joints_prepare(group *g, bool has_drifted);

/// Adds what the impulses do to the velocities.
void joints_apply(group *g);

/// Sets the rules of a solve. To hold through a drift it needs bodies_note_spins().
void joints_hold(group *g, const joint_goal *goal);

/// Follows the bodies to their new poses, then does as joints_hold(). The velocities hold the
/// impulses as they acted on the old arms, and are made to hold them on the new.
void joints_follow(group *g, const joint_goal *goal);

/// rad/s, the fastest that the impulses of a kick of `duration` could make a body oscillate.
float joints_swing_rate(group *g, float duration);

/// Asks for a displacement that closes the joints, and returns the widest gap (m). Such a gap may
/// close by `push_limit`, and a share of the arms. `h` is the sub-step.
float joints_ask_to_close(group *g, float h, float push_limit);

/// One Gauss-Seidel pass.
tally joints_solve(group *g, bool is_reversed);
