// The solver: moves bodies through one step, under their contacts and joints. See docs/solver.md.
#pragma once

#include "base/jobs.h"
#include "solve/group.h"

typedef ARRAY(wide) workspace;

/// Working memory, kept between steps. No result depends on what it held. All zeros is empty.
typedef struct {
    plan plan;
    /// These serve one large group, or a small one on each worker, a stride apart.
    workspace workspaces[WORKSPACES];
    ARRAY(wide *) pages;
    size_t workspace_strides[WORKSPACES], page_stride;
    uint32_t most_substeps, most_passes; ///< Of the last step.
} solver;

void solver_destroy(solver *s, const cairn_allocator *allocator);

/// Working memory for the caller, until the next plan. NULL when there is none.
void *solver_lend(solver *s, size_t bytes, const cairn_allocator *allocator);

/// Finds the islands and plans their solve. False when there is no memory.
bool solver_plan(solver *s, const problem *p, const jobs *workers,
                 const cairn_allocator *allocator);

/// Moves the bodies of the problem last planned.
void solver_solve(solver *s, const problem *p, jobs *workers);
