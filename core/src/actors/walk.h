// Moves a character's shape through the world as it stands, by casts. Nothing here changes a body.
#pragma once

#include "actors/ground.h"

/// It must stay where it was made.
typedef struct {
    feeler feeler;
    const cairn_character_def *def;
    vec3 up;
    float radius;     ///< m
    float leg;        ///< m, from the body's origin down to its feet.
    float least_rise; ///< The upward part of the steepest normal that it stands on.
    vec3 heading;     ///< Where it is going, of any length.
} walker;

typedef struct {
    position origin;
    cairn_hit ground; ///< With the normal of the face, even on its edge. It may have no body.
    vec3 obstacle;    ///< As in a character.
    bool is_blocked;  ///< Whether a wall has stopped or turned it.
} stance;

void walker_open(walker *w, const cairn_world *world, const character *c);

static inline position walker_feet(const walker *w, position origin) {
    return position_add(origin, vec3_scale(w->up, -w->leg));
}

/// A level motion, raised or lowered to lie in the plane of a normal.
static inline vec3 walker_along(const walker *w, vec3 motion, vec3 normal) {
    return vec3_add_scaled(motion, w->up, -vec3_dot(motion, normal) / vec3_dot(w->up, normal));
}

/// Moves as far as it can, sliding on whatever it meets.
position walker_drift(walker *w, position from, vec3 motion);

/// Leaves whatever it overlaps.
position walker_escape(walker *w, position from);

/// Comes down on any ground within `reach` (m) of its feet.
stance walker_land(walker *w, position from, float reach);

/// Makes a level motion over the ground, up steps and along walls, or off an edge.
stance walker_walk(walker *w, stance from, vec3 motion);
