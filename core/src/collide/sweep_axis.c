#include "collide/sweep_axis.h"

#include <string.h>

#define TOP_BIT UINT32_C(0x80000000)

typedef proxy_pair box_end;

static box_end end_at(float coordinate, uint32_t id, bool is_high) {
    const float unsigned_zero = coordinate + 0.0f; // -0 must tie with 0.
    uint32_t bits;
    memcpy(&bits, &unsigned_zero, sizeof bits);
    return (box_end){bits & TOP_BIT ? ~bits : bits | TOP_BIT, is_high ? id | TOP_BIT : id};
}

FORCE_INLINE uint32_t id_of(box_end end) { return end.b & ~TOP_BIT; }
FORCE_INLINE bool is_high(box_end end) { return end.b & TOP_BIT; }
FORCE_INLINE uint64_t rank_of(box_end end) { return (uint64_t)end.a << 32 | end.b; }

FORCE_INLINE void put(sweep_axis *axis, uint32_t place, box_end end) {
    axis->ends.items[place] = end;
    axis->places.items[2 * id_of(end) + is_high(end)] = place;
}

void sweep_axis_destroy(sweep_axis *axis, const cairn_allocator *allocator) {
    ARRAY_RELEASE(allocator, &axis->ends);
    ARRAY_RELEASE(allocator, &axis->places);
    ARRAY_RELEASE(allocator, &axis->changed);
}

bool sweep_axis_reserve(sweep_axis *axis, const cairn_allocator *allocator, uint32_t id_limit) {
    const size_t count = 2 * (size_t)id_limit;
    if (!ARRAY_RESERVE(allocator, &axis->ends, count) ||
        !ARRAY_RESERVE(allocator, &axis->places, count) ||
        !bitset_reserve(&axis->changed, allocator, count)) {
        return false;
    }
    axis->places.count = uint_max(axis->places.count, (uint32_t)count);
    return true;
}

void sweep_axis_drop(sweep_axis *axis, const bitset *ids) {
    uint32_t kept = 0;
    for (uint32_t place = 0; place < axis->ends.count; ++place) {
        const box_end end = axis->ends.items[place];
        if (!bitset_has(ids, id_of(end))) put(axis, kept++, end);
    }
    axis->ends.count = kept;
}

void sweep_axis_move(sweep_axis *axis, uint32_t id, float low, float high) {
    for (uint32_t side = 0; side < 2; ++side) {
        const uint32_t place = axis->places.items[2 * id + side];
        axis->ends.items[place] = end_at(side ? high : low, id, side);
        bitset_add(&axis->changed, place);
    }
}

FORCE_INLINE bool is_new_pair(const proxy *a, const proxy *b) {
    return tree_box_overlaps(tree_box_marked(a->box), tree_box_marked(b->box)) &&
           !(a->is_static && b->is_static) && !proxies_overlapped(a, b);
}

/// Sinks the end at `place` into the sorted ends below it. Two intervals begin to overlap only when
/// a low end sinks past a high one.
static bool sink(sweep_axis *axis, uint32_t place, const proxy *proxies,
                 const cairn_allocator *allocator, pair_array *out_pairs) {
    const box_end *ends = axis->ends.items, end = ends[place];
    for (; place > 0 && rank_of(end) < rank_of(ends[place - 1]); --place) {
        const box_end passed = ends[place - 1];
        put(axis, place, passed);
        const uint32_t a = id_of(end), b = id_of(passed);
        if (is_high(end) || !is_high(passed) || !is_new_pair(&proxies[a], &proxies[b])) continue;
        const proxy_pair found = {uint_min(a, b), uint_max(a, b)};
        if (!ARRAY_PUSH(allocator, out_pairs, found)) return false;
    }
    put(axis, place, end);
    return true;
}

// An insertion sort that leaps over stretches where nothing changed. All coordinates are new before
// it starts, so boxes that move together do not pass each other and then pass back.
bool sweep_axis_sort(sweep_axis *axis, const proxy *proxies, const cairn_allocator *allocator,
                     pair_array *out_pairs) {
    const box_end *ends = axis->ends.items;
    for (uint32_t place = bitset_next(&axis->changed, 0); place != NONE;) {
        bitset_remove(&axis->changed, place);
        if (!sink(axis, place++, proxies, allocator, out_pairs)) return false;
        if (place == axis->ends.count || rank_of(ends[place - 1]) < rank_of(ends[place])) {
            place = bitset_next(&axis->changed, place);
        }
    }
    return true;
}

void sweep_axis_enter(sweep_axis *axis, int dimension, const proxy *proxies, const index_array *ids,
                      proxy_pair *spare) {
    uint32_t fresh = 0, old = axis->ends.count;
    for (uint32_t i = 0; i < ids->count; ++i) {
        const uint32_t id = ids->items[i];
        spare[fresh++] = end_at(vec3_at(proxies[id].box.min, dimension), id, false);
        spare[fresh++] = end_at(vec3_at(proxies[id].box.max, dimension), id, true);
    }
    pairs_sort(spare, spare + fresh, fresh, UINT32_MAX);
    axis->ends.count += fresh;
    const box_end *ends = axis->ends.items;
    while (fresh > 0) {
        const bool takes_old = old > 0 && rank_of(spare[fresh - 1]) < rank_of(ends[old - 1]);
        const box_end greatest = takes_old ? ends[--old] : spare[--fresh];
        put(axis, old + fresh, greatest);
    }
}
