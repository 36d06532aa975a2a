// The plan of a step: islands packed into groups, and each group's links dealt into batches.
//
// A group is solved from start to finish by itself, while it is in cache. Its bodies have rows in
// the solver's arrays: first its own, then stand-ins for those that it cannot move.
#pragma once

#include "solve/effort.h"

/// The most batches, rows and wides in one task.
enum { TASK_BATCHES = 16, TASK_ROWS = 128, TASK_WIDES = 1024 };

typedef enum { JOINTS, CONTACTS, LINK_FAMILIES } link_family;

typedef struct {
    uint32_t begin, end;
} span;

/// Four links of one kind, no two of which share a dynamic body.
typedef struct {
    uint32_t rows_a[LANES], rows_b[LANES];
    uint32_t indices[LANES]; ///< Of the joints or the manifolds. NONE in a spare lane.
    link_kind kind;
    /// Among its group's contacts: the points and the patches of the batches before it.
    uint32_t first_point, patches_before;
    uint32_t first_axis; ///< Among its group's joints, likewise.
} batch_plan;

typedef struct {
    uint32_t first_batch, batch_count;
    uint32_t first_color, color_count;
} family_plan;

typedef struct {
    effort effort;
    float tolerance;                                  ///< m/s
    float slop;                                       ///< m
    float size;                                       ///< m, of its smallest body.
    bool is_driven, is_loaded, has_extras, has_locks; ///< As any of its islands.
    bool is_powered, can_break;                       ///< Likewise.
    bool is_large;     ///< Whether workers share it, instead of one taking it whole.
    uint32_t envelope; ///< That of its islands, summed.
    uint32_t first_row, body_count, row_count;
    uint32_t first_link, link_count;
    uint32_t stand_in_count, axis_count;
    uint32_t point_count, patch_count; ///< In batches.
    family_plan families[LINK_FAMILIES];
    uint32_t substeps_taken, passes_taken; ///< Once it is solved: the most in any one solve.
} group_plan;

/// A link in its group's terms.
typedef struct {
    uint32_t rows[2]; ///< NONE for a body that is not the group's own.
    uint32_t link;
    uint32_t bucket;
} placed_link;

/// All zeros is an empty one.
typedef struct {
    island_graph graph;
    ARRAY(group_plan) groups;
    ARRAY(batch_plan) batches;
    ARRAY(span) spans;      ///< Of a family's batches: one task each.
    ARRAY(span) colors;     ///< Of the spans.
    index_array row_bodies; ///< NONE for a row that stands for bodies that hold still.
    index_array body_rows;  ///< By body: its place in `row_bodies`.
    index_array row_links;  ///< Where each row's links go next.
    placed_link *links;     ///< In the scratch.
    ARRAY(uint64_t) row_colors;
} plan;

void plan_destroy(plan *out, const cairn_allocator *allocator);

/// In bytes.
size_t plan_scratch_size(const problem *p);

/// `scratch` is needed only during the call. False when there is no memory.
bool plan_step(plan *out, const problem *p, void *scratch, const cairn_allocator *allocator);
