// Copies the skeleton's rows and rules out of the batches.
#include "solve/axes.h"
#include "solve/locks.h"
#include "solve/skeleton.h"

#include <string.h>

/// W, as a multiple of the least inertia at the joint: as much as doubles can tell from that.
#define STIFFNESS 1e12

/// W for a closing tie, as a multiple of its `closing_mass`. See skeleton.c.
#define CLOSING_STIFFNESS 50.0

/// A locked freedom is never pushed, and has no speed.
static void set_jacobians(const group *g, const skeleton_joint *j, skeleton_row *row, vec3 along,
                          const vec3 about[2]) {
    for (int side = 0; side < 2; ++side) {
        const unsigned locks = g->freedoms ? group_body(g, j->rows[side])->locks : 0;
        const vec3 linear = vec3_without(vec3_scale(along, side ? 1 : -1), locks);
        const vec3 angular = vec3_without(vec3_scale(about[side], side ? 1 : -1), locks >> 3);
        memcpy(row->jacobians[side], &linear, sizeof linear);
        memcpy(row->jacobians[side] + 3, &angular, sizeof angular);
    }
}

static wide trace_of(const wide_inertia *body) {
    return wide_add(wide_add(body->inverse_inertia.xx, body->inverse_inertia.yy),
                    body->inverse_inertia.zz);
}

static void gather_joint(group *g, const skeleton_joint *j) {
    const joint_batch *batch = &g->joints[j->batch];
    const vec3 arms[2] = {wide3_lane(batch->ends.arm_a, j->lane),
                          wide3_lane(batch->ends.arm_b, j->lane)};
    const float inverse_mass = wide_lane(batch->inverse_mass, j->lane);
    // A turn's stiffness is that of a shift at the end of the longer arm.
    const double lever = float_max(vec3_length(arms[0]), vec3_length(arms[1])) + g->plan->size;
    const double ease =
        wide_lane(wide_add(trace_of(&batch->ends.a), trace_of(&batch->ends.b)), j->lane);
    const double give = j->closing_mass > 0 ? 1 / (CLOSING_STIFFNESS * j->closing_mass)
                                            : (inverse_mass + ease * lever * lever) / STIFFNESS;
    skeleton_row *row = &g->skeleton.rows[j->first_row], *end = row + j->row_count;
    EACH_AXIS_ROW(i, batch, j->lane) {
        const axis_row *axis = &g->axes[i];
        set_jacobians(g, j, row, row_vector(axis->along),
                      (vec3[]){row_vector(axis->about_a), row_vector(axis->about_b)});
        row->impulses = g->state.axis_impulses[i].roles;
        row->inverse_mass = axis->inverse_mass;
        row->roles = axis->roles;
        row->give = measure_is_linear(axis->measure) ? give : give / (lever * lever);
        for (int role = 0; role < ROLES; ++role)
            row->rules[role] = (skeleton_rule){.rule = axis->rules[role]};
        ++row;
    }
    const vec3 bias = wide3_lane(batch->bias, j->lane);
    for (int i = 0; row < end; ++i, ++row) {
        const vec3 along = {i == 0, i == 1, i == 2};
        set_jacobians(g, j, row, along,
                      (vec3[]){vec3_cross(arms[0], along), vec3_cross(arms[1], along)});
        row->impulses =
            (float *)&g->state.joint_impulses[j->batch] + (ptrdiff_t)LANES * i + j->lane;
        row->inverse_mass = inverse_mass;
        row->roles = 1;
        row->give = give;
        const float wanted = -vec3_at(bias, i);
        row->rules[0] = (skeleton_rule){.rule = {wanted, wanted, INFINITY, 0, 1 / inverse_mass}};
    }
}

void skeleton_gather(group *g) {
    g->skeleton.is_factored = false;
    for (uint32_t i = 0; i < g->skeleton.joint_count; ++i) gather_joint(g, &g->skeleton.joints[i]);
}
