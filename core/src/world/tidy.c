#include "world/tidy.h"

#include "world/ends.h"

#include <string.h>

/// Fewer pairs than this stay in cache anyway.
enum { LEAST_PAIRS = 2048 };

/// Moves item i to places[i], by following cycles. Items whose place is NONE are dropped.
static void permute(void *items, size_t size, uint32_t *places, uint32_t count) {
    union {
        pair pair;
        manifold manifold;
    } held, displaced;
    for (uint32_t start = 0; start < count; ++start) {
        uint32_t to = places[start];
        if (to == NONE || to == start) continue;
        memcpy(&held, (char *)items + start * size, size);
        places[start] = NONE;
        while (to != NONE) {
            memcpy(&displaced, (char *)items + to * size, size);
            memcpy((char *)items + to * size, &held, size);
            memcpy(&held, &displaced, size);
            const uint32_t next = places[to];
            places[to] = to;
            to = next;
        }
    }
}

static uint32_t later_body(const pair *p) { return uint_max(p->bodies[0], p->bodies[1]); }

/// A counting sort. `starts` has room for one number a body.
static void sort_pairs(cairn_world *world, uint32_t *places, uint32_t *starts) {
    pair *pairs = world->pairs.items;
    const uint32_t count = world->pairs.count;
    memset(places, 0, count * sizeof *places);
    memset(starts, 0, world->bodies.count * sizeof *starts);
    for (uint32_t i = 0; i < world->pairs.free.count; ++i)
        places[world->pairs.free.items[i]] = NONE;
    for (uint32_t i = 0; i < count; ++i) starts[later_body(&pairs[i])] += places[i] != NONE;
    for (uint32_t i = 0, placed = 0; i < world->bodies.count; ++i) {
        placed += starts[i];
        starts[i] = placed - starts[i];
    }
    for (uint32_t i = 0; i < count; ++i) {
        if (places[i] != NONE) places[i] = starts[later_body(&pairs[i])]++;
        pairs[i].was_active = bitset_has(&world->active_pairs, i);
    }
    permute(pairs, sizeof *pairs, places, count);
    world->pairs.count = POOL_LIVE_COUNT(&world->pairs);
    world->pairs.free.count = 0;
}

static void relink_pairs(cairn_world *world) {
    for (uint32_t i = 0; i < world->bodies.count; ++i) world->bodies.items[i].first_pair_end = NONE;
    memset(world->active_pairs.items, 0, world->active_pairs.count * sizeof(uint64_t));
    for (uint32_t id = 0; id < world->pairs.count; ++id) {
        const pair *p = &world->pairs.items[id];
        for (uint32_t side = 0; side < 2; ++side) {
            body *own = &world->bodies.items[p->bodies[side]];
            ends_add(&world->pair_links, &own->first_pair_end, 2 * id + side);
        }
        if (p->was_active) bitset_add(&world->active_pairs, id);
    }
}

static void sort_manifolds(cairn_world *world, uint32_t *places) {
    manifold *manifolds = world->manifolds.items;
    uint32_t placed = 0;
    for (uint32_t i = 0; i < world->manifolds.count; ++i) places[i] = NONE;
    for (uint32_t id = 0; id < world->pairs.count; ++id) {
        for (uint32_t *link = &world->pairs.items[id].first_manifold; *link != NONE;) {
            const uint32_t old = *link;
            *link = places[old] = placed++;
            link = &manifolds[old].next;
        }
    }
    permute(manifolds, sizeof *manifolds, places, world->manifolds.count);
    world->manifolds.count = placed;
    world->manifolds.free.count = 0;
}

bool pairs_tidy(cairn_world *world) {
    const uint32_t live = POOL_LIVE_COUNT(&world->pairs);
    if (live < LEAST_PAIRS || 2 * (size_t)world->untidy_count < live + world->bodies.count)
        return true;
    const size_t most = uint_max(world->pairs.count, world->manifolds.count);
    if (!ARRAY_RESERVE(&world->allocator, &world->tidy_places, most + world->bodies.count))
        return false;
    uint32_t *places = world->tidy_places.items;
    sort_pairs(world, places, places + most);
    relink_pairs(world);
    sort_manifolds(world, places);
    world->untidy_count = 0;
    return true;
}
