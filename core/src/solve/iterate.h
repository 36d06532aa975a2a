// One solve: passes over a group's links, until they agree.
#pragma once

#include "solve/contacts.h"

typedef struct {
    uint32_t least, most; ///< Passes.
    float tolerance;      ///< See effort_tolerance().
    bool may_leave_rest;  ///< Whether it may stop well short of that, for another to go on.
} iteration_limits;

/// With a NULL goal the contacts are left out.
void iterate(group *g, const contact_goal *goal, iteration_limits limits);
