// Estimates of the loads in an island, before it is solved.
#pragma once

#include "solve/islands.h"

/// Sets each island's masses, burden and swing rate. Its bodies must be in order.
void loads_estimate(island_graph *graph, const problem *p);
