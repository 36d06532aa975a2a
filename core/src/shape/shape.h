// A shape of any type, in its own frame.
#pragma once

#include "cairn/shape.h"
#include "shape/hull.h"
#include "shape/mass.h"
#include "shape/mesh.h"

/// A convex shape is a core grown by `radius`: a point for a sphere, a segment along y for a
/// capsule, and a polyhedron with no radius for a box or a hull.
typedef struct {
    cairn_shape_type type;
    float radius;      ///< m
    vec3 half_extents; ///< m, of the core of a sphere, capsule or box.
    hull *hull;        ///< Of a box or a hull, else NULL.
    mesh *mesh;        ///< Of a mesh, else NULL.
    aabb bounds;
    vec3 centroid; ///< The centre of volume; for a mesh, the centre of its bounds.
    /// m, from the centroid to the nearest point of the surface: the scale of the shape's collision
    /// tolerances. FLT_MAX for a mesh, so that the other shape of a pair decides.
    float inner_radius;
    float core_reach; ///< m, from the centroid to the farthest point of the core or mesh.
} shape;

/// Checks `def`, and fails as cairn_shape_create() does.
cairn_result shape_create(const cairn_allocator *allocator, const cairn_shape_def *def,
                          shape *out_shape);

void shape_destroy(const cairn_allocator *allocator, shape *s);

/// Of a convex shape, exactly, at unit density. A mesh has none: all zeros.
mass_properties shape_mass(const shape *s);

/// Bounds of the shape once placed: tight for convex shapes, at least for small hulls.
aabb shape_bounds(const shape *s, const transform *placement);
