#include "world/fast_bodies.h"

#include "solve/locks.h"
#include "world/colliders.h"
#include "world/ends.h"
#include "world/one_way.h"
#include "world/paths.h"

// With speculative contacts, a body that kept to its expected path has already met all that lay on
// it. Only one that left the path, because it was struck or bounced, can have passed through
// something. It keeps its velocity, and the next step's contact takes over.

/// How far it may sink in, as a share of its size: beside the solver's contacts, and when stopping
/// it would also stretch a joint.
#define BACKSTOP_DEPTH 0.25f
#define JOINTED_DEPTH 0.9f

typedef struct {
    float fraction; ///< Of the step.
    uint32_t other;
} first_hit;

static float allowed_depth(const cairn_world *world, const collider *own) {
    const float share = world->bodies.items[own->body].first_joint_end != NONE ? JOINTED_DEPTH
                        : world->settings.continuous == CAIRN_CONTINUOUS_AUTO  ? BACKSTOP_DEPTH
                                                                               : CONTACT_MARGIN;
    return share * collider_shape(world, own)->inner_radius;
}

/// Stopping two links of one chain or ragdoll would tear it, which is worse than their crossing.
static bool are_one_assembly(const cairn_world *world, uint32_t a, uint32_t b) {
    const body *bodies = world->bodies.items;
    const island_node *nodes = world->solver.plan.graph.nodes.items;
    return bodies[a].first_joint_end != NONE && bodies[b].first_joint_end != NONE &&
           body_is_awake(world, b) && nodes[a].island == nodes[b].island;
}

static bool could_stop(const cairn_world *world, const collider *own, const collider *other) {
    return !own->surface.sensor && !other->surface.sensor &&
           colliders_may_meet(world, own, other) &&
           !bodies_are_muted(world, own->body, other->body) &&
           !are_one_assembly(world, own->body, other->body) &&
           !one_way_lets_path_through(world, own, other);
}

static void sweep_collider(cairn_world *world, const collider *own, first_hit *hit) {
    const float depth = allowed_depth(world, own);
    path_find_nearby(world, own);
    for (uint32_t i = 0; i < world->nearby.count; ++i) {
        const collider *other = &world->colliders.items[world->nearby.items[i]];
        if (!could_stop(world, own, other)) continue;
        const moving_pair paths = colliders_are_ordered(world, own, other)
                                      ? paths_of(world, own, other)
                                      : paths_of(world, other, own);
        const float fraction = paths_meet_after(world, &paths, depth);
        const bool wins_tie = fraction == hit->fraction && fraction < 1 && other->body < hit->other;
        if (fraction < hit->fraction || wins_tie) *hit = (first_hit){fraction, other->body};
    }
}

/// Takes back the part of the body's motion after `fraction`, and carries it by `carry`.
static void stop_at(rigid *r, float fraction, vec3 carry) {
    const vec3 back = vec3_add_scaled(rigid_free_shift(r, carry), r->shift, fraction - 1);
    const quat undo = quat_from_turn(vec3_scale(r->turn, fraction - 1));
    r->center = position_add(r->center, back);
    r->orientation = quat_normalize(quat_mul(undo, r->orientation));
    r->shift = vec3_add(r->shift, back);
    r->turn = vec3_scale(r->turn, fraction);
}

/// Whether it was stopped.
static bool sweep_body(cairn_world *world, uint32_t index) {
    first_hit hit = {1, NONE};
    EACH_COLLIDER(id, world, index) sweep_collider(world, &world->colliders.items[id], &hit);
    if (hit.other == NONE) return false;

    // The two must end as they met. The other stops too, unless nothing can stop it.
    rigid *other = &world->rigids.items[hit.other];
    const bool stops_too = rigid_is_dynamic(other) && body_is_awake(world, hit.other);
    if (stops_too) stop_at(other, hit.fraction, vec3_zero());
    const vec3 carry = vec3_scale(last_shift(world, hit.other), stops_too ? 0 : 1 - hit.fraction);
    stop_at(&world->rigids.items[index], hit.fraction, carry);
    return true;
}

/// Whatever was pushing a body that has been stopped would otherwise go on into it.
static void sweep_pushers(cairn_world *world, uint32_t index) {
    EACH_PAIR_END(end, world, index) {
        const uint32_t other = pair_far_body(world, end);
        if (pair_at(world, end_owner(end))->first_manifold == NONE) continue;
        if (rigid_is_dynamic(&world->rigids.items[other]) && body_is_awake(world, other))
            sweep_body(world, other);
    }
}

void sweep_fast_bodies(cairn_world *world) {
    const cairn_continuous mode = world->settings.continuous;
    if (mode != CAIRN_CONTINUOUS_AUTO && mode != CAIRN_CONTINUOUS_TIME_OF_IMPACT) return;
    const contact_rules rules = world_contact_rules(world);
    const float foreseen = contact_lookahead(&rules);
    for (uint32_t i = 0; i < world->awake_list.count; ++i) {
        const uint32_t index = world->awake_list.items[i];
        if (!rigid_is_dynamic(&world->rigids.items[index])) continue;
        if (has_strayed(world, index, foreseen) && sweep_body(world, index))
            sweep_pushers(world, index);
    }
}
