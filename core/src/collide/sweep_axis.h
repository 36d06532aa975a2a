// One axis of sweep-and-prune: the two ends of every box, kept in order.
#pragma once

#include "base/bitset.h"
#include "collide/pairs.h"
#include "collide/proxy.h"

/// All zeros is an empty one.
typedef struct {
    /// `a` is the coordinate, as an integer of the same order. `b` is the id, with the top bit set
    /// for a high end, so that boxes which only touch are still interleaved.
    pair_array ends;
    index_array places; ///< In `ends`, of the low end of an id at 2 id, and of its high end next.
    bitset changed;     ///< Places that may be out of order.
} sweep_axis;

void sweep_axis_destroy(sweep_axis *axis, const cairn_allocator *allocator);

/// Makes room for all ids below `id_limit`. False when there is no memory.
bool sweep_axis_reserve(sweep_axis *axis, const cairn_allocator *allocator, uint32_t id_limit);

/// Takes out the ends of these ids, in one pass. None may be waiting for sweep_axis_sort().
void sweep_axis_drop(sweep_axis *axis, const bitset *ids);

/// Gives an id's ends new coordinates, where they stand.
void sweep_axis_move(sweep_axis *axis, uint32_t id, float low, float high);

/// Restores the order, and appends the pairs that begin to overlap in all three dimensions as their
/// ends pass on this one. False when `out_pairs` cannot grow, which leaves the axis out of order.
bool sweep_axis_sort(sweep_axis *axis, const proxy *proxies, const cairn_allocator *allocator,
                     pair_array *out_pairs);

/// Merges in the ends of `ids` along `dimension` (0 to 2). `spare` has room for four pairs an id.
void sweep_axis_enter(sweep_axis *axis, int dimension, const proxy *proxies, const index_array *ids,
                      proxy_pair *spare);
