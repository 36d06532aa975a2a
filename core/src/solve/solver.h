// The solver: moves bodies through one step, under their contacts and joints. See docs/solver.md.
#pragma once

#include "solve/plan.h"
#include "solve/problem.h"

/// Working memory, kept between steps. No result depends on what it held. All zeros is empty.
typedef struct {
    plan plan;
    ARRAY(wide) workspace;
    uint32_t most_substeps, most_iterations; ///< Of the last step.
} solver;

void solver_destroy(solver *s, const cairn_allocator *allocator);

/// Finds the islands and plans their solve. False when there is no memory.
bool solver_plan(solver *s, const problem *p, const cairn_allocator *allocator);

/// Moves the bodies of the problem last planned.
void solver_solve(solver *s, const problem *p);
