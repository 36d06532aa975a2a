// A convex shape against one triangle of a mesh, which is b.
#pragma once

#include "collide/patch.h"

/// What lies across a triangle's edges, in its own frame.
typedef struct {
    vec3 wings[3];
    bool has_wing[3];
} triangle_neighbors;

/// Makes b the triangle, in a frame with the mesh's axes whose origin is at `origin`.
void triangle_load(const mesh *m, uint32_t index, vec3 origin, convex *out_triangle,
                   triangle_neighbors *out_neighbors);

/// The gap to the triangle's plane, from the side that `center`, a point inside a, is on. It has a
/// point only when that lies over the triangle, which makes it the true axis.
pair_axis triangle_plane_axis(const convex_pair *pair, vec3 center);

/// As find_axis(), given the plane's axis.
pair_axis triangle_axis(const convex_pair *pair, const pair_axis *plane_axis, float cutoff);

/// As patch_build(). An edge or a corner that a neighbour covers is no part of the surface, so
/// there the patch is measured from the plane.
void triangle_patch(const convex_pair *pair, const triangle_neighbors *neighbors,
                    const pair_axis *plane_axis, const pair_axis *axis, float margin,
                    patch *out_patch);
