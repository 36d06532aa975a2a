// A shape of any type, in its own frame.
#pragma once

#include "cairn/shape.h"
#include "shape/curved.h"
#include "shape/hull.h"
#include "shape/mass.h"
#include "shape/mesh.h"

/// A convex shape is a core grown by `radius`: a point for a sphere, a segment along y for a
/// capsule, and with no radius, a polyhedron or a curved solid.
typedef struct {
    /// What it has become: a sheared box is a hull, a height field a mesh, and every curved solid
    /// counts as a cylinder.
    cairn_shape_type type;
    float radius;      ///< m
    vec3 half_extents; ///< m, of the core of a sphere, capsule or box.
    hull *hull;        ///< Of a box or a hull, else NULL.
    mesh *mesh;        ///< Of a mesh, else NULL.
    curved *curved;    ///< Of a curved solid, else NULL.
    vec3 normal;       ///< Of a plane, outward.
    aabb bounds;
    vec3 centroid; ///< The centre of volume; for a mesh, the centre of its bounds.
    /// m, from the centroid to the nearest point of the surface: the scale of the shape's collision
    /// tolerances. FLT_MAX for a mesh or a plane, so that the other shape of a pair decides.
    float inner_radius;
    float core_reach; ///< m, from the centroid to the farthest point of the core or mesh.
} shape;

/// m, how far a plane's bounds reach: past every position, and with an area that floats can hold.
#define PLANE_REACH 4e12f

static inline bool shape_is_plane(const shape *s) { return s->type == CAIRN_SHAPE_PLANE; }

/// A mesh or a plane has no size of its own, and no mass. Two of them cannot collide.
static inline bool shape_is_surface(const shape *s) { return s->inner_radius == FLT_MAX; }

/// Checks `def`, and fails as cairn_shape_create() does.
cairn_result shape_create(const cairn_allocator *allocator, const cairn_shape_def *def,
                          shape *out_shape);

void shape_destroy(const cairn_allocator *allocator, shape *s);

/// Of a convex shape, exactly, at unit density. A surface has none: all zeros.
mass_properties shape_mass(const shape *s);

/// Bounds of the shape once placed: tight for convex shapes, at least for small hulls.
aabb shape_bounds(const shape *s, const transform *placement);
