#include "world/pairs.h"

#include "world/colliders.h"
#include "world/ends.h"
#include "world/events.h"
#include "world/materials.h"

static void classify(const cairn_world *world, pair *p) {
    const cairn_surface *a = &world->colliders.items[p->colliders[0]].surface;
    const cairn_surface *b = &world->colliders.items[p->colliders[1]].surface;
    p->is_muted = bodies_are_muted(world, p->bodies[0], p->bodies[1]);
    p->is_sensor = a->sensor || b->sensor;
    p->is_one_way = !vec3_is_zero(a->one_way) || !vec3_is_zero(b->one_way);
    p->is_passing &= p->is_one_way;
    p->has_live_material = material_is_live(&a->material) || material_is_live(&b->material) ||
                           world->bodies.items[p->bodies[0]].type == CAIRN_BODY_KINEMATIC ||
                           world->bodies.items[p->bodies[1]].type == CAIRN_BODY_KINEMATIC;
}

static void create(cairn_world *world, proxy_pair found) {
    const collider *colliders = world->colliders.items;
    if (!colliders_may_meet(world, &colliders[found.a], &colliders[found.b])) return;
    const bool is_ordered = colliders_are_ordered(world, &colliders[found.a], &colliders[found.b]);
    const uint32_t a = is_ordered ? found.a : found.b, b = is_ordered ? found.b : found.a;
    const uint32_t id = chunk_pool_take(&world->pairs, sizeof(pair));
    pair *p = pair_at(world, id);
    *p = (pair){.colliders = {a, b},
                .bodies = {colliders[a].body, colliders[b].body},
                .first_manifold = NONE};
    classify(world, p);
    for (uint32_t side = 0; side < 2; ++side) {
        body *own = &world->bodies.items[p->bodies[side]];
        ends_add(&world->pair_links, &own->first_pair_end, 2 * id + side);
    }
    bitset_add(&world->active_pairs, id);
    ++world->untidy_count;
}

/// Without room for new pairs, their bodies start over, so that the next search finds them again.
static void postpone(cairn_world *world) {
    for (uint32_t i = 0; i < world->new_pairs.count; ++i) {
        pairs_forget_of(world, world->colliders.items[world->new_pairs.items[i].a].body);
    }
}

bool pairs_find(cairn_world *world) {
    const cairn_allocator *heap = &world->allocator;
    if (!broad_phase_search(&world->broad_phase, world->jobs, heap, &world->new_pairs))
        return false;
    const uint32_t count = world->new_pairs.count;
    if (!chunk_pool_reserve(&world->pairs, heap, count, sizeof(pair)) ||
        !ends_reserve(&world->pair_links, heap, chunk_pool_capacity(&world->pairs)) ||
        !bitset_reserve(&world->active_pairs, heap, chunk_pool_capacity(&world->pairs))) {
        postpone(world);
        return false;
    }
    for (uint32_t i = 0; i < count; ++i) create(world, world->new_pairs.items[i]);
    return true;
}

void pair_drop_manifolds(cairn_world *world, pair *p) {
    for (uint32_t i = p->first_manifold; i != NONE; i = manifold_at(&world->manifolds, i)->next) {
        chunk_pool_give_back(&world->manifolds, i, sizeof(manifold));
    }
    p->first_manifold = NONE;
}

void pair_destroy(cairn_world *world, uint32_t id) {
    pair *p = pair_at(world, id);
    events_set_touching(world, id, false);
    pair_drop_manifolds(world, p);
    for (uint32_t side = 0; side < 2; ++side) {
        body *own = &world->bodies.items[p->bodies[side]];
        ends_remove(&world->pair_links, &own->first_pair_end, 2 * id + side);
    }
    bitset_remove(&world->active_pairs, id);
    chunk_pool_give_back(&world->pairs, id, sizeof(pair));
}

void pairs_destroy_of(cairn_world *world, uint32_t index) {
    const body *b = &world->bodies.items[index];
    while (b->first_pair_end != NONE) pair_destroy(world, end_owner(b->first_pair_end));
}

void pairs_forget_of(cairn_world *world, uint32_t index) {
    pairs_destroy_of(world, index);
    EACH_COLLIDER(id, world, index) broad_phase_forget(&world->broad_phase, id);
}

void pairs_refresh_of(cairn_world *world, uint32_t index) {
    EACH_PAIR_END(end, world, index) {
        pair *p = pair_at(world, end_owner(end));
        p->is_reusable = false;
        classify(world, p);
        if (p->is_muted) pair_drop_manifolds(world, p);
        bitset_add(&world->active_pairs, end_owner(end));
    }
}
