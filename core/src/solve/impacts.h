// Bounces, found and solved before a group's sub-steps.
#pragma once

#include "solve/group.h"

/// Changes the velocities by every bounce of the coming step, and sets the travel so that each
/// change counts only from its own moment. Uses the impulses and the gaps as scratch.
/// False when nothing bounces.
bool impacts_resolve(group *g);
