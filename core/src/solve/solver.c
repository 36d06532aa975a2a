#include "solve/solver.h"

#include "solve/energy.h"
#include "solve/impacts.h"
#include "solve/integrate.h"
#include "solve/iterate.h"
#include "solve/joints.h"
#include "solve/tune.h"

#include <string.h>

/// m/s, the fastest that an overlap is undone.
#define PUSH_SPEED 2.0f

/// The share of an old overlap that one step undoes.
#define PUSH_SHARE 0.25f

void solver_destroy(solver *s, const cairn_allocator *allocator) {
    plan_destroy(&s->plan, allocator);
    ARRAY_RELEASE(allocator, &s->workspace);
}

static iteration_limits limits_of(const group *g) {
    const effort *e = &g->plan->effort;
    return (iteration_limits){e->least_passes, e->most_passes, g->plan->tolerance};
}

static bool has_rigid_contacts(const cairn_solver_settings *s) {
    return s->contact_frequency == 0 && s->baumgarte == 0;
}

// A spring of frequency ω and damping ratio ζ, stepped implicitly, is a rigid contact that pushes
// at the rate ω / (2ζ + hω) and keeps the share a / (1 + a) of its impulse, where
// a = τω (2ζ + hω) and τ is the length of the kick (Catto 2011).
static contact_goal kick_goal(const cairn_solver_settings *s, float h, float duration,
                              bool is_last) {
    contact_goal goal = {.h = h,
                         .closing = (is_last ? TUNE(LASTCLOSE, 1000) : 1) / h,
                         .push_rate = s->baumgarte / h,
                         .push_limit = PUSH_SPEED,
                         .softness = 1,
                         .has_friction = true};
    if (s->contact_frequency > 0) {
        const float omega = 2 * (float)PI * s->contact_frequency;
        const float yielding = 2 * s->contact_damping_ratio + h * omega;
        const float a = duration * omega * yielding;
        goal.push_rate = omega / yielding;
        goal.softness = a / (1 + a);
    }
    return goal;
}

static void solve_kick(group *g, float h, float duration, bool is_last) {
    if (g->plan->link_count == 0) return;
    const contact_goal goal = kick_goal(&g->problem->settings->solver, h, duration, is_last);
    joints_hold(g, is_last || g->is_cautious ? 0 : h);
    iterate(g, &goal, limits_of(g));
    wide *passed = g->gaps;
    g->gaps = g->next_gaps;
    g->next_gaps = passed;
}

static void start_kicks(group *g, float duration) {
    const float warmth = g->problem->settings->solver.warm_starting ? duration : 0;
    bodies_kick(g, duration);
    joints_load_impulses(g, warmth);
    contacts_load_impulses(g, warmth);
    void contacts_snap(group * g);
    contacts_snap(g);
    joints_apply(g);
    contacts_apply(g, &g->state);
    if (g->joint_count > 0) bodies_note_spins(g);
}

static void drift_to_kick(group *g, float h, float last_duration, float duration) {
    const bool is_warm = g->problem->settings->solver.warm_starting && g->plan->link_count > 0;
    const float repeat = is_warm ? duration / last_duration : 0;
    bodies_drift(g, h, repeat);
    if (!is_warm) bodies_kick(g, duration);
    wide *impulses = state_impulses(&g->state);
    for (uint32_t i = 0; repeat != 1 && i < group_impulse_count(g); ++i) {
        impulses[i] = wide_scale(impulses[i], repeat);
    }
    if (g->joint_count == 0) return;
    bodies_orient(g);
    bodies_note_spins(g);
    joints_follow(g);
}

/// More sub-steps if the joints are now pulled too hard for those that the step has, else zero.
static uint32_t substeps_wanted(const group *g, float duration) {
    const uint32_t most = g->plan->effort.most_substeps;
    if (g->substeps >= most) return 0;
    const float time_step = (float)g->problem->settings->time_step;
    const uint32_t wanted = effort_substeps_for(joints_swing_rate(g, duration), time_step, most);
    return wanted > 2 * g->substeps || (wanted == most && 2 * wanted > 3 * g->substeps) ? wanted
                                                                                        : 0;
}

