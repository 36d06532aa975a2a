// Rays against meshes.
#pragma once

#include "shape/raycast.h"

/// As shape_raycast().
bool mesh_raycast(const mesh *m, vec3 origin, vec3 direction, float max_distance,
                  shape_hit *out_hit);
