// Colliders' surfaces, as callers give them.
#pragma once

#include "cairn/collider.h"

/// Also gives `one_way` unit length, unless it is zero.
cairn_result check_surface(cairn_surface *surface);
