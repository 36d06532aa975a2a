// The doubly linked lists by which a body finds its pairs and its joints.
#pragma once

#include "world/world.h"

static inline uint32_t end_owner(uint32_t end) { return end / 2; }
static inline uint32_t end_far_side(uint32_t end) { return 1 - end % 2; }

static inline void ends_add(link_array *links, uint32_t *first, uint32_t end) {
    links->count = uint_max(links->count, end + 1);
    links->items[end] = (list_links){NONE, *first};
    if (*first != NONE) links->items[*first].previous = end;
    *first = end;
}

static inline void ends_remove(link_array *links, uint32_t *first, uint32_t end) {
    const list_links own = links->items[end];
    *(own.previous == NONE ? first : &links->items[own.previous].next) = own.next;
    if (own.next != NONE) links->items[own.next].previous = own.previous;
}

#define EACH_PAIR_END(end, world, index)                                                           \
    for (uint32_t end = (world)->bodies.items[index].first_pair_end; (end) != NONE;                \
         (end) = (world)->pair_links.items[end].next)

#define EACH_JOINT_END(end, world, index)                                                          \
    for (uint32_t end = (world)->bodies.items[index].first_joint_end; (end) != NONE;               \
         (end) = (world)->joint_links.items[end].next)

#define EACH_COLLIDER(id, world, index)                                                            \
    for (uint32_t id = (world)->bodies.items[index].first_collider; (id) != NONE;                  \
         (id) = (world)->colliders.items[id].next)

static inline uint32_t pair_far_body(const cairn_world *world, uint32_t end) {
    return pair_at(world, end_owner(end))->bodies[end_far_side(end)];
}

static inline uint32_t joint_far_body(const cairn_world *world, uint32_t end) {
    return world->joints.items[end_owner(end)].bodies[end_far_side(end)];
}

/// Whether a joint between two bodies keeps them from colliding.
static inline bool joint_mutes(const cairn_world *world, uint32_t a, uint32_t b) {
    // A static body may anchor thousands of joints, so the list of the other is the one to walk.
    const bool from_a = world->bodies.items[a].type == CAIRN_BODY_DYNAMIC;
    EACH_JOINT_END(end, world, from_a ? a : b) {
        const bool collides = world->joints.items[end_owner(end)].collide_connected;
        if (!collides && joint_far_body(world, end) == (from_a ? b : a)) return true;
    }
    return false;
}
