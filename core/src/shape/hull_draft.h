// A hull's block of memory while it is being filled.
#pragma once

#include "shape/hull.h"

/// The maker writes the three arrays. All else in the hull follows from them.
typedef struct {
    hull *hull;
    vec3 *vertices;
    plane *planes;
    half_edge *edges;
} hull_draft;

/// False when there is no memory.
bool hull_draft_create(const cairn_allocator *allocator, uint32_t vertex_count, uint32_t face_count,
                       hull_draft *out_draft);

hull *hull_draft_finish(const hull_draft *draft);
