// A pass over contacts: pressing, then friction.
#include "solve/contact_press.h"
#include "solve/spread.h"

/// The vector, shortened to `limit` if it is longer.
FORCE_INLINE wide3 limited(wide3 v, wide length_squared, wide limit) {
    const wide length = wide_sqrt(wide_max(length_squared, wide_splat(FLT_MIN)));
    return wide3_scale(v, wide_min(wide_splat(1), wide_div(limit, length)));
}

FORCE_INLINE wide slide_squared(wide3 v, bool is_patch) {
    return is_patch ? wide3_dot(v, v) : wide_add_mul(wide_mul(v.x, v.x), v.y, v.y);
}

// Friction sticks if the impulse that stops the sliding is within Coulomb's limit. If not, it must
// oppose the sliding exactly, in any direction. A step straight against the sliding, cut back to
// the limit, converges to that; the sticking impulse, cut back, would not. Returns what it adds.
FORCE_INLINE wide3 rub(const contact_batch *c, wide3 *total, wide3 sliding, wide limit,
                       bool is_patch) {
    const wide3 old = *total;
    const wide_symmetric *m = &c->slide_mass;
    const wide3 stop =
        is_patch ? wide_symmetric_apply(m, sliding)
                 : (wide3){wide_add_mul(wide_mul(m->xx, sliding.x), m->xy, sliding.y),
                           wide_add_mul(wide_mul(m->xy, sliding.x), m->yy, sliding.y), wide_zero()};
    const wide3 stuck = wide3_sub(old, stop), slid = wide3_sub_scaled(old, sliding, c->slide_step);
    const wide sticks = wide_less_equal(slide_squared(stuck, is_patch), wide_mul(limit, limit));
    const wide3 next =
        wide3_select(sticks, stuck, limited(slid, slide_squared(slid, is_patch), limit));
    total->x = next.x;
    total->y = next.y;
    if (is_patch) total->z = next.z;
    return wide3_sub(next, old);
}

FORCE_INLINE void apply(const contact_batch *c, motion_row *motions, wide3 pressed,
                        const wide3 *rubbed, bool is_patch) {
    wide3 impulse = wide3_scale(c->normal, pressed.x);
    if (rubbed) {
        impulse = wide3_add_scaled(wide3_add_scaled(impulse, c->tangent, rubbed->x), c->bitangent,
                                   rubbed->y);
    }
    if (!is_patch) {
        apply_impulse(&c->ends, motions, impulse, NULL);
        return;
    }
    wide3 couple = wide3_add_scaled(wide3_scale(c->tangent, pressed.y), c->bitangent, pressed.z);
    if (rubbed) couple = wide3_add_scaled(couple, c->normal, wide_mul(rubbed->z, c->twist_radius));
    apply_impulse(&c->ends, motions, impulse, &couple);
}

static void resist_rolling(const contact_batch *c, motion_row *motions, wide3 *total, wide load) {
    const wide3 old = *total, rolling = relative_motion(&c->ends, motions).angular;
    const wide3 stopped = wide3_sub_scaled(old, rolling, c->rolling_step);
    *total = limited(stopped, wide3_dot(stopped, stopped), wide_mul(c->rolling_lever, load));
    const wide3 couple = wide3_sub(*total, old);
    apply_impulse(&c->ends, motions, wide3_zero(), &couple);
}

