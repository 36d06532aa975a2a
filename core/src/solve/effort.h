// How much work an island is allowed.
#pragma once

#include "solve/islands.h"

typedef struct {
    uint32_t substeps;
    uint32_t least_iterations, most_iterations; ///< In one solve.
    bool is_bouncy;
} effort;

effort effort_for(const island *i, const cairn_world_settings *settings);

/// m/s. A solve has converged when a pass changes no link's relative velocity by more.
float effort_tolerance(const island *i);

static inline bool effort_equal(effort a, effort b) {
    return a.substeps == b.substeps && a.least_iterations == b.least_iterations &&
           a.most_iterations == b.most_iterations && a.is_bouncy == b.is_bouncy;
}
