#include "world/materials.h"

/// 1/s. Slipping slower than this times the pair's size is the solver's error, not sliding.
#define LEAST_SLIP 0.01f

static float combine(cairn_combine rule, float a, float b) {
    if (rule == CAIRN_COMBINE_MULTIPLY) return a * b;
    if (rule == CAIRN_COMBINE_MINIMUM) return float_min(a, b);
    return rule == CAIRN_COMBINE_AVERAGE ? 0.5f * (a + b) : float_max(a, b);
}

float material_friction(const cairn_material *a, const cairn_material *b, bool is_static) {
    const float x = is_static ? float_max(a->friction, a->static_friction) : a->friction;
    const float y = is_static ? float_max(b->friction, b->static_friction) : b->friction;
    const cairn_combine rule = uint_max(a->friction_combine, b->friction_combine);
    if (rule != CAIRN_COMBINE_DEFAULT) return combine(rule, x, y);
    return x == y ? x : sqrtf(x * y);
}

static float friction_of(const pair_view *v, bool is_static) {
    return material_friction(&v->collider_a->surface.material, &v->collider_b->surface.material,
                             is_static);
}

/// Rolling resistance acts on the radius of whatever rolls.
static float rolling_radius(const cairn_world *world, const pair_view *v, const manifold *m) {
    float round = 0, thinnest = FLT_MAX;
    for (int side = 0; side < 2; ++side) {
        if (!rigid_is_dynamic(side == 0 ? v->a : v->b)) continue;
        const shape *s = collider_shape(world, side == 0 ? v->collider_a : v->collider_b);
        round = float_max(round, float_min(m->radii[side], s->core_reach + s->radius));
        thinnest = float_min(thinnest, s->inner_radius);
    }
    return round > 0 ? round : thinnest;
}

void material_set(const cairn_world *world, const pair_view *v, manifold *m) {
    const cairn_material *a = &v->collider_a->surface.material;
    const cairn_material *b = &v->collider_b->surface.material;
    m->friction = friction_of(v, false);
    m->restitution = combine(uint_max(a->restitution_combine, b->restitution_combine),
                             a->restitution, b->restitution);
    const float rolling = float_max(a->rolling_resistance, b->rolling_resistance);
    m->rolling_lever = rolling > 0 ? rolling * rolling_radius(world, v, m) : 0;
}

// Carried along the tangent of its circle for a whole step, a rider would creep off a turntable. So
// a kinematic body's surface leans inward by half a step's turn, which makes the tangent a chord.
static vec3 surface_velocity_of(const cairn_world *world, const collider *c, const rigid *r,
                                vec3 arm) {
    const vec3 belt =
        quat_rotate(world->bodies.items[c->body].rotation, c->surface.material.surface_velocity);
    if (rigid_is_dynamic(r)) return belt;
    const vec3 inward = vec3_cross(r->angular_velocity, vec3_cross(r->angular_velocity, arm));
    return vec3_add_scaled(belt, inward, 0.5f * (float)world->settings.time_step);
}

/// It slides if it slips, and its friction was not far within the limit.
static bool is_sliding(const pair_view *v, const manifold *m, vec3 belt, float friction) {
    const vec3 at_a = vec3_add(v->a->velocity, vec3_cross(v->a->angular_velocity, m->arm_a));
    const vec3 at_b = vec3_add(v->b->velocity, vec3_cross(v->b->angular_velocity, m->arm_b));
    const vec3 slip = vec3_cross(vec3_add(vec3_sub(at_b, at_a), belt), m->normal);
    const vec3 spin = vec3_sub(v->b->angular_velocity, v->a->angular_velocity);
    const float twist = vec3_dot(spin, m->normal) * m->twist_radius;
    const float least = LEAST_SLIP * v->pair->size;
    return vec3_length_squared(slip) + twist * twist > least * least &&
           vec3_length(m->friction_force) >= 0.9f * friction * manifold_load(m);
}

void material_follow(const cairn_world *world, const pair_view *v, manifold *m) {
    const vec3 belt = vec3_sub(surface_velocity_of(world, v->collider_b, v->b, m->arm_b),
                               surface_velocity_of(world, v->collider_a, v->a, m->arm_a));
    const vec3 tangent = vec3_perpendicular(m->normal);
    m->belt[0] = vec3_dot(belt, tangent);
    m->belt[1] = vec3_dot(belt, vec3_cross(m->normal, tangent));
    m->has_belt = m->belt[0] != 0 || m->belt[1] != 0;
    const float sliding = friction_of(v, false);
    m->friction = is_sliding(v, m, belt, sliding) ? sliding : friction_of(v, true);
}
