#include "solve/energy.h"

#include "solve/spread.h"

/// p . M q for four bodies. One that cannot be pushed counts for nothing.
static wide mass_product(const body_block *block, const motion_row *p, const motion_row *q) {
    static const uint32_t ROWS[LANES] = {0, 1, 2, 3};
    const wide_motion a = gather_motion(p, ROWS), b = gather_motion(q, ROWS);
    const wide3 turning = wide3_mul(wide_quat_unrotate(block->orientation, a.angular),
                                    wide_quat_unrotate(block->orientation, b.angular));
    const wide3 inverse = block->inverse_moments;
    const wide sum =
        wide_add(wide_add(wide_div(wide3_dot(a.linear, b.linear), block->inverse_mass),
                          wide_div(turning.x, inverse.x)),
                 wide_add(wide_div(turning.y, inverse.y), wide_div(turning.z, inverse.z)));
    return wide_and(sum, wide_less(wide_zero(), block->inverse_mass));
}

static void add_products(task *t) {
    const motion_row *const *factors = t->given;
    for (uint32_t row = t->begin; row < t->end; row += LANES) {
        const wide product =
            mass_product(&t->g->blocks[row / LANES], &factors[0][row], &factors[1][row]);
        t->found.sum = wide_add(t->found.sum, product);
    }
}

static float summed_product(group *g, const motion_row *p, const motion_row *q) {
    const motion_row *const factors[2] = {p, q};
    return wide_sum(spread_rows(g, add_products, factors).sum);
}

float energy_kinetic(group *g) {
    return 0.5f * summed_product(g, g->state.motions, g->state.motions);
}

bool energy_has_grown(group *g, float before, float share) {
    const float time_step = (float)g->problem->settings->time_step;
    const float work = summed_product(g, g->external, g->travel);
    const float gain = energy_kinetic(g) - before - work - share * (before + fabsf(work));
    // Links that have given a little spring back with about what a step of free fall would give.
    return !(gain <= 0) &&
           !(gain <= summed_product(g, g->external, g->external) * time_step * time_step);
}