/// Velocity Verlet: half a kick, then drifts with whole kicks between them, then half a kick.
/// False, with the group's sub-steps raised, when the step should be taken again.
static bool take_substeps(group *g) {
    const uint32_t count = g->substeps;
    const float h = (float)(g->problem->settings->time_step / count);
    float duration = 0.5f * h;
    start_kicks(g, duration);
    solve_kick(g, h, duration, false);
    for (uint32_t i = 1; i <= count; ++i) {
        const float last_duration = duration;
        duration = i < count ? h : 0.5f * h;
        drift_to_kick(g, h, last_duration, duration);
        solve_kick(g, h, duration, i == count);
        const uint32_t wanted = substeps_wanted(g, duration);
        if (wanted == 0) continue;
        TALLY(retries, 1);
        g->substeps = wanted;
        return false;
    }
    return true;
}

/// Turns each gap into the room that its point has beyond where it ought to be: no deeper than it
/// began the step, less a share of that. Returns the greatest shortfall (m).
static float set_overlap_goals(group *g, float push_limit) {
    contacts_measure_gaps(g, true);
    const wide slop = wide_splat(TUNE(SLOP, 1e-5) * g->plan->size);
    wide least = wide_zero();
    for (uint32_t i = 0; i < g->point_count; ++i) {
        const wide overlap = wide_max(wide_negate(wide_add(g->next_gaps[i], slop)), wide_zero());
        const wide push =
            wide_min(wide_scale(overlap, TUNE(PSHARE, PUSH_SHARE)), wide_splat(push_limit));
        g->gaps[i] = wide_add(wide_add(g->gaps[i], slop), wide_sub(overlap, push));
        least = wide_min(least, g->gaps[i]);
    }
    return -wide_least(least);
}

/// Solves for a displacement, in place of a velocity, that undoes overlaps and closes joints. It
/// moves the bodies without giving them any speed. False when there is nothing to undo.
static bool correct_positions(group *g) {
    const cairn_world_settings *settings = g->problem->settings;
    const float time_step = (float)settings->time_step, push_limit = PUSH_SPEED * time_step;
    const bool pushes = has_rigid_contacts(&settings->solver);
    iteration_limits limits = limits_of(g);
    limits.tolerance *= time_step * TUNE(PTOL, 1);
    const float error =
        float_max(joints_close(g, push_limit), pushes ? set_overlap_goals(g, push_limit) : 0);
    if (error <= limits.tolerance) return false;

    memset(g->state.motions, 0, g->state_size * sizeof(wide));
    const contact_goal goal = {.closing = 1, .push_rate = 1, .push_limit = FLT_MAX, .softness = 1};
    TALLY(pos, 1);
    iterate(g, pushes ? &goal : NULL, limits);
    return true;
}

/// False when the step has to be taken again, in a way that this has chosen.
static bool try_step(group *g) {
    bodies_load(g);
    if (g->plan->link_count > 0) bodies_orient(g);
    joints_prepare(g);
    contacts_prepare(g);
    contacts_measure_gaps(g, g->plan->effort.is_bouncy && impacts_resolve(g));

    // A chain that snaps taut can make energy through the bias of its joints. Without the bias a
    // solve can only take energy out.
    const bool is_watched = g->joint_count > 0 && !g->is_cautious && !g->plan->is_driven;
    const float kinetic = is_watched ? energy_kinetic(g) : 0;
    if (!take_substeps(g)) return false;
    if (!is_watched || !energy_has_grown(g, kinetic)) return true;
    TALLY(cautious, 1);
    g->is_cautious = true;
    return false;
}

static void solve_group(group *g) {
    const bool has_links = g->plan->link_count > 0;
    while (!try_step(g)) continue;
    const float last_kick = 0.5f * (float)(g->problem->settings->time_step / g->substeps);
    joints_store_forces(g, last_kick);
    contacts_store_forces(g, last_kick);
    bodies_store_velocities(g);
    bodies_store_poses(g, has_links && correct_positions(g) ? g->state.motions : NULL);
}

bool solver_plan(solver *s, const problem *p, const cairn_allocator *allocator) {
    if (!plan_step(&s->plan, p, allocator)) return false;
    group g;
    for (uint32_t i = 0; i < s->plan.groups.count; ++i) {
        const size_t size = group_open(&g, p, &s->plan, &s->plan.groups.items[i], NULL);
        if (!ARRAY_RESERVE(allocator, &s->workspace, size)) return false;
    }
    return true;
}

void solver_solve(solver *s, const problem *p) {
    group g;
    s->most_substeps = s->most_iterations = 0;
    for (uint32_t i = 0; i < s->plan.groups.count; ++i) {
        group_open(&g, p, &s->plan, &s->plan.groups.items[i], s->workspace.items);
        solve_group(&g);
        s->most_substeps = uint_max(s->most_substeps, g.substeps);
        s->most_iterations = uint_max(s->most_iterations, g.most_iterations);
    }
}
