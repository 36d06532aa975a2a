// A group's energy, by which a step that has gone wrong is told.
#pragma once

#include "solve/group.h"

/// J, of its present velocities.
float energy_kinetic(group *g);

/// Whether the step has made energy: much more than there was, and than its forces put in.
bool energy_has_grown(group *g, float kinetic_before);
