// Shapes: immutable geometry that any number of a world's bodies can share.
#ifndef CAIRN_SHAPE_H
#define CAIRN_SHAPE_H

#include "cairn/types.h"

typedef enum {
    CAIRN_SHAPE_SPHERE,
    CAIRN_SHAPE_CAPSULE,
    CAIRN_SHAPE_BOX,
    CAIRN_SHAPE_HULL,
    CAIRN_SHAPE_MESH,
    CAIRN_SHAPE_CYLINDER,     ///< A cone is a cylinder whose top radius is zero.
    CAIRN_SHAPE_PLANE,        ///< All that lies under a plane through the shape's origin.
    CAIRN_SHAPE_HEIGHT_FIELD, ///< A mesh over a grid.
} cairn_shape_type;

/// The bounds of a shape's radius, size and coordinates, m. Beyond them floats lose its inertia.
#define CAIRN_MIN_LENGTH 1e-5f
#define CAIRN_MAX_LENGTH 1e6f

/// Only the fields of `type` are read, and `axes`. Round shapes are centred on the origin, along y.
typedef struct {
    cairn_shape_type type;
    float radius;     ///< Sphere: m. Capsule, cylinder: m, at the bottom.
    float top_radius; ///< Capsule, cylinder: m, if `is_tapered`. Either radius may then be zero.
    bool is_tapered;  ///< A tapered capsule is the hull of its two spheres.
    /// Capsule: m, between the centres of its spheres; may be zero. Cylinder: m, in full.
    float height;
    cairn_vec3 size;   ///< Box: m, full extents. Height field: m, its full extents in x and z.
    cairn_vec3 normal; ///< Plane: outward, of any length. Zero means +y.
    uint32_t point_count;
    /// Hull: any cloud; one that lies in a plane becomes a thin plate. Mesh: its vertices.
    const cairn_vec3 *points;
    uint32_t max_vertices; ///< Hull: the most to keep, four or more. Zero keeps them all.
    uint32_t triangle_count;
    const uint32_t *indices; ///< Mesh: three a triangle, wound either way. Both sides collide.
    /// Height field: m, on a grid that is centred on the origin, with two or more `columns` of
    /// points along x and `rows` along z. That of column c and row r is heights[r * columns + c].
    /// Each cell is split along the diagonal from (c + 1, r) to (c, r + 1).
    const float *heights;
    uint32_t height_count, columns, rows;
    /// Where the shape's x, y and z unit vectors go: a scale, mirror or shear that is baked into
    /// it. All zeros leaves it unchanged.
    cairn_vec3 axes[3];
} cairn_shape_def;

/// Fails with CAIRN_NOT_FINITE, CAIRN_OUT_OF_RANGE (also when `height_count` is not columns ×
/// rows), CAIRN_DEGENERATE (no volume or area, flat `axes`), CAIRN_BAD_INDEX, CAIRN_LIMIT or
/// CAIRN_NO_MEMORY.
cairn_result cairn_shape_create(cairn_world *world, const cairn_shape_def *def,
                                cairn_shape_id *out_shape);

/// Gives up the caller's hold. The shape, and its handle, last until no body uses it.
/// Fails with CAIRN_STALE_HANDLE, also when it was released before.
cairn_result cairn_shape_release(cairn_world *world, cairn_shape_id id);

#endif
