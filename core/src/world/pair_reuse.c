#include "world/pair_reuse.h"

/// Manifolds are kept until the bodies have moved by this share of the pair's size. It is half of
/// the margin, so no new point can have come into touch.
#define REUSE_SHARE (0.5f * CONTACT_MARGIN)

/// The same for a delicate pair. An egg goes on rocking by about this much.
#define DELICATE_SHARE 2e-4f

void pair_remember(const pair_view *v, const pair_findings *found) {
    v->pair->is_reusable = found->is_reusable;
    v->pair->is_delicate = found->is_delicate;
    v->pair->is_clear = found->clearance > 0;

    if (v->pair->is_clear) {
        v->pair->parting =
            (plane){found->normal, vec3_dot(found->normal, v->offset) - found->clearance};
    } else {
        v->pair->made_offset = v->offset;
    }
    v->pair->made_orientations[0] = v->a->orientation;
    v->pair->made_orientations[1] = v->b->orientation;
}

/// The small rotation from `then` to `now`, as a vector. For a large one it is the chord, which is
/// still as far as a point at unit distance has moved.
static vec3 turn_since(quat then, quat now) {
    const quat turn = quat_mul(now, quat_conjugate(then));
    return vec3_scale(quat_vector(turn), copysignf(2, turn.w));
}

/// The farthest (m) that the turns move any point of either core.
static float swing_of(const pair_view *v, const pair_change *change) {
    return vec3_length(change->turn_a) * v->a->core_reach +
           vec3_length(change->turn_b) * v->b->core_reach;
}

/// Whether no point moves by more than about `limit`.
static bool is_small(const pair_view *v, const pair_change *change, float limit) {
    const float reach_a = v->a->core_reach, reach_b = v->b->core_reach;
    return vec3_length_squared(change->shift) +
               vec3_length_squared(change->turn_a) * reach_a * reach_a +
               vec3_length_squared(change->turn_b) * reach_b * reach_b <
           limit * limit;
}

/// Its shift means nothing for a pair that is clear.
static pair_change change_since_made(const pair_view *v) {
    const pair *p = v->pair;
    return (pair_change){vec3_sub(v->offset, p->made_offset),
                         turn_since(p->made_orientations[0], v->a->orientation),
                         turn_since(p->made_orientations[1], v->b->orientation)};
}

/// Whether the plane that kept the two apart still will.
static bool is_still_clear(const pair_view *v, const pair_change *coming, float margin) {
    const plane parting = v->pair->parting;
    const pair_change past = change_since_made(v);
    const float gap = vec3_dot(v->offset, parting.normal) - parting.offset - swing_of(v, &past);
    const float travel = swing_of(v, coming) - vec3_dot(coming->shift, parting.normal);
    return gap > float_max(margin, travel * PAST_THE_END);
}

bool pair_reuse(const pair_view *v, manifold_list manifolds, const contact_rules *rules) {
    const pair *p = v->pair;
    if (!p->is_reusable) return false;
    const float size = p->size, time_step = rules->time_step;
    const pair_change coming = {vec3_scale(vec3_sub(v->b->velocity, v->a->velocity), time_step),
                                vec3_scale(v->a->angular_velocity, time_step),
                                vec3_scale(v->b->angular_velocity, time_step)};
    if (p->is_clear) return is_still_clear(v, &coming, contact_margin(rules, size));
    const float limit = (p->is_delicate ? DELICATE_SHARE : REUSE_SHARE) * size;
    if (!is_small(v, &coming, limit)) return false;
    const pair_change past = change_since_made(v);
    if (!is_small(v, &past, limit)) return false;

    EACH_MANIFOLD(m, manifolds) {
        m->closing_speed = 0;
        const wide gaps = wide_add(wide_load(m->made_gaps), manifold_opening(m, &past));
        manifold_set_gaps(m, gaps, size);
        if (manifold_load(m) > 0) continue;
        // One that is about to stop something must first be confirmed.
        const wide closed = wide_scale(manifold_opening(m, &coming), -PAST_THE_END);
        if (wide_any(wide_less(wide_max(gaps, wide_splat(CREEP * size * time_step)), closed)))
            return false;
    }
    return true;
}
