#include "collide/predict.h"

#include "collide/curved_touch.h"

// A speculative contact is a plane that the bodies may reach but not cross. The plane of their
// present nearest points also stops things that would have missed: a bullet that passes a plate's
// edge, a ball that rolls up to a seam. So before a new plane may stop anything, the pair is
// followed ahead in time. It is a hit only if they really sink in by more than a graze, and then
// the contact is the one of that moment.

enum { MAX_ADVANCES = 32 };

/// rad in a step. Up to this, points are taken to move in straight lines.
#define SLOW_TURN 0.3f

/// The cosine between normals that are one plane's.
#define SAME_PLANE 0.999999f

/// Whether the contact is the continuation of one that bore a load.
static bool is_established(const encounter *e, vec3 normal, manifold_list previous) {
    const float cosine = e->moving->b.shape->mesh ? 0.9999f : 0.98f;
    EACH_MANIFOLD(m, previous) {
        if (m->is_predicted || manifold_load(m) == 0) continue;
        if (vec3_dot(m->normal, normal) > cosine) return true;
    }
    return false;
}

static bool turns_slowly(const moving_shape *s, float lever, float time_step) {
    return vec3_length(s->angular_velocity) * lever * time_step <= SLOW_TURN * s->reach;
}

/// s, until the pair could have sunk in by `depth`. By its points' speeds when they are a fair
/// guide, and else by a bound that cannot overshoot (Mirtich's conservative advancement).
static float time_to_sink(const encounter *e, const touch *t, float depth, bool is_linear) {
    if (!is_linear || t->patch.count == 0) {
        const float closing = encounter_closing_speed(e, &e->axis);
        return closing > 0 ? (e->axis.gap + depth) / closing : FLT_MAX;
    }
    float soonest = FLT_MAX;
    for (uint32_t i = 0; i < t->patch.count; ++i) {
        const float closing = -touch_parting_speed(t, e->moving, i);
        const float room = float_max(t->patch.points[i].gap, -0.5f * depth) + depth;
        if (closing > 0) soonest = float_min(soonest, room / closing);
    }
    return soonest;
}

static bool would_stop(const encounter *e, const touch *t, float time_step) {
    for (uint32_t i = 0; i < t->patch.count; ++i) {
        const float closing = -touch_parting_speed(t, e->moving, i);
        if (closing > CREEP * e->pair.size && closing * time_step > t->patch.points[i].gap)
            return true;
    }
    return false;
}

/// Sets each gap to what it must be now in order to close as found at `time`. Given a `safe_time`,
/// it widens them so that none closes sooner.
static void rewind_gaps(touch *t, const moving_pair *moving, float time, float safe_time) {
    for (uint32_t i = 0; i < t->patch.count; ++i) {
        const float closing = -touch_parting_speed(t, moving, i);
        float *gap = &t->patch.points[i].gap;
        *gap = float_max(*gap + closing * time, float_max(closing * safe_time, 0));
    }
}

/// Whether a body stays over a triangle's plane, which is all that it could hit.
static bool skims_plane(const encounter *e, float time_step) {
    if (!e->moving->b.shape->mesh) return false;
    const float closing = float_max(encounter_closing_speed(e, &e->triangle.plane), 0);
    return e->triangle.plane.gap - closing * time_step > -GRAZE * e->pair.size;
}

/// Whether the plane of a near miss leans against the motion, so that it would lift the body.
static bool is_ramp(const encounter *e, const touch *t, float speed) {
    const vec3 velocity = vec3_sub(e->moving->b.velocity, e->moving->a.velocity);
    return -vec3_dot(velocity, t->patch.normal) > 0.002f * speed + CREEP * e->pair.size;
}

/// A hull's axis is followed from step to step, so on a flush floor it can stay with the side of a
/// tile after the top has become the shallower way out. Making sure is slow, and only a box or
/// something at rest is likely to be such a floor.
static bool may_be_floor(const encounter *e) {
    const moving_pair *moving = e->moving;
    const bool is_followed = moving->b.shape->curved ? e->pair.a.hull != NULL
                                                     : moving->a.shape->type == CAIRN_SHAPE_HULL &&
                                                           moving->b.shape->hull;
    if (!is_followed) return false;
    return e->pair.a.is_box || e->pair.b.is_box || vec3_is_zero(moving->a.velocity) ||
           vec3_is_zero(moving->b.velocity);
}

static bool follow(encounter *e, float time_step, float margin, float reach, bool is_linear,
                   touch *present) {
    // A slow pair is followed past the end of the step, or it would never be seen to clear a seam.
    const moving_pair *moving = e->moving;
    const float speed = vec3_length(vec3_sub(moving->b.velocity, moving->a.velocity));
    const float horizon = float_max(time_step, 0.5f * e->pair.size / (speed + e->spin_speed));
    const float graze = GRAZE * e->pair.size;
    const bool is_near = e->axis.gap <= margin && present->patch.count > 0;

    touch later = *present;
    bool hits = true; // If it is still closing in after every advance, it had better be stopped.
    for (int advance = 0; advance < MAX_ADVANCES; ++advance) {
        const float wait = time_to_sink(e, &later, graze, is_linear);
        if (e->time == horizon || wait == FLT_MAX) {
            hits = false;
            break;
        }
        encounter_seek(e, float_min(e->time + wait, horizon));
        later.patch.count = 0;
        if (encounter_measure(e, reach) < -0.5f * graze && may_be_floor(e))
            encounter_measure_afresh(e, reach);
        if (e->axis.gap <= (is_linear ? reach : margin)) {
            encounter_touch(e, reach, &later);
        }
        if (e->axis.gap < -0.5f * graze) break;
    }

    const bool is_same_plane = vec3_dot(later.patch.normal, present->patch.normal) > SAME_PLANE;
    if (is_near && is_linear && later.patch.count > 0 && is_same_plane) return true;
    if (hits && e->time > time_step && later.patch.count > 0) return is_near;
    if (!hits && (e->axis.gap > margin || is_ramp(e, &later, speed))) return false;
    if (hits && later.patch.count == 0) encounter_touch(e, reach, &later);
    rewind_gaps(&later, moving, e->time, hits ? 0 : time_step);
    *present = later;
    return later.patch.count > 0;
}

