#include "world/pair_update.h"

#include "world/materials.h"
#include "world/one_way.h"
#include "world/pair_reuse.h"
#include "world/rocking.h"
#include "world/touches.h"

/// m/s, of the fastest point whose gap will close in the step, by the time that it has.
static float closing_speed_of(const cairn_world *world, const pair_view *v, const manifold *m,
                              float time_step) {
    const pair_change motion = {vec3_sub(v->b->velocity, v->a->velocity), v->a->angular_velocity,
                                v->b->angular_velocity};
    const wide speeds = wide_negate(manifold_opening(m, &motion));
    const wide gaps = wide_max(wide_load(m->gaps), wide_zero());
    const float fall = (rigid_is_dynamic(v->a) ? v->a->gravity_scale : 0) -
                       (rigid_is_dynamic(v->b) ? v->b->gravity_scale : 0);
    const float pull = fall * vec3_dot(world->settings.gravity, m->normal);
    const wide travel = wide_scale(wide_add(speeds, wide_splat(float_max(pull, 0) * time_step)),
                                   PAST_THE_END * time_step);
    const wide closes = wide_and(wide_less(gaps, travel), wide_less(wide_zero(), speeds));
    const wide squares = wide_add_mul(wide_mul(speeds, speeds), gaps, wide_splat(2 * pull));
    return sqrtf(float_max(wide_greatest(wide_and(squares, closes)), 0));
}

/// Each old manifold hands its load to the new one that faces most nearly the same way, if any is
/// within 45°. One that was foreseen to close faster than `blow` (m/s) does not: its load is over,
/// and starting from it would throw the bodies apart. Returns how many old ones there are.
static uint32_t hand_on_loads(manifold_list old, manifold *made, uint32_t count, float blow) {
    uint32_t old_count = 0;
    EACH_MANIFOLD(m, old) {
        ++old_count;
        if (m->is_predicted && m->closing_speed > blow) continue;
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
    moving_pair moving = {moving_shape_of(world, v->collider_a, v->a),
                          moving_shape_of(world, v->collider_b, v->b), v->offset};
    transform exact;
    if (shape_is_plane(
            moving.b.shape)) { // Far along it, what rounding took from the offset counts.
        exact = *moving.b.placement;
        exact.translation = vec3_add(
            exact.translation, position_sub(v->b->center, position_add(v->a->center, v->offset)));
        moving.b.placement = &exact;
    }
    const manifold_list old = pair_manifolds(world, v->pair);
    pair_findings found;
    if (!narrow_phase_collide(&moving, rules, old, &v->pair->cache, &worker->narrow, heap,
                              &found)) {
        return false;
    }
    uint32_t count = worker->narrow.touches.count;
    if (v->pair->is_one_way) {
        count = one_way_choose(world, v->pair, worker->narrow.touches.items, count, found.size);
        found.is_reusable &= !v->pair->is_passing;
    }
    v->pair->size = found.size;
    if (count > 0 || old.first != NONE) {
        if (!ARRAY_RESERVE(heap, &worker->fresh, (size_t)worker->fresh.count + count + 1))
            return false;
        manifold *made = &worker->fresh.items[worker->fresh.count];
        for (uint32_t i = 0; i < count; ++i) {
            manifold_make(&made[i], &worker->narrow.touches.items[i], found.size);
            material_set(world, v, &made[i]);
            if (rocking_lead(world, v, &made[i])) found.is_reusable = false;
            made[i].closing_speed = closing_speed_of(world, v, &made[i], rules->time_step);
        }
        const float blow = 2 * contact_margin(rules, found.size) / rules->time_step;
        const uint32_t old_count = hand_on_loads(old, made, count, blow);
        for (uint32_t i = 0; i < count; ++i) {
            manifold_take_up_load(&made[i], found.size);
            if (v->pair->has_live_material) material_follow(world, v, &made[i]);
        }
        if (!ARRAY_RESERVE(heap, &worker->notes, (size_t)worker->notes.count + count + old_count)) {
            return false;
        }
        replace_manifolds(world, worker, id, count);
    }
    pair_remember(v, &found);
    return true;
}

static bool refresh_manifolds(cairn_world *world, pair_worker *worker, uint32_t id,
                              const pair_view *v, const contact_rules *rules) {
    const manifold_list kept = pair_manifolds(world, v->pair);
    if (!pair_reuse(v, kept, rules)) return collide(world, worker, id, v, rules);
    if (v->pair->has_live_material) {
        EACH_MANIFOLD(m, kept) material_follow(world, v, m);
    }
    return true;
}

static bool note(const cairn_world *world, pair_worker *worker, note_kind kind, uint32_t id) {
    return ARRAY_PUSH(&world->allocator, &worker->notes, ((pair_note){.kind = kind, .pair = id}));
}

bool pair_update(cairn_world *world, pair_worker *worker, uint32_t id, const contact_rules *rules) {
    const cairn_allocator *heap = &world->allocator;
    pair *p = pair_at(world, id);
    const pair_view v = pair_view_of(world, p);
    if ((v.a->has_new_box || v.b->has_new_box) &&
        !broad_phase_overlaps(&world->broad_phase, p->colliders[0], p->colliders[1])) {
        return note(world, worker, NOTE_PARTED, id);
    }

    const uint32_t fresh_before = worker->fresh.count;

    if (!p->is_muted && !p->is_sensor && !refresh_manifolds(world, worker, id, &v, rules))
        return false;

    for (uint32_t i = p->first_manifold; i != NONE; i = manifold_at(&world->manifolds, i)->next) {
        const pair_note contact = {NOTE_CONTACT, id,
                                   contact_link(world, p, manifold_at(&world->manifolds, i), i)};
        if (!ARRAY_PUSH(heap, &worker->notes, contact)) return false;
    }
    const bool has_fresh = worker->fresh.count > fresh_before;
    const bool has_any = has_fresh || p->first_manifold != NONE;
    const bool is_watched =
        has_any ? has_fresh || !touch_is_settled(world, p) : p->is_touching || p->is_sensor;
    if (is_watched && !note(world, worker, NOTE_WATCH, id)) return false;
    return has_any || body_is_awake(world, p->bodies[0]) || body_is_awake(world, p->bodies[1]) ||
           note(world, worker, NOTE_IDLE, id);
}
