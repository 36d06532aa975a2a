#include "solve/direct_axes.h"

#include "solve/direct_linear.h"

/// Makes the rule hold: a rigid one at the speed `wanted`, and a spring on its own line.
static void hold(direct_rule *rule, const direct_link *link, const axis_rule *own, double wanted) {
    rule->holds = true;
    rule->stiffness = link->stiffness;
    rule->error = link->speed - wanted;
    if (own->damper == INFINITY) return;
    // The impulse is P - D u, so it changes by -D (u + (p - P) / D).
    const double pull = own->push * (1 + (double)own->damper * link->axis->inverse_mass);
    rule->stiffness = 1 / (1 / link->stiffness + 1.0 / own->damper);
    rule->error = link->speed + (*rule->impulse - pull) / own->damper;
}

/// Guesses from what a pass would do at this speed, which is a semismooth Newton step.
static bool guess(direct_rule *rule, const direct_link *link, const axis_rule *own, double speed,
                  double tolerance) {
    const float k = link->axis->inverse_mass, free_speed = (float)(speed - k * rule->total);
    const float uncapped = rule_impulse(own, free_speed);
    const float next = float_clamp(uncapped, -own->most, own->most);
    if (fabs(next - rule->total) * k <= tolerance) return true;

    const direct_rule before = *rule;
    const float wanted = float_clamp(free_speed, own->slowest, own->fastest);
    const bool is_idle = own->gain == 0 || (own->slowest < own->fastest && wanted == free_speed);
    // Going straight from one cap to the other could go on for ever.
    const bool reverses = tolerance >= 0 && !before.holds && next * before.total < 0;
    if (is_idle || (fabsf(uncapped) >= own->most && !reverses)) {
        rule->holds = false;
        rule->total = next;
        return !before.holds && before.total == next;
    }
    hold(rule, link, own, wanted);
    return before.holds && before.error == rule->error;
}

bool direct_check_axis(const direct_system *system, direct_link *link, double tolerance) {
    bool was_right = true;
    direct_rule *rule = link->rules;
    for (unsigned roles = link->axis->roles; roles; roles &= roles - 1, ++rule) {
        const double change = system ? direct_error_after(system, link, rule) - rule->error : 0;
        was_right &= guess(rule, link, &link->axis->rules[first_lane(roles)], link->speed + change,
                           tolerance);
    }
    return was_right;
}
