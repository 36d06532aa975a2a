#include "solve/state.h"

#include "solve/spread.h"

static wide *unknowns(const group *g) { return (wide *)g->state.motions; }

static void clear(task *t) {
    wide *state = unknowns(t->g);
    for (uint32_t i = t->begin; i < t->end; ++i) state[i] = wide_zero();
}

void state_clear(group *g) { spread_wides(g, g->state_size, clear, NULL); }

static void scale_impulses(task *t) {
    wide *impulses = (wide *)t->g->state.joint_impulses;
    const float factor = *(const float *)t->given;
    for (uint32_t i = t->begin, end = t->end; i < end; ++i) {
        impulses[i] = factor == 0 ? wide_zero() : wide_scale(impulses[i], factor);
    }
}

void state_scale_impulses(group *g, float factor) {
    spread_wides(g, g->state_size - 2 * g->row_count, scale_impulses, &factor);
}

static void add_pushes(task *t) {
    const wide *impulses = t->g->state.point_impulses;
    wide *sums = t->g->pushes;
    const bool adds = t->g->has_pushes;
    for (uint32_t i = t->begin, end = t->end; i < end; ++i) {
        sums[i] = adds ? wide_add(sums[i], impulses[i]) : impulses[i];
    }
}

void state_add_pushes(group *g) {
    spread_wides(g, g->plan->point_count, add_pushes, NULL);
    g->has_pushes = true;
}

static void carry_on(task *t) {
    wide *state = unknowns(t->g), *history = t->g->history;
    const float momentum = *(const float *)t->given;
    for (uint32_t i = t->begin, end = t->end; i < end; ++i) {
        const wide now = state[i];
        if (momentum > 0) state[i] = wide_add(now, wide_scale(wide_sub(now, history[i]), momentum));
        history[i] = now;
    }
}

void state_carry_on(group *g, float momentum) {
    spread_wides(g, g->state_size, carry_on, &momentum);
}
