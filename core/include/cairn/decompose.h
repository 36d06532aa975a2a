// Approximate convex decomposition: any triangle mesh as a few hulls, which a dynamic body can use.
#ifndef CAIRN_DECOMPOSE_H
#define CAIRN_DECOMPOSE_H

#include "cairn/types.h"

#define CAIRN_MAX_HULLS 256

/// Start from cairn_decompose_settings_default().
typedef struct {
    uint32_t max_hulls; ///< 1 to CAIRN_MAX_HULLS. It overrules the tolerance. Default: 48.
    /// Of each hull: 4 or more. Default: 0, as many as the tolerance needs, and for a convex mesh,
    /// all.
    uint32_t max_vertices;
    /// How far a hull may stand out from the mesh, as a share of the model's size: its length, or
    /// three times its width if that is less. 0.0001 to 1. Default: 0.01.
    float tolerance;
    /// Told a share that rises from 0 to 1. Returns false to cancel. Default: none.
    bool (*progress)(void *context, float share);
    void *context;
} cairn_decompose_settings;

cairn_decompose_settings cairn_decompose_settings_default(void);

/// A run of a decomposition's points, which is a valid CAIRN_SHAPE_HULL.
typedef struct {
    uint32_t first_point, point_count;
} cairn_hull_range;

typedef struct {
    cairn_vec3 *points; ///< m, in the mesh's frame.
    cairn_hull_range *hulls;
    uint32_t point_count, hull_count;
    /// m³, of the solid that the mesh bounds, with any holes capped. Zero when it bounds none.
    /// Exact for a closed mesh, and within about 1% where its parts overlap.
    double volume;
    /// m³, the sum of the hulls' own. For the solid's mass, scale a density by volume /
    /// hull_volume.
    double hull_volume;
    cairn_allocator allocator; ///< Where the arrays came from.
} cairn_decomposition;

/// The mesh may be open, unwelded, wound any way, and in parts that overlap. NULL settings are the
/// defaults, and a NULL allocator is the heap. Fails, leaving `out` as it was, with
/// CAIRN_NOT_FINITE, CAIRN_OUT_OF_RANGE, CAIRN_DEGENERATE, CAIRN_BAD_INDEX, CAIRN_LIMIT,
/// CAIRN_NO_MEMORY or CAIRN_CANCELLED.
cairn_result cairn_decompose(const cairn_vec3 *vertices, uint32_t vertex_count,
                             const uint32_t *indices, uint32_t triangle_count,
                             const cairn_decompose_settings *settings,
                             const cairn_allocator *allocator, cairn_decomposition *out);

/// Frees the arrays and zeroes the rest. All zeros is ignored.
void cairn_decomposition_release(cairn_decomposition *decomposition);

/// The same work in short steps, for a caller that must stay responsive. Begin, advance until the
/// progress is 1, and finish. Each call fails as cairn_decompose() does, and after a failure only
/// cairn_decomposer_destroy() may follow. The settings' callback is not used.
typedef struct cairn_decomposer cairn_decomposer;

cairn_result cairn_decomposer_begin(const cairn_vec3 *vertices, uint32_t vertex_count,
                                    const uint32_t *indices, uint32_t triangle_count,
                                    const cairn_decompose_settings *settings,
                                    const cairn_allocator *allocator,
                                    cairn_decomposer **out_decomposer);

cairn_result cairn_decomposer_advance(cairn_decomposer *d);

/// From 0 to 1. It never falls.
float cairn_decomposer_progress(const cairn_decomposer *d);

/// Does whatever work is left. The result outlives the decomposer.
cairn_result cairn_decomposer_finish(cairn_decomposer *d, cairn_decomposition *out);

/// NULL is ignored.
void cairn_decomposer_destroy(cairn_decomposer *d);

#endif
