#include "solve/iterate.h"
#include "solve/tune.h"

#include "solve/joints.h"

#include <string.h>

// A Gauss-Seidel pass removes only a share ε of the slowest error, where 1/ε grows with the height
// of a stack and with its mass ratio. Carrying on along the last pass's change (Nesterov 1983)
// needs about √(1/ε) passes in place of 1/ε. Velocities are linear in the impulses, so both are
// carried on alike and stay true to each other. When the residual grows the momentum has
// overshot, and starts again (O'Donoghue and Candès 2015).
static void carry_on(group *g, float momentum) {
    wide *state = (wide *)g->state.motions, *history = g->history;
    const wide share = wide_splat(momentum);
    for (uint32_t i = 0, count = g->state_size; i < count; ++i) {
        const wide now = state[i];
        state[i] = wide_add_mul(now, wide_sub(now, history[i]), share);
        history[i] = now;
    }
}

void iterate(group *g, const contact_goal *goal, iteration_limits limits) {
    const bool accelerates = limits.most > limits.least && limits.most > TUNE(ACCMIN, 2);
    float last_work = FLT_MAX, run = 0;
    for (uint32_t pass = 1;; ++pass) {
        residual sum = {wide_zero(), wide_zero()};
        joints_solve(g, &sum);
        if (goal) contacts_solve(g, goal, &sum);
        const bool agrees = !(wide_greatest(sum.worst) > limits.tolerance * limits.tolerance);
        if (pass >= limits.most || (pass >= limits.least && agrees)) {
            g->most_iterations = uint_max(g->most_iterations, pass);
#ifdef TUNING
            extern double passes;
            passes += pass * (g->joint_count + g->contact_count);
#endif
            return;
        }
        if (!accelerates) continue;

        const float work = wide_sum(sum.work);
        run = pass > 1 && work < last_work * TUNE(RESTART, 1) ? run + 1 : 0;
        last_work = work;
        if (run > 0) {
            carry_on(g, run / (run + TUNE(MOM, 1)));
        } else {
            memcpy(g->history, g->state.motions, g->state_size * sizeof(wide));
        }
    }
}
