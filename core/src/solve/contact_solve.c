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
    wide3 stop = {wide_add_mul(wide_mul(c->slide_xx, sliding.x), c->slide_xy, sliding.y),
                  wide_add_mul(wide_mul(c->slide_xy, sliding.x), c->slide_yy, sliding.y),
                  wide_zero()};
    if (is_patch) {
        stop.z = wide_add_mul(wide_mul(c->slide_xz, sliding.x), c->slide_yz, sliding.y);
        stop = wide3_add_scaled(stop, (wide3){c->slide_xz, c->slide_yz, c->slide_zz}, sliding.z);
    }
    const wide3 stuck = wide3_sub(old, stop), slid = wide3_sub_scaled(old, sliding, c->slide_step);
    const wide sticks = wide_less_equal(slide_squared(stuck, is_patch), wide_mul(limit, limit));
    const wide3 next =
        wide3_select(sticks, stuck, limited(slid, slide_squared(slid, is_patch), limit));
    total->x = next.x;
    total->y = next.y;
    if (is_patch) total->z = next.z;
    return wide3_sub(next, old);
}

FORCE_INLINE void apply(const contact_batch *c, pushed_rows to, wide3 pressed, const wide3 *rubbed,
                        bool is_patch) {
    wide3 impulse = wide3_scale(c->normal, pressed.x);
    if (rubbed) {
        impulse = wide3_add_scaled(wide3_add_scaled(impulse, c->tangent, rubbed->x), c->bitangent,
                                   rubbed->y);
    }
    if (!is_patch) {
        apply_impulse(&c->ends, to, impulse, NULL);
        return;
    }
    wide3 couple = wide3_add_scaled(wide3_scale(c->tangent, pressed.y), c->bitangent, pressed.z);
    if (rubbed) couple = wide3_add_scaled(couple, c->normal, wide_mul(rubbed->z, c->twist_radius));
    apply_impulse(&c->ends, to, impulse, &couple);
}

static void resist_rolling(const group *g, uint32_t batch, const contact_batch *c, wide load) {
    const contact_extras *extras = &g->extras[batch];
    wide3 *total = &g->state.rolling_impulses[batch];
    const wide3 old = *total, rolling = relative_motion(&c->ends, g->state.motions).angular;
    const wide3 stopped = wide3_sub_scaled(old, rolling, extras->rolling_step);
    *total = limited(stopped, wide3_dot(stopped, stopped), wide_mul(extras->rolling_lever, load));
    const wide3 couple = wide3_sub(*total, old);
    apply_impulse(&c->ends, group_pushed_rows(g), wide3_zero(), &couple);
}

/// The sliding velocity once the pressing impulse has acted.
FORCE_INLINE wide3 sliding_of(const contact_batch *c, wide_motion relative, wide3 pressed,
                              bool is_patch) {
    const wide(*k)[3] = c->coupling;
    wide3 sliding = {wide3_dot(relative.linear, c->tangent),
                     wide3_dot(relative.linear, c->bitangent), wide_zero()};
    if (is_patch) {
        sliding.z = wide_mul(wide3_dot(relative.angular, c->normal), c->twist_radius);
        sliding = wide3_add_scaled(sliding, (wide3){k[1][0], k[1][1], k[1][2]}, pressed.y);
        sliding = wide3_add_scaled(sliding, (wide3){k[2][0], k[2][1], k[2][2]}, pressed.z);
    }
    const wide3 coupling = {k[0][0], k[0][1], is_patch ? k[0][2] : wide_zero()};
    return wide3_add_scaled(sliding, coupling, pressed.x);
}

FORCE_INLINE void solve_batch(const group *g, uint32_t batch, const contact_batch *c,
                              pushed_rows to, batch_points p, const contact_goal *goal, tally *sum,
                              bool has_friction, bool is_patch) {
    const wide_motion relative = relative_motion(&c->ends, to.motions);
    const wide3 pressing = pressing_of(c, relative);
    wide3 pressed = wide3_zero();
    wide work, load;
    if (is_patch) {
        pressed = press_patch(c, p, pressing, goal, to.freedoms != NULL, &work);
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
        apply(c, to, pressed, NULL, is_patch);
        tally_work(sum, work, c->normal_k);
        return;
    }

    wide3 sliding = sliding_of(c, relative, pressed, is_patch);
    if (c->has_belt) {
        sliding.x = wide_add(sliding.x, g->extras[batch].belt[0]);
        sliding.y = wide_add(sliding.y, g->extras[batch].belt[1]);
    }
    const wide3 rubbed =
        rub(c, &g->state.friction_impulses[batch], sliding, wide_mul(c->friction, load), is_patch);
    apply(c, to, pressed, &rubbed, is_patch);
    tally_work(sum, wide_add_mul(work, slide_squared(rubbed, is_patch), c->normal_k), c->normal_k);
    if (c->resists_rolling) resist_rolling(g, batch, c, load);
}

typedef struct {
    const contact_goal *goal;
    bool is_reversed;
} pass;

FORCE_INLINE void solve_batches(task *t, bool has_friction) {
    const group *g = t->g;
    const pass *given = t->given;
    const contact_goal *goal = given->goal;
    const pushed_rows to = group_pushed_rows(g);
    tally sum = t->found;
    for (uint32_t i = t->begin; i < t->end; ++i) {
        const uint32_t batch = given->is_reversed ? t->begin + t->end - 1 - i : i;
        const contact_batch *c = group_contact(g, batch);
        const uint32_t first = c->first_point;
        const batch_points p = {&g->state.point_impulses[first], &g->gaps[first],
                                goal->least ? &goal->least[first] : NULL, &g->next_gaps[first]};

        if (c->is_patch) {
            solve_batch(g, batch, c, to, p, goal, &sum, has_friction, true);
        } else {
            solve_batch(g, batch, c, to, p, goal, &sum, has_friction, false);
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
    const pushed_rows to = group_pushed_rows(t->g);
    for (uint32_t batch = t->begin; batch < t->end; ++batch) {
        const contact_batch *c = group_contact(t->g, batch);
        const wide *pushes = &from->point_impulses[c->first_point];
        const wide3 *friction = &from->friction_impulses[batch];
        if (c->is_patch) {
            wide3 pressed = from_point(c, pushes[0], 0);
            for (int i = 1; i < MAX_PATCH_POINTS; ++i) {
                pressed = wide3_add(pressed, from_point(c, pushes[i], i));
            }
            apply(c, to, pressed, friction, true);
        } else {
            apply(c, to, (wide3){.x = pushes[0]}, friction, false);
        }
        if (c->resists_rolling)
            apply_impulse(&c->ends, to, wide3_zero(), &from->rolling_impulses[batch]);
    }
}

void contacts_apply(group *g, const solve_state *from) {
    spread_colors(g, CONTACTS, false, apply_batches, from);
}
