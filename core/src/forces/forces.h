// What a world keeps of force fields, and their part in its step.
#pragma once

#include "base/pool.h"
#include "cairn/forces.h"
#include "math/rotation.h"

typedef struct {
    cairn_field_def def;
    uint32_t generation;
    uint32_t is_live; ///< A whole word, which leaves no padding.
} force_field;

typedef enum { NOT_AFLOAT, BOBBING, BECALMED } flotation;

/// What the fields change in a body for the length of one solve, as it was before.
typedef struct {
    uint32_t body;
    flotation flotation;
    vec3 force, torque, inverse_moments;
    float inverse_mass, gravity_scale;
} unloaded_body;

/// All zeros is an empty one.
typedef struct {
    POOL(force_field) fields;
    ARRAY(unloaded_body) unloaded; ///< Working memory, empty between steps.
} force_state;

/// Loads the bodies of the awake list. False, with nothing changed, when there is no memory.
bool forces_load(cairn_world *world);

/// Undoes that, after the solver or in place of it.
void forces_unload(cairn_world *world, bool is_solved);

/// The groups of a body's colliders. A sensor counts only on a body that has nothing else.
typedef struct {
    uint32_t groups;
    bool is_all_sensors;
} body_groups;

body_groups groups_of(const cairn_world *world, uint32_t index);

/// A field's box along its own axes, from a point. m
typedef struct {
    vec3 low, high;
} field_box;

field_box field_box_from(const cairn_field_def *def, position point);

/// Whether the point is in the box, or within `margin` of it along each axis.
static inline bool field_box_is_near(field_box box, float margin) {
    return vec3_greatest(box.low) <= margin && vec3_least(box.high) >= -margin;
}
