#include "solve/joints.h"

#include "solve/axes.h"
#include "solve/spread.h"

#include <string.h>

// An impulse p at the arm r moves the anchor by p / m - r × I⁻¹ (r × p). The matrix of the second
// term is [r]ᵀ I⁻¹ [r], where [r] is the matrix of r ×, whose columns are r × x, r × y and r × z.
FORCE_INLINE void add_turning(wide_symmetric *k, const wide_symmetric *m, wide3 r) {
    const wide3 by_x = {wide_sub_mul(wide_mul(m->xy, r.z), m->xz, r.y),
                        wide_sub_mul(wide_mul(m->yy, r.z), m->yz, r.y),
                        wide_sub_mul(wide_mul(m->yz, r.z), m->zz, r.y)};
    const wide3 by_y = {wide_sub_mul(wide_mul(m->xz, r.x), m->xx, r.z),
                        wide_sub_mul(wide_mul(m->yz, r.x), m->xy, r.z),
                        wide_sub_mul(wide_mul(m->zz, r.x), m->xz, r.z)};
    const wide3 by_z = {wide_sub_mul(wide_mul(m->xx, r.y), m->xy, r.x),
                        wide_sub_mul(wide_mul(m->xy, r.y), m->yy, r.x),
                        wide_sub_mul(wide_mul(m->xz, r.y), m->yz, r.x)};
    const wide3 x = wide3_cross(by_x, r), y = wide3_cross(by_y, r), z = wide3_cross(by_z, r);
    *k = (wide_symmetric){wide_add(k->xx, x.x), wide_add(k->yy, y.y), wide_add(k->zz, z.z),
                          wide_add(k->xy, x.y), wide_add(k->xz, x.z), wide_add(k->yz, y.z)};
}

FORCE_INLINE void aim(const group *g, uint32_t batch) {
    joint_batch *j = &g->joints[batch];
    link_ends *ends = &j->ends;
    ends->arm_a = wide_quat_rotate(gather_rows(g->orientations, ends->rows_a), j->own_arm_a);
    ends->arm_b = wide_quat_rotate(gather_rows(g->orientations, ends->rows_b), j->own_arm_b);
    ends->a = gather_inertia(g->inertias, ends->rows_a);
    ends->b = gather_inertia(g->inertias, ends->rows_b);
    const wide zero = wide_zero(), linear = wide_add(ends->a.inverse_mass, ends->b.inverse_mass);
    const wide3 masses =
        g->freedoms ? locked_inverse_mass(ends, g->freedoms) : (wide3){linear, linear, linear};
    wide_symmetric k = {masses.x, masses.y, masses.z, zero, zero, zero};
    add_turning(&k, &ends->a.inverse_inertia, ends->arm_a);
    add_turning(&k, &ends->b.inverse_inertia, ends->arm_b);
    j->mass = wide_symmetric_inverse(&k, 1e-6f);
    j->inverse_mass = linear;
    if (wide_all(j->is_pinned) && !batch_has_axes(j)) return;
    wide *entries = (wide *)&j->mass;
    for (size_t i = 0; i < sizeof j->mass / sizeof(wide); ++i)
        entries[i] = wide_and(entries[i], j->is_pinned);
    if (batch_has_axes(j)) axes_aim(g, batch);
}

static void open_batch(const group *g, uint32_t batch) {
    joint_batch *j = &g->joints[batch];
    const batch_plan *planned = &g->joint_plans[batch];
    memcpy(j->ends.rows_a, planned->rows_a, sizeof j->ends.rows_a);
    memcpy(j->ends.rows_b, planned->rows_b, sizeof j->ends.rows_b);
    j->own_arm_a = JOINT_LANES(g, batch, arms[0]);
    j->own_arm_b = JOINT_LANES(g, batch, arms[1]);
    j->first_rows[0] = planned->first_axis;
    vec3 offsets[LANES];
    float pins[LANES], bracings[LANES];
    for (int lane = 0; lane < LANES; ++lane) {
        const joint_mechanics *own = group_joint(g, batch, lane);
        const uint32_t a = planned->rows_a[lane], b = planned->rows_b[lane];
        offsets[lane] =
            position_sub(group_body(g, b)->center,
                         g->row_bodies[a] == NONE ? own->anchor : group_body(g, a)->center);
        pins[lane] = own->is_pinned && !own->is_broken;
        bracings[lane] = own->bracing;
        j->first_rows[lane + 1] = j->first_rows[lane] + own->axis_count;
    }
    j->offset = wide3_set(offsets[0], offsets[1], offsets[2], offsets[3]);
    j->is_pinned = wide_less(wide_zero(), wide_load(pins));
    j->bracing = wide_load(bracings);
    j->pushed = wide3_zero();
    if (batch_has_axes(j)) axes_open(g, batch);
}

