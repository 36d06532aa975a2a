// Convex decomposition, in slices. src/decompose/exports.ts has the other side.
#include "cairn/decompose.h"
#include "exchange.h"

#include <stdlib.h>

typedef struct {
    cairn_decomposer *decomposer;
    cairn_decomposition made;
} job;

/// NULL when there is no memory.
job *EXPORT(decompose_create)(void) { return calloc(1, sizeof(job)); }

/// Takes the most hulls, the most vertices and the tolerance, each zero for its default.
cairn_result EXPORT(decompose_begin)(job *j, const cairn_vec3 *vertices, uint32_t vertex_count,
                                     const uint32_t *indices, uint32_t triangle_count) {
    cairn_decompose_settings settings = cairn_decompose_settings_default();
    if (exchange[0] > 0) settings.max_hulls = (uint32_t)exchange[0];
    if (exchange[1] > 0) settings.max_vertices = (uint32_t)exchange[1];
    if (exchange[2] > 0) settings.tolerance = (float)exchange[2];
    return cairn_decomposer_begin(vertices, vertex_count, indices, triangle_count, &settings, NULL,
                                  &j->decomposer);
}

/// Gives the progress.
cairn_result EXPORT(decompose_advance)(job *j) {
    const cairn_result result = cairn_decomposer_advance(j->decomposer);
    exchange[0] = cairn_decomposer_progress(j->decomposer);
    return result;
}

/// Gives the addresses of the points and of the hulls, the count of hulls, and the two volumes.
cairn_result EXPORT(decompose_finish)(job *j) {
    const cairn_result result = cairn_decomposer_finish(j->decomposer, &j->made);
    exchange[0] = (double)(uintptr_t)j->made.points;
    exchange[1] = (double)(uintptr_t)j->made.hulls;
    exchange[2] = j->made.hull_count;
    exchange[3] = j->made.volume;
    exchange[4] = j->made.hull_volume;
    return result;
}

void EXPORT(decompose_destroy)(job *j) {
    cairn_decomposer_destroy(j->decomposer);
    cairn_decomposition_release(&j->made);
    free(j);
}
