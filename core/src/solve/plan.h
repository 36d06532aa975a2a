// The plan of a step: islands packed into groups, and each group's links dealt into batches.
//
// A group is solved from start to finish by itself, while it is in cache. Its bodies have rows in
// the solver's arrays. Row 0 stands for every body that holds still.
#pragma once

#include "solve/effort.h"

/// Four links of one kind, no two of which share a dynamic body. A spare lane has row 0 twice.
typedef struct {
    uint32_t rows_a[LANES], rows_b[LANES];
    uint32_t indices[LANES]; ///< Of the joints or the manifolds. NONE in a spare lane.
    link_kind kind;
} batch_plan;

typedef struct {
    effort effort;
    float tolerance;   ///< m/s
    float size;        ///< m, of its smallest body.
    bool is_driven;    ///< Whether any of its islands is.
    uint32_t envelope; ///< That of its islands, summed.
    uint32_t first_row;
    uint32_t body_count; ///< In rows 1 and up.
    uint32_t row_count;  ///< The rest are copies of bodies that links hold on to but cannot move.
    uint32_t first_link, link_count;
    uint32_t first_batch; ///< Its joints come first, then its contacts.
    uint32_t batch_counts[LINK_KINDS];
} group_plan;

/// All zeros is an empty one.
typedef struct {
    island_graph graph;
    ARRAY(group_plan) groups;
    ARRAY(batch_plan) batches;
    index_array row_bodies; ///< NONE for a group's row 0.
    index_array body_rows;  ///< By body.
    index_array links;      ///< By group.
    index_array link_colors;
    ARRAY(uint64_t) row_colors;
} plan;

void plan_destroy(plan *out, const cairn_allocator *allocator);

/// False when there is no memory.
bool plan_step(plan *out, const problem *p, const cairn_allocator *allocator);
