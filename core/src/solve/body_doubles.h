// A body's rows as the doubles of a linear system, and back.
#pragma once

#include "math/block6.h"
#include "solve/rows.h"

/// The mass matrix, in its lower triangle. The inertia is the inverse of its inverse, by cofactors.
static inline block6 mass_block(const inertia_row *inverse) {
    const vec3 on = row_vector(inverse->diagonal), off = row_vector(inverse->off);
    // No rule acts about a locked axis, so any moment will do there.
    const double xx = on.x > 0 ? on.x : 1, yy = on.y > 0 ? on.y : 1, zz = on.z > 0 ? on.z : 1;
    const double xy = off.x, xz = off.y, yz = off.z;
    const double cofactors[3][3] = {{yy * zz - yz * yz},
                                    {xz * yz - xy * zz, xx * zz - xz * xz},
                                    {xy * yz - xz * yy, xy * xz - xx * yz, xx * yy - xy * xy}};
    const double determinant = xx * cofactors[0][0] + xy * cofactors[1][0] + xz * cofactors[2][0];
    block6 mass = {{{0}}};
    for (int i = 0; i < 3; ++i) {
        mass.at[i][i] = 1.0 / wide_lane(inverse->diagonal, 3);
        for (int j = 0; j <= i; ++j) mass.at[3 + i][3 + j] = cofactors[i][j] / determinant;
    }
    return mass;
}

static inline void add_change(motion_row *v, const double c[FREEDOMS]) {
    v->linear = wide_add(v->linear, wide_set((float)c[0], (float)c[1], (float)c[2], 0));
    v->angular = wide_add(v->angular, wide_set((float)c[3], (float)c[4], (float)c[5], 0));
}
