// What two colliders' materials make of their contacts.
#pragma once

#include "world/pair_view.h"

/// Whether a contact with this material needs material_follow() in every step, as one with a
/// kinematic body does.
static inline bool material_is_live(const cairn_material *m) {
    return m->static_friction > m->friction || !vec3_is_zero(m->surface_velocity);
}

/// Of two materials together: while they slide, or until they do.
float material_friction(const cairn_material *a, const cairn_material *b, bool is_static);

/// Sets a new manifold's friction, restitution and rolling resistance.
void material_set(const cairn_world *world, const pair_view *v, manifold *m);

/// Sets its belt for the bodies' present poses, and its friction for whether they slide.
void material_follow(const cairn_world *world, const pair_view *v, manifold *m);
