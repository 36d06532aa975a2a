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
} cairn_shape_type;

/// The bounds of a shape's radius, size and coordinates, m. Beyond them floats lose its inertia.
#define CAIRN_MIN_LENGTH 1e-5f
#define CAIRN_MAX_LENGTH 1e6f

/// Only the fields of `type` are read.
typedef struct {
    cairn_shape_type type;
    float radius;    ///< Sphere, capsule: m.
    float height;    ///< Capsule: m, of the straight part, along y. May be zero.
    cairn_vec3 size; ///< Box: m, full extents.
    /// Hull: any cloud; one that lies in a plane becomes a thin plate. Mesh: its vertices.
    const cairn_vec3 *points;
    uint32_t point_count;
    const uint32_t *indices; ///< Mesh: three a triangle, wound either way. Both sides collide.
    uint32_t triangle_count;
} cairn_shape_def;

/// Fails with CAIRN_NOT_FINITE, CAIRN_OUT_OF_RANGE, CAIRN_DEGENERATE, CAIRN_BAD_INDEX, CAIRN_LIMIT
/// or CAIRN_NO_MEMORY.
cairn_result cairn_shape_create(cairn_world *world, const cairn_shape_def *def,
                                cairn_shape_id *out_shape);

/// Gives up the caller's hold. The shape, and its handle, last until no body uses it.
/// Fails with CAIRN_STALE_HANDLE, also when it was released before.
cairn_result cairn_shape_release(cairn_world *world, cairn_shape_id id);

#endif
