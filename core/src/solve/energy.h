// A group's energy, by which a step that has gone wrong is told.
#pragma once

#include "solve/group.h"

/// J, of its present velocities.
float energy_kinetic(group *g);

/// Whether the kinetic energy is now above what it had to draw on, `before` and the work of gravity
/// and applied forces, by more than this share of those.
bool energy_has_grown(group *g, float before, float share);
