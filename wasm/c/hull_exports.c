// A hull's faces, for export. src/export/hull.ts has the other side.
#include "exchange.h"
#include "shape/hull_simplify.h"

/// Gives the address of the hull, for block_release(), then those of its vertices and half-edges,
/// and the counts of both.
cairn_result EXPORT(hull_create)(const vec3 *points, uint32_t count, uint32_t max_vertices) {
    const cairn_allocator heap = {0};
    hull *h = NULL;
    const cairn_result result = hull_simplify(&heap, points, count, max_vertices, &h);
    if (result != CAIRN_OK) return result;
    exchange[0] = (double)(uintptr_t)h;
    exchange[1] = (double)(uintptr_t)h->vertices;
    exchange[2] = (double)(uintptr_t)h->edges;
    exchange[3] = h->vertex_count;
    exchange[4] = h->half_edge_count;
    return CAIRN_OK;
}
