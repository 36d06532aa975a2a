#include "solve/islands.h"

void islands_destroy(island_graph *graph, const cairn_allocator *allocator) {
    ARRAY_RELEASE(allocator, &graph->islands);
    ARRAY_RELEASE(allocator, &graph->nodes);
    ARRAY_RELEASE(allocator, &graph->neighbors);
    ARRAY_RELEASE(allocator, &graph->order);
}

/// Until the islands are numbered, `island` is a body's parent in a union-find forest.
static uint32_t find_root(island_node *nodes, uint32_t body) {
    while (nodes[body].island != body) {
        nodes[body].island = nodes[nodes[body].island].island;
        body = nodes[body].island;
    }
    return body;
}

/// Whether a link to a fixed body can take weight. A wall beside a tower does not shorten it.
static bool is_ground(const problem *p, const body_link *link) {
    if (link->kind == LINK_JOINT) return true;
    const vec3 gravity = p->settings->gravity;
    const float down = vec3_dot(p->manifolds[link->index].normal, gravity);
    return down * down >= 0.1f * vec3_length_squared(gravity);
}

static void join_bodies(island_graph *graph, const problem *p) {
    island_node *nodes = graph->nodes.items;
    for (uint32_t i = 0; i < p->link_count; ++i) {
        const body_link *link = &p->links[i];
        const uint32_t a = link->body_a, b = link->body_b;
        const bool moves_a = rigid_is_dynamic(&p->bodies[a]);
        if (moves_a && rigid_is_dynamic(&p->bodies[b])) {
            const uint32_t root_a = find_root(nodes, a), root_b = find_root(nodes, b);
            nodes[uint_max(root_a, root_b)].island = uint_min(root_a, root_b);
            ++nodes[a].neighbor_count;
            ++nodes[b].neighbor_count;
        } else if (is_ground(p, link)) {
            nodes[moves_a ? a : b].depth = 0;
        }
    }
}

/// Bodies come in order of index, and a parent before its child, so one pass numbers them all.
static void number_islands(island_graph *graph, const problem *p) {
    island_node *nodes = graph->nodes.items;
    uint32_t neighbor_count = 0;
    graph->islands.count = 0;
    for (uint32_t i = 0; i < p->awake_count; ++i) {
        const uint32_t body = p->awake[i];
        island_node *node = &nodes[body];
        if (node->island == body) {
            node->island = graph->islands.count++;
            graph->islands.items[node->island] =
                (island){.burden = 1, .least_mass = FLT_MAX, .size = FLT_MAX};
        } else {
            node->island = nodes[node->island].island;
        }
        island *own = &graph->islands.items[node->island];

        own->size = float_min(own->size, p->bodies[body].size);
        node->first_neighbor = neighbor_count;
        neighbor_count += node->neighbor_count;
        node->neighbor_count = 0;
    }
}

static void add_neighbor(island_graph *graph, uint32_t body, uint32_t neighbor) {
    island_node *node = &graph->nodes.items[body];
    graph->neighbors.items[node->first_neighbor + node->neighbor_count++] = neighbor;
}

static void survey_links(island_graph *graph, const problem *p) {
    for (uint32_t i = 0; i < p->link_count; ++i) {
        const body_link *link = &p->links[i];
        const rigid *a = &p->bodies[link->body_a], *b = &p->bodies[link->body_b];
        island *own = island_of_link(graph, p, link);
        ++own->link_count;
        if (rigid_is_dynamic(a) && rigid_is_dynamic(b)) {
            add_neighbor(graph, link->body_a, link->body_b);
            add_neighbor(graph, link->body_b, link->body_a);
        } else {
            own->is_driven |= rigid_is_moving(rigid_is_dynamic(a) ? b : a);
        }
        const manifold *m = link->kind == LINK_JOINT ? NULL : &p->manifolds[link->index];
        own->has_joints |= !m;
        own->is_bouncy |= m && m->restitution > 0;
        const bool supports = !m || manifold_load(m) > 0;
        own->is_loaded |= m ? supports : !vec3_is_zero(p->joints[link->index].force);
        if (rigid_is_dynamic(a)) graph->nodes.items[link->body_a].is_supported |= supports;
        if (rigid_is_dynamic(b)) graph->nodes.items[link->body_b].is_supported |= supports;
    }
}

/// Goes on from the bodies in `order` at and after `next`.
static void spread_depth(island_graph *graph, uint32_t next) {
    island_node *nodes = graph->nodes.items;
    for (; next < graph->order.count; ++next) {
        const island_node node = nodes[graph->order.items[next]];
        for (uint32_t i = 0; i < node.neighbor_count; ++i) {
            const uint32_t neighbor = graph->neighbors.items[node.first_neighbor + i];
            if (nodes[neighbor].depth != NONE) continue;
            nodes[neighbor].depth = node.depth + 1;
            graph->order.items[graph->order.count++] = neighbor;
        }
    }
}

