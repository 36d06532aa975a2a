// The contacts of a group.
#pragma once

#include "solve/group.h"

/// What one solve asks of its contacts.
typedef struct {
    float h;         ///< s. After this long the gaps will be `next_gaps`.
    float closing;   ///< 1/s: a gap may close at this times its width.
    float push_rate; ///< 1/s: an overlap must open at this times its depth.
    float softness;  ///< 1 for rigid contacts. Less leaves them as springs.
    bool has_friction;
    const wide *least; ///< N s, by point: a floor under the impulses. NULL for zero.
} contact_goal;

/// What is added to a point's parting speed u, so that the rule is u + bias >= 0.
FORCE_INLINE wide contact_bias(wide gap, const contact_goal *goal) {
    return wide_mul(gap, wide_select(wide_less(gap, wide_zero()), wide_splat(goal->push_rate),
                                     wide_splat(goal->closing)));
}

/// Makes the batches from the manifolds, or again for the poses after a drift. Needs the inertias.
void contacts_prepare(group *g, bool has_drifted);

/// A batch's arms, on a and on b, at the bodies' present poses.
void contacts_followed_arms(const group *g, uint32_t batch, wide3 out_arms[2]);

/// Readies them for the first kick: the impulses are what the manifolds' last forces give in
/// `duration`, and the gaps are those that the bodies' travel, if any, leaves.
void contacts_load(group *g, float duration, bool has_traveled);

/// Writes back the forces of a last kick of `duration`, and the step's impulses. Then it makes each
/// gap the room that its point has beyond where it ought to end the step, and returns the greatest
/// shortfall (m).
float contacts_store(group *g, float duration, float push_limit);

/// Adds what the contact impulses of `from` do to the group's velocities.
void contacts_apply(group *g, const solve_state *from);

/// One Gauss-Seidel pass.
tally contacts_solve(group *g, const contact_goal *goal, bool is_reversed);

/// The manifold in a lane, or one with no points.
static inline const manifold *contact_manifold(const group *g, uint32_t batch, int lane) {
    static const manifold ABSENT = {.normal = {0, 0, 1}, .gaps = {NO_GAP, NO_GAP, NO_GAP, NO_GAP}};
    const uint32_t index = g->contact_plans[batch].indices[lane];
    return index == NONE ? &ABSENT : manifold_at(g->problem->manifolds, index);
}
