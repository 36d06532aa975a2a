// Shapes at places of the world, and the convex pieces that queries take them apart into.
#pragma once

#include "collide/convex.h"
#include "shape/mesh_walk.h"

typedef struct {
    const shape *shape;
    mat3 axes;
    position origin;
} placed_shape;

/// A whole shape, or one triangle of a mesh with its first corner as the origin.
typedef struct {
    placed_shape place;
    convex core; ///< Of no use for a whole mesh.
    bool is_triangle;
} piece;

piece piece_of(const placed_shape *whole);

/// A piece is looked for in bounds that are this share of its size too large, which is more than
/// any measure of it can be out by.
#define PIECE_MARGIN 1e-3f

/// m, the scale of its tolerances.
float piece_size(const piece *p);

/// Its bounds along `axes`, from `origin`.
aabb piece_bounds(const piece *p, const mat3 *axes, position origin);

/// Its bounds in the world, grown by `margin`.
aabb piece_world_bounds(const piece *p, float margin);

/// m, how far apart two bounded pieces are along a unit vector that points from a to b.
float pieces_gap_along(const piece *a, const piece *b, vec3 normal);

/// The unit normal of a triangle that points away from the middle of `viewer`.
vec3 piece_face_from(const piece *viewer, const piece *triangle);

/// The pieces of a shape that may be near another piece, or in its way.
typedef struct {
    const placed_shape *whole;
    uint32_t leaf;
    unsigned waiting; ///< A bit for each piece of the leaf, or one for a convex shape.
    mesh_walk walk;
} piece_walk;

/// `near` is grown by `margin` (m), and moves along `direction` unless that is zero.
void piece_walk_begin(piece_walk *w, const placed_shape *whole, const piece *near, float margin,
                      vec3 direction);

/// False when no more are within `limit` (m), as box_path measures it.
bool piece_walk_next(piece_walk *w, float limit, piece *out_piece);
