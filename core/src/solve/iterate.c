#include "solve/iterate.h"
#include "solve/tune.h"

#include "solve/direct.h"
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

static residual sweep(group *g, const contact_goal *goal, bool is_reversed) {
    residual sum = {wide_zero(), wide_zero()};

    if (!is_reversed) joints_solve(g, is_reversed, &sum);
    if (goal) contacts_solve(g, goal, is_reversed, &sum);
    if (is_reversed) joints_solve(g, is_reversed, &sum);
    TALLY(batchpasses, g->joint_count + g->contact_count);
    return sum;
}

static bool agrees(residual r, float tolerance) {
    return !(wide_greatest(r.worst) > tolerance * tolerance);
}

void iterate(group *g, const contact_goal *goal, iteration_limits limits) {
    const bool accelerates = limits.most > limits.least && limits.most > TUNE(ACCMIN, 2);
    const bool may_solve_directly =
        g->plan->effort.direct_stiffness > 0 && (!goal || goal->softness == 1);
    float last_work = FLT_MAX, run = 0;
    for (uint32_t pass = 1;; ++pass) {
        const bool is_reversed = pass % 2 == 0;
        const residual sum = sweep(g, goal, is_reversed);
        const bool may_stop = pass >= limits.least && (is_reversed || (pass == 1 && TUNE(ONE, 1)));
        if (pass >= limits.most ||
            (may_stop && !(pass == 1 && may_solve_directly && g->plan->effort.always) &&
             agrees(sum, limits.tolerance))) {
            g->most_iterations = uint_max(g->most_iterations, pass);
            return;
        }
        if (may_solve_directly && (pass == 1 || pass == 4) && direct_solve(g, goal)) {
            sweep(g, goal, false);
            g->most_iterations = uint_max(g->most_iterations, pass + 1);
            return;
        }
        if (!accelerates || !is_reversed) continue;

        const float work = wide_sum(sum.work);
        run = pass > 2 && work < last_work * TUNE(RESTART, 1) ? run + 1 : 0;
        last_work = work;
        if (run > 0) {
            carry_on(g, run / (run + TUNE(MOM, 1)));
        } else {
            memcpy(g->history, g->state.motions, g->state_size * sizeof(wide));
        }
    }
}
