#include "solve/impacts.h"

#include "solve/iterate.h"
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

/// One a row, kept where the spare state has its motions.
typedef struct {
    float last; ///< s, of its last impact.
    float next; ///< s, of its impact in this round, or FLT_MAX.
} impact_clock;

/// A contact's gaps over time: gap + speed t + acceleration t² / 2.
typedef struct {
    wide gaps, speeds;
    float acceleration;
    float least_bounce; ///< m/s, the slowest approach that bounces.
    float touching;     ///< m, the widest gap that counts as closed.
    const manifold *manifold;
    impact_clock *clock_a, *clock_b;
} approach;

static impact_clock *clocks_of(const group *g) { return (impact_clock *)g->spare.motions; }

/// A body that something holds up is taken not to accelerate.
static wide flight_acceleration(const group *g, uint32_t row) {
    return group_moves(g, row) && !g->whole->graph.nodes.items[g->row_bodies[row]].is_supported
               ? g->external[row].linear
               : wide_zero();
}

static wide opening(const manifold *m, const motion_row *a, const motion_row *b) {
    const pair_change change = {row_vector(wide_sub(b->linear, a->linear)), row_vector(a->angular),
                                row_vector(b->angular)};
    return manifold_opening(m, &change);
}

static approach approach_of(const group *g, uint32_t batch, int lane) {
    const manifold *m = contact_manifold(g, batch, lane);
    const uint32_t a = g->contact_plans[batch].rows_a[lane],
                   b = g->contact_plans[batch].rows_b[lane];
    const rigid *body_a = group_body(g, a), *body_b = group_body(g, b);
    const float time_step = (float)g->problem->settings->time_step;
    const wide pull = wide_sub(flight_acceleration(g, b), flight_acceleration(g, a));
    const float acceleration = vec3_dot(row_vector(pull), m->normal);
    // A bounce that would be over within the step is no bounce: that is how things come to rest.
    const float pressing =
        fabsf(acceleration) + 4 * manifold_load(m) * (body_a->inverse_mass + body_b->inverse_mass);
    const float size = float_min(body_a->size, body_b->size);
    const float slowest = 0.5f * pressing * time_step + 1e-3f * size;
    return (approach){.gaps = wide_add(wide_max(wide_load(m->gaps), wide_zero()),
                                       opening(m, &g->travel[a], &g->travel[b])),
                      .speeds = opening(m, &g->state.motions[a], &g->state.motions[b]),
                      .acceleration = acceleration,
                      .least_bounce = m->restitution > 0 ? slowest / m->restitution : FLT_MAX,
                      .touching = 0.1f * GRAZE * size,
                      .manifold = m,
                      .clock_a = &clocks_of(g)[a],
                      .clock_b = &clocks_of(g)[b]};
}

static wide speeds_at(const approach *a, float t) {
    return wide_add(a->speeds, wide_splat(a->acceleration * t));
}

static wide gaps_at(const approach *a, float t) {
    return wide_add_mul(a->gaps, speeds_at(a, 0.5f * t), wide_splat(t));
}

/// When it first closes fast enough to bounce, or FLT_MAX.
static float time_of_bounce(const approach *a) {
    const float start = float_max(a->clock_a->last, a->clock_b->last);
    const wide gaps = wide_max(gaps_at(a, start), wide_zero()), speeds = speeds_at(a, start);
    const wide squared =
        wide_sub_mul(wide_mul(speeds, speeds), gaps, wide_splat(2 * a->acceleration));
    const wide arrival = wide_sqrt(wide_max(squared, wide_zero()));
    const wide twice_mean = wide_sub(arrival, speeds);
    const wide bounces = wide_and(wide_less(wide_splat(a->least_bounce), arrival),
                                  wide_less(wide_zero(), twice_mean));
    const wide times = wide_add(wide_splat(start), wide_div(wide_add(gaps, gaps), twice_mean));
    return wide_least(wide_select(bounces, times, wide_splat(FLT_MAX)));
}

/// Sets each body's next impact, and returns the earliest of all.
static float find_impacts(group *g) {
    impact_clock *clocks = clocks_of(g);
    for (uint32_t row = 0; row < g->row_count; ++row) clocks[row].next = FLT_MAX;
    float earliest = FLT_MAX;
    for (uint32_t batch = 0; batch < g->contact_count; ++batch) {
        for (int lane = 0; lane < LANES; ++lane) {
            if (contact_manifold(g, batch, lane)->restitution == 0) continue;
            const approach a = approach_of(g, batch, lane);
            const float time = time_of_bounce(&a);
            if (!(time < (float)g->problem->settings->time_step * PAST_THE_END)) continue;
            const batch_plan *planned = &g->contact_plans[batch];
            if (group_moves(g, planned->rows_a[lane]))
                a.clock_a->next = float_min(a.clock_a->next, time);
            if (group_moves(g, planned->rows_b[lane]))
                a.clock_b->next = float_min(a.clock_b->next, time);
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
    const impact_clock *clock = &clocks_of(g)[row];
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
        if (!wide_all(wide_equal(change.linear, wide_zero()))) clocks_of(g)[row].last = time;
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
        leave_impacts(g, earliest);
    }
    return round > 0;
}
