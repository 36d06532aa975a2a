#include "actors/tyres.h"

enum { PASSES = 10 };

/// A tyre gives by this share of its mobility, so that two which disagree do not wind each other
/// up.
#define SOFTNESS 0.02f

float tyre_speed(const tyre *t, tyre_axis axis) {
    const tyre_row *row = &t->rows[axis];
    return vec3_dot(row->direction, vec3_sub(t->bodies[0]->linear, t->bodies[1]->linear)) +
           vec3_dot(row->levers[0], t->bodies[0]->angular) -
           vec3_dot(row->levers[1], t->bodies[1]->angular) + row->bias;
}

static void set_impulse(tyre *t, tyre_axis axis, float impulse) {
    tyre_row *row = &t->rows[axis];
    for (int side = 0; side < 2; ++side) {
        const float change = side == 0 ? impulse - row->impulse : row->impulse - impulse;
        motion *m = t->bodies[side];
        m->linear = vec3_add_scaled(m->linear, row->responses[side].linear, change);
        m->angular = vec3_add_scaled(m->angular, row->responses[side].angular, change);
    }
    row->impulse = impulse;
}

// A change d of the impulse p adds k d to the parting speed u. The suspension wants
// p + d = spring - damper (u + k d), and the end of its travel u + k d ≥ least. Neither can pull.
static void solve_suspension(tyre *t) {
    const tyre_row *row = &t->rows[TYRE_NORMAL];
    const float u = tyre_speed(t, TYRE_NORMAL), k = row->mobility;
    const float sprung = (t->spring - t->damper * u - row->impulse) / (1 + t->damper * k);
    const float stopped = (t->least_parting - u) / k;
    set_impulse(t, TYRE_NORMAL, float_max(row->impulse + float_max(sprung, stopped), 0));
}

/// The impulse that would end the tyre's motion along an axis.
static float impulse_to_stop(const tyre *t, tyre_axis axis, float mobility) {
    return (t->rows[axis].impulse - tyre_speed(t, axis) / mobility) / (1 + SOFTNESS);
}

// A locked tyre slides against its motion. One that turns asks for no more than all its grip in
// either direction, as under anti-lock brakes, so that it can brake and steer at once. One that
// does not steer serves its sideways grip first, which keeps the vehicle from spinning.
static void solve_grip(tyre *t, float engine, float brake) {
    const float grip = t->friction * t->rows[TYRE_NORMAL].impulse;
    const float mobility = float_max(t->rows[TYRE_AHEAD].mobility, t->rows[TYRE_ASIDE].mobility);
    const float stop = impulse_to_stop(t, TYRE_AHEAD, mobility), most = brake + t->handbrake;
    float ahead = stop, aside = impulse_to_stop(t, TYRE_ASIDE, mobility);
    t->is_held =
        t->handbrake > grip || fabsf(stop - engine) < float_min(most, grip + fabsf(engine));
    if (t->handbrake <= grip) {
        aside = float_clamp(aside, -grip, grip);
        const float spare = t->is_steered ? grip : sqrtf(grip * grip - aside * aside);
        ahead = float_clamp(engine + float_clamp(stop - engine, -most, most), -spare, spare);
    }
    const float asked = sqrtf(ahead * ahead + aside * aside);
    t->is_sliding = asked > 0 && asked >= 0.9999f * grip;
    const float share = asked > grip ? grip / asked : 1;
    set_impulse(t, TYRE_AHEAD, ahead * share);
    set_impulse(t, TYRE_ASIDE, aside * share);
}

void tyres_solve(tyre *tyres, uint32_t count, pedals pressed) {
    for (int pass = 0; pass < PASSES; ++pass) {
        float load = FLT_MIN, driven_load = FLT_MIN;
        for (uint32_t i = 0; i < count; ++i) {
            tyre *t = &tyres[pass % 2 ? count - 1 - i : i];
            solve_suspension(t);
            load += t->rows[TYRE_NORMAL].impulse;
            if (t->is_driven) driven_load += t->rows[TYRE_NORMAL].impulse;
        }
        for (uint32_t i = 0; i < count; ++i) {
            tyre *t = &tyres[pass % 2 ? count - 1 - i : i];
            const float own = t->rows[TYRE_NORMAL].impulse;
            solve_grip(t, t->is_driven ? pressed.engine * (own / driven_load) : 0,
                       pressed.brake * (own / load) + pressed.drag * own);
        }
    }
}
