// Convex polyhedra in half-edge form. A hull is immutable, and one block of memory.
#pragma once

#include "math/wide3.h"

/// The points p with normal . p = offset. The normal has unit length and faces outward.
typedef struct {
    vec3 normal;
    float offset;
} plane;

/// Twins are neighbours in the array: the twin of edge e is e ^ 1.
typedef struct {
    uint32_t origin; ///< The vertex that it leaves.
    uint32_t next;   ///< Around its face, counter-clockwise seen from outside.
    uint32_t face;
} half_edge;

enum { FAN_EDGES = 2 * LANES };

/// The edges that leave a vertex, laid out for a climb. Padded by going round again.
typedef struct {
    wide3 edges[FAN_EDGES / LANES]; ///< From the vertex to each neighbour.
    uint32_t neighbors[FAN_EDGES];
    bool is_whole; ///< False when the vertex has more edges than fit.
} vertex_fan;

typedef struct {
    uint32_t vertex_count, face_count, half_edge_count;
    uint32_t max_face_size; ///< The most vertices that any face has.
    float tolerance;        ///< m. How far from flat a face may be, through rounding.
    const vec3 *vertices;
    const wide3 *vertex_lanes;    ///< The vertices by fours, padded with the first.
    const uint32_t *vertex_edges; ///< For each vertex, a half-edge that leaves it.
    const plane *planes;          ///< One a face. No two neighbours are coplanar.
    const wide3 *normal_lanes;    ///< The faces' normals by fours, padded with the first.
    const uint32_t *face_edges;   ///< For each face, one of its half-edges.
    const half_edge *edges;
    const uint32_t *compass; ///< Of a large hull, else NULL: see support.h.
    const vertex_fan *fans;  ///< One a vertex, where there is a compass.
} hull;

/// How many fours hold `count` vertices or normals.
static inline uint32_t lane_groups(uint32_t count) { return (count + LANES - 1) / LANES; }

/// The hull of finite points. Detail finer than its tolerance, about a millionth of the largest
/// coordinate, is taken for rounding: such corners are dropped, and such creases flattened.
/// A cloud within four tolerances of a plane becomes a plate, about 0.2% as thick as it is wide.
/// Fails with CAIRN_DEGENERATE or CAIRN_NO_MEMORY. Free the result with memory_release().
cairn_result hull_from_points(const cairn_allocator *allocator, const vec3 *points, uint32_t count,
                              hull **out_hull);

/// Face 2 i of a box looks along axis i, and face 2 i + 1 against it. These are their corners.
extern const uint8_t BOX_CORNERS[6][4];

/// A box about the origin, with exact planes. NULL when there is no memory.
hull *hull_from_box(const cairn_allocator *allocator, vec3 half_extents);