static void measure_depths(island_graph *graph, const problem *p) {
    island_node *nodes = graph->nodes.items;
    graph->order.count = 0;
    for (uint32_t i = 0; i < p->awake_count; ++i) {
        if (nodes[p->awake[i]].depth == 0) graph->order.items[graph->order.count++] = p->awake[i];
    }
    spread_depth(graph, 0);
    for (uint32_t i = 0; i < p->awake_count; ++i) { // Islands in the air start from any body.
        if (nodes[p->awake[i]].depth != NONE) continue;
        nodes[p->awake[i]].depth = 0;
        graph->order.items[graph->order.count++] = p->awake[i];
        spread_depth(graph, graph->order.count - 1);
    }
}

static void measure_envelopes(island_graph *graph) {
    island_node *nodes = graph->nodes.items;
    for (uint32_t i = 0; i < graph->order.count; ++i) {
        island_node *node = &nodes[graph->order.items[i]];
        island *own = &graph->islands.items[node->island];
        uint32_t first = node->place = own->body_count++;
        for (uint32_t k = 0; k < node->neighbor_count; ++k) {
            first = uint_min(first, nodes[graph->neighbors.items[node->first_neighbor + k]].place);
        }
        own->envelope = uint_min(own->envelope + 1 + node->place - first, INT32_MAX);
    }
}

/// From the top down, each body shares what it carries equally among those beneath it.
static void measure_burdens(island_graph *graph, const problem *p) {
    island_node *nodes = graph->nodes.items;
    for (uint32_t i = graph->order.count; i-- > 0;) {
        const uint32_t body = graph->order.items[i];
        island_node *node = &nodes[body];
        const float inverse_mass = p->bodies[body].inverse_mass;
        if (inverse_mass == 0) continue;
        node->carried += 1 / inverse_mass;

        const uint32_t *neighbors = &graph->neighbors.items[node->first_neighbor];
        uint32_t beneath = 0;
        float lightest = inverse_mass; // 1/kg, of itself and all that it can press on.
        for (uint32_t k = 0; k < node->neighbor_count; ++k) {
            beneath += nodes[neighbors[k]].depth < node->depth;
            const bool is_pressed = nodes[neighbors[k]].depth <= node->depth;
            lightest = float_max(lightest, is_pressed ? p->bodies[neighbors[k]].inverse_mass : 0);
        }
        const float share = node->carried / (float)uint_max(beneath, 1);
        for (uint32_t k = 0; k < node->neighbor_count; ++k) {
            nodes[neighbors[k]].carried += nodes[neighbors[k]].depth < node->depth ? share : 0;
        }
        island *own = &graph->islands.items[node->island];
        own->mass += 1 / inverse_mass;
        own->least_mass = float_min(own->least_mass, 1 / inverse_mass);
        own->depth = uint_max(own->depth, node->depth + 1);
        own->burden = float_max(own->burden,
                                float_max(node->carried * inverse_mass, lightest / inverse_mass));
    }
}

// A pull F on an arm r turns a body back toward the line of the pull like a pendulum, at
// ω² = F |r| / I, where I is its moment across the arm.
static float swing_rate_squared(const rigid *body, vec3 arm, float pull) {
    const vec3 squares = vec3_mul(arm, arm);
    const float length_squared = squares.x + squares.y + squares.z;
    if (length_squared == 0) return 0;
    const vec3 across = vec3_sub(vec3_splat(length_squared), squares);
    const float spin_squared = vec3_length_squared(body->angular_velocity);
    return pull * vec3_dot(across, body->inverse_moments) / sqrtf(length_squared) +
           9 * spin_squared;
}

static void measure_swings(island_graph *graph, const problem *p) {
    const float gravity = vec3_length(p->settings->gravity);
    for (uint32_t i = 0; i < p->link_count; ++i) {
        const body_link *link = &p->links[i];
        if (link->kind != LINK_JOINT) continue;
        const ball_joint *joint = &p->joints[link->index];
        const rigid *a = &p->bodies[link->body_a], *b = &p->bodies[link->body_b];
        const float carried =
            float_min(rigid_is_dynamic(a) ? graph->nodes.items[link->body_a].carried : FLT_MAX,
                      rigid_is_dynamic(b) ? graph->nodes.items[link->body_b].carried : FLT_MAX);
        const float pull = float_max(vec3_length(joint->force), carried * gravity);
        const float squared = float_max(swing_rate_squared(a, joint->arm_a, pull),
                                        swing_rate_squared(b, joint->arm_b, pull));
        island *own = island_of_link(graph, p, link);
        own->swing_rate = float_max(own->swing_rate, sqrtf(squared));
    }
}

bool islands_find(island_graph *graph, const problem *p, const cairn_allocator *allocator) {
    if (!ARRAY_RESERVE(allocator, &graph->nodes, p->body_count) ||
        !ARRAY_RESERVE(allocator, &graph->islands, p->awake_count) ||
        !ARRAY_RESERVE(allocator, &graph->order, p->awake_count) ||
        !ARRAY_RESERVE(allocator, &graph->neighbors, 2 * (size_t)p->link_count + 1)) {
        return false;
    }
    for (uint32_t i = 0; i < p->awake_count; ++i) {
        graph->nodes.items[p->awake[i]] =
            (island_node){.island = p->awake[i], .depth = NONE, .place = NONE};
    }
    join_bodies(graph, p);
    number_islands(graph, p);
    survey_links(graph, p);
    measure_depths(graph, p);
    measure_envelopes(graph);
    measure_burdens(graph, p);
    measure_swings(graph, p);
    return true;
}