static void prepare_batches(task *t) {
    const bool has_drifted = *(const bool *)t->given;
    for (uint32_t batch = t->begin; batch < t->end; ++batch) {
        if (!has_drifted) open_batch(t->g, batch);
        aim(t->g, batch);
    }
}

void joints_prepare(group *g, bool has_drifted) {
    spread_batches(g, JOINTS, prepare_batches, &has_drifted);
}

static void apply_batches(task *t) {
    const solve_state *state = &t->g->state;
    for (uint32_t batch = t->begin; batch < t->end; ++batch) {
        apply_impulse(&t->g->joints[batch].ends, group_pushed_rows(t->g),
                      state->joint_impulses[batch], NULL);
        if (batch_has_axes(&t->g->joints[batch])) axes_apply(t->g, batch, 1);
    }
}

void joints_apply(group *g) { spread_colors(g, JOINTS, false, apply_batches, NULL); }

/// The acceleration of an arm's end while its body turns freely: ω × (ω × r) + ω̇ × r. It is faded
/// out as a drift of h nears a radian, where it would feed the spin that it comes from.
FORCE_INLINE wide3 curving(const group *g, const uint32_t rows[LANES], wide3 arm, float h) {
    const wide3 spin = wide3_of(gather_rows(g->spins, rows));
    const wide3 curve = wide3_add(wide3_cross(spin, wide3_cross(spin, arm)),
                                  wide3_cross(wide3_of(gather_rows(g->gyroscopic, rows)), arm));
    const wide turn = wide_scale(wide3_dot(spin, spin), 2 * h * h);
    return wide3_scale(curve, wide_inverse(wide_add_mul(wide_splat(1), turn, turn)));
}

// In a drift of h the anchors part by h u + h² c / 2, where c is their relative acceleration.
// Asking for u = -h c / 2 keeps them together with an impulse along the present arms. That is
// RATTLE (Andersen 1983), under which a pendulum keeps its energy.
FORCE_INLINE void hold(const group *g, uint32_t batch, const joint_goal *goal) {
    joint_batch *j = &g->joints[batch];
    const float h = goal->hold;
    j->bias = h == 0 ? wide3_zero()
                     : wide3_scale(wide3_sub(curving(g, j->ends.rows_b, j->ends.arm_b, h),
                                             curving(g, j->ends.rows_a, j->ends.arm_a, h)),
                                   wide_splat(0.5f * h));
    if (batch_has_axes(j)) axes_ask(g, batch, goal);
}

static void hold_batches(task *t) {
    for (uint32_t batch = t->begin; batch < t->end; ++batch) {
        hold(t->g, batch, t->given);
    }
}

void joints_hold(group *g, const joint_goal *goal) {
    spread_batches(g, JOINTS, hold_batches, goal);
}

FORCE_INLINE wide3 spin_from(const wide_inertia *body, wide3 arm, wide3 impulse) {
    return wide_symmetric_apply(&body->inverse_inertia, wide3_cross(arm, impulse));
}

FORCE_INLINE void add_spin(motion_row *to, const uint32_t rows[LANES], wide3 spin) {
    const wide4 w = rows_of(spin);
    to[rows[0]].angular = wide_add(to[rows[0]].angular, w.x);
    to[rows[1]].angular = wide_add(to[rows[1]].angular, w.y);
    to[rows[2]].angular = wide_add(to[rows[2]].angular, w.z);
    to[rows[3]].angular = wide_add(to[rows[3]].angular, w.w);
}

static void follow_batches(task *t) {
    const group *g = t->g;
    for (uint32_t batch = t->begin; batch < t->end; ++batch) {
        joint_batch *j = &g->joints[batch];
        const link_ends *ends = &j->ends;
        const wide3 impulse = g->state.joint_impulses[batch];
        const wide3 old_a = spin_from(&ends->a, ends->arm_a, impulse);
        const wide3 old_b = spin_from(&ends->b, ends->arm_b, impulse);
        const bool has_axes = batch_has_axes(j);
        if (has_axes) axes_apply(g, batch, -1);
        aim(g, batch);
        if (has_axes) axes_apply(g, batch, 1);
        add_spin(g->state.motions, ends->rows_a,
                 wide3_sub(old_a, spin_from(&ends->a, ends->arm_a, impulse)));
        add_spin(g->state.motions, ends->rows_b,
                 wide3_sub(spin_from(&ends->b, ends->arm_b, impulse), old_b));
        hold(g, batch, t->given);
    }
}

void joints_follow(group *g, const joint_goal *goal) {
    spread_colors(g, JOINTS, false, follow_batches, goal);
}

