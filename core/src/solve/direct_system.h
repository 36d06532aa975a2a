// A group's links as the scalar rules of one linear system, for the direct solve.
#pragma once

#include "math/envelope.h"
#include "solve/joint_batch.h"

/// A body's velocity, then its spin.
enum { FREEDOMS = 6, MAX_LINK_RULES = 7 };

/// One relative velocity that an impulse controls.
typedef struct {
    double jacobians[2][FREEDOMS]; ///< That velocity, per unit of each body's.
    double error;                  ///< m/s, with its bias: what an impulse should cancel.
    double total;                  ///< N s, the impulse as last found.
    double stiffness;              ///< kg: the impulse per unit of error, while it holds.
    float *impulse;                ///< Its lane in the solver's state.
    float least;                   ///< N s: a point's floor, or minus the cap of a joint's rule.
    bool holds;                    ///< Whether the error is cancelled. If not, `total` is given.
} direct_rule;

/// A pin's rules always hold. A contact's are its points, then those of friction. Each row of a
/// joint is a link of its own, with a rule for each role.
typedef struct {
    uint32_t bodies[2]; ///< Their places in the system, or NONE for one that cannot be pushed.
    uint32_t point_count, rule_count;
    float friction;
    /// Four points can press against each other in these proportions, with no effect on the bodies.
    double idle[4];
    const axis_row *axis;    ///< Or NULL. Then the next two are not used.
    double speed, stiffness; ///< The row's, before any change, and that of its rigid rules.
    direct_rule rules[MAX_LINK_RULES];
} direct_link;

/// The arrays are the group's workspace.
typedef struct {
    direct_link *links;
    uint32_t link_count;
    envelope_row *rows;
    double *values;
    double *changes; ///< Of the bodies' velocities.
} direct_system;
