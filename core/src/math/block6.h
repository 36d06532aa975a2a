// Dense 6 × 6 blocks in doubles: one body's share of a linear system.
#pragma once

#include <stdbool.h>

/// A body's velocity, then its spin.
enum { FREEDOMS = 6 };

typedef struct {
    double at[FREEDOMS][FREEDOMS];
} block6;

/// Replaces the lower triangle of a symmetric block with its Cholesky factor L, whose diagonal is
/// kept as inverses. False unless it is positive definite.
bool block6_factor(block6 *m);

/// Replace v with L⁻¹ v, and with L⁻ᵀ v.
void block6_solve_lower(const block6 *factor, double v[FREEDOMS]);
void block6_solve_upper(const block6 *factor, double v[FREEDOMS]);

static inline double dot6(const double a[FREEDOMS], const double b[FREEDOMS]) {
    return (a[0] * b[0] + a[2] * b[2] + a[4] * b[4]) + (a[1] * b[1] + a[3] * b[3] + a[5] * b[5]);
}

/// a += b s
static inline void add_scaled6(double *restrict a, const double *restrict b, double s) {
    for (int i = 0; i < FREEDOMS; ++i) a[i] += b[i] * s;
}
