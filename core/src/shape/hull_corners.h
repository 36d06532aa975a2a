// Tells a hull's corners from the points that only rounding lifted out of an edge or a face.
#pragma once

#include "shape/quickhull.h"

/// Removes from the cloud the points inside its shell, and vertices less than `least_rise` cells
/// above the hull of vertices that stay. When any vertex goes, `out_changed` is set, the shell no
/// longer fits the cloud, and the next shell may have more to drop. Otherwise the shell is
/// renumbered to fit. False when there is no memory.
bool keep_corners(const cairn_allocator *allocator, cloud *c, shell *s, double least_rise,
                  bool *out_changed);
