#include "solve/energy.h"

/// The gain that counts, as a share of the energy at hand.
#include "solve/tune.h"
#define GAIN TUNE(EGAIN, 0.02f)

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

static float summed_product(const group *g, const motion_row *p, const motion_row *q) {
    wide sum = wide_zero();
    for (uint32_t row = 0; row < g->row_count; row += LANES) {
        sum = wide_add(sum, mass_product(&g->blocks[row / LANES], &p[row], &q[row]));
    }
    return wide_sum(sum);
}

float energy_kinetic(const group *g) {
    return 0.5f * summed_product(g, g->state.motions, g->state.motions);
}

bool energy_has_grown(const group *g, float kinetic_before) {
    const float time_step = (float)g->problem->settings->time_step;
    const float work = summed_product(g, g->external, g->travel);
    // Links that have given a little spring back with about what a step of free fall would give.
    const float stored = summed_product(g, g->external, g->external) * time_step * time_step;
    const float allowed = kinetic_before + work + GAIN * (kinetic_before + fabsf(work)) + stored;
    return !(energy_kinetic(g) <= allowed);
}
