#include "collide/broad_phase.h"

/// Rotations alone cannot carry a leaf across the tree as bodies mix, so each is inserted afresh
/// after this many moves.
enum { MOVES_PER_INSERTION = 32 };

void broad_phase_destroy(broad_phase *phase, const cairn_allocator *allocator) {
    ARRAY_RELEASE(allocator, &phase->proxies);
    tree_destroy(&phase->pool, allocator);
    ARRAY_RELEASE(allocator, &phase->branches);
    ARRAY_RELEASE(allocator, &phase->spare);
    sweep_search_destroy(&phase->sweep, allocator);
    tree_search_destroy(&phase->walk, allocator);
    *phase = (broad_phase){0};
}

static bool is_sweeping(const broad_phase *phase) {
    return phase->method == CAIRN_BROAD_PHASE_SWEEP;
}

bool broad_phase_choose(broad_phase *phase, const cairn_allocator *allocator,
                        cairn_broad_phase method) {
    if (method == phase->method) return true;
    const bool has_room = method == CAIRN_BROAD_PHASE_TREE ||
                          sweep_search_reserve(&phase->sweep, allocator, phase->proxies.count);
    if (has_room) phase->method = method;
    if (!is_sweeping(phase)) sweep_search_destroy(&phase->sweep, allocator);
    return has_room;
}

bool broad_phase_reserve(broad_phase *phase, const cairn_allocator *allocator, uint32_t id_limit) {
    if (id_limit <= phase->proxies.count) return true;
    if (!ARRAY_RESERVE(allocator, &phase->proxies, id_limit)) return false;
    if (!tree_reserve(&phase->pool, allocator, id_limit)) return false;
    if (is_sweeping(phase) && !sweep_search_reserve(&phase->sweep, allocator, id_limit))
        return false;
    while (phase->proxies.count < id_limit) {
        phase->proxies.items[phase->proxies.count++] = (proxy){.box = aabb_empty()};
    }
    return true;
}

static uint32_t *root_of(broad_phase *phase, uint32_t id) {
    return phase->proxies.items[id].is_static ? &phase->static_root : &phase->moving_root;
}

void broad_phase_add(broad_phase *phase, uint32_t id, aabb box, bool is_static) {
    // Starting from the id spreads the fresh insertions evenly over the steps.
    phase->proxies.items[id] = (proxy){
        .searched_box = tree_box_empty(), .box = box, .move_count = id, .is_static = is_static};
    tree_insert(&phase->pool, root_of(phase, id), id, box);
}

void broad_phase_remove(broad_phase *phase, uint32_t id) {
    tree_remove(&phase->pool, root_of(phase, id), id);
    phase->proxies.items[id].box = aabb_empty();
    if (is_sweeping(phase)) bitset_add(&phase->sweep.dropped, id);
}

/// Whether the gap between the boxes is wider than the first of them.
FORCE_INLINE bool has_jumped(tree_box from, tree_box to) {
    if (tree_box_overlaps(from, to)) return false;
    const wide sizes = wide_sub(from.high, from.low);
    const wide size = wide_spread_max(WIDE_SHUFFLE(sizes, sizes, 0, 1, 2, 2));
    const wide gaps = wide_max(wide_sub(to.low, from.high), wide_sub(from.low, to.high));
    return wide_any(wide_less(size, gaps));
}

void broad_phase_move(broad_phase *phase, uint32_t id, aabb box) {
    proxy *moved = &phase->proxies.items[id];
    const tree_box from = phase->pool.nodes.items[tree_leaf_of(id)].box;
    if (++moved->move_count % MOVES_PER_INSERTION == 0 || has_jumped(from, tree_box_marked(box))) {
        tree_remove(&phase->pool, root_of(phase, id), id);
        tree_insert(&phase->pool, root_of(phase, id), id, box);
    } else {
        tree_move(&phase->pool, id, box);
    }
    moved->box = box;
}

void broad_phase_forget(broad_phase *phase, uint32_t id) {
    phase->proxies.items[id].searched_box = tree_box_empty();
    tree_move(&phase->pool, id, phase->proxies.items[id].box);
}

static void remember_boxes(broad_phase *phase) {
    const tree_pool *pool = &phase->pool;
    for (uint32_t i = 0; i < pool->marked_ids.count; ++i) {
        const uint32_t id = pool->marked_ids.items[i];
        phase->proxies.items[id].searched_box = pool->nodes.items[tree_leaf_of(id)].box;
    }
}

bool broad_phase_search(broad_phase *phase, jobs *workers, const cairn_allocator *allocator,
                        pair_array *out_pairs) {
    index_array *branches = &phase->branches;
    out_pairs->count = branches->count = 0;
    if (phase->pool.marked_ids.count == 0) return true;
    if (!ARRAY_RESERVE(allocator, branches, phase->proxies.count)) return false;

    const uint32_t moving_count = tree_refit(&phase->pool, phase->moving_root, branches->items);
    branches->count =
        moving_count + tree_refit(&phase->pool, phase->static_root, branches->items + moving_count);
    const bool found = is_sweeping(phase)
                           ? sweep_search_run(phase, allocator, out_pairs)
                           : tree_search_run(phase, moving_count, workers, allocator, out_pairs);
    if (!found || !ARRAY_RESERVE(allocator, &phase->spare, out_pairs->count)) {
        phase->sweep.is_built = false; // Its ends have passed, and would not report again.
        out_pairs->count = 0;
        return false;
    }
    pairs_sort(out_pairs->items, phase->spare.items, out_pairs->count, phase->proxies.count);
    if (is_sweeping(phase)) pairs_drop_repeats(out_pairs);
    remember_boxes(phase);
    tree_clear_marks(&phase->pool, branches);
    return true;
}

void broad_phase_visit(const broad_phase *phase, const box_path *path, float max_distance,
                       proxy_visitor visit, void *context) {
    const uint32_t roots[2] = {phase->static_root, phase->moving_root};
    tree_visit(&phase->pool, roots, path, max_distance, visit, context);
}

bool broad_phase_query(const broad_phase *phase, aabb box, bool static_only,
                       const cairn_allocator *allocator, index_array *out_ids) {
    out_ids->count = 0;
    return tree_query(&phase->pool, phase->static_root, box, allocator, out_ids) &&
           (static_only || tree_query(&phase->pool, phase->moving_root, box, allocator, out_ids));
}
