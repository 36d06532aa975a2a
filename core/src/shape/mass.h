// Mass, centre of mass and inertia. They are summed in doubles, since the terms cancel.
#pragma once

#include "math/rotation.h"

typedef struct {
    double mass;          ///< kg
    double center[3];     ///< m
    double inertia[3][3]; ///< kg m², about the centre.
} mass_properties;

/// Adds to `total` (all zeros at first) a part of unit density, given its real density and its
/// place in the frame of the total.
void mass_add(mass_properties *total, const mass_properties *part, double density, vec3 translation,
              quat rotation);

/// The inertia as R diag(moments) Rᵀ, where R is `out_axes`. A diagonal tensor gives the identity.
void mass_principal_axes(const mass_properties *mass, double out_moments[3], quat *out_axes);
