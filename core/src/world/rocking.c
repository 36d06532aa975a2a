#include "world/rocking.h"

#include "collide/curved_touch.h"

// Such a contact stays under the shape's core, which swings about the centre of mass. See
// curved_touch_lead() for why its arm must not lag.

/// rad in a step. The solver itself follows a faster turn.
#define MOST_TURN 0.5f

static bool lead_arm(const cairn_world *world, const collider *c, const rigid *r, vec3 outward,
                     vec3 *arm, bool may_move) {
    if (!rigid_is_dynamic(r) || vec3_is_zero(c->position)) return false;
    const vec3 core = vec3_sub(*arm, outward);
    const vec3 turn = vec3_scale(r->angular_velocity, (float)world->settings.time_step);
    if (may_move && vec3_length_squared(turn) < MOST_TURN * MOST_TURN) {
        *arm = vec3_add_scaled(*arm, vec3_cross(turn, core), ROLLING_LEAD);
    }
    return vec3_dot(core, outward) < 0; // Its centre of mass hangs below the core.
}

bool rocking_lead(const cairn_world *world, const pair_view *v, manifold *m) {
    const bool may_move = !m->is_predicted && !m->is_led;
    const bool a_rocks =
        m->radii[0] > 0 && lead_arm(world, v->collider_a, v->a, vec3_scale(m->normal, m->radii[0]),
                                    &m->arm_a, may_move);
    const bool b_rocks =
        m->radii[1] > 0 && lead_arm(world, v->collider_b, v->b, vec3_scale(m->normal, -m->radii[1]),
                                    &m->arm_b, may_move);
    return a_rocks || b_rocks;
}
