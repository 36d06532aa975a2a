#include "world/tidy.h"

#include "world/ends.h"

#include <string.h>

/// Fewer pairs than this stay in cache anyway.
enum { LEAST_PAIRS = 2048 };

static uint32_t later_body(const pair *p) { return uint_max(p->bodies[0], p->bodies[1]); }

/// A counting sort. `starts` has room for one number a body.
static void sort_pairs(cairn_world *world, uint32_t *places, uint32_t *starts) {
    const uint32_t count = world->pairs.count;
    memset(places, 0, count * sizeof *places);
    memset(starts, 0, world->bodies.count * sizeof *starts);
    chunk_pool_mark_free(&world->pairs, sizeof(pair), places);
    for (uint32_t i = 0; i < count; ++i) starts[later_body(pair_at(world, i))] += places[i] != NONE;
    for (uint32_t i = 0, placed = 0; i < world->bodies.count; ++i) {
        placed += starts[i];
        starts[i] = placed - starts[i];
    }
    for (uint32_t i = 0; i < count; ++i) {
        pair *p = pair_at(world, i);
        if (places[i] != NONE) places[i] = starts[later_body(p)]++;
        p->was_active = bitset_has(&world->active_pairs, i);
    }
    pair spare[2];
    chunk_pool_reorder(&world->pairs, sizeof(pair), places, spare);
}

static void relink_pairs(cairn_world *world) {
    for (uint32_t i = 0; i < world->bodies.count; ++i) world->bodies.items[i].first_pair_end = NONE;
    memset(world->active_pairs.items, 0, world->active_pairs.count * sizeof(uint64_t));
    for (uint32_t id = 0; id < world->pairs.count; ++id) {
        const pair *p = pair_at(world, id);
        for (uint32_t side = 0; side < 2; ++side) {
            body *own = &world->bodies.items[p->bodies[side]];
            ends_add(&world->pair_links, &own->first_pair_end, 2 * id + side);
        }
        if (p->was_active) bitset_add(&world->active_pairs, id);
    }
}

static void sort_manifolds(cairn_world *world, uint32_t *places) {
    uint32_t placed = 0;
    for (uint32_t i = 0; i < world->manifolds.count; ++i) places[i] = NONE;
    for (uint32_t id = 0; id < world->pairs.count; ++id) {
        for (uint32_t *link = &pair_at(world, id)->first_manifold; *link != NONE;) {
            const uint32_t old = *link;
            *link = places[old] = placed++;
            link = &manifold_at(&world->manifolds, old)->next;
        }
    }
    manifold spare[2];
    chunk_pool_reorder(&world->manifolds, sizeof(manifold), places, spare);
}

bool pairs_tidy(cairn_world *world) {
    const uint32_t live = chunk_pool_live_count(&world->pairs);
    if (live < LEAST_PAIRS || 2 * (size_t)world->untidy_count < live + world->bodies.count)
        return true;
    const size_t most = uint_max(world->pairs.count, world->manifolds.count);
    uint32_t *places = solver_lend(&world->solver, (most + world->bodies.count) * sizeof *places,
                                   &world->allocator);
    if (!places) return false;
    sort_pairs(world, places, places + most);
    relink_pairs(world);
    sort_manifolds(world, places);
    world->untidy_count = 0;
    return true;
}
