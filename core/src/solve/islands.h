// Islands, the sets of dynamic bodies that links connect, and how hard each will be to solve.
#pragma once

#include "solve/problem.h"

typedef struct {
    uint32_t body_count, link_count, joint_count, flat_count;
    uint32_t braced_count, axis_count; ///< Of its joints.
    uint32_t stand_in_count;           ///< Links that need a row for a body that they cannot move.
    uint32_t depth; ///< The most bodies that a load passes through on its way to the ground.
    /// The blocks of its matrix for a direct solve: each body's reach back to its first neighbour.
    uint32_t envelope;
    float burden;           ///< The most times its own mass that any body bears, or is struck by.
    float mass, least_mass; ///< kg, of all its bodies and of the lightest.
    float size;             ///< m, of its smallest body.
    float spin_squared;     ///< (rad/s)², the most of any body, weighed by how uneven it is.
    float speeds_squared;   ///< (m/s)², summed over its bodies.
    float swing_rate;       ///< rad/s, the fastest that a jointed body turns or could oscillate.
    float spring_rate;      ///< rad/s, the most of any joint.
    bool is_powered, is_running, can_break,
        is_tied; ///< As any of its joints. A tie is to the ground.
    bool is_bouncy, is_loaded, is_driven, has_extras; ///< As any of its links.
    bool has_locks;                                   ///< Whether any of its bodies has.
    uint32_t group;                                   ///< See plan.h.
} island;

/// One for each body, and set only for those that are awake.
typedef struct {
    uint32_t island;
    uint32_t depth; ///< Links between it and a body that rests on the ground.
    uint32_t place; ///< In its island, by `order`.
    uint32_t first_neighbor, neighbor_count;
    float inverse_mass;
    float carried;     ///< kg, with its own.
    bool is_supported; ///< Whether it has a joint, or a contact that bore a load.
} island_node;

/// All zeros is an empty one.
typedef struct {
    ARRAY(island) islands;
    ARRAY(island_node) nodes;
    uint32_t *neighbors; ///< Lent while they are found: room for two a link.
    index_array order;   ///< The bodies, breadth first from the ground.
} island_graph;

void islands_destroy(island_graph *graph, const cairn_allocator *allocator);

/// A kinematic body is an island by itself. False when there is no memory.
bool islands_find(island_graph *graph, const problem *p, const cairn_allocator *allocator);

static inline island *island_of_link(const island_graph *graph, const body_link *link) {
    return &graph->islands.items[graph->nodes.items[link_own_body(link)].island];
}
