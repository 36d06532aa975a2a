// The search for new pairs by incremental sweep-and-prune on three axes (Baraff 1992, "Dynamic
// Simulation of Non-Penetrating Rigid Bodies"; Cohen et al. 1995, "I-COLLIDE").
#pragma once

#include "collide/sweep_axis.h"

struct broad_phase;

/// All zeros is one that the next search will build.
typedef struct {
    sweep_axis axes[3];
    bitset dropped; ///< Ids whose ends must leave the axes at the next search.
    bool is_built;

    // Room for a search to work in.
    index_array entering, nearby;
} sweep_search;

void sweep_search_destroy(sweep_search *sweep, const cairn_allocator *allocator);

/// Appends the new pairs, each with a < b, in any order and perhaps more than once. False when
/// there is no memory.
bool sweep_search_run(struct broad_phase *phase, const cairn_allocator *allocator,
                      pair_array *out_pairs);

/// Makes room for all ids below `id_limit`. False when there is no memory.
bool sweep_search_reserve(sweep_search *sweep, const cairn_allocator *allocator, uint32_t id_limit);