FORCE_INLINE void solve_batch(const contact_batch *c, motion_row *motions, batch_points p,
                              wide3 *friction, const contact_goal *goal, tally *sum,
                              bool has_friction, bool is_patch) {
    const wide_motion relative = relative_motion(&c->ends, motions);
    const wide3 pressing = pressing_of(c, relative);
    wide3 pressed = wide3_zero();
    wide work, load;
    if (is_patch) {
        pressed = press_patch(c, p, pressing, goal, &work);
        load = wide_add(wide_add(p.impulses[0], p.impulses[1]),
                        wide_add(p.impulses[2], p.impulses[3]));
    } else {
        pressed.x = push_point(p, 0, c->normal_mass, pressing.x, goal);
        const wide change = wide_mul(pressed.x, c->normal_k);
        p.next_gaps[0] = wide_add_mul(p.gaps[0], wide_splat(goal->h), wide_add(pressing.x, change));
        work = wide_mul(pressed.x, change);
        load = p.impulses[0];
    }
    if (!has_friction) {
        apply(c, motions, pressed, NULL, is_patch);
        tally_work(sum, work, c->normal_k);
        return;
    }

    wide3 sliding = {wide3_dot(relative.linear, c->tangent),
                     wide3_dot(relative.linear, c->bitangent), wide_zero()};
    if (is_patch) {
        sliding.z = wide_mul(wide3_dot(relative.angular, c->normal), c->twist_radius);
        sliding = wide3_add_scaled(wide3_add_scaled(sliding, c->coupling[1], pressed.y),
                                   c->coupling[2], pressed.z);
    }
    sliding = wide3_add_scaled(sliding, c->coupling[0], pressed.x);
    const wide3 rubbed = rub(c, friction, sliding, wide_mul(c->friction, load), is_patch);
    apply(c, motions, pressed, &rubbed, is_patch);
    tally_work(sum, wide_add_mul(work, slide_squared(rubbed, is_patch), c->normal_k), c->normal_k);
    if (c->resists_rolling) resist_rolling(c, motions, &friction[1], load);
}

typedef struct {
    const contact_goal *goal;
    bool is_reversed;
} pass;

FORCE_INLINE void solve_batches(task *t, bool has_friction) {
    const group *g = t->g;
    const pass *given = t->given;
    const contact_goal *goal = given->goal;
    tally sum = t->found;
    for (uint32_t i = t->begin; i < t->end; ++i) {
        const uint32_t batch = given->is_reversed ? t->begin + t->end - 1 - i : i;
        const contact_batch *c = group_contact(g, batch);
        const uint32_t first = c->first_point;
        const batch_points p = {&g->state.point_impulses[first], &g->gaps[first],
                                goal->least ? &goal->least[first] : NULL, &g->next_gaps[first]};
        wide3 *friction = state_friction(&g->state, batch);
        if (c->is_patch) {
            solve_batch(c, g->state.motions, p, friction, goal, &sum, has_friction, true);
        } else {
            solve_batch(c, g->state.motions, p, friction, goal, &sum, has_friction, false);
        }
    }
    t->found = sum;
}

static void solve_with_friction(task *t) { solve_batches(t, true); }
static void solve_without_friction(task *t) { solve_batches(t, false); }

tally contacts_solve(group *g, const contact_goal *goal, bool is_reversed) {
    return spread_colors(g, CONTACTS, is_reversed,
                         goal->has_friction ? solve_with_friction : solve_without_friction,
                         &(pass){goal, is_reversed});
}

static void apply_batches(task *t) {
    const solve_state *from = t->given;
    motion_row *motions = t->g->state.motions;
    for (uint32_t batch = t->begin; batch < t->end; ++batch) {
        const contact_batch *c = group_contact(t->g, batch);
        const wide *pushes = &from->point_impulses[c->first_point];
        const wide3 *friction = state_friction(from, batch);
        if (c->is_patch) {
            wide3 pressed = from_point(c, pushes[0], 0);
            for (int i = 1; i < MAX_PATCH_POINTS; ++i) {
                pressed = wide3_add(pressed, from_point(c, pushes[i], i));
            }
            apply(c, motions, pressed, friction, true);
        } else {
            apply(c, motions, (wide3){.x = pushes[0]}, friction, false);
        }
        if (c->resists_rolling) apply_impulse(&c->ends, motions, wide3_zero(), &friction[1]);
    }
}

void contacts_apply(group *g, const solve_state *from) {
    spread_colors(g, CONTACTS, false, apply_batches, from);
}
