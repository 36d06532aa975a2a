// One group's step.
#pragma once

#include "solve/group.h"

/// Moves the group's bodies, and leaves its links their forces.
void group_advance(group *g);
