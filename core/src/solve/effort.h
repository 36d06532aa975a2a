// How much work an island is allowed.
#pragma once

#include "solve/islands.h"

/// A solve of up to this many passes is too short to gather momentum.
enum { PLAIN_PASSES = 4 };

/// Which joints are solved all at once.
typedef enum { SKELETON_NONE, SKELETON_BRACED, SKELETON_ALL } skeleton_choice;

typedef struct {
    uint32_t substeps;
    uint32_t most_substeps; ///< That the step may be taken again with, if a joint is jerked.
    uint32_t least_passes, most_passes; ///< In one solve.
    float direct_stiffness;             ///< kg, for a direct solve. Zero when it gets none.
    skeleton_choice skeleton;
    bool is_always_direct; ///< Whether that is needed even when a pass finds little to do.
    bool is_bouncy;
    bool is_settled;  ///< Whether its old overlaps are left as they are.
    bool is_spinning; ///< Whether its contacts must follow its bodies from kick to kick.
} effort;

effort effort_for(const island *i, const problem *p);

/// m/s. A solve has converged when a pass changes no link's relative velocity by more.
float effort_tolerance(const island *i);

/// m, the overlap that is left alone.
float effort_slop(const island *i, effort e);

/// The sub-steps that keep a swing of this rate (rad/s) accurate.
uint32_t effort_substeps_for(float swing_rate, float time_step, uint32_t most);

static inline bool effort_equal(effort a, effort b) {
    return a.substeps == b.substeps && a.most_substeps == b.most_substeps &&
           a.least_passes == b.least_passes && a.most_passes == b.most_passes &&
           a.direct_stiffness == b.direct_stiffness && a.is_bouncy == b.is_bouncy &&
           a.is_spinning == b.is_spinning && a.skeleton == b.skeleton &&
           a.is_settled == b.is_settled;
}
