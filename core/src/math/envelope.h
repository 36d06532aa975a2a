// Symmetric positive definite matrices whose entries lie near the diagonal.
#pragma once

#include <stdbool.h>
#include <stdint.h>

/// Each row keeps its entries from column `first` up to the diagonal. Factoring fills no others.
typedef struct {
    uint32_t first;
    uint32_t start; ///< Of those entries in `values`.
} envelope_row;

typedef struct {
    uint32_t size;
    const envelope_row *rows;
    double *values;
} envelope;

/// The entry of a column that the row keeps.
static inline double *envelope_at(const envelope *m, uint32_t row, uint32_t column) {
    return &m->values[m->rows[row].start + column - m->rows[row].first];
}

/// Overwrites the matrix with its Cholesky factor. False if rounding leaves it without one.
bool envelope_factor(const envelope *m);

/// Given the factor, overwrites b with the x for which M x = b.
void envelope_solve(const envelope *factor, double *b);
