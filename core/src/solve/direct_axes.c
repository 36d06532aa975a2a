#include "solve/direct_axes.h"

#include "solve/direct_linear.h"

/// A rigid rule is a damper, as a pin is: see gather_joint(). A spring is met exactly.
static void hold(direct_rule *rule, const direct_link *link, const axis_rule *own, double wanted) {
    const double give = 1 / link->stiffness;
    rule->holds = true;
    rule->stiffness = 1 / (give + own->softness);
    rule->error =
        link->speed - wanted + (own->softness > 0 ? own->softness : give) * *rule->impulse;
}

/// Guesses from what a pass would do at this speed, which is a semismooth Newton step.
static bool guess(direct_rule *rule, const direct_link *link, const axis_rule *own, double speed,
                  double tolerance) {
    const float k = link->axis->inverse_mass, free_speed = (float)(speed - k * rule->total);
    const float uncapped = rule_impulse(own, free_speed);
    const float next = float_clamp(uncapped, rule->least, -rule->least);
    if (fabs(next - rule->total) * k <= tolerance) return true;

    const direct_rule before = *rule;
    const float wanted = float_clamp(free_speed, own->slowest, own->fastest);
    const bool is_idle = own->gain == 0 || (own->slowest < own->fastest && wanted == free_speed);
    // Going straight from one cap to the other could go on for ever.
    const bool reverses = tolerance >= 0 && !before.holds && next * before.total < 0;
    if (is_idle || (fabsf(uncapped) >= -rule->least && !reverses)) {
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
