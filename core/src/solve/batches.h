// Deals a group's links into batches, by colouring: no body has two links of one colour.
#pragma once

#include "solve/plan.h"

// Links are counted into buckets, by family, then colour, then kind: points and patches have
// different kernels. A link whose bodies have used every colour gets the last, and a batch to
// itself.
enum { COLORS = 64, CROWDED = COLORS - 1, BUCKETS = LINK_FAMILIES * COLORS * 2 };

/// Appends to the plan's batches, and to the group's rows. False when there is no memory.
bool batches_deal(plan *out, group_plan *group, const problem *p, const cairn_allocator *allocator);
