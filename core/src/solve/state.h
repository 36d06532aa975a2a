// Changes to all the unknowns of a solve at once.
#pragma once

#include "solve/group.h"

void state_clear(group *g);
void state_scale_impulses(group *g, float factor);

/// Moves on by `momentum` times the change since the last call. With zero it only remembers.
void state_carry_on(group *g, float momentum);
