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

static void choose_substeps(effort *e, const island *i, const problem *p) {
    const float time_step = (float)p->settings->time_step;
    const float affordable = TUNE(SUBB, 4000) / (float)i->link_count;
    const float stable = i->swing_rate * time_step / TUNE(SWINGMAX, 1.6);
    const uint32_t most = round_up(float_max(affordable, stable), CAIRN_MAX_SUBSTEPS);
    e->substeps = uint_max(e->substeps, effort_substeps_for(i->swing_rate, time_step, most));
    e->most_substeps = uint_max(e->substeps, most);
}

static void choose_passes(effort *e, const island *i, const problem *p, float hardness) {
    const float needed = float_min(TUNE(NEED, 0.05) * hardness, TUNE(MOST, 64));
    const float wanted =
        (i->joint_count > 0 ? TUNE(JWANT, 1) : TUNE(WANT, 1)) * hardness + TUNE(PLUS, 2);
    const float affordable = TUNE(SPARE, 8000) / ((float)p->link_count * (float)(e->substeps + 1));
    float passes = float_max(needed, float_min(wanted, affordable));
    if (!i->is_loaded && i->depth > 3) {
        passes = float_max(passes, float_min(TUNE(COLD, 8) * hardness,
                                             TUNE(COLDB, 400000) / (float)i->link_count));
    }
    e->most_passes =
        uint_max(e->most_passes, passes <= TUNE(HALF, 0) ? 1 : 2 * round_up(passes / 2, 256));
}

static void choose_direct(effort *e, const island *i, float hardness) {
    const float bodies = (float)i->body_count, width = (float)i->envelope / bodies;
    if (hardness < TUNE(DHARD, 4) * width || width > TUNE(DWIDTH, 5) || bodies > 1000) return;
    if (i->burden < TUNE(DBURDEN, 24) && 4 * i->patch_count < 3 * i->link_count) return;
    const float depth = (float)i->depth;
    e->direct_stiffness = float_min(100 * i->mass * depth * depth * depth, 1e11f * i->least_mass);
    e->is_always_direct = hardness > TUNE(ALWAYS, 25);
}

effort effort_for(const island *i, const problem *p) {
    const cairn_solver_settings *asked = &p->settings->solver;
    if (i->link_count == 0) return (effort){.substeps = 1}; // Free flight is exact in one.
    const uint32_t substeps = TUNE(S, asked->substeps);
    effort e = {.substeps = substeps,
                .most_substeps = substeps,
                .least_passes = asked->iterations,
                .most_passes = asked->iterations,
                .is_bouncy = i->is_bouncy};
    if (!asked->adaptive) return e;
    const float hardness = sqrtf(i->burden * (float)i->depth);
    if (i->joint_count > 0) {
        choose_substeps(&e, i, p);
    } else {
        choose_direct(&e, i, hardness);
    }
    choose_passes(&e, i, p, hardness * 3 / (float)e.substeps);
    return e;
}

float effort_tolerance(const island *i) {
    const float depth = (float)uint_max(i->depth, 1);
    const float stoutness =
        i->joint_count > 0 ? 1 : float_min((float)i->body_count / (depth * depth), 1);
    return TUNE(TOL, 1e-2) * i->size * stoutness / depth;
}

// Overlaps are undone without friction, so chasing the last of them in a heap makes it creep.
// Small and slender islands can be put exactly right, and a deep one must not sag by much in all.
float effort_slop(const island *i, effort e) {
    const float rounding = 1e-5f, most = TUNE(SLOP, 0.005f), sag = 0.05f;
    if (e.direct_stiffness > 0) return rounding * i->size;
    const float heaped = rounding * (float)i->link_count * (float)i->link_count;
    return i->size * float_min(float_min(heaped, most), sag / (float)uint_max(i->depth, 1));
}
