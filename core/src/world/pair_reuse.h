// Most pairs have barely moved since they were last collided, and need not be again.
#pragma once

#include "world/pair_view.h"

/// Records the poses that the pair's manifolds, or its clearance, were found at.
void pair_remember(const pair_view *v, const pair_findings *found);

/// Whether what was found then still serves. If so, the manifolds' gaps are brought up to date.
bool pair_reuse(const pair_view *v, manifold_list manifolds, const contact_rules *rules);
