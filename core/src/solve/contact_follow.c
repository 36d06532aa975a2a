// Contacts on bodies that turn far within a step.
#include "solve/contacts.h"

// Such a body's inertia must follow it, or an impulse that was meant to turn a rod about its length
// would later swing it, with many times the energy. And a point near the axis of the spin, like the
// tip of a top, must follow it too. One that sweeps past, like the rim of a wheel, must not: the
// contact stays where it is, and other points of the body take its place.

/// The sine of the widest angle from the axis at which a point follows.
#define NEAR_AXIS 0.5f

/// `outward` leads from the core of the body's shape to its surface.
static vec3 followed_arm(const group *g, uint32_t row, vec3 arm, vec3 outward) {
    const rigid *body = group_body(g, row);
    const vec3 core = vec3_sub(arm, outward), spin = body->angular_velocity;
    const float near =
        NEAR_AXIS * NEAR_AXIS * vec3_length_squared(spin) * vec3_length_squared(core);
    if (!group_moves(g, row) || !(vec3_length_squared(vec3_cross(spin, core)) < near)) return arm;
    quat now;
    wide_store(&now, g->orientations[row]);
    return vec3_add(quat_rotate(now, quat_unrotate(body->orientation, core)), outward);
}

void contacts_followed_arms(const group *g, uint32_t batch, wide3 out_arms[2]) {
    const batch_plan *planned = &g->contact_plans[batch];
    vec3 a[LANES], b[LANES];
    for (int lane = 0; lane < LANES; ++lane) {
        const manifold *m = contact_manifold(g, batch, lane);
        a[lane] = m->arm_a;
        b[lane] = m->arm_b;
        if (m->is_predicted || m->is_led) continue; // Its arms are already those of a later moment.
        a[lane] =
            followed_arm(g, planned->rows_a[lane], a[lane], vec3_scale(m->normal, m->radii[0]));
        b[lane] =
            followed_arm(g, planned->rows_b[lane], b[lane], vec3_scale(m->normal, -m->radii[1]));
    }
    out_arms[0] = wide3_set(a[0], a[1], a[2], a[3]);
    out_arms[1] = wide3_set(b[0], b[1], b[2], b[3]);
}
