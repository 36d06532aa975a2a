// One solve: passes over a group's links, until they agree.
#pragma once

#include "solve/contacts.h"

typedef struct {
    uint32_t least, most; ///< Passes.
    float tolerance;      ///< See effort_tolerance().
} iteration_limits;

/// With a NULL goal the contacts are left out.
void iterate(group *g, const contact_goal *goal, iteration_limits limits);
