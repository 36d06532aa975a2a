// The paths that bodies took in a step, once they have moved and their colliders not yet.
#pragma once

#include "world/world.h"

static inline vec3 last_shift(const cairn_world *world, uint32_t index) {
    return body_is_awake(world, index) ? world->rigids.items[index].shift : vec3_zero();
}

static inline position start_of(const cairn_world *world, uint32_t index) {
    return position_add(world->rigids.items[index].center, vec3_negate(last_shift(world, index)));
}

/// Its motion over the step, as if that took one second.
static inline moving_shape path_of(const cairn_world *world, const collider *c) {
    const vec3 turn =
        body_is_awake(world, c->body) ? world->rigids.items[c->body].turn : vec3_zero();
    return (moving_shape){collider_shape(world, c), &c->placement, last_shift(world, c->body), turn,
                          c->reach};
}

/// The two must be ordered.
static inline moving_pair paths_of(const cairn_world *world, const collider *a, const collider *b) {
    return (moving_pair){path_of(world, a), path_of(world, b),
                         position_sub(start_of(world, b->body), start_of(world, a->body))};
}

/// Whether an awake body ended more than half of its size from where `foreseen` seconds of its
/// expected motion would have taken it.
static inline bool has_strayed(const cairn_world *world, uint32_t index, float foreseen) {
    const body *b = &world->bodies.items[index];
    const rigid *r = &world->rigids.items[index];
    const vec3 off_path = vec3_add_scaled(r->shift, b->expected_velocity, -foreseen);
    const vec3 off_turn = vec3_add_scaled(r->turn, b->expected_spin, -foreseen);
    const float lever = b->reach - r->size, limit = 0.5f * r->size;
    return vec3_length_squared(off_path) + vec3_length_squared(off_turn) * lever * lever >
           limit * limit;
}

/// Lists in `nearby` the colliders whose boxes the path of this one crossed.
void path_find_nearby(cairn_world *world, const collider *own);

/// The share of their paths after which two colliders had sunk in by `depth`, or 1.
float paths_meet_after(cairn_world *world, const moving_pair *paths, float depth);
