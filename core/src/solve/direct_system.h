// A group's contacts as the scalar rules of one linear system, for the direct solve.
#pragma once

#include "math/block6.h"
#include "math/envelope.h"
#include "math/wide3.h"

enum { MAX_LINK_RULES = 7 };

/// One relative velocity that an impulse controls.
typedef struct {
    double jacobians[2][FREEDOMS]; ///< That velocity, per unit of each body's.
    double error;                  ///< m/s, with its bias: what an impulse should cancel.
    double total;                  ///< N s, the impulse as last found.
    float *impulse;                ///< Its lane in the solver's state.
    float least;                   ///< N s, for a contact's point.
    bool holds;                    ///< Whether the error is cancelled. If not, `total` is given.
} direct_rule;

/// A contact's rules are its points, then those of friction.
typedef struct {
    uint32_t bodies[2]; ///< Their places in the system, or NONE for one that cannot be pushed.
    uint32_t point_count, rule_count;
    float friction;
    /// Four points can press against each other in these proportions, with no effect on the bodies.
    double idle[4];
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
