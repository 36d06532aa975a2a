// Questions about a world. They are right at any time, also before the first step. They change
// nothing and allocate nothing, so several threads may ask at once while none changes the world.
//
// Each may fail with CAIRN_NOT_FINITE or CAIRN_OUT_OF_RANGE, and one with a probe also with
// CAIRN_STALE_HANDLE. Its output is then as it was. A NULL filter is the default one.
#ifndef CAIRN_QUERY_H
#define CAIRN_QUERY_H

#include "cairn/types.h"

/// Which colliders a query meets. Start from cairn_query_filter_default().
typedef struct {
    /// As in cairn_filter, but every bit, the default of both, skips that half of the test.
    uint32_t group, mask;
    bool sensors;                  ///< Whether they count. Default: false.
    uint32_t body_types;           ///< A bit, 1 << type, for each cairn_body_type. Default: all.
    const cairn_body_id *excluded; ///< Bodies to leave out. Stale handles are harmless.
    uint32_t excluded_count;
    /// Has the last word, if given. It may be asked in any order and more than once. It may read
    /// and query the world, but not change it.
    bool (*accept)(void *context, cairn_body_id body, uint32_t child);
    void *context;
} cairn_query_filter;

cairn_query_filter cairn_query_filter_default(void);

typedef struct {
    cairn_body_id body; ///< All zeros when nothing was found.
    uint32_t child;
    float distance;       ///< m
    cairn_position point; ///< On the body's surface.
    cairn_vec3 normal;    ///< Out of the body, toward the ray or probe.
} cairn_hit;

/// The caller's room for hits: one for each child, by distance, then body index, then child.
/// If they do not all fit, it gets the first of them.
typedef struct {
    cairn_hit *items;
    uint32_t capacity;
    uint32_t count; ///< Set by the query.
    bool has_more;  ///< Set by the query: whether some did not fit.
} cairn_hit_list;

/// A ray does not hit a convex shape that it starts inside. It hits a mesh from either side.
typedef struct {
    cairn_position origin;
    cairn_vec3 direction; ///< Of any length but zero.
    float max_distance;   ///< m, zero or more; may be INFINITY.
} cairn_ray;

cairn_result cairn_world_raycast(const cairn_world *world, const cairn_ray *ray,
                                 const cairn_query_filter *filter, cairn_hit *out_hit);
cairn_result cairn_world_raycast_any(const cairn_world *world, const cairn_ray *ray,
                                     const cairn_query_filter *filter, bool *out_is_hit);
cairn_result cairn_world_raycast_all(const cairn_world *world, const cairn_ray *ray,
                                     const cairn_query_filter *filter, cairn_hit_list *hits);

/// The nearest hit of each of `count` rays.
cairn_result cairn_world_raycast_batch(const cairn_world *world, const cairn_ray *rays,
                                       uint32_t count, const cairn_query_filter *filter,
                                       cairn_hit *out_hits);

/// What a query holds up to the world: a shape, a body, or with neither a point. Start from
/// cairn_probe_default().
typedef struct {
    cairn_shape_id shape;
    /// It may be disabled, and never finds itself. Its sensors take part if the filter counts
    /// sensors, or if it has nothing else.
    cairn_body_id body;
    /// The world of that shape or body. One that is kept for probes leaves the ids of the world
    /// that is asked untouched. Default: the world that is asked.
    const cairn_world *home;
    cairn_position position; ///< Default: the origin.
    cairn_quat rotation;     ///< Default: none.
    bool is_moved;           ///< Whether a body takes that pose for its own. Default: false.
} cairn_probe;

cairn_probe cairn_probe_default(void);

/// A probe that moves in a straight line, without turning, until it is `skin` from something.
/// What it starts within `skin` of, or inside, is hit at distance 0 if it is moving deeper, with
/// the shortest way out as the normal. It hits nothing that it is leaving or sliding along.
typedef struct {
    cairn_probe probe;    ///< A mesh or a plane in it is refused as CAIRN_OUT_OF_RANGE.
    cairn_vec3 direction; ///< Of any length but zero.
    float max_distance;   ///< m, zero or more; may be INFINITY.
    float skin;           ///< m, zero or more.
} cairn_shape_cast;

cairn_result cairn_world_shape_cast(const cairn_world *world, const cairn_shape_cast *cast,
                                    const cairn_query_filter *filter, cairn_hit *out_hit);
cairn_result cairn_world_shape_cast_all(const cairn_world *world, const cairn_shape_cast *cast,
                                        const cairn_query_filter *filter, cairn_hit_list *hits);

/// What touches or overlaps a probe, a point, or a box along the world's axes. These set only the
/// body and child of a hit. A mesh is a surface, with no inside.
cairn_result cairn_world_overlap(const cairn_world *world, const cairn_probe *probe,
                                 const cairn_query_filter *filter, cairn_hit_list *hits);
cairn_result cairn_world_overlap_point(const cairn_world *world, cairn_position point,
                                       const cairn_query_filter *filter, cairn_hit_list *hits);
cairn_result cairn_world_overlap_box(const cairn_world *world, cairn_position min,
                                     cairn_position max, const cairn_query_filter *filter,
                                     cairn_hit_list *hits);

/// What lies within `max_distance` of a probe: zero or more, and perhaps INFINITY. A negative
/// distance is the depth of an overlap, which the probe leaves by moving that far along the normal.
cairn_result cairn_world_nearest(const cairn_world *world, const cairn_probe *probe,
                                 float max_distance, const cairn_query_filter *filter,
                                 cairn_hit *out_hit);
cairn_result cairn_world_nearest_all(const cairn_world *world, const cairn_probe *probe,
                                     float max_distance, const cairn_query_filter *filter,
                                     cairn_hit_list *hits);

/// Of the nearest two convex pieces or triangles, or of the two that overlap most.
typedef struct {
    /// m, negative for an overlap. INFINITY, and the rest zero, when the filter leaves a side
    /// with nothing, or there are only two planes.
    float distance;
    cairn_position point_a, point_b; ///< point_b = point_a + distance × normal
    cairn_vec3 normal;               ///< Out of a, toward b.
    uint32_t child_a, child_b;
} cairn_closest_points;

/// The filter chooses among the children of a probe that is a body of `world`.
cairn_result cairn_world_closest_points(const cairn_world *world, const cairn_probe *a,
                                        const cairn_probe *b, const cairn_query_filter *filter,
                                        cairn_closest_points *out_points);

#endif
