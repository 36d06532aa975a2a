// A joint's row in the direct solve: which of its rules hold, and which give a fixed impulse.
#pragma once

#include "solve/direct_system.h"

/// Corrects the guess for a link that is a joint's row, and returns whether it was right to within
/// `tolerance`, a speed. With no system, and a tolerance below zero, it makes the first guess.
bool direct_check_axis(const direct_system *system, direct_link *link, double tolerance);
