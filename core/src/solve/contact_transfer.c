// Gaps and impulses, from the manifolds into a step and back.
#include "solve/manifold_lanes.h"
#include "solve/spread.h"

/// The share of an old overlap that one step undoes.
#define PUSH_SHARE 0.25f

typedef struct {
    float duration;
    bool has_traveled;
    float push_limit;
} transfer;

FORCE_INLINE wide4 scaled(wide4 a, float s) {
    return (wide4){wide_scale(a.x, s), wide_scale(a.y, s), wide_scale(a.z, s), wide_scale(a.w, s)};
}

/// Adds to each gap what the bodies' travel has opened.
FORCE_INLINE void add_travel(const group *g, const contact_batch *c, wide *gaps) {
    const wide3 pressing = pressing_of(c, relative_motion(&c->ends, g->travel));
    if (!c->is_patch) {
        gaps[0] = wide_add(gaps[0], pressing.x);
        return;
    }
    for (int i = 0; i < MAX_PATCH_POINTS; ++i)
        gaps[i] = wide_add(gaps[i], at_point(c, pressing, i));
}

static void load_batches(task *t) {
    const group *g = t->g;
    const transfer *given = t->given;
    for (uint32_t batch = t->begin; batch < t->end; ++batch) {
        const contact_batch *c = group_contact(g, batch);
        const four_manifolds manifolds = manifolds_of(g, batch);
        const uint32_t count = batch_point_count(c);
        wide *gaps = &g->gaps[c->first_point], *pushes = &g->state.point_impulses[c->first_point];
        unpack(scaled(LOAD_LINE(manifolds, forces), given->duration), pushes, count);
        unpack(LOAD_LINE(manifolds, gaps), gaps, count);
        if (given->has_traveled) add_travel(g, c, gaps);
        g->state.friction_impulses[batch] =
            wide3_of(scaled(LOAD_LINE(manifolds, friction_force), given->duration));
        if (!g->extras) continue;
        g->state.rolling_impulses[batch] =
            c->resists_rolling
                ? wide3_of(scaled(LOAD_LINE(manifolds, rolling_torque), given->duration))
                : wide3_zero();
    }
}

void contacts_load(group *g, float duration, bool has_traveled) {
    spread_batches(g, CONTACTS, load_batches, &(transfer){duration, has_traveled, 0});
}

// A blow that falls in the last kick leaves forces far above those that will last. The next step
// starts from them, and its passes cannot take all of that back, so the bodies would leap. A blow
// is a great force that was not there at the start of the step, and is above its mean for the step.
// This is the share of the forces to keep: twice what there was, so that a true load can build up.
static float lasting_share(const manifold *m, float load) {
    const float sudden = 8, least = 0.005f, before = manifold_load(m);
    return load > sudden * before ? float_max(2 * before / load, least) : 1;
}

FORCE_INLINE unsigned late_blows(const group *g, const contact_batch *c, wide force, wide impulse) {
    const float great = 10, above_mean = 1.1f; // Times the weight, and times the mean.
    const cairn_world_settings *settings = g->problem->settings;
    const wide weight = wide_splat(great * vec3_length(settings->gravity));
    const wide mean = wide_scale(impulse, above_mean / (float)settings->time_step);
    return wide_bits(
        wide_and(wide_less(weight, wide_mul(force, c->normal_k)), wide_less(mean, force)));
}

FORCE_INLINE void store_forces(const group *g, uint32_t batch, const contact_batch *c, wide rate) {
    const wide *p = &g->state.point_impulses[c->first_point], zero = wide_zero();
    wide total = zero, last = zero;
    for (uint32_t i = 0; i < batch_point_count(c); ++i) {
        total = wide_add(total, wide_add(g->pushes[c->first_point + i], p[i]));
        last = wide_add(last, p[i]);
    }
    const wide load = wide_mul(last, rate);
    const unsigned blows = late_blows(g, c, load, total);
    float totals[LANES];
    wide_store(totals, total);
    wide pushes[LANES], slides[LANES];
    unpack(c->is_patch ? wide_transpose(p[0], p[1], p[2], p[3])
                       : wide_transpose(p[0], zero, zero, zero),
           pushes, LANES);
    unpack(rows_of(g->state.friction_impulses[batch]), slides, LANES);
    for (int lane = 0; lane < LANES; ++lane) {
        const uint32_t index = g->contact_plans[batch].indices[lane];
        if (index == NONE) break;
        manifold *m = manifold_at(g->problem->manifolds, index);
        m->impulse = totals[lane];
        const wide kept =
            blows >> lane & 1 ? wide_scale(rate, lasting_share(m, wide_lane(load, lane))) : rate;
        wide_store(m->forces, wide_mul(pushes[lane], kept));
        m->friction_force = row_vector(wide_mul(slides[lane], kept));
        if (c->resists_rolling)
            m->rolling_torque =
                wide3_lane(wide3_scale(g->state.rolling_impulses[batch], kept), lane);
    }
}

/// A point ought to end the step no deeper than it began, less a share of that.
static void store_batches(task *t) {
    const group *g = t->g;
    const transfer *given = t->given;
    const wide rate = wide_splat(1 / given->duration), limit = wide_splat(given->push_limit);
    const wide slop = wide_splat(g->plan->slop);
    wide shortfall = wide_zero();
    for (uint32_t batch = t->begin; batch < t->end; ++batch) {
        const contact_batch *c = group_contact(g, batch);
        store_forces(g, batch, c, rate);
        const uint32_t count = batch_point_count(c);
        wide *gaps = &g->gaps[c->first_point];
        const four_manifolds manifolds = manifolds_of(g, batch);
        unpack(LOAD_LINE(manifolds, gaps), gaps, count);
        for (uint32_t i = 0; i < count; ++i) {
            const wide start = wide_add(gaps[i], slop), overlap = wide_negate(start);
            const wide push = wide_min(wide_scale(overlap, PUSH_SHARE), limit);
            gaps[i] = wide_select(wide_less(start, wide_zero()), wide_negate(push), start);
        }
        if (!g->plan->effort.is_spinning) add_travel(g, c, gaps); // It is only true of small turns.
        for (uint32_t i = 0; i < count; ++i) shortfall = wide_max(shortfall, wide_negate(gaps[i]));
    }
    t->found.most = shortfall;
}

float contacts_store(group *g, float duration, float push_limit) {
    const transfer given = {duration, true, push_limit};
    return wide_greatest(spread_batches(g, CONTACTS, store_batches, &given).most);
}
