#include "solve/approach.h"

wide flight_acceleration(const group *g, uint32_t row) {
    return group_moves(g, row) && !g->whole->graph.nodes.items[g->row_bodies[row]].is_supported
               ? g->external[row].linear
               : wide_zero();
}

static wide opening(const manifold *m, const motion_row *a, const motion_row *b) {
    const pair_change change = {row_vector(wide_sub(b->linear, a->linear)), row_vector(a->angular),
                                row_vector(b->angular)};
    return manifold_opening(m, &change);
}

approach approach_of(const group *g, uint32_t batch, int lane) {
    const manifold *m = contact_manifold(g, batch, lane);
    const uint32_t a = g->contact_plans[batch].rows_a[lane];
    const uint32_t b = g->contact_plans[batch].rows_b[lane];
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
                      .clock_a = &g->clocks[a],
                      .clock_b = &g->clocks[b]};
}

float time_of_bounce(const approach *a) {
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
