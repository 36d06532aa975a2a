// Runs a stage over the parts of a group: in one go for a small group, and shared among the
// workers for a large one. Where a group is cut does not depend on the number of workers, and the
// results are merged in order, so neither does the outcome.
#pragma once

#include "solve/group.h"

/// One stretch of a stage's work.
typedef struct {
    group *g;
    uint32_t begin, end;
    const void *given; ///< The stage's argument.
    tally found;       ///< Starts at zero.
} task;

typedef void (*stage)(task *t);

/// These run stages whose parts are independent. Rows come in whole blocks.
tally spread_rows(group *g, stage run, const void *given);
tally spread_wides(group *g, uint32_t count, stage run, const void *given);
tally spread_batches(group *g, link_family family, stage run, const void *given);

/// For stages that change velocities: colour after colour, so no two tasks share a body.
tally spread_colors(group *g, link_family family, bool is_reversed, stage run, const void *given);
