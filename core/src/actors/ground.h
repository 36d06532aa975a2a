// How an actor finds the ground, and keeps track of it.
#pragma once

#include "actors/actors.h"

/// Queries that meet just what an actor's body would collide with. It must stay where it was made.
typedef struct {
    const cairn_world *world;
    cairn_body_id body;
    cairn_query_filter filter;
    vec3 direction; ///< Of the present query, for one-way colliders.
} feeler;

void feeler_open(feeler *f, const cairn_world *world, cairn_body_id id);

/// Each says whether there was a hit within the length of `path`.
bool feel_with_ray(feeler *f, position from, vec3 path, cairn_hit *out_hit);
bool feel_with_ball(feeler *f, position from, vec3 path, float radius, cairn_hit *out_hit);
bool feel_with_body(feeler *f, position from, vec3 path, cairn_hit *out_hit);

/// The deepest overlap of the body, were it at `origin`.
bool feel_overlap(feeler *f, position origin, cairn_hit *out_hit);

foothold foothold_at(const cairn_world *world, const cairn_hit *hit, position anchor);

/// Whether it has a body, and that still takes part. The rest need one that does.
bool foothold_exists(const cairn_world *world, const foothold *f);

const cairn_material *foothold_material(const cairn_world *world, const foothold *f);

/// m/s, of its surface over its body.
vec3 foothold_belt(const cairn_world *world, const foothold *f);

/// m/s, of its surface over the world.
vec3 foothold_velocity(const cairn_world *world, const foothold *f);

/// m, how far its body has taken the anchor.
vec3 foothold_shift(const cairn_world *world, const foothold *f);

/// Whether what sleeps on it must wake: it is gone, has been moved, or moves. Nowhere never stirs.
bool foothold_stirs(const cairn_world *world, const foothold *f);
