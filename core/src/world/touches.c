#include "world/touches.h"

#include "world/ends.h"
#include "world/events.h"
#include "world/paths.h"

/// As shares of a pair's size: it begins to touch within the first gap, and goes on within the
/// second, so that trembling makes no events.
#define MEETING_GAP 0.002f
#define PARTING_GAP 0.02f

static bool is_near(const pair *p, const manifold *m) {
    const float widest = (p->is_touching ? PARTING_GAP : MEETING_GAP) * p->size;
    return wide_any(wide_less_equal(wide_load(m->gaps), wide_splat(widest)));
}

static bool touches(const pair *p, const manifold *m) { return m->impulse > 0 || is_near(p, m); }

static bool is_struck(const cairn_world *world, const manifold *m) {
    return m->closing_speed > world->settings.hit_speed;
}

bool touch_is_settled(const cairn_world *world, const pair *p) {
    bool holds = false;
    EACH_MANIFOLD(m, pair_manifolds(world, p)) {
        if (!p->is_touching || is_struck(world, m)) return false;
        holds |= is_near(p, m);
    }
    return holds;
}

void touches_update(cairn_world *world) {
    for (uint32_t i = 0; i < world->watched_pairs.count; ++i) {
        const uint32_t id = world->watched_pairs.items[i];
        const pair *p = pair_at(world, id);
        if (p->is_sensor) continue;
        bool is_touching = false, is_hit = false;
        EACH_MANIFOLD(m, pair_manifolds(world, p)) {
            is_touching |= touches(p, m);
            is_hit |= m->impulse > 0 && is_struck(world, m);
        }
        events_set_touching(world, id, is_touching);
        if (is_hit) events_note(world, CAIRN_EVENT_HIT, p->colliders, id);
    }
}

/// Measured from a body that holds still if there is one, and else as of the moment of impact.
static position point_of(const cairn_world *world, const pair *p, const manifold *m) {
    const int side = !body_is_awake(world, p->bodies[1]);
    const uint32_t index = p->bodies[side];
    const float gap = float_max(wide_least(wide_load(m->gaps)), 0);
    const float time = m->closing_speed > 0 ? gap / m->closing_speed : 0;
    const vec3 arm = vec3_add_scaled(side == 0 ? m->arm_a : m->arm_b,
                                     world->bodies.items[index].expected_velocity, time);
    return position_add(start_of(world, index), arm);
}

void touch_describe(const cairn_world *world, const pair *p, cairn_event *event) {
    const manifold *chief = NULL;
    EACH_MANIFOLD(m, pair_manifolds(world, p)) {
        if (!touches(p, m)) continue;
        if (!chief || m->impulse > chief->impulse) chief = m;
        event->impulse += m->impulse;
        event->speed = float_max(event->speed, m->closing_speed);
    }
    if (!chief) return;
    event->point = point_of(world, p, chief);
    event->normal =
        p->bodies[0] == event->body_a.index ? chief->normal : vec3_negate(chief->normal);
}

cairn_result cairn_body_get_contacts(const cairn_world *world, cairn_body_id id,
                                     cairn_contact *out_contacts, uint32_t capacity,
                                     uint32_t *out_count) {
    if (!body_exists(world, id)) return CAIRN_STALE_HANDLE;
    uint32_t count = 0;
    EACH_PAIR_END(end, world, id.index) {
        const pair *p = pair_at(world, end_owner(end));
        if (!p->is_touching) continue;
        cairn_contact contact = {.other = body_id_of(world, pair_far_body(world, end)),
                                 .child = world->colliders.items[p->colliders[end % 2]].child,
                                 .other_child =
                                     world->colliders.items[p->colliders[end_far_side(end)]].child,
                                 .is_overlap = p->is_sensor};
        if (p->is_sensor && count++ < capacity) out_contacts[count - 1] = contact;
        EACH_MANIFOLD(m, pair_manifolds(world, p)) {
            if (!touches(p, m) || count++ >= capacity) continue;
            const bool is_on_b = !rigid_is_dynamic(&world->rigids.items[p->bodies[1]]);
            contact.point = position_add(world->rigids.items[p->bodies[is_on_b]].center,
                                         is_on_b ? m->arm_b : m->arm_a);
            contact.normal = end % 2 == 1 ? m->normal : vec3_negate(m->normal);
            contact.force = m->impulse / (float)world->settings.time_step;
            out_contacts[count - 1] = contact;
        }
    }
    *out_count = count;
    return CAIRN_OK;
}
