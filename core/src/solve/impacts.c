#include "solve/impacts.h"

#include "solve/approach.h"
#include "solve/iterate.h"
#include "solve/joint_loads.h"
#include "solve/state.h"

#include <string.h>

// Impacts go in rounds. A round takes the next impact of each body, and solves them together with
// whatever is pressed against them: first to a standstill, then with each impact's impulse raised
// by its restitution (Poisson's rule). Bouncy contacts that are not closing sit out, so a blow
// travels along a row one round at a time (Smith et al. 2012).
//
// A change of velocity Δv at time t is made at once, and the body is set back by Δv t. From t on,
// that is the same path.

/// Rounds go on until they have taken this many passes over a batch, or there have been the least.
/// Impacts that are left then do not bounce.
enum { BUDGET = 16384, LEAST_ROUNDS = 2, MOST_PASSES = 32 };

/// Finding and choosing a round's impacts costs about this many passes.
enum { ROUND_PASSES = 8 };

static void expect_impact(group *g, uint32_t row, float time) {
    if (group_moves(g, row)) g->clocks[row].next = float_min(g->clocks[row].next, time);
}

/// Sets each body's next impact, and returns the earliest of all.
static float find_impacts(group *g) {

    for (uint32_t row = 0; row < g->row_count; ++row) g->clocks[row].next = FLT_MAX;
    float earliest = FLT_MAX;
    for (uint32_t batch = 0; batch < g->contact_count; ++batch) {
        for (int lane = 0; lane < LANES; ++lane) {
            if (contact_manifold(g, batch, lane)->restitution == 0) continue;
            const approach a = approach_of(g, batch, lane);
            const float time = time_of_bounce(&a);
            if (!(time < (float)g->problem->settings->time_step * PAST_THE_END)) continue;
            expect_impact(g, g->contact_plans[batch].rows_a[lane], time);
            expect_impact(g, g->contact_plans[batch].rows_b[lane], time);
            earliest = float_min(earliest, time);
        }
    }
    return earliest;
}

static void set_lane(wide *points, uint32_t count, int lane, wide values) {
    for (uint32_t i = 0; i < count; ++i) {
        const float value = wide_lane(values, (int)i);
        memcpy((char *)&points[i] + (size_t)lane * sizeof value, &value, sizeof value);
    }
}

/// Closes the gaps of the points that take part and opens the rest. The spare state's impulses get
/// each point's restitution.
static void choose_points(group *g, float earliest) {
    for (uint32_t batch = 0; batch < g->contact_count; ++batch) {
        const contact_batch *c = group_contact(g, batch);
        for (int lane = 0; lane < LANES; ++lane) {
            const approach a = approach_of(g, batch, lane);
            const float next = float_min(a.clock_a->next, a.clock_b->next);
            const float last = float_max(a.clock_a->last, a.clock_b->last);
            const float time = float_max(last, next < FLT_MAX ? next : earliest);
            const wide speeds = speeds_at(&a, time);
            const wide rounding = wide_scale(wide_abs(speeds), 1e-4f * time);
            wide takes_part =
                wide_less(gaps_at(&a, time), wide_add(wide_splat(a.touching), rounding));
            takes_part = wide_and(
                takes_part, wide_less(wide_load(a.manifold->gaps), wide_splat(0.5f * NO_GAP)));
            const bool bounces =
                wide_any(wide_and(takes_part, wide_less(speeds, wide_splat(-a.least_bounce))));
            const bool sits_out =
                !bounces && a.manifold->restitution > 0 && manifold_load(a.manifold) == 0;
            const wide gaps = wide_and_not(wide_splat(NO_GAP), sits_out ? wide_zero() : takes_part);
            set_lane(&g->gaps[c->first_point], batch_point_count(c), lane, gaps);
            set_lane(&g->spare.point_impulses[c->first_point], batch_point_count(c), lane,
                     wide_splat(bounces ? a.manifold->restitution : 0));
        }
    }
}

static float moment_of(const group *g, uint32_t row, float earliest) {
    const impact_clock *clock = &g->clocks[row];
    return float_max(clock->last, clock->next < FLT_MAX ? clock->next : earliest);
}

/// Takes the velocities to the moments of the impacts.
static void reach_impacts(group *g, float earliest) {
    for (uint32_t row = 0; row < g->row_count; ++row) {
        motion_row *v = &g->state.motions[row];
        g->unkicked[row] = *v;
        v->linear = wide_add_mul(v->linear, flight_acceleration(g, row),
                                 wide_splat(moment_of(g, row, earliest)));
    }
}

/// Takes them back to the start of the step, and sets the bodies back.
static void leave_impacts(group *g, float earliest) {
    for (uint32_t row = 0; group_moves(g, row); ++row) {
        const float time = moment_of(g, row, earliest);
        const wide t = wide_splat(time);
        const motion_row before = g->unkicked[row];
        motion_row *v = &g->state.motions[row], *travel = &g->travel[row];
        const wide reached = wide_add_mul(before.linear, flight_acceleration(g, row), t);
        const motion_row change = {wide_sub(v->linear, reached),
                                   wide_sub(v->angular, before.angular)};
        v->linear = wide_add(before.linear, change.linear);
        travel->linear = wide_sub_mul(travel->linear, change.linear, t);
        travel->angular = wide_sub_mul(travel->angular, change.angular, t);
        if (!wide_all(wide_equal(change.linear, wide_zero()))) g->clocks[row].last = time;
    }
}

static void solve_impacts(group *g, iteration_limits limits) {
    contact_goal goal = {.closing = 1, .softness = 1, .has_friction = true};
    state_scale_impulses(g, 0);
    iterate(g, &goal, limits);

    wide *impulses = g->state.point_impulses, *extra = g->spare.point_impulses;
    for (uint32_t i = 0; i < g->plan->point_count; ++i) {
        extra[i] = wide_mul(extra[i], impulses[i]);
        impulses[i] = wide_add(impulses[i], extra[i]);
    }
    contacts_apply(g, &g->spare);
    for (uint32_t i = 0; i < g->plan->point_count; ++i) {
        extra[i] = wide_and(impulses[i], wide_less(wide_zero(), extra[i]));
    }
    goal.least = extra;
    iterate(g, &goal, limits);
}

bool impacts_resolve(group *g) {
    memset(g->spare.motions, 0, g->state_size * sizeof(wide));
    memset(g->clocks, 0, g->row_count * sizeof *g->clocks);
    const uint32_t affordable = BUDGET / (g->contact_count + g->joint_count);
    const uint32_t passes = uint_min(2 + affordable / 32 * 2, MOST_PASSES);
    const iteration_limits limits = {1, uint_max(passes, g->plan->effort.most_passes),
                                     g->plan->tolerance, false};
    const uint32_t passes_before = g->pass_count;
    uint32_t round = 0;
    for (;
         round < LEAST_ROUNDS || g->pass_count - passes_before + round * ROUND_PASSES < affordable;
         ++round) {
        const float earliest = find_impacts(g);
        if (earliest == FLT_MAX) break;
        choose_points(g, earliest);
        reach_impacts(g, earliest);
        solve_impacts(g, limits);
        state_add_pushes(g);
        joint_loads_add(g);
        leave_impacts(g, earliest);
    }
    return round > 0;
}
