// Deals a group's links into batches, by colouring: no body has two links of one colour.
#pragma once

#include "solve/plan.h"

/// Appends to the plan's batches, and to the group's rows. False when there is no memory.
bool batches_deal(plan *out, group_plan *group, const problem *p, const cairn_allocator *allocator);
