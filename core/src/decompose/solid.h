// A mesh, read as the solid that its maker meant: which side is air, and how far away it is.
#pragma once

#include "math/double3.h"
#include "shape/mesh.h"

typedef struct {
    mesh *mesh;    ///< After solid_orient(), the triangles of a solid face the air.
    bool *is_open; ///< For each triangle: whether the part that it belongs to has a rim.
    vec3 axes[3];  ///< Those that the model was likely built along.
    uint32_t part_count;
    bool has_sheets; ///< The open parts are too open to hold anything in, and have no thickness.
    bool has_leaks;  ///< The open parts bound a solid, with a few holes or cracks.
    float grain;     ///< m. Anything nearer to a surface than this is on it.
    uint64_t seed;   ///< Of every sample and ray, so that a mesh always gives the same hulls.
} solid;

static inline bool solid_is_sheet(const solid *s, uint32_t triangle) {
    return s->has_sheets && s->is_open[triangle];
}

/// Finds the parts of the mesh, and turns each to face the air. False when there is no memory.
bool solid_orient(const cairn_allocator *allocator, solid *s);

/// In [0, 1).
float solid_random(solid *s);

vec3 solid_random_direction(solid *s);

/// Evenly spread over a triangle.
vec3 solid_random_point(solid *s, const vec3 *vertices, const uint32_t corners[3]);

/// As long as twice the triangle's area.
double3 area_normal_of(const vec3 *vertices, const uint32_t corners[3]);

/// With unit length.
vec3 solid_normal(const solid *s, uint32_t triangle);

bool solid_contains(solid *s, vec3 point);

/// Whether any of the mesh is within `reach` m.
bool solid_is_near(const solid *s, vec3 point, float reach);

/// From a point to the mesh: the shortest way, or one at most 5% longer.
vec3 solid_way_to_surface(const solid *s, vec3 point);
