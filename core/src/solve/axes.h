// The rows of one batch of joints.
#pragma once

#include "math/double3.h"
#include "solve/group.h"

/// Gives the rows their axes. A joint that has broken gets rows with no roles.
void axes_open(const group *g, uint32_t batch);

/// Measures the joints at the bodies' present poses. Needs the batch's pins aimed.
void axes_aim(const group *g, uint32_t batch);

/// Adds `factor` times what the rows' impulses do to the velocities.
void axes_apply(const group *g, uint32_t batch, float factor);

/// Notes each joint's twist, with its whole turns, as it was last aimed.
void axes_note_twists(const group *g, uint32_t batch);

/// One pass, just after the pins'. Returns the work, as in a tally.
wide axes_solve(const group *g, uint32_t batch);

/// These set the rules: for a kick, after the pins' bias, or for a displacement that mends the
/// locks and limits by no more than `reach` (m). That returns the widest breach (m).
void axes_ask(const group *g, uint32_t batch, const joint_goal *goal);
float axes_ask_to_close(const group *g, uint32_t batch, float h, wide reach);

/// The inverse of a pose's couplings, with `softness` added along the diagonal.
void invert_couplings(const axis_row rows[3], vec3 softness, double3 out[3]);

static inline bool batch_has_axes(const joint_batch *j) {
    return j->first_rows[0] < j->first_rows[LANES];
}

/// m, from each frame a's origin to its frame b's.
FORCE_INLINE wide3 batch_gap(const group *g, const joint_batch *j) {
    const link_ends *ends = &j->ends;
    const wide3 shift = wide3_sub(gather_motion(g->travel, ends->rows_b).linear,
                                  gather_motion(g->travel, ends->rows_a).linear);
    return wide3_add(wide3_add(j->offset, wide3_sub(ends->arm_b, ends->arm_a)), shift);
}

#define EACH_AXIS_ROW(index, batch, lane)                                                          \
    for (uint32_t index = (batch)->first_rows[lane]; (index) < (batch)->first_rows[(lane) + 1];    \
         ++(index))
