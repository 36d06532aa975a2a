#include "world/contacts.h"

#include "solve/tune.h"
#include "world/pairs.h"
#include "world/sleep.h"

/// Manifolds are kept until the bodies have moved by this share of the pair's size. It is half of
/// the margin, so no new point can have come into touch.
#define REUSE_SHARE (TUNE(REUSE, 0.5f) * CONTACT_MARGIN)

/// All that is looked up about one pair.
typedef struct {
    pair *pair;
    const collider *collider_a, *collider_b;
    const shape *shape_a, *shape_b;
    const rigid *a, *b;
    vec3 offset;
    float size;
} pair_view;

static pair_view view_of(cairn_world *world, pair *p) {
    pair_view v = {.pair = p,
                   .collider_a = &world->colliders.items[p->colliders[0]],
                   .collider_b = &world->colliders.items[p->colliders[1]],
                   .a = &world->rigids.items[p->bodies[0]],
                   .b = &world->rigids.items[p->bodies[1]]};
    v.shape_a = collider_shape(world, v.collider_a);
    v.shape_b = collider_shape(world, v.collider_b);
    v.offset = position_sub(v.b->center, v.a->center);
    v.size = float_min(v.shape_a->inner_radius, v.shape_b->inner_radius);
    return v;
}

/// The small rotation from `then` to `now`, as a vector.
static vec3 turn_since(quat then, quat now) {
    const quat turn = quat_mul(now, quat_conjugate(then));
    return vec3_scale(quat_vector(turn), turn.w < 0 ? -2.0f : 2.0f);
}

/// Whether no point moves by more than about `limit`.
static bool is_small(const pair_view *v, const pair_change *change, float limit) {
    const float reach_a = v->collider_a->reach, reach_b = v->collider_b->reach;
    return vec3_length_squared(change->shift) +
               vec3_length_squared(change->turn_a) * reach_a * reach_a +
               vec3_length_squared(change->turn_b) * reach_b * reach_b <
           limit * limit;
}

/// A pair that has barely moved keeps its normals and arms, and only its gaps change.
static bool reuse(cairn_world *world, const pair_view *v, float time_step) {
    const pair *p = v->pair;
    if (!p->is_reusable) return false;
    const pair_change coming = {vec3_scale(vec3_sub(v->b->velocity, v->a->velocity), time_step),
                                vec3_scale(v->a->angular_velocity, time_step),
                                vec3_scale(v->b->angular_velocity, time_step)};
    if (!is_small(v, &coming, REUSE_SHARE * v->size)) return false;
    const pair_change past = {vec3_sub(v->offset, p->made_offset),
                              turn_since(p->made_orientations[0], v->a->orientation),
                              turn_since(p->made_orientations[1], v->b->orientation)};
    if (!is_small(v, &past, REUSE_SHARE * v->size)) return false;

    for (uint32_t i = p->first_manifold; i != NONE; i = world->manifolds.items[i].next) {
        manifold *m = &world->manifolds.items[i];
        const wide gaps = wide_add(wide_load(m->made_gaps), manifold_opening(m, &past));
        wide_store(m->gaps, gaps);
        if (manifold_load(m) > 0) continue;
        // One that is about to stop something must first be confirmed.
        const wide ahead = wide_add(wide_max(gaps, wide_zero()), manifold_opening(m, &coming));
        if (wide_least(ahead) < -0.01f * GRAZE * v->size) return false;
    }
    return true;
}

/// Rolling resistance acts on the radius of whatever rolls.
static float rolling_radius(const pair_view *v) {
    const float a = rigid_is_dynamic(v->a) ? v->shape_a->inner_radius : FLT_MAX;
    const float b = rigid_is_dynamic(v->b) ? v->shape_b->inner_radius : FLT_MAX;
    const float round =
        float_max(a < FLT_MAX ? v->shape_a->radius : 0, b < FLT_MAX ? v->shape_b->radius : 0);
    return round > 0 ? round : float_min(a, b);
}

static void set_material(manifold *m, const pair_view *v) {
    const cairn_material *a = &v->collider_a->material, *b = &v->collider_b->material;
    m->friction = a->friction == b->friction ? a->friction : sqrtf(a->friction * b->friction);
    m->restitution = float_max(a->restitution, b->restitution);
    const float rolling = float_max(a->rolling_resistance, b->rolling_resistance);
    m->rolling_lever = rolling > 0 ? rolling * rolling_radius(v) : 0;
}

