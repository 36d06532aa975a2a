#include "solve/advance.h"

#include "solve/energy.h"
#include "solve/impacts.h"
#include "solve/integrate.h"
#include "solve/iterate.h"
#include "solve/joint_loads.h"
#include "solve/joints.h"
#include "solve/skeleton.h"
#include "solve/state.h"

/// m/s, the fastest that an overlap is undone.
#define PUSH_SPEED 2.0f

/// No drift follows the last kick, so it stops only what would close this many times sooner. Even
/// with one sub-step, that is no further ahead than bounces are looked for.
static float last_closing(const group *g) {
    return float_max(50, 1 / ((PAST_THE_END - 1) * (float)g->substeps));
}

static bool is_warm_started(const group *g) {
    return g->problem->settings->solver.warm_starting && g->caution < CAUTION_COLD;
}

static iteration_limits limits_of(const group *g) {
    const effort *e = &g->plan->effort;
    return (iteration_limits){e->least_passes, e->most_passes, g->plan->tolerance,
                              g->plan->is_loaded};
}

// A spring of frequency ω and damping ratio ζ, stepped implicitly, is a rigid contact that pushes
// at the rate ω / (2ζ + hω) and keeps the share a / (1 + a) of its impulse, where
// a = τω (2ζ + hω) and τ is the length of the kick (Catto 2011).
static contact_goal kick_goal(const group *g, float h, float duration, bool is_last) {
    const cairn_solver_settings *s = &g->problem->settings->solver;
    contact_goal goal = {.h = h,
                         .closing = (is_last ? last_closing(g) : 1) / h,
                         .push_rate = s->baumgarte / h,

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

static joint_goal joint_goal_of(const group *g, float h, float duration, bool is_last) {
    return (joint_goal){.h = h,
                        .duration = duration,
                        .closing = (is_last ? last_closing(g) : 1) / h,
                        .hold = is_last || g->caution ? 0 : h,
                        .caution = g->caution};
}

static void solve_kick(group *g, float h, float duration, bool is_last) {
    if (g->plan->link_count == 0) return;
    const contact_goal goal = kick_goal(g, h, duration, is_last);
    iterate(g, &goal, limits_of(g));
    if (!is_last) state_add_pushes(g);
    joint_loads_add(g);
    wide *passed = g->gaps;
    g->gaps = g->next_gaps;
    g->next_gaps = passed;
}

static void apply_impulses(group *g, const joint_goal *goal) {
    contacts_apply(g, &g->state);
    if (g->joint_count == 0) return;
    joints_apply(g);
    bodies_note_spins(g);
    joints_hold(g, goal);
    if (!g->skeleton.has_closing_tie) return;
    // The loads in a loop no longer quite cancel at the new poses. The spins that they leave would
    // bias the joints against each other, and so raise those loads again.
    skeleton_gather(g);
    skeleton_solve(g);
    bodies_note_spins(g);
    joints_hold(g, goal);
}

static void start_kicks(group *g, float h, float duration, bool has_bounced) {
    const float warmth = is_warm_started(g) ? duration : 0;
    bodies_kick(g, duration);
    contacts_load(g, warmth, has_bounced);
    joint_loads_recall(g, warmth);
    const joint_goal goal = joint_goal_of(g, h, duration, false);
    apply_impulses(g, &goal);
}

static void drift_to_kick(group *g, float h, float last_duration, float duration, bool is_last) {
    const bool is_warm = is_warm_started(g) && g->plan->link_count > 0;
    const float factor = is_warm ? duration / last_duration : 0;
    const joint_goal goal = joint_goal_of(g, h, duration, is_last);
    const bool repeats = is_warm && !g->plan->effort.is_spinning;
    bodies_drift(g, h, repeats ? factor : 0);
    if (factor != 1) state_scale_impulses(g, factor);
    if (repeats) {
        joints_follow(g, &goal);
        return;
    }
    bodies_kick(g, duration);
    if (g->plan->effort.is_spinning) contacts_prepare(g, true);
    joints_prepare(g, true);
    apply_impulses(g, &goal);
}

/// Raises the sub-steps if the joints are now pulled much too hard for them.
static bool is_jerked(group *g, float duration) {
    const uint32_t most = g->plan->effort.most_substeps;
    if (2 * most <= 3 * g->substeps) return false;
    const float time_step = (float)g->problem->settings->time_step;
    const uint32_t wanted = effort_substeps_for(joints_swing_rate(g, duration), time_step, most);
    if (wanted <= 2 * g->substeps && wanted < most) return false;
    g->substeps = wanted;
    return true;
}

/// Velocity Verlet: half a kick, then drifts with whole kicks between them, then half a kick.
/// False when it gives up, for more sub-steps.
static bool take_substeps(group *g, bool has_bounced) {
    const float h = group_substep(g);
    float duration = 0.5f * h;
    start_kicks(g, h, duration, has_bounced);
    solve_kick(g, h, duration, false);
    for (uint32_t left = g->substeps; left > 0; --left) {
        const float last_duration = duration;
        duration = left > 1 ? h : 0.5f * h;
        drift_to_kick(g, h, last_duration, duration, left == 1);
        solve_kick(g, h, duration, left == 1);
        if (is_jerked(g, duration)) return false;
    }
    return true;
}

static bool bounce(group *g) {
    const joint_goal goal = joint_goal_of(g, group_substep(g), 0, true);
    joints_hold(g, &goal);
    if (!impacts_resolve(g)) return false;
    if (g->joint_count == 0) return true;
    bodies_turn_by_travel(g); // Setting back only their centres would pull the joints apart.
    joints_prepare(g, true);
    return true;
}

/// A joint that breaks should not stop the blow that broke it, so the step is taken again without
/// it. The worst goes first, since that may spare the others. True when the step stands.
static bool joints_have_held(group *g) {
    enum { ONE_BY_ONE = 2, MOST = 3 };
    if (!g->plan->can_break || !joint_loads_break(g, g->breakings < ONE_BY_ONE)) return true;
    return ++g->breakings > MOST;
}

/// A chain that snaps taut can make energy through the bias of its joints. Without the bias, only a
/// warm start that the passes cannot take back does, and going cold is kept for a gross gain.
static bool has_made_energy(group *g, float kinetic_before) {
    return energy_has_grown(g, kinetic_before + joint_loads_supply(g), g->caution ? 1 : 0.02f);
}

/// False when the step has to be taken again, in a way that this has chosen.
static bool try_step(group *g) {
    bodies_load(g);
    joints_prepare(g, false);
    if (g->plan->effort.skeleton != SKELETON_NONE) skeleton_find(g);
    contacts_prepare(g, false);
    g->has_pushes = false;
    const bool has_bounced = g->plan->effort.is_bouncy && bounce(g);

    const bool is_watched = g->joint_count > 0 && g->caution < CAUTION_COLD && !g->plan->is_driven;
    const float kinetic = is_watched ? energy_kinetic(g) : 0;
    if (!take_substeps(g, has_bounced)) return false;
    if (!is_watched || !has_made_energy(g, kinetic)) return joints_have_held(g);
    ++g->caution;
    return false;
}

/// Solves for a displacement, in place of a velocity, that undoes overlaps and closes joints. It
/// moves the bodies without giving them any speed. False when there is nothing to undo.
static bool correct_positions(group *g, float widest_joint, float deepest_overlap) {
    const cairn_world_settings *settings = g->problem->settings;
    const bool pushes = settings->solver.contact_frequency == 0 && settings->solver.baumgarte == 0;
    iteration_limits limits = limits_of(g);
    limits.tolerance *= (float)settings->time_step;
    if (limits.most == 2) limits.most = limits.least; // With no warm start, nothing can flutter.
    if (float_max(widest_joint, pushes ? deepest_overlap : 0) <= limits.tolerance) return false;

    state_clear(g);
    const contact_goal goal = {.closing = 1, .push_rate = 1, .softness = 1};
    iterate(g, pushes ? &goal : NULL, limits);
    return true;
}

void group_advance(group *g) {
    while (!try_step(g)) continue;
    bodies_store_velocities(g);
    const float last_kick = 0.5f * group_substep(g);
    const float push_limit = PUSH_SPEED * (float)g->problem->settings->time_step;
    joint_loads_store(g, last_kick);
    const float widest_joint = joints_ask_to_close(g, group_substep(g), push_limit);
    const float deepest_overlap =
        contacts_store(g, last_kick, g->plan->effort.is_settled ? 0 : push_limit);
    const bool is_corrected = correct_positions(g, widest_joint, deepest_overlap);
    bodies_store_poses(g, is_corrected ? g->state.motions : NULL);
}
