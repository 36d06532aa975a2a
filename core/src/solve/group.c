#include "solve/group.h"

static void *take(workspace_layout *l, size_t count, size_t item_size) {
    void *start = l->start ? l->start + l->used : NULL;
    l->used += (count * item_size + sizeof(wide) - 1) / sizeof(wide);
    return start;
}

static solve_state take_state(workspace_layout *l, const group *g) {
    solve_state s;
    s.motions = take(l, g->row_count, sizeof(motion_row));
    s.joint_impulses = take(l, g->joint_count, sizeof(wide3));
    s.axis_impulses = take(l, g->plan->axis_count, sizeof(axis_impulses));
    s.point_impulses = take(l, g->plan->point_count, sizeof(wide));
    s.friction_impulses = take(l, g->contact_count, sizeof(wide3));
    s.rolling_impulses = take(l, g->plan->has_extras ? g->contact_count : 0, sizeof(wide3));
    return s;
}

static void take_direct(workspace_layout *l, group *g) {
    const size_t freedoms = (size_t)FREEDOMS * g->plan->body_count;
    g->direct.links = take(l, g->plan->link_count, sizeof(direct_link));
    g->direct.rows = take(l, freedoms, sizeof(envelope_row));
    g->direct.changes = take(l, freedoms, sizeof(double));
    g->direct.values = take(l, g->plan->envelope, sizeof(block6));
}

static void take_skeleton(workspace_layout *l, group *g) {
    const size_t joints = (size_t)LANES * g->joint_count;
    g->skeleton.joints = take(l, joints, sizeof(skeleton_joint));
    g->skeleton.rows = take(l, 3 * joints + g->plan->axis_count, sizeof(skeleton_row));
    g->skeleton.bones = take(l, g->plan->body_count, sizeof(bone));
    g->skeleton.order = take(l, g->plan->body_count, sizeof(uint32_t));
}

void group_open(group *g, const problem *p, const plan *whole, const group_plan *own,
                workspace_layout layouts[WORKSPACES]) {
    const family_plan *joints = &own->families[JOINTS], *contacts = &own->families[CONTACTS];
    *g = (group){.problem = p,
                 .whole = whole,
                 .plan = own,
                 .row_bodies = &whole->row_bodies.items[own->first_row],
                 .row_count = (own->row_count + LANES - 1) / LANES * LANES,
                 .joint_count = joints->batch_count,
                 .contact_count = contacts->batch_count,
                 .substeps = own->effort.substeps};
    if (own->link_count > 0) {
        g->joint_plans = &whole->batches.items[joints->first_batch];
        g->contact_plans = &whole->batches.items[contacts->first_batch];
    }

    workspace_layout *by_link = &layouts[LINK_WORKSPACE], *by_row = &layouts[ROW_WORKSPACE];
    g->state = take_state(by_link, g);
    g->state_size = (uint32_t)by_link->used;
    if (own->effort.is_bouncy) {
        g->spare = take_state(by_link, g);
        g->clocks = take(by_row, g->row_count, sizeof(impact_clock));
    }
    const bool accelerates = own->effort.is_bouncy || own->effort.most_passes > PLAIN_PASSES;
    g->history = take(by_link, accelerates ? g->state_size : 0, sizeof(wide));
    g->gaps = take(by_link, g->plan->point_count, sizeof(wide));
    g->next_gaps = take(by_link, g->plan->point_count, sizeof(wide));
    g->pushes = take(by_link, g->plan->point_count, sizeof(wide));
    g->blocks = take(by_row, g->row_count / LANES, sizeof(body_block));
    g->inertias = take(by_row, g->row_count, sizeof(inertia_row));
    g->external = take(by_row, g->row_count, sizeof(motion_row));
    g->unkicked = take(by_row, g->row_count, sizeof(motion_row));
    g->travel = take(by_row, g->row_count, sizeof(motion_row));
    if (group_follows_poses(g)) {
        g->orientations = take(by_row, g->row_count, sizeof(wide));
        g->spins = take(by_row, g->row_count, sizeof(wide));
        g->gyroscopic = take(by_row, g->row_count, sizeof(wide));
    }
    g->joints = take(by_link, g->joint_count, sizeof(joint_batch));
    g->axes = take(by_link, own->axis_count, sizeof(axis_row));
    if (own->has_extras) g->extras = take(by_link, g->contact_count, sizeof(contact_extras));
    if (own->has_locks) g->freedoms = take(by_row, g->row_count, sizeof(wide));
    g->tallies = take(by_link, own->is_large ? g->state_size / TASK_BATCHES + 4 : 0, sizeof(tally));
    if (own->effort.direct_stiffness > 0) take_direct(by_link, g);
    if (own->effort.skeleton != SKELETON_NONE) take_skeleton(by_link, g);
}