/// Each old manifold hands its load to the new one that faces most nearly the same way.
static void hand_on_loads(manifold *pool, uint32_t first_old, uint32_t first_new) {
    for (uint32_t old = first_old; old != NONE; old = pool[old].next) {
        uint32_t heir = NONE;
        float best = 0.7f;
        for (uint32_t i = first_new; i != NONE; i = pool[i].next) {
            const float cosine = vec3_dot(pool[i].normal, pool[old].normal);
            if (cosine <= best) continue;
            best = cosine;
            heir = i;
        }
        if (heir != NONE) manifold_inherit(&pool[heir], &pool[old]);
    }
}

static moving_shape moving_shape_of(const collider *c, const shape *s, const rigid *r) {
    return (moving_shape){s, c->placement, r->velocity, r->angular_velocity, c->reach};
}

static bool collide(cairn_world *world, const pair_view *v, const contact_rules *rules) {
    pair *p = v->pair;
    const moving_pair moving = {moving_shape_of(v->collider_a, v->shape_a, v->a),
                                moving_shape_of(v->collider_b, v->shape_b, v->b), v->offset};
    const manifold_list previous = {world->manifolds.items, p->first_manifold};
    narrow_scratch *found = &world->narrow;
    if (!narrow_phase_collide(&moving, rules, previous, &p->cache, found, &world->allocator) ||
        !POOL_RESERVE(&world->allocator, &world->manifolds, found->touches.count)) {
        return false;
    }
    p->is_reusable = true;
    p->made_offset = v->offset;
    p->made_orientations[0] = v->a->orientation;
    p->made_orientations[1] = v->b->orientation;

    uint32_t first = NONE;
    for (uint32_t i = 0; i < found->touches.count; ++i) {
        const uint32_t id = POOL_TAKE(&world->manifolds);
        manifold *m = &world->manifolds.items[id];
        manifold_make(m, &found->touches.items[i], v->size);
        set_material(m, v);
        p->is_reusable &= !m->is_predicted;
        m->next = first;
        first = id;
    }
    hand_on_loads(world->manifolds.items, p->first_manifold, first);
    pair_drop_manifolds(world, p);
    p->first_manifold = first;
    return true;
}

static bool list_contacts(cairn_world *world, const pair *p) {
    for (uint32_t i = p->first_manifold; i != NONE; i = world->manifolds.items[i].next) {
        const link_kind kind = world->manifolds.items[i].count > 1 ? LINK_PATCH : LINK_POINT;
        const body_link link = {p->bodies[0], p->bodies[1], i, kind};
        if (!ARRAY_PUSH(&world->allocator, &world->links, link)) return false;
    }
    return true;
}

static bool update_pair(cairn_world *world, uint32_t id, const contact_rules *rules) {
    pair *p = &world->pairs.items[id];
    if (!broad_phase_overlaps(&world->broad_phase, p->colliders[0], p->colliders[1])) {
        pair_destroy(world, id);
        return true;
    }
    p->last_update = world->update_count;
    const pair_view v = view_of(world, p);
    if (!p->is_muted && !reuse(world, &v, rules->time_step) && !collide(world, &v, rules)) {
        return false;
    }
    const bool is_awake[2] = {body_is_awake(world, p->bodies[0]),
                              body_is_awake(world, p->bodies[1])};
    if (p->first_manifold == NONE) {
        if (!is_awake[0] && !is_awake[1]) bitset_remove(&world->active_pairs, id);
        return true;
    }
    if (!is_awake[0] && rigid_is_dynamic(v.a)) body_wake(world, p->bodies[0]);
    if (!is_awake[1] && rigid_is_dynamic(v.b)) body_wake(world, p->bodies[1]);
    return list_contacts(world, p);
}

bool contacts_update(cairn_world *world) {
    const contact_rules rules = world_contact_rules(world);
    world->links.count = 0;
    world->narrow.searches = (cairn_search_counts){0};
    ++world->update_count;
    // Waking an island makes its pairs active, some of them behind the place that the walk has
    // reached. Another walk takes those.
    uint32_t awake_before;
    do {
        awake_before = world->awake_count;
        BITSET_EACH(id, &world->active_pairs) {
            if (world->pairs.items[id].last_update == world->update_count) continue;
            if (!update_pair(world, id, &rules)) return false;
        }
    } while (world->awake_count != awake_before);
    world->contact_count = world->links.count;
    return true;
}
