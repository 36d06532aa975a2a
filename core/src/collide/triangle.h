// A convex shape against one triangle of a mesh, which is b.
#pragma once

#include "collide/patch.h"

typedef struct {
    const mesh *mesh;
    const mesh_triangle *triangle;
    vec3 origin; ///< Of b's frame, which has the mesh's axes. A point near a keeps numbers small.

    /// The gap to its plane. That has a point only when a's lowest lies over the triangle, which
    /// makes it the true axis.
    pair_axis plane;
} triangle_view;

/// Makes b the view's triangle.
void triangle_load(const triangle_view *view, convex *out_triangle);

/// Sets the view's plane, seen from `center`, a point inside a.
void triangle_measure_plane(const convex_pair *pair, vec3 center, triangle_view *view);

/// Whether no neighbour falls away from its measured plane, so that only that can push.
bool triangle_is_hollow(const convex_pair *pair, const triangle_view *view);

/// As find_axis(), once the plane is measured.
pair_axis triangle_axis(const convex_pair *pair, const triangle_view *view, float cutoff);

/// As patch_build(). An edge or a corner that a neighbour covers
/// is no part of the surface, so there the patch is measured from the plane.
void triangle_patch(const convex_pair *pair, const triangle_view *view, const pair_axis *axis,
                    float margin, patch *out_patch);
