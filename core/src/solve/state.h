// Changes to all the unknowns of a solve at once.
#pragma once

#include "solve/group.h"

void state_clear(group *g);
void state_scale_impulses(group *g, float factor);

/// Adds the impulses along the normals to those of the step.
void state_add_pushes(group *g);

/// Moves on by `momentum` times the change since the last call. With zero it only remembers.
void state_carry_on(group *g, float momentum);
