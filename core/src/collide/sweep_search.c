// A box that is new, or that has left its old place altogether, would pass a large share of all
// ends, and many such boxes would take quadratic time. So these are merged into the axes together,
// and find their first pairs through the trees, which are kept for queries in any case.
#include "collide/broad_phase.h"

void sweep_search_destroy(sweep_search *sweep, const cairn_allocator *allocator) {
    for (int i = 0; i < 3; ++i) sweep_axis_destroy(&sweep->axes[i], allocator);
    ARRAY_RELEASE(allocator, &sweep->dropped);
    ARRAY_RELEASE(allocator, &sweep->entering);
    ARRAY_RELEASE(allocator, &sweep->nearby);
    sweep->is_built = false;
}

bool sweep_search_reserve(sweep_search *sweep, const cairn_allocator *allocator,
                          uint32_t id_limit) {
    for (int i = 0; i < 3; ++i) {
        if (!sweep_axis_reserve(&sweep->axes[i], allocator, id_limit)) return false;
    }
    return bitset_reserve(&sweep->dropped, allocator, id_limit) &&
           ARRAY_RESERVE(allocator, &sweep->entering, id_limit) &&
           ARRAY_RESERVE(allocator, &sweep->nearby, id_limit);
}

static void clear(bitset *set) {
    for (uint32_t word = 0; word < set->count; ++word) set->items[word] = 0;
}

static void start_over(broad_phase *phase) {
    sweep_search *sweep = &phase->sweep;
    for (int i = 0; i < 3; ++i) {
        sweep->axes[i].ends.count = 0;
        clear(&sweep->axes[i].changed);
    }
    for (uint32_t id = 0; id < phase->proxies.count; ++id) bitset_add(&sweep->dropped, id);
}

/// Takes the dropped ids off the axes, with those that leapt, and lists the ones that come back.
static void drop_leapers(broad_phase *phase) {
    sweep_search *sweep = &phase->sweep;
    const index_array *marked = &phase->pool.marked_ids;
    for (uint32_t i = 0; i < marked->count; ++i) {
        const proxy *p = &phase->proxies.items[marked->items[i]];
        if (!tree_box_overlaps(p->searched_box, tree_box_marked(p->box))) {
            bitset_add(&sweep->dropped, marked->items[i]);
        }
    }
    sweep->entering.count = 0;
    if (bitset_next(&sweep->dropped, 0) == NONE) return;
    for (int i = 0; i < 3; ++i) sweep_axis_drop(&sweep->axes[i], &sweep->dropped);
    BITSET_EACH(id, &sweep->dropped) {
        if (!proxy_is_in_use(&phase->proxies.items[id])) continue;
        sweep->entering.items[sweep->entering.count++] = id;
    }
}

static bool slide_the_rest(broad_phase *phase, const cairn_allocator *allocator,
                           pair_array *out_pairs) {
    sweep_search *sweep = &phase->sweep;
    const index_array *marked = &phase->pool.marked_ids;
    for (int dimension = 0; dimension < 3; ++dimension) {
        sweep_axis *axis = &sweep->axes[dimension];
        for (uint32_t i = 0; i < marked->count; ++i) {
            const uint32_t id = marked->items[i];
            if (bitset_has(&sweep->dropped, id)) continue;
            const aabb box = phase->proxies.items[id].box;
            sweep_axis_move(axis, id, vec3_at(box.min, dimension), vec3_at(box.max, dimension));
        }
        if (!sweep_axis_sort(axis, phase->proxies.items, allocator, out_pairs)) return false;
    }
    return true;
}

static bool pair_newcomer(broad_phase *phase, uint32_t id, const cairn_allocator *allocator,
                          pair_array *out_pairs) {
    const proxy *proxies = phase->proxies.items;
    const aabb box = proxies[id].box;
    index_array *nearby = &phase->sweep.nearby; // It has room for every id.
    nearby->count = 0;
    tree_query(&phase->pool, phase->moving_root, box, allocator, nearby);
    if (!proxies[id].is_static)
        tree_query(&phase->pool, phase->static_root, box, allocator, nearby);
    for (uint32_t i = 0; i < nearby->count; ++i) {
        const uint32_t other = nearby->items[i];
        if (other == id || proxies_overlapped(&proxies[id], &proxies[other])) continue;
        const proxy_pair found = {uint_min(id, other), uint_max(id, other)};
        if (!ARRAY_PUSH(allocator, out_pairs, found)) return false;
    }
    return true;
}

static bool enter_newcomers(broad_phase *phase, const cairn_allocator *allocator,
                            pair_array *out_pairs) {
    const index_array *ids = &phase->sweep.entering;
    if (ids->count == 0) return true;
    if (!ARRAY_RESERVE(allocator, &phase->spare, 4 * (size_t)ids->count)) return false;
    for (int i = 0; i < 3; ++i) {
        sweep_axis_enter(&phase->sweep.axes[i], i, phase->proxies.items, ids, phase->spare.items);
    }
    for (uint32_t i = 0; i < ids->count; ++i) {
        if (!pair_newcomer(phase, ids->items[i], allocator, out_pairs)) return false;
    }
    return true;
}

bool sweep_search_run(broad_phase *phase, const cairn_allocator *allocator, pair_array *out_pairs) {
    if (!phase->sweep.is_built) start_over(phase);
    drop_leapers(phase);
    phase->sweep.is_built =
        slide_the_rest(phase, allocator, out_pairs) && enter_newcomers(phase, allocator, out_pairs);
    clear(&phase->sweep.dropped);
    return phase->sweep.is_built;
}
