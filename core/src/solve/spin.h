// The turning of free bodies, which keeps their angular momentum and their energy.
#pragma once

#include "math/wide3.h"

/// Euler's equations, along the principal axes.
FORCE_INLINE wide3 spin_acceleration(wide3 gyration, wide3 spin) {
    return wide3_mul(gyration, (wide3){wide_mul(spin.y, spin.z), wide_mul(spin.z, spin.x),
                                       wide_mul(spin.x, spin.y)});
}

/// Turns four bodies for `h` seconds. `spin` is their angular velocity along the world's axes.
void spin_freely(wide4 *orientation, wide3 *spin, wide3 gyration, float h);
