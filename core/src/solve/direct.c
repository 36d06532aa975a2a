#include "solve/direct.h"

#include "solve/body_doubles.h"
#include "solve/direct_linear.h"

// Which points touch and which contacts stick is guessed, and corrected from the solution: a point
// that pulls is let go, one that sinks in is taken, and friction past its limit slides. That is the
// primal-dual active set method (Hintermüller, Ito and Kunisch 2002).

enum { MAX_GUESSES = 12 };

/// Moves four points' pressure around, to no effect, so that none pulls if that can be done.
static void share_pressure(direct_link *link) {
    double low = -DBL_MAX, high = DBL_MAX;
    for (int i = 0; i < MAX_PATCH_POINTS; ++i) {
        if (!link->rules[i].holds) return;
        if (link->idle[i] == 0) continue;
        const double bound = (link->rules[i].least - link->rules[i].total) / link->idle[i];
        if (link->idle[i] > 0 && bound > low) low = bound;
        if (link->idle[i] < 0 && bound < high) high = bound;
    }
    if (low == -DBL_MAX || high == DBL_MAX) return;
    for (int i = 0; i < MAX_PATCH_POINTS; ++i) {
        link->rules[i].total += 0.5 * (low + high) * link->idle[i];
    }
}

/// These two return whether the guess was right.
static bool check_points(const direct_system *system, direct_link *link, double tolerance) {
    if (link->point_count == MAX_PATCH_POINTS) share_pressure(link);
    bool was_right = true;
    for (uint32_t i = 0; i < link->point_count; ++i) {
        direct_rule *rule = &link->rules[i];
        const bool holds = rule->holds ? rule->total >= rule->least
                                       : direct_error_after(system, link, rule) < -tolerance;
        was_right &= holds == rule->holds;
        rule->holds = holds;
        if (!holds) rule->total = rule->least;
    }
    return was_right;
}

static bool check_friction(const direct_system *system, direct_link *link, double tolerance,
                           double leeway) {
    direct_rule *rules = &link->rules[link->point_count];
    const uint32_t count = link->rule_count - link->point_count;
    if (count == 0) return true;
    double limit = 0, squared = 0, aid = 0;
    for (uint32_t i = 0; i < link->point_count; ++i) limit += link->friction * link->rules[i].total;
    for (uint32_t i = 0; i < count; ++i) {
        squared += rules[i].total * rules[i].total;
        aid += rules[i].total * direct_error_after(system, link, &rules[i]);
    }
    const double length = sqrt(squared);
    const bool held = rules[0].holds;
    // Sliding friction that ends up pushing the way it slides was too strong: the contact sticks.
    const bool holds = held ? length <= limit : length > 0 ? aid > tolerance * length : limit > 0;
    if (holds == held && (holds || fabs(limit - length) <= leeway * limit)) return true;
    for (uint32_t i = 0; i < count; ++i) {
        rules[i].holds = holds;
        if (!holds && length > 0) rules[i].total *= limit / length;
    }
    return false;
}

static void accept(group *g) {
    const direct_system *system = &g->direct;
    for (uint32_t i = 0; i < system->link_count; ++i) {
        const direct_link *link = &system->links[i];
        for (uint32_t r = 0; r < link->rule_count; ++r) {
            *link->rules[r].impulse = (float)link->rules[r].total;
        }
    }
    for (uint32_t i = 0; i < g->plan->body_count; ++i) {
        add_change(&g->state.motions[i], &system->changes[(size_t)FREEDOMS * i]);
    }
}

bool direct_solve(group *g, const contact_goal *goal) {
    direct_gather(g, goal);
    const direct_system *system = &g->direct;
    for (int guess = 0; guess < MAX_GUESSES; ++guess) {
        if (!direct_solve_linear(g)) return false;
        // Sliding friction only closes in on its limit, so it is allowed more and more leeway.
        const double leeway = 0.005 * (1 + guess) * (1 + guess);
        bool was_right = true;
        for (uint32_t i = 0; i < system->link_count; ++i) {
            was_right &= check_points(system, &system->links[i], g->plan->tolerance);
            was_right &= check_friction(system, &system->links[i], g->plan->tolerance, leeway);
        }
        if (!was_right) continue;
        accept(g);
        return true;
    }
    return false;
}
