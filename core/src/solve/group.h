// A group of islands while it is being solved.
#pragma once

#include "base/jobs.h"
#include "solve/contact_batch.h"
#include "solve/direct_system.h"
#include "solve/joint_batch.h"
#include "solve/plan.h"
#include "solve/skeleton_system.h"

/// Four rows' bodies, in lanes.
typedef struct {
    wide4 orientation;
    wide3 inverse_moments, gyration;
    wide inverse_mass;
    wide linear_damping, angular_damping;
} body_block;

/// When a body bounces, in seconds from the start of the step.
typedef struct {
    float last; ///< Its last impact.
    float next; ///< Its impact in this round, or FLT_MAX.
} impact_clock;

/// The unknowns of a solve. They lie end to end, in this order, so one loop can treat them all.
typedef struct {
    motion_row *motions;
    wide3 *joint_impulses; ///< Of the pins.
    axis_impulses *axis_impulses;
    wide *point_impulses; ///< Along the normal.
    wide3 *friction_impulses;
    wide3 *rolling_impulses; ///< Along the world's axes, in a group with extras.
} solve_state;

/// How a step is taken again, after it has made energy.
typedef enum {
    CAUTION_NONE,
    CAUTION_UNBIASED, ///< Joints go without their bias, and stiff springs return slowly.
    CAUTION_COLD,     ///< And no solve starts from the last one's impulses.
} caution;

typedef struct {
    const problem *problem;
    const plan *whole;
    const group_plan *plan;
    jobs *jobs; ///< Who shares a large group.
    const uint32_t *row_bodies;
    const batch_plan *joint_plans, *contact_plans;
    uint32_t row_count;                  ///< Rounded up to whole blocks.
    uint32_t joint_count, contact_count; ///< In batches.
    uint32_t state_size;                 ///< In wides.
    uint32_t substeps;
    caution caution;
    bool has_pushes;    ///< Whether anything has been added to `pushes`.
    uint32_t breakings; ///< How often the step has been taken again for a joint that broke.
    uint32_t most_passes, pass_count; ///< In any one solve, and in all.

    solve_state state;
    solve_state spare;      ///< For the impacts.
    impact_clock *clocks;   ///< By row, likewise.
    wide *history;          ///< The state after the last sweep.
    wide *gaps, *next_gaps; ///< m, by point.
    wide *pushes;           ///< N s, by point: the sum of the impulses of this step so far.
    tally *tallies;         ///< By task.

    body_block *blocks;
    inertia_row *inertias;
    wide *freedoms;                          ///< See pushed_rows.
    motion_row *external;                    ///< The acceleration from gravity and applied forces.
    motion_row *unkicked;                    ///< The velocity before the present kick.
    motion_row *travel;                      ///< The displacement since the start of the step.
    wide *orientations, *spins, *gyroscopic; ///< For joints: q, ω, and the ω̇ of free flight.

    joint_batch *joints;
    axis_row *axes;
    wide *const *pages;     ///< See group_contact().
    contact_extras *extras; ///< By batch, or NULL.
    direct_system direct;
    skeleton skeleton;
} group;

/// Contact batches are most of a large island's memory, so they lie in pages, which can be added to
/// without leaving a hole. A batch that starts in a page runs on into room past its end.
enum { PAGE_WIDES = 2048 };

/// An island's bodies and its links grow at different times. With a workspace for each, the hole
/// that one leaves as it grows is small.
enum { LINK_WORKSPACE, ROW_WORKSPACE, WORKSPACES };

typedef struct {
    wide *start; ///< Or NULL, only to count.
    size_t used; ///< In wides. Starts at zero.
} workspace_layout;

/// Finds the arrays their places in the workspaces.
void group_open(group *g, const problem *p, const plan *whole, const group_plan *own,
                workspace_layout layouts[WORKSPACES]);

/// s
static inline float group_substep(const group *g) {
    return (float)(g->problem->settings->time_step / g->substeps);
}

/// Whether its links are remade for the bodies' poses at each kick.
static inline bool group_follows_poses(const group *g) {
    return g->joint_count > 0 || g->plan->effort.is_spinning;
}

/// Whether the row is one of the group's own bodies.
static inline bool group_moves(const group *g, uint32_t row) { return row < g->plan->body_count; }

static inline const rigid *group_body(const group *g, uint32_t row) {
    static const rigid STILL = {.orientation = {0, 0, 0, 1}, .size = FLT_MAX};
    const uint32_t body = row < g->plan->row_count ? g->row_bodies[row] : NONE;
    return body == NONE ? &STILL : &g->problem->bodies[body];
}

/// The joint in a lane, or one that holds nothing.
static inline const joint_mechanics *group_joint(const group *g, uint32_t batch, int lane) {
    static const joint_mechanics ABSENT = {.first_axis = NONE};
    const uint32_t index = g->joint_plans[batch].indices[lane];
    return index == NONE ? &ABSENT : &g->problem->joints[index];
}

#define JOINT_LANES(g, batch, field)                                                               \
    wide3_set(group_joint(g, batch, 0)->field, group_joint(g, batch, 1)->field,                    \
              group_joint(g, batch, 2)->field, group_joint(g, batch, 3)->field)

static inline pushed_rows group_pushed_rows(const group *g) {
    return (pushed_rows){g->state.motions, g->freedoms};
}

/// In wides. The batches lie end to end, and those of single points are short.
static inline size_t contact_place(size_t batches_before, size_t patches_before) {
    return batches_before * POINT_BATCH_WIDES +
           patches_before * (PATCH_BATCH_WIDES - POINT_BATCH_WIDES);
}

static inline contact_batch *group_contact(const group *g, uint32_t batch) {
    const size_t place = contact_place(batch, g->contact_plans[batch].patches_before);
    return (contact_batch *)&g->pages[place / PAGE_WIDES][place % PAGE_WIDES];
}
