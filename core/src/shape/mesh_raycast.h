// Rays against meshes.
#pragma once

#include "shape/raycast.h"

/// As shape_raycast().
bool mesh_raycast(const mesh *m, vec3 origin, vec3 direction, float max_distance,
                  shape_hit *out_hit);

/// The first triangle within `reach` m, which is lowered to its distance. NONE if there is none.
uint32_t mesh_first_hit(const mesh *m, vec3 origin, vec3 direction, float *reach);
