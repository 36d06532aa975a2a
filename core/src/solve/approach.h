// How a contact closes in the coming step, and when it would bounce.
#pragma once

#include "solve/contacts.h"

/// A contact's gaps over time: gap + speed t + acceleration t² / 2.
typedef struct {
    wide gaps, speeds;
    float acceleration;
    float least_bounce; ///< m/s, the slowest approach that bounces.
    float touching;     ///< m, the widest gap that counts as closed.
    const manifold *manifold;
    const impact_clock *clock_a, *clock_b;
} approach;

approach approach_of(const group *g, uint32_t batch, int lane);

/// When it first closes fast enough to bounce, or FLT_MAX.
float time_of_bounce(const approach *a);

/// A body that something holds up is taken not to accelerate.
wide flight_acceleration(const group *g, uint32_t row);

static inline wide speeds_at(const approach *a, float t) {
    return wide_add(a->speeds, wide_splat(a->acceleration * t));
}

static inline wide gaps_at(const approach *a, float t) {
    return wide_add_mul(a->gaps, speeds_at(a, 0.5f * t), wide_splat(t));
}
