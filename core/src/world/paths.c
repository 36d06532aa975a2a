#include "world/paths.h"

#include "world/colliders.h"

void path_find_nearby(cairn_world *world, const collider *own) {
    const rigid *r = &world->rigids.items[own->body];
    const aabb path =
        collider_swept_bounds(world, own, start_of(world, own->body), r->shift, r->turn);
    broad_phase_query(&world->broad_phase, path, false, &world->allocator, &world->nearby);
}

float paths_meet_after(cairn_world *world, const moving_pair *paths, float depth) {
    return narrow_phase_time_of_impact(paths, 1, depth, &world->pair_workers.items[0].narrow,
                                       &world->allocator);
}
