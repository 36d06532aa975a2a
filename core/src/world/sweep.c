#include "world/sweep.h"

#include "world/colliders.h"
#include "world/ends.h"
#include "world/pairs.h"

// With speculative contacts, a body that kept to its expected path has already met all that lay on
// it. Only one that left the path, because it was struck or bounced, can have passed through
// something. It keeps its velocity, and the next step's contact takes over.

/// A body is swept when it strays from the path by this share of its size.
#define STRAY 0.5f

/// How far it may sink in, as a share of the pair's size, beside the solver's contacts.
#define BACKSTOP_DEPTH 0.25f

typedef struct {
    float fraction; ///< Of the step.
    uint32_t other;
} first_hit;

static bool has_strayed(const cairn_world *world, uint32_t index) {
    const body *b = &world->bodies.items[index];
    const rigid *r = &world->rigids.items[index];
    const contact_rules rules = world_contact_rules(world);
    const float foreseen = contact_lookahead(&rules);
    const vec3 off_path = vec3_add_scaled(r->shift, b->expected_velocity, -foreseen);
    const vec3 off_turn = vec3_add_scaled(r->turn, b->expected_spin, -foreseen);
    const float lever = b->reach - r->size, limit = STRAY * r->size;
    return vec3_length_squared(off_path) + vec3_length_squared(off_turn) * lever * lever >
           limit * limit;
}

static vec3 last_shift(const cairn_world *world, uint32_t index) {
    return body_is_awake(world, index) ? world->rigids.items[index].shift : vec3_zero();
}

static position start_of(const cairn_world *world, uint32_t index) {
    return position_add(world->rigids.items[index].center, vec3_negate(last_shift(world, index)));
}

/// Its motion over the step, as if that took one second.
static moving_shape path_of(const cairn_world *world, const collider *c) {
    const vec3 turn =
        body_is_awake(world, c->body) ? world->rigids.items[c->body].turn : vec3_zero();
    return (moving_shape){collider_shape(world, c), c->placement, last_shift(world, c->body), turn,
                          c->reach};
}

static float fraction_until_hit(cairn_world *world, const collider *a, const collider *b,
                                float limit) {
    const moving_pair moving = {path_of(world, a), path_of(world, b),
                                position_sub(start_of(world, b->body), start_of(world, a->body))};
    const bool is_backstop = world->settings.continuous == CAIRN_CONTINUOUS_AUTO;
    const float size = float_min(moving.a.shape->inner_radius, moving.b.shape->inner_radius);
    const float depth = (is_backstop ? BACKSTOP_DEPTH : CONTACT_MARGIN) * size;
    return narrow_phase_time_of_impact(&moving, limit, depth, &world->narrow, &world->allocator);
}

static void sweep_collider(cairn_world *world, const collider *own, first_hit *hit) {
    const rigid *r = &world->rigids.items[own->body];
    const aabb path =
        collider_swept_bounds(world, own, start_of(world, own->body), r->shift, r->turn);
    broad_phase_query(&world->broad_phase, path, false, &world->allocator, &world->nearby);
    for (uint32_t i = 0; i < world->nearby.count; ++i) {
        const collider *other = &world->colliders.items[world->nearby.items[i]];
        if (other->body == own->body || joint_mutes(world, own->body, other->body)) continue;
        const float fraction = colliders_are_ordered(world, own, other)
                                   ? fraction_until_hit(world, own, other, 1)
                                   : fraction_until_hit(world, other, own, 1);
        const bool wins_tie = fraction == hit->fraction && fraction < 1 && other->body < hit->other;
        if (fraction < hit->fraction || wins_tie) *hit = (first_hit){fraction, other->body};
    }
}

/// Takes back the part of the body's motion after `fraction`, and carries it by `carry`.
static void stop_at(rigid *r, float fraction, vec3 carry) {
    const vec3 back = vec3_add_scaled(carry, r->shift, fraction - 1);
    const quat undo = quat_from_turn(vec3_scale(r->turn, fraction - 1));
    r->center = position_add(r->center, back);
    r->orientation = quat_normalize(quat_mul(undo, r->orientation));
    r->shift = vec3_add(r->shift, back);
    r->turn = vec3_scale(r->turn, fraction);
}

static void sweep_body(cairn_world *world, uint32_t index) {
    first_hit hit = {1, NONE};
    EACH_COLLIDER(id, world, index) sweep_collider(world, &world->colliders.items[id], &hit);
    if (hit.other == NONE) return;

    // The two must end as they met. The other stops too, unless nothing can stop it.
    rigid *other = &world->rigids.items[hit.other];
    const bool stops_too = rigid_is_dynamic(other) && body_is_awake(world, hit.other);
    if (stops_too) stop_at(other, hit.fraction, vec3_zero());
    const vec3 carry = vec3_scale(last_shift(world, hit.other), stops_too ? 0 : 1 - hit.fraction);
    stop_at(&world->rigids.items[index], hit.fraction, carry);
}

void sweep_fast_bodies(cairn_world *world) {
    const cairn_continuous mode = world->settings.continuous;
    if (mode != CAIRN_CONTINUOUS_AUTO && mode != CAIRN_CONTINUOUS_TIME_OF_IMPACT) return;
    for (uint32_t i = 0; i < world->awake_list.count; ++i) {
        const uint32_t index = world->awake_list.items[i];
        if (rigid_is_dynamic(&world->rigids.items[index]) && has_strayed(world, index)) {
            sweep_body(world, index);
        }
    }
}
