#include "world/pair_update.h"

#include "world/pair_reuse.h"

/// Rolling resistance acts on the radius of whatever rolls.
static float rolling_radius(const pair_view *v, const moving_pair *moving) {
    float round = 0, thinnest = FLT_MAX;
    for (int side = 0; side < 2; ++side) {
        if (!rigid_is_dynamic(side == 0 ? v->a : v->b)) continue;
        const shape *s = side == 0 ? moving->a.shape : moving->b.shape;
        round = float_max(round, s->radius);
        thinnest = float_min(thinnest, s->inner_radius);
    }
    return round > 0 ? round : thinnest;
}

static void set_material(manifold *m, const pair_view *v, const moving_pair *moving) {
    const cairn_material *a = &v->collider_a->surface.material,
                         *b = &v->collider_b->surface.material;
    m->friction = a->friction == b->friction ? a->friction : sqrtf(a->friction * b->friction);
    m->restitution = float_max(a->restitution, b->restitution);
    const float rolling = float_max(a->rolling_resistance, b->rolling_resistance);
    m->rolling_lever = rolling > 0 ? rolling * rolling_radius(v, moving) : 0;
}

/// Each old manifold hands its load to the new one that faces most nearly the same way, if any is
/// within 45°. Returns how many old ones there are.
static uint32_t hand_on_loads(manifold_list old, manifold *made, uint32_t count) {
    uint32_t old_count = 0;
    EACH_MANIFOLD(m, old) {
        ++old_count;
        manifold *heir = NULL;
        float best = 0.7f;
        for (uint32_t k = 0; k < count; ++k) {
            const float cosine = vec3_dot(made[k].normal, m->normal);
            if (cosine <= best) continue;
            best = cosine;
            heir = &made[k];
        }
        if (heir) manifold_inherit(heir, m);
    }
    return old_count;
}

static body_link contact_link(const cairn_world *world, const pair *p, const manifold *m,
                              uint32_t index) {
    const vec3 gravity = world->settings.gravity;
    const float down = vec3_dot(m->normal, gravity);
    body_link link = link_between(world->rigids.items, p->bodies[0], p->bodies[1]);
    link.index = index;
    link.kind = m->count > 1 ? LINK_PATCH : LINK_POINT;
    link.is_ground = down * down >= 0.1f * vec3_length_squared(gravity);
    link.is_loaded = manifold_load(m) > 0;
    link.is_flat = m->count > 2 && m->twist_radius > 0;
    link.is_bouncy = m->restitution > 0;
    link.has_extras = m->rolling_lever > 0 || m->has_belt;
    link.is_driven |= m->has_belt;
    return link;
}

/// Puts the manifolds past the end of `fresh` into the places of the pair's old ones. Those that
/// find none stay in `fresh`. There must be room for the notes.
static void replace_manifolds(cairn_world *world, pair_worker *worker, uint32_t id,
                              uint32_t count) {
    pair *p = pair_at(world, id);
    const manifold *made = &worker->fresh.items[worker->fresh.count];
    uint32_t *place = &p->first_manifold;
    while (*place != NONE && count > 0) {
        manifold *m = manifold_at(&world->manifolds, *place);
        const uint32_t next = m->next;
        *m = made[--count];
        m->next = next;
        place = &m->next;
    }
    for (uint32_t i = *place; i != NONE; i = manifold_at(&world->manifolds, i)->next) {
        worker->notes.items[worker->notes.count++] = (pair_note){NOTE_DROP, id, {.index = i}};
    }
    *place = NONE;
    for (uint32_t i = 0; i < count; ++i) {
        worker->notes.items[worker->notes.count++] = (pair_note){
            NOTE_NEW_CONTACT, id, contact_link(world, p, &made[i], worker->fresh.count++)};
    }
}

static moving_shape moving_shape_of(const cairn_world *world, const collider *c, const rigid *r) {
    return (moving_shape){collider_shape(world, c), &c->placement, r->velocity, r->angular_velocity,
                          c->reach};
}

static bool collide(cairn_world *world, pair_worker *worker, uint32_t id, const pair_view *v,
                    const contact_rules *rules) {
    const cairn_allocator *heap = &world->allocator;
    const moving_pair moving = {moving_shape_of(world, v->collider_a, v->a),
                                moving_shape_of(world, v->collider_b, v->b), v->offset};
    const manifold_list old = pair_manifolds(world, v->pair);
    pair_findings found;
    if (!narrow_phase_collide(&moving, rules, old, &v->pair->cache, &worker->narrow, heap,
                              &found)) {
        return false;
    }
    const uint32_t count = worker->narrow.touches.count;
    if (count > 0 || old.first != NONE) {
        if (!ARRAY_RESERVE(heap, &worker->fresh, (size_t)worker->fresh.count + count + 1))
            return false;
        manifold *made = &worker->fresh.items[worker->fresh.count];
        for (uint32_t i = 0; i < count; ++i) {
            manifold_make(&made[i], &worker->narrow.touches.items[i], found.size);
            set_material(&made[i], v, &moving);
            made[i].radii[0] = moving.a.shape->radius;
            made[i].radii[1] = moving.b.shape->radius;
        }
        const uint32_t old_count = hand_on_loads(old, made, count);
        for (uint32_t i = 0; i < count; ++i) manifold_take_up_load(&made[i], found.size);
        if (!ARRAY_RESERVE(heap, &worker->notes, (size_t)worker->notes.count + count + old_count)) {
            return false;
        }
        replace_manifolds(world, worker, id, count);
    }
    pair_remember(v, &found);
    return true;
}

bool pair_update(cairn_world *world, pair_worker *worker, uint32_t id, const contact_rules *rules) {
    const cairn_allocator *heap = &world->allocator;
    pair *p = pair_at(world, id);
    const pair_view v = pair_view_of(world, p);
    if ((v.a->has_new_box || v.b->has_new_box) &&
        !broad_phase_overlaps(&world->broad_phase, p->colliders[0], p->colliders[1])) {
        return ARRAY_PUSH(heap, &worker->notes, ((pair_note){.kind = NOTE_PARTED, .pair = id}));
    }

    const uint32_t fresh_before = worker->fresh.count;

    const bool is_known = p->is_muted || pair_reuse(&v, pair_manifolds(world, p), rules);
    if (!is_known && !collide(world, worker, id, &v, rules)) return false;

    for (uint32_t i = p->first_manifold; i != NONE; i = manifold_at(&world->manifolds, i)->next) {
        const pair_note note = {NOTE_CONTACT, id,
                                contact_link(world, p, manifold_at(&world->manifolds, i), i)};
        if (!ARRAY_PUSH(heap, &worker->notes, note)) return false;
    }
    const bool touches = p->first_manifold != NONE || worker->fresh.count > fresh_before;
    return touches || body_is_awake(world, p->bodies[0]) || body_is_awake(world, p->bodies[1]) ||
           ARRAY_PUSH(heap, &worker->notes, ((pair_note){.kind = NOTE_IDLE, .pair = id}));
}