/// 1/(kg m): |r| / I, for the mean moment across the arm. See swing_rate_squared() in loads.c.
FORCE_INLINE wide swing_per_pull(const wide_inertia *body, wide3 arm) {
    const wide_symmetric *m = &body->inverse_inertia;
    const wide squared = wide_max(wide3_dot(arm, arm), wide_splat(FLT_MIN));
    const wide across = wide_sub(wide_mul(wide_add(wide_add(m->xx, m->yy), m->zz), squared),
                                 wide3_dot(arm, wide_symmetric_apply(m, arm)));
    return wide_div(across, wide_sqrt(squared));
}

/// The same for the rows that pull along a distance, which also swings as a string.
static float string_swing(const group *g, const joint_batch *j, wide per_pull) {
    float most = 0;
    for (int lane = 0; lane < LANES; ++lane) {
        EACH_AXIS_ROW(i, j, lane) {
            if (g->axes[i].measure != CAIRN_AXIS_DISTANCE) continue;
            const float length = float_max(g->axes[i].position, g->plan->size);
            const float per =
                wide_lane(per_pull, lane) + 2 * wide_lane(j->inverse_mass, lane) / length;
            most = float_max(most, per * fabsf(wide_sum(g->state.axis_impulses[i].all)));
        }
    }
    return most;
}

static void measure_swings(task *t) {
    for (uint32_t batch = t->begin; batch < t->end; ++batch) {
        const link_ends *ends = &t->g->joints[batch].ends;
        const wide per_pull =
            wide_max(swing_per_pull(&ends->a, ends->arm_a), swing_per_pull(&ends->b, ends->arm_b));
        const wide pull = wide3_length(t->g->state.joint_impulses[batch]);
        const wide bracing = wide_scale(t->g->joints[batch].bracing, *(const float *)t->given);
        const wide arms =
            wide_max(wide3_dot(ends->arm_a, ends->arm_a), wide3_dot(ends->arm_b, ends->arm_b));
        const wide swings = wide_less(bracing, wide_mul(pull, wide_sqrt(arms)));
        t->found.most = wide_max(t->found.most, wide_and(wide_mul(per_pull, pull), swings));
        if (wide_all(t->g->joints[batch].is_pinned)) continue;
        t->found.most =
            wide_max(t->found.most, wide_splat(string_swing(t->g, &t->g->joints[batch], per_pull)));
    }
}

float joints_swing_rate(group *g, float duration) {
    return sqrtf(wide_greatest(spread_batches(g, JOINTS, measure_swings, &duration).most) /
                 duration);
}

typedef struct {
    float h, push_limit;
} closing;

static void close_batches(task *t) {
    const closing *given = t->given;
    for (uint32_t batch = t->begin; batch < t->end; ++batch) {
        joint_batch *j = &t->g->joints[batch];
        const wide3 gap = batch_gap(t->g, j);
        // The correction is linear, so it must stay small beside the arms.
        const wide arms = wide_max(wide3_length(j->ends.arm_a), wide3_length(j->ends.arm_b));
        const wide reach = wide_add_mul(wide_splat(given->push_limit), arms, wide_splat(0.1f));
        const wide width = wide_max(wide3_length(gap), wide_splat(FLT_MIN));
        j->bias = wide3_scale(gap, wide_min(wide_splat(1), wide_div(reach, width)));
        const float breach =
            batch_has_axes(j) ? axes_ask_to_close(t->g, batch, given->h, reach) : 0;
        t->found.most =
            wide_max(wide_max(t->found.most, wide_and(width, j->is_pinned)), wide_splat(breach));
    }
}

float joints_ask_to_close(group *g, float h, float push_limit) {
    return wide_greatest(spread_batches(g, JOINTS, close_batches, &(closing){h, push_limit}).most);
}

static void solve_batches(task *t) {
    const bool is_reversed = *(const bool *)t->given;
    const solve_state state = t->g->state;
    const pushed_rows to = group_pushed_rows(t->g);
    const bool has_axes = t->g->plan->axis_count > 0;
    tally sum = t->found;
    for (uint32_t i = t->begin; i < t->end; ++i) {
        const uint32_t batch = is_reversed ? t->begin + t->end - 1 - i : i;
        const joint_batch *j = &t->g->joints[batch];
        const wide3 error = wide3_add(relative_motion(&j->ends, state.motions).linear, j->bias);
        const wide3 excess = wide_symmetric_apply(&j->mass, error);
        const wide3 impulse = wide3_sub(wide3_zero(), excess);
        state.joint_impulses[batch] = wide3_add(state.joint_impulses[batch], impulse);
        apply_impulse(&j->ends, to, impulse, NULL);
        tally_work(&sum, wide3_dot(excess, error), j->inverse_mass);
        if (has_axes && batch_has_axes(j))
            tally_work(&sum, axes_solve(t->g, batch), j->inverse_mass);
    }
    t->found = sum;
}

tally joints_solve(group *g, bool is_reversed) {
    return spread_colors(g, JOINTS, is_reversed, solve_batches, &is_reversed);
}
