// A world with a few bodies of one shape each, and what mechanics says about them.
#pragma once

#include "solids.h"

#include "cairn/cairn.h"
#include "collide/encounter.h"

#define GRAVITY 9.81f
#define STEPS_A_SECOND 60

typedef struct {
    cairn_world *world;
    cairn_material material; ///< For the bodies that are added next.
} stage;

typedef struct {
    cairn_body_id id;
    shape shape; ///< A copy of the body's.
} actor;

static inline stage stage_create(bool may_sleep) {
    cairn_world_settings settings = cairn_world_settings_default();
    settings.sleep = may_sleep;
    stage s = {.material = cairn_collider_def_default().surface.material};
    assert_ok(cairn_world_create(&settings, NULL, &s.world));
    return s;
}

static inline cairn_body_def body_at(cairn_body_type type, position place, quat rotation) {
    cairn_body_def def = cairn_body_def_default();
    def.type = type;
    def.position = place;
    def.rotation = rotation;
    return def;
}

static inline cairn_body_id stage_add(const stage *s, cairn_shape_def form, cairn_body_def def) {
    cairn_collider_def part = cairn_collider_def_default();
    assert_ok(cairn_shape_create(s->world, &form, &part.shape));
    part.surface.material = s->material;
    def.colliders = &part;
    def.collider_count = 1;
    cairn_body_id id;
    assert_ok(cairn_body_create(s->world, &def, &id));
    return id;
}

static inline void stage_run(const stage *s, int steps) {
    for (int i = 0; i < steps; ++i) assert_ok(cairn_world_step(s->world));
}

static inline cairn_body_state state_of(const stage *s, cairn_body_id id) {
    cairn_body_state state;
    assert_ok(cairn_body_get_state(s->world, id, &state));
    return state;
}

/// J/kg, with zero at rest at y = 0.
static inline double energy_of(const cairn_body_state *state, const mass_properties *mass) {
    const vec3 spin = quat_unrotate(state->rotation, state->angular_velocity);
    double twice = vec3_length_squared(state->velocity);
    for (int i = 0; i < 3; ++i) {
        for (int j = 0; j < 3; ++j)
            twice += vec3_at(spin, i) * mass->inertia[i][j] * vec3_at(spin, j) / mass->mass;
    }
    return twice / 2 + GRAVITY * state->center.y;
}

/// m, between two bodies. Negative for an overlap.
static inline float gap_between(const stage *s, const actor *first, const actor *second) {
    const bool is_ordered = shapes_are_ordered(&first->shape, &second->shape);
    const actor *actors[2] = {is_ordered ? first : second, is_ordered ? second : first};
    const cairn_body_state a = state_of(s, actors[0]->id), b = state_of(s, actors[1]->id);
    const transform place_a = {.rotation = mat3_from_quat(a.rotation)};
    const transform place_b = {.rotation = mat3_from_quat(b.rotation)};
    const moving_pair moving = {{.shape = &actors[0]->shape, .placement = &place_a},
                                {.shape = &actors[1]->shape, .placement = &place_b},
                                position_sub(b.position, a.position)};
    encounter e;
    encounter_begin(&e, &moving, &(axis_cache){0});
    const mesh *m = moving.b.shape->mesh;
    if (!m) return find_nearest(&e.pair, 0, &(axis_cache){0}).gap;
    index_array near = {0};
    assert_true(mesh_query(m, encounter_mesh_region(&e, 0, 0), &HEAP, &near));
    float least = FLT_MAX;
    for (uint32_t i = 0; i < near.count; ++i) {
        encounter_set_triangle(&e, near.items[i]);
        least = float_min(least, encounter_measure(&e, 0));
    }
    ARRAY_RELEASE(&HEAP, &near);
    return least;
}

static inline quat turn_about(vec3 axis, double angle) {
    return quat_from_turn(vec3_scale(axis, (float)angle));
}
