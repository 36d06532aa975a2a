// Reads four manifolds into lanes.
#pragma once

#include "solve/contacts.h"

typedef struct {
    const manifold *lanes[LANES];
} four_manifolds;

FORCE_INLINE four_manifolds manifolds_of(const group *g, uint32_t batch) {
    return (four_manifolds){{contact_manifold(g, batch, 0), contact_manifold(g, batch, 1),
                             contact_manifold(g, batch, 2), contact_manifold(g, batch, 3)}};
}

/// The 16 bytes that start at a field.
#define LOAD_LINE(four, field)                                                                     \
    wide_transpose(wide_load(&(four).lanes[0]->field), wide_load(&(four).lanes[1]->field),         \
                   wide_load(&(four).lanes[2]->field), wide_load(&(four).lanes[3]->field))

/// Stores the first part, or all four.
FORCE_INLINE void unpack(wide4 from, wide *to, uint32_t count) {
    to[0] = from.x;
    if (count == 1) return;
    to[1] = from.y;
    to[2] = from.z;
    to[3] = from.w;
}
