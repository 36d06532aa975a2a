// The search for new pairs by a walk of tree against tree.
#pragma once

#include "base/jobs.h"
#include "collide/pairs.h"

struct broad_phase;

/// What one worker needs to walk.
typedef struct {
    pair_array work; ///< Pairs of nodes that are still to be opened.
    pair_array found;
    bool failed;
} tree_walker;

/// Room for a search to work in. All zeros is an empty one.
typedef struct {
    pair_array starts;
    ARRAY(tree_walker) walkers;
} tree_search;

void tree_search_destroy(tree_search *search, const cairn_allocator *allocator);

/// Appends the new pairs, each with a < b, in any order. The trees have been refitted, and the
/// first `moving_count` of the listed branches are the moving tree's. False when there is no
/// memory.
bool tree_search_run(struct broad_phase *phase, uint32_t moving_count, jobs *workers,
                     const cairn_allocator *allocator, pair_array *out_pairs);
