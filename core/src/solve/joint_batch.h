// Joints as a group holds them. The pins, which keep two origins together, are solved four at a
// time. Every other measure that has rules is a row, and a joint's rows are solved in turn.
#pragma once

#include "solve/joint_mechanics.h"
#include "solve/rows.h"

/// Four joints.
typedef struct {
    link_ends ends;
    /// The inverse of K, the anchor's relative velocity per unit impulse. Zero with no pin.
    wide_symmetric mass;
    wide inverse_mass; ///< Of the two bodies, summed.
    wide3 bias;        ///< m/s, added to the relative velocity.
    wide3 own_arm_a, own_arm_b;
    wide3 offset;   ///< m, from a's centre to b's at the start of the step.
    wide is_pinned; ///< A mask.
    wide bracing;
    wide3 pushed;                   ///< N s, by the pins in this step so far.
    uint32_t first_rows[LANES + 1]; ///< Each lane's rows end where the next one's begin.
} joint_batch;

/// How one impulse p is chosen. It makes the row's speed, plus `softness` × p, no less than
/// `slowest` and no more than `fastest`, if ± `most` is enough for that.
typedef struct {
    float slowest, fastest, most;
    float softness; ///< Zero unless it is a spring.
    float gain;     ///< 1 / (softness + the row's inverse mass), or zero if it can do nothing.
} axis_rule;

/// A joint's first reactions: its pin's three, if it has one, and then its locks'.
enum { REACTIONS = 8 };

/// One measure of one joint. Its impulse goes with those of the pin and of the locks before it that
/// leave their speeds as they were, so one pass solves a lone hinge or slider exactly.
typedef struct {
    wide along, about_a, about_b; ///< Its speed is along . (vB - vA) + about_b . ωB - about_a . ωA.
    motion_row responses[2];      ///< Of each body, to a unit impulse with its reactions.
    wide reactions[REACTIONS / LANES];
    wide pushed; ///< N s or N m s, on b, in this step so far.
    axis_rule rules[ROLES];
    float inverse_mass; ///< The speed that this adds.
    /// The three parts of a pose are solved together. Each has the speeds that it adds to all
    /// three, and the inverse of their typical inertia. Any other row's `ease` is its inverse mass.
    vec3 couplings;
    float ease;
    float position;
    float distance;     ///< From its target: for a part of a pose, that of the whole turn.
    float set;          ///< As in cairn_motor.
    float motor_pushed; ///< Its motor's share of `pushed`.
    float supply; ///< J, the most that its motor or spring can have given in this step so far.
    joint_axis *axis;
    uint8_t measure, roles;
    bool is_exact; ///< Whether it is in the skeleton.
} axis_row;

/// What one solve asks of its joints.
typedef struct {
    float h;          ///< s, the sub-step.
    float duration;   ///< s, of the kick. Zero for an impact.
    float closing;    ///< 1/s: the room to a limit may be used up at this times its width.
    float hold;       ///< s, the drift that they are to hold through. Zero to move as one now.
    uint32_t caution; ///< The group's.
} joint_goal;

/// Four lanes of a row's impulses, by role.
typedef union {
    wide all;
    float roles[ROLES];
} axis_impulses;

FORCE_INLINE float axis_speed(const axis_row *row, const motion_row *a, const motion_row *b) {
    const wide sliding = wide_mul(row->along, wide_sub(b->linear, a->linear));
    return wide_sum(
        wide_sub_mul(wide_add_mul(sliding, row->about_b, b->angular), row->about_a, a->angular));
}

/// From the speed that the row would have without it, and before it is cut down to `most`.
FORCE_INLINE float rule_impulse(const axis_rule *rule, float free_speed) {
    return rule->gain * (float_clamp(free_speed, rule->slowest, rule->fastest) - free_speed);
}
