// The loads on a group's joints: carried from step to step, summed over one, and judged.
#pragma once

#include "solve/group.h"

/// Sets the impulses to what the joints' last forces give in `duration`.
void joint_loads_recall(group *g, float duration);

/// Adds the present impulses to the step's sums.
void joint_loads_add(group *g);

/// J, the most energy that motors and springs can have given in the step.
float joint_loads_supply(const group *g);

/// Breaks the joints that the step has overloaded, or only the worst. False when there is none.
bool joint_loads_break(group *g, bool only_worst);

/// Writes back the forces of a last kick of `duration`, the step's means, and what else has
/// changed.
void joint_loads_store(group *g, float duration);
