// The broad phase: which fattened boxes have begun to overlap.
//
// It holds one proxy for each id that the caller adds; ids are small and dense. It remembers no
// pairs. A pair is reported when its boxes overlap and did not at the last search, and the caller
// keeps it until broad_phase_overlaps() is false straight after a search.
//
// There are two methods of search, which report the same pairs in the same order. Under either,
// rays and box queries use the trees: sorted axes would have to scan for them.
#pragma once

#include "cairn/world.h"
#include "collide/sweep_search.h"
#include "collide/tree_query.h"
#include "collide/tree_search.h"

/// All zeros is an empty one.
typedef struct broad_phase {
    cairn_broad_phase method; ///< Once it has room for any proxy, set by broad_phase_choose().
    ARRAY(proxy) proxies;
    tree_pool pool;
    uint32_t static_root, moving_root;
    sweep_search sweep; ///< Empty unless it is the method.

    // Room for a search to work in. A snapshot need not hold these.
    index_array branches;
    pair_array spare;
    tree_search walk;
} broad_phase;

void broad_phase_destroy(broad_phase *phase, const cairn_allocator *allocator);

/// Changes how pairs are found, but not which. False, with nothing changed, when there is no
/// memory.
bool broad_phase_choose(broad_phase *phase, const cairn_allocator *allocator,
                        cairn_broad_phase method);

/// Makes room for all ids below `id_limit`, so that adding them cannot fail. False when there is no
/// memory.
bool broad_phase_reserve(broad_phase *phase, const cairn_allocator *allocator, uint32_t id_limit);

/// Two static proxies never make a pair. No box may hold a NaN.
void broad_phase_add(broad_phase *phase, uint32_t id, aabb box, bool is_static);
void broad_phase_remove(broad_phase *phase, uint32_t id);
void broad_phase_move(broad_phase *phase, uint32_t id, aabb box);

/// Has the next search report all of the proxy's pairs, as if it were new.
void broad_phase_forget(broad_phase *phase, uint32_t id);

/// Fills `out_pairs` with the new pairs, each with a < b, sorted by a and then b, so that the
/// simulation does not depend on the method, the shape of a tree or the number of workers. When
/// there is no memory it returns false, and the next search reports those pairs.
bool broad_phase_search(broad_phase *phase, jobs *workers, const cairn_allocator *allocator,
                        pair_array *out_pairs);

static inline bool broad_phase_overlaps(const broad_phase *phase, uint32_t a, uint32_t b) {
    return aabb_overlaps(phase->proxies.items[a].box, phase->proxies.items[b].box);
}

/// As tree_visit(), for every proxy. It is right at any time, also straight after a move.
void broad_phase_visit(const broad_phase *phase, const box_path *path, float max_distance,
                       proxy_visitor visit, void *context);

/// Fills `out_ids` with the proxies that overlap `box`, in any order, at any time. False when there
/// is no memory, which cannot happen if `out_ids` has room for every proxy.
bool broad_phase_query(const broad_phase *phase, aabb box, bool static_only,
                       const cairn_allocator *allocator, index_array *out_ids);
