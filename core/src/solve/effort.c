#include "solve/effort.h"
#include "solve/tune.h"

/// The next of 1, 2, 3, 4, 6, 8, 12 and so on, so that islands of like need can share batches.
static uint32_t round_up(float wanted, uint32_t limit) {
    uint32_t level = 1;
    while ((float)level < wanted && level < limit) {
        level += level < 2 ? 1 : (level & (level - 1)) == 0 ? level / 2 : level / 3;
    }
    return uint_min(level, limit);
}

effort effort_for(const island *i, const cairn_world_settings *settings) {
    const cairn_solver_settings *asked = &settings->solver;
    if (i->link_count == 0) return (effort){.substeps = 1}; // Free flight is exact in one.
    effort e = {asked->substeps, asked->iterations, asked->iterations, i->is_bouncy};
    if (!asked->adaptive) return e;

    const float links = (float)i->link_count;
    const float swing = i->swing_rate * (float)settings->time_step;
    const float spare = TUNE(SPARE, 8000) / links;
    const float substeps =
        float_max(swing / TUNE(SWINGMAX, 1.6), float_min(swing / TUNE(SWING, 0.5), spare / 8));
    e.substeps = uint_max(e.substeps, round_up(substeps, CAIRN_MAX_SUBSTEPS));

    const float needed =
        TUNE(NEED, 0.1) * sqrtf(i->burden * (float)i->depth) * 3 / (float)e.substeps;
    const float wanted = TUNE(WANT, 1) * sqrtf(i->burden * (float)i->depth) + 3;
    const float iterations = float_max(float_min(needed, TUNE(MOST, 32)),
                                       float_min(wanted, spare / (float)(e.substeps + 1)));
    e.most_iterations = uint_max(e.most_iterations, round_up(iterations, 256));
    return e;
}

float effort_tolerance(const island *i) {
    return TUNE(TOL, 1e-3) * i->size / (float)uint_max(i->depth, 1);
}
