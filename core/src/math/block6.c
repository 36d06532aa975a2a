#include "math/block6.h"

#include <math.h>

bool block6_factor(block6 *m) {
    for (int j = 0; j < FREEDOMS; ++j) {
        for (int i = j; i < FREEDOMS; ++i) {
            double sum = m->at[i][j];
            for (int k = 0; k < j; ++k) sum -= m->at[i][k] * m->at[j][k];
            if (i == j && !(sum > 0)) return false;
            m->at[i][j] = i == j ? 1 / sqrt(sum) : sum * m->at[j][j];
        }
    }
    return true;
}

void block6_solve_lower(const block6 *factor, double v[FREEDOMS]) {
    for (int i = 0; i < FREEDOMS; ++i) {
        double sum = v[i];
        for (int k = 0; k < i; ++k) sum -= factor->at[i][k] * v[k];
        v[i] = sum * factor->at[i][i];
    }
}

void block6_solve_upper(const block6 *factor, double v[FREEDOMS]) {
    for (int i = FREEDOMS; i-- > 0;) {
        double sum = v[i];
        for (int k = i + 1; k < FREEDOMS; ++k) sum -= factor->at[k][i] * v[k];
        v[i] = sum * factor->at[i][i];
    }
}
