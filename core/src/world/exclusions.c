#include "world/exclusions.h"

#include "world/ends.h"
#include "world/pairs.h"
#include "world/sleep.h"

static bool create(cairn_world *world, uint32_t a, uint32_t b) {
    const cairn_allocator *heap = &world->allocator;
    if (!POOL_RESERVE(heap, &world->exclusions, 1) ||
        !ends_reserve(&world->exclusion_links, heap, world->exclusions.capacity)) {
        return false;
    }
    const uint32_t id = POOL_TAKE(&world->exclusions);
    world->exclusions.items[id] = (exclusion){{a, b}};
    ends_add(&world->exclusion_links, &world->bodies.items[a].first_exclusion_end, 2 * id);
    ends_add(&world->exclusion_links, &world->bodies.items[b].first_exclusion_end, 2 * id + 1);
    return true;
}

static void destroy(cairn_world *world, uint32_t id) {
    for (uint32_t side = 0; side < 2; ++side) {
        body *own = &world->bodies.items[world->exclusions.items[id].bodies[side]];
        ends_remove(&world->exclusion_links, &own->first_exclusion_end, 2 * id + side);
    }
    POOL_GIVE_BACK(&world->exclusions, id);
}

void exclusions_destroy_of(cairn_world *world, uint32_t index) {
    const body *b = &world->bodies.items[index];
    while (b->first_exclusion_end != NONE) destroy(world, end_owner(b->first_exclusion_end));
}

cairn_result cairn_body_set_excluded(cairn_world *world, cairn_body_id a, cairn_body_id b,
                                     bool excluded) {
    if (!body_exists(world, a) || !body_exists(world, b)) return CAIRN_STALE_HANDLE;
    if (a.index == b.index) return CAIRN_SAME_BODY;
    const uint32_t id = exclusion_between(world, a.index, b.index);
    if (excluded == (id != NONE)) return CAIRN_OK;
    if (excluded && !create(world, a.index, b.index)) return CAIRN_NO_MEMORY;
    if (!excluded) destroy(world, id);
    body_wake(world, a.index);
    body_wake(world, b.index);
    pairs_refresh_of(world, less_crowded_of(world, a.index, b.index));
    return CAIRN_OK;
}
