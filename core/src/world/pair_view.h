// All that is looked up about one pair while it is updated.
#pragma once

#include "world/world.h"

typedef struct {
    pair *pair;
    const collider *collider_a, *collider_b;
    const rigid *a, *b;
    vec3 offset; ///< m, from a's centre of mass to b's.
} pair_view;

static inline pair_view pair_view_of(const cairn_world *world, pair *p) {
    const rigid *a = &world->rigids.items[p->bodies[0]], *b = &world->rigids.items[p->bodies[1]];
    return (pair_view){
        p, &world->colliders.items[p->colliders[0]], &world->colliders.items[p->colliders[1]], a,
        b, position_sub(b->center, a->center)};
}
