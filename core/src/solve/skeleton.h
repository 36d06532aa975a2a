// The skeleton solve: all at once, the joints that make trees of bodies, and those that tie them to
// the ground. Contacts, and joints that close a loop of dynamic bodies, are left to the passes.
#pragma once

#include "solve/group.h"

/// Chooses its joints, once they are prepared for the step.
void skeleton_find(group *g);

/// Takes their rows and rules, before the first skeleton_solve() of a solve.
void skeleton_gather(group *g);

/// Moves the state to where those joints are obeyed. Returns the square of the greatest change of a
/// body's velocity. When it finds no answer that is INFINITY, and nothing has changed.
float skeleton_solve(group *g);
