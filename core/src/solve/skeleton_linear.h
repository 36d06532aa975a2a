// The linear system of a skeleton solve, for one choice of the rules that hold.
#pragma once

#include "solve/group.h"

/// Builds the matrix from `stiffness`, each row's impulse per unit of speed, and factors it. False
/// when it cannot.
bool skeleton_factor(group *g, double (*stiffness)(const skeleton_row *));

/// Adds an impulse on a row to the bones' `change`.
void skeleton_push(const group *g, const skeleton_joint *j, const skeleton_row *row,
                   double impulse);

/// Turns those impulses into changes of velocity.
void skeleton_substitute(skeleton *s);

/// What those changes add to a row's speed.
double skeleton_speed_change(const group *g, const skeleton_joint *j, const skeleton_row *row);
