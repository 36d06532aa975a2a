// The public calls, and the hulls as they are handed over.
#include "decompose/decomposer.h"

#include "cairn/shape.h"
#include "shape/hull_simplify.h"

#include <string.h>

cairn_decompose_settings cairn_decompose_settings_default(void) {
    return (cairn_decompose_settings){.max_hulls = 48, .tolerance = 0.01f};
}

// Building the hull again both meets the budget and proves that its points make one.
static cairn_result add_hull(decomposer *d, const hull *working, cairn_decomposition *made) {
    hull *h = NULL;
    const mesh *m = d->solid.mesh;
    const cairn_result result =
        hull_simplify(&d->allocator, d->is_convex ? m->vertices : working->vertices,
                      d->is_convex ? m->vertex_count : working->vertex_count,
                      d->max_vertices > 0 ? d->max_vertices : UINT32_MAX, &h);
    if (result != CAIRN_OK) return result;
    aabb bounds = aabb_empty();
    const uint32_t first = d->cloud.count;
    bool has_memory = true;
    for (uint32_t i = 0; i < h->vertex_count && has_memory; ++i) {
        bounds = aabb_include(bounds, h->vertices[i]);
        has_memory = ARRAY_PUSH(&d->allocator, &d->cloud, h->vertices[i]);
    }
    const double volume = hull_volume(h);
    memory_release(&d->allocator, h);
    if (!has_memory) return CAIRN_NO_MEMORY;
    if (2 * vec3_greatest(aabb_half(bounds)) < CAIRN_MIN_LENGTH) {
        d->cloud.count = first;
        return CAIRN_DEGENERATE;
    }
    made->hull_volume += volume;
    made->hulls[made->hull_count++] = (cairn_hull_range){first, d->cloud.count - first};
    return CAIRN_OK;
}

// A speck too small to be a shape is left out.
cairn_result cairn_decomposer_finish(decomposer *d, cairn_decomposition *out) {
    while (d->stage != STAGE_DONE) {
        const cairn_result result = cairn_decomposer_advance(d);
        if (result != CAIRN_OK) return result;
    }
    cairn_decomposition made = {.volume = d->volume, .allocator = d->allocator};
    made.hulls = memory_allocate(&d->allocator, d->hull_count, sizeof *made.hulls);
    bool has_memory = made.hulls != NULL;
    d->cloud.count = 0;
    for (uint32_t i = 0; i < d->pieces.count && has_memory; ++i) {
        const hull *working = d->pieces.items[i].wrap.hull;
        if (working) has_memory = add_hull(d, working, &made) != CAIRN_NO_MEMORY;
    }
    made.point_count = d->cloud.count;
    if (has_memory) made.points = memory_allocate(&d->allocator, made.point_count, sizeof(vec3));
    if (!made.points || made.hull_count == 0) {
        const cairn_result result = made.points ? CAIRN_DEGENERATE : CAIRN_NO_MEMORY;
        cairn_decomposition_release(&made);
        return result;
    }
    memcpy(made.points, d->cloud.items, made.point_count * sizeof(vec3));
    *out = made;
    return CAIRN_OK;
}

static cairn_result advance_and_report(decomposer *d, const cairn_decompose_settings *settings) {
    while (settings->progress(settings->context, d->progress)) {
        if (d->stage == STAGE_DONE) return CAIRN_OK;
        for (const float told = d->progress; d->progress <= told;) {
            const cairn_result result = cairn_decomposer_advance(d);
            if (result != CAIRN_OK) return result;
        }
    }
    return CAIRN_CANCELLED;
}

cairn_result cairn_decompose(const cairn_vec3 *vertices, uint32_t vertex_count,
                             const uint32_t *indices, uint32_t triangle_count,
                             const cairn_decompose_settings *settings,
                             const cairn_allocator *allocator, cairn_decomposition *out) {
    decomposer *d = NULL;
    cairn_result result = cairn_decomposer_begin(vertices, vertex_count, indices, triangle_count,
                                                 settings, allocator, &d);
    if (result == CAIRN_OK && settings && settings->progress)
        result = advance_and_report(d, settings);
    if (result == CAIRN_OK) result = cairn_decomposer_finish(d, out);
    cairn_decomposer_destroy(d);
    return result;
}

void cairn_decomposition_release(cairn_decomposition *decomposition) {
    memory_release(&decomposition->allocator, decomposition->points);
    memory_release(&decomposition->allocator, decomposition->hulls);
    *decomposition = (cairn_decomposition){0};
}
