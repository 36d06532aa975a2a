// The linear system of a direct solve, for one choice of the rules that hold.
#pragma once

#include "solve/group.h"

/// Sets the system's changes of velocity, and the total of each rule that holds. False when the
/// matrix cannot be factored.
bool direct_solve_linear(group *g);

/// A rule's error (m/s) after those changes.
double direct_error_after(const direct_system *system, const direct_link *link,
                          const direct_rule *rule);
