#include "math/envelope.h"

#include <math.h>

// M = L Lᵀ, row by row. The diagonal holds the inverses of L's.

static double dot(const double *a, const double *b, uint32_t count) {
    double sum = 0;
    for (uint32_t i = 0; i < count; ++i) sum += a[i] * b[i];
    return sum;
}

bool envelope_factor(const envelope *m) {
    for (uint32_t i = 0; i < m->size; ++i) {
        const uint32_t first = m->rows[i].first;
        double *row = envelope_at(m, i, first);
        for (uint32_t j = first; j < i; ++j) {
            const uint32_t shared = m->rows[j].first > first ? m->rows[j].first : first;
            const double *above = envelope_at(m, j, shared);
            row[j - first] =
                (row[j - first] - dot(&row[shared - first], above, j - shared)) * above[j - shared];
        }
        const double pivot = row[i - first] - dot(row, row, i - first);
        if (!(pivot > 0)) return false;
        row[i - first] = 1 / sqrt(pivot);
    }
    return true;
}

void envelope_solve(const envelope *factor, double *b) {
    for (uint32_t i = 0; i < factor->size; ++i) {
        const uint32_t first = factor->rows[i].first;
        const double *row = envelope_at(factor, i, first);
        b[i] = (b[i] - dot(row, &b[first], i - first)) * row[i - first];
    }
    for (uint32_t i = factor->size; i-- > 0;) {
        const uint32_t first = factor->rows[i].first;
        const double *row = envelope_at(factor, i, first);
        b[i] *= row[i - first];
        for (uint32_t j = first; j < i; ++j) b[j] -= row[j - first] * b[i];
    }
}
