// Separating-axis tests: exact for overlapping polyhedra, and a lower bound for parted ones.
// A face is preferred to an edge that is barely better, since a face gives a steadier contact.
#pragma once

#include "collide/convex.h"

/// How much better an edge must be, as a share of the pair's size.
#define FACE_PREFERENCE 1e-3f

/// For two hulls. Its time grows with the product of their numbers of edges.
pair_axis sat_hulls(const convex_pair *pair);

/// For two boxes. It stops at the first face that is farther than `cutoff`.
pair_axis sat_boxes(const convex_pair *pair, float cutoff);
