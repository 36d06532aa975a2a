#include "solve/loads.h"

/// A radian of a body's own spin asks for as many sub-steps as this many of oscillation.
#define SPIN_WEIGHT 3.0f

/// A body shares what it carries equally among those beneath it.
static void pass_load_down(island_graph *graph, island_node *node) {
    island_node *nodes = graph->nodes.items;
    const uint32_t *neighbors = &graph->neighbors[node->first_neighbor];
    const uint32_t depth = node->depth, count = node->neighbor_count;
    const float mass = 1 / node->inverse_mass, carried = node->carried += mass;
    uint32_t beneath = 0;
    float lightest = 0; // 1/kg, of all that it can press on.
    for (uint32_t k = 0; k < count; ++k) {
        const island_node *other = &nodes[neighbors[k]];
        beneath += other->depth < depth;
        lightest = float_max(lightest, (float)(other->depth <= depth) * other->inverse_mass);
    }
    const float share = carried / (float)uint_max(beneath, 1);
    for (uint32_t k = 0; beneath > 0 && k < count; ++k) {
        nodes[neighbors[k]].carried += (float)(nodes[neighbors[k]].depth < depth) * share;
    }
    island *own = &graph->islands.items[node->island];
    own->mass += mass;
    own->least_mass = float_min(own->least_mass, mass);
    own->burden = float_max(own->burden, float_max(carried * node->inverse_mass, lightest * mass));
}

// A pull F on an arm r turns a body back toward the line of the pull like a pendulum, at
// ω² = F |r| / I, where I is its moment across the arm. A joint that is braced by more than F |r|
// hardly lets it.
static float swing_rate_squared(const rigid *body, vec3 arm, float pull, float bracing) {
    const vec3 squares = vec3_mul(arm, arm);
    const float length_squared = squares.x + squares.y + squares.z;
    if (length_squared == 0) return 0;
    const vec3 across = vec3_sub(vec3_splat(length_squared), squares);
    if (bracing > 0 && pull * sqrtf(length_squared) < bracing) pull = 0;
    return pull * vec3_dot(across, body->inverse_moments) / sqrtf(length_squared) +
           SPIN_WEIGHT * SPIN_WEIGHT * vec3_length_squared(body->angular_velocity);
}

static void survey_joint(island_graph *graph, const problem *p, const body_link *link,
                         float gravity) {
    const joint_mechanics *joint = &p->joints[link->index];
    const island_node *nodes = graph->nodes.items;
    const float carried = float_min(link->moves_a ? nodes[link->body_a].carried : FLT_MAX,
                                    link->moves_b ? nodes[link->body_b].carried : FLT_MAX);
    const vec3 force = joint->is_pinned ? joint->pin_force : joint->mean_force;
    const float pull = float_max(vec3_length(force), carried * gravity);
    float squared = 0;
    for (int side = link->body_a == NONE; side < 2; ++side) {
        const rigid *body = &p->bodies[side ? link->body_b : link->body_a];
        squared =
            float_max(squared, swing_rate_squared(body, joint->arms[side], pull, joint->bracing));
    }
    if (joint->span > 0 &&
        !joint->is_pinned) { // A pull on a string turns it back too: ω² = F / (m l).
        const float inverse_mass = (link->moves_a ? nodes[link->body_a].inverse_mass : 0) +
                                   (link->moves_b ? nodes[link->body_b].inverse_mass : 0);
        squared += 2 * pull * inverse_mass / joint->span;
    }
    island *own = island_of_link(graph, link);
    own->spring_rate = float_max(own->spring_rate, joint->spring_rate);
    own->is_tied |= !link->moves_a || !link->moves_b;
    own->is_running |= joint->is_running;
    own->is_powered |= joint->is_powered;
    own->can_break |= joint_can_break(joint);
    own->braced_count += joint->bracing > 0;
    own->axis_count += joint->axis_count;
    if (squared > own->swing_rate * own->swing_rate) own->swing_rate = sqrtf(squared);
}

void loads_estimate(island_graph *graph, const problem *p) {
    for (uint32_t i = graph->order.count; i-- > 0;) {
        island_node *node = &graph->nodes.items[graph->order.items[i]];
        if (node->inverse_mass > 0) pass_load_down(graph, node);
    }
    const float gravity = vec3_length(p->settings->gravity);
    for (uint32_t i = 0; i < p->link_count; ++i) {
        if (p->links[i].kind == LINK_JOINT) survey_joint(graph, p, &p->links[i], gravity);
    }
}
