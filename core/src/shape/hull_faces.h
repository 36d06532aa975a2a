// Merges a shell's coplanar triangles into the faces of a hull.
#pragma once

#include "shape/hull.h"
#include "shape/quickhull.h"

/// Every point of the cloud must be a vertex of the shell. NULL when there is no memory.
hull *hull_from_shell(const cairn_allocator *allocator, const cloud *c, const shell *s);
