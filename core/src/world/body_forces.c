// Forces, torques and impulses.
#include "solve/locks.h"
#include "world/check.h"
#include "world/colliders.h"
#include "world/sleep.h"

/// A force with its torque, or an impulse with its angular impulse, about the centre of mass.
typedef struct {
    vec3 linear, angular;
} wrench;

static cairn_result push(cairn_world *world, cairn_body_id id, wrench w, const position *point,
                         bool is_impulse) {
    if (!body_exists(world, id)) return CAIRN_STALE_HANDLE;
    if (!vec3_is_finite(w.linear) || !vec3_is_finite(w.angular)) return CAIRN_NOT_FINITE;
    if (point) TRY(check_position(*point));
    rigid *r = &world->rigids.items[id.index];
    if (!rigid_is_dynamic(r) || !world->bodies.items[id.index].is_enabled) return CAIRN_OK;
    if (point) w.angular = vec3_cross(position_sub(*point, r->center), w.linear);

    if (!is_impulse) w = (wrench){vec3_add(r->force, w.linear), vec3_add(r->torque, w.angular)};
    const float duration = is_impulse ? 1 : (float)world->settings.time_step;
    const vec3 velocity =
        vec3_add_scaled(r->velocity, rigid_free_shift(r, w.linear), r->inverse_mass * duration);
    const vec3 spin = vec3_add_scaled(r->angular_velocity, rigid_spin_from(r, w.angular), duration);
    if (check_vector(velocity) != CAIRN_OK || check_vector(spin) != CAIRN_OK) {
        return CAIRN_OUT_OF_RANGE;
    }
    body_wake(world, id.index);
    if (is_impulse) {
        r->velocity = velocity;
        r->angular_velocity = spin;
        colliders_update_bounds(world, id.index);
    } else {
        r->force = w.linear;
        r->torque = w.angular;
    }
    return CAIRN_OK;
}

cairn_result cairn_body_apply_force(cairn_world *world, cairn_body_id id, cairn_vec3 force,
                                    const cairn_position *point) {
    return push(world, id, (wrench){.linear = force}, point, false);
}

cairn_result cairn_body_apply_torque(cairn_world *world, cairn_body_id id, cairn_vec3 torque) {
    return push(world, id, (wrench){.angular = torque}, NULL, false);
}

cairn_result cairn_body_apply_impulse(cairn_world *world, cairn_body_id id, cairn_vec3 impulse,
                                      const cairn_position *point) {
    return push(world, id, (wrench){.linear = impulse}, point, true);
}

cairn_result cairn_body_apply_angular_impulse(cairn_world *world, cairn_body_id id,
                                              cairn_vec3 impulse) {
    return push(world, id, (wrench){.angular = impulse}, NULL, true);
}
