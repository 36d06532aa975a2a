// The makers of each family of shapes. Each checks its fields of the def, bakes in `map`, which is
// finite and not flat, and fills in a shape that is all zeros. If one fails it holds no memory.
#pragma once

#include "shape/shape.h"

/// A map's entries that differ by less than this share of their size differ only by rounding.
#define MAP_ROUNDING 2e-6f

static inline bool is_length(float length) {
    return length >= CAIRN_MIN_LENGTH && length <= CAIRN_MAX_LENGTH;
}

static inline bool map_is_identity(const mat3 *m) {
    const mat3 one = mat3_identity();
    return vec3_is_zero(vec3_sub(m->x, one.x)) && vec3_is_zero(vec3_sub(m->y, one.y)) &&
           vec3_is_zero(vec3_sub(m->z, one.z));
}

/// What the map does to normals: its inverse transpose.
mat3 map_for_normals(const mat3 *map);

/// A sphere, a capsule or a cylinder.
cairn_result shape_from_radii(const cairn_allocator *allocator, const cairn_shape_def *def,
                              const mat3 *map, shape *s);

/// A hull or a mesh.
cairn_result shape_from_points(const cairn_allocator *allocator, const cairn_shape_def *def,
                               const mat3 *map, shape *s);

cairn_result shape_from_heights(const cairn_allocator *allocator, const cairn_shape_def *def,
                                const mat3 *map, shape *s);