typedef enum { OFF_FLOOR, OVER_FLOOR, ON_FLOOR } footing;

/// Whether a curved solid stays over the plane of a triangle that has no ridge, or bears on it. The
/// plane is then all that it can meet, and is far quicker to measure.
static footing footing_of(encounter *e, float time_step, manifold_list previous) {
    if (!e->pair.a.curved || !e->moving->b.shape->mesh) return OFF_FLOOR;
    triangle_measure_plane(&e->pair, e->moving->a.shape->centroid, &e->triangle);
    if (!triangle_is_hollow(&e->pair, &e->triangle)) return OFF_FLOOR;
    e->axis = e->triangle.plane;
    const vec3 normal = mat3_apply(&e->placement_a.rotation, e->axis.normal);
    if (fabsf(e->axis.gap) < GRAZE * e->pair.size && is_established(e, normal, previous))
        return ON_FLOOR;
    return skims_plane(e, time_step) ? OVER_FLOOR : OFF_FLOOR;
}

bool predict_touch(encounter *e, const contact_rules *rules, manifold_list previous,
                   touch *out_touch) {
    const moving_pair *moving = e->moving;
    const float time_step = contact_lookahead(rules) * PAST_THE_END;
    const float margin = contact_margin(rules, e->pair.size);
    const float speed = vec3_length(vec3_sub(moving->b.velocity, moving->a.velocity));
    const float farthest = margin + (speed + e->spin_speed) * time_step;
    const float graze = GRAZE * e->pair.size;
    const footing stance = footing_of(e, time_step, previous);
    const bool is_floor = stance != OFF_FLOOR;
    const bool is_sunk = !is_floor && encounter_measure(e, farthest) < -0.5f * graze;
    if (is_sunk && previous.first == NONE && may_be_floor(e)) encounter_measure_afresh(e, farthest);
    const float gap = e->axis.gap;
    if (gap > farthest) return false;
    const float travel = float_max(encounter_closing_speed(e, &e->axis), 0) * time_step;
    if (gap > float_max(margin, travel)) return false;

    if (stance == ON_FLOOR &&
        curved_touch_lead_line(e, rules->time_step, margin + travel, out_touch)) {
        return out_touch->patch.count > 0;
    }
    encounter_touch(e, margin + travel, out_touch);
    const bool has_points = out_touch->patch.count > 0;
    if (has_points && gap <= graze && previous.first != NONE &&
        curved_touch_lead_turning(e, rules->time_step, margin + travel, out_touch)) {
        return true;
    }
    if (has_points && gap <= margin && is_established(e, out_touch->patch.normal, previous)) {
        if (pair_is_curved(&e->pair))
            curved_touch_lead(e, rules->time_step, margin + travel, out_touch);
        return true;
    }
    if (rules->continuous != CAIRN_CONTINUOUS_AUTO || gap < -graze) return has_points;

    const bool is_linear = turns_slowly(&moving->a, e->lever_a, time_step) &&
                           turns_slowly(&moving->b, e->lever_b, time_step);
    const bool is_harmless = is_linear && has_points
                                 ? !would_stop(e, out_touch, time_step)
                                 : time_to_sink(e, out_touch, 0, false) > time_step;
    if (is_harmless || is_floor || skims_plane(e, time_step))
        return has_points && e->axis.gap <= margin;
    return follow(e, time_step, margin, margin + travel, is_linear, out_touch);
}

/// m, the least gap after `time`, if each point keeps its speed.
static float least_gap_after(const touch *t, const moving_pair *moving, float time) {
    float least = FLT_MAX;
    for (uint32_t i = 0; i < t->patch.count; ++i) {
        least = float_min(least, t->patch.points[i].gap + touch_parting_speed(t, moving, i) * time);
    }
    return least;
}

bool predict_next_touch(encounter *e, const contact_rules *rules, const touch *first,
                        touch *out_touch) {
    const float time_step = rules->time_step, depth = 0.15f * e->pair.size;
    if (e->spin_speed * time_step < 0.5f * e->pair.size) return false;
    if (rules->continuous != CAIRN_CONTINUOUS_AUTO || first->is_predicted) return false;
    encounter_seek(e, 0);
    const float time = encounter_advance(e, time_step, depth);
    if (time >= time_step || least_gap_after(first, e->moving, time) < e->axis.gap + 0.5f * depth)
        return false;
    encounter_touch(e, contact_margin(rules, e->pair.size), out_touch);
    rewind_gaps(out_touch, e->moving, time, 0);
    return out_touch->patch.count > 0;
}
