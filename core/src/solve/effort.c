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

uint32_t effort_substeps_for(float swing_rate, float time_step, uint32_t most) {
    return round_up(swing_rate * time_step / TUNE(SWING, 0.35), most);
}

static void choose_substeps(effort *e, const island *i, float time_step) {
    if (!i->has_joints) return;
    const float affordable = TUNE(SUBB, 4000) / (float)i->link_count;
    const float stable = i->swing_rate * time_step / TUNE(SWINGMAX, 1.6);
    const uint32_t most = round_up(float_max(affordable, stable), CAIRN_MAX_SUBSTEPS);
    e->substeps = uint_max(e->substeps, effort_substeps_for(i->swing_rate, time_step, most));
    e->most_substeps = uint_max(e->substeps, most);
}

static float direct_stiffness(const island *i, float hardness) {
    const float bodies = (float)i->body_count, width = (float)i->envelope / bodies;
    if (hardness < TUNE(DHARD, 8) * width * 0.5f || width > TUNE(DWIDTH, 5) || bodies > 1000)
        return 0;
    const float depth = (float)i->depth;
    return float_min(100 * i->mass * depth * depth * depth, 1e11f * i->least_mass);
}

effort effort_for(const island *i, const cairn_world_settings *settings) {
    const cairn_solver_settings *asked = &settings->solver;
    if (i->link_count == 0) return (effort){.substeps = 1}; // Free flight is exact in one.
    const uint32_t substeps = TUNE(S, asked->substeps);
    effort e = {substeps, substeps, asked->iterations, asked->iterations, 0, i->is_bouncy, false};
    if (!asked->adaptive) return e;
    choose_substeps(&e, i, (float)settings->time_step);

    const float links = (float)i->link_count, fineness = (float)e.substeps / 3;
    const float hardness = sqrtf(i->burden * (float)i->depth);
    const float needed = float_min(TUNE(NEED, 0.05) * hardness / fineness, TUNE(MOST, 32));
    const float affordable = TUNE(SPARE, 4000) / (links * (float)(e.substeps + 1));
    float sweeps = float_max(
        needed,
        float_min((i->has_joints ? TUNE(JWANT, 0.5) : TUNE(WANT, 1)) * hardness / fineness + 1,
                  affordable));
    if (!i->is_loaded)
        sweeps =
            float_max(sweeps, float_min(TUNE(COLD, 4) * hardness, TUNE(COLDB, 200000) / links));
    e.most_passes = uint_max(e.most_passes, 2 * round_up(sweeps, TUNE(CAP, 256)));
    e.direct_stiffness = i->has_joints && TUNE(JDIRECT, 0) == 0
                             ? 0
                             : direct_stiffness(i, hardness / (fineness * fineness));
    e.always = hardness > TUNE(ALWAYS, 25);
    return e;
}

float effort_tolerance(const island *i) {
    const float depth = (float)uint_max(i->depth, 1);
    const float stoutness =
        i->has_joints ? 1 : float_min((float)i->body_count / (depth * depth), 1);
    return TUNE(TOL, 1e-2) * i->size * stoutness / depth;
}
