// The direct solve, for slender islands that passes would take too long over: a tall stack, or a
// heavy body on light ones.
#pragma once

#include "solve/contacts.h"

/// Fills the group's system from its batches and its present state.
void direct_gather(group *g, const contact_goal *goal);

/// Moves the state to the solution. False, with nothing changed, when it does not find one.
bool direct_solve(group *g, const contact_goal *goal);
