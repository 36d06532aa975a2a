// A group's joints as one linear system, for the skeleton solve.
#pragma once

#include "math/block6.h"
#include "solve/joint_batch.h"

/// One of a row's rules, as the system takes it.
typedef struct {
    axis_rule rule;
    float wanted; ///< The speed that it holds.
    bool holds;   ///< If not, `total` is given.
    double total; ///< Its impulse, as last found.
} skeleton_rule;

/// One speed of a joint: an axis_row, or one of a pin's three.
typedef struct {
    float jacobians[2][FREEDOMS]; ///< That speed, per unit of each body's.
    float *impulses;              ///< By role, in the solver's state.
    float inverse_mass;
    unsigned roles;
    double speed; ///< Before the solve.
    double give;  ///< 1/W. See skeleton.c.
    skeleton_rule rules[ROLES];
} skeleton_row;

typedef struct {
    uint32_t rows[2]; ///< Its bodies'.
    uint32_t batch;
    int lane;
    uint32_t first_row, row_count;
    /// For a tree's second tie to the ground and any after it: the tree's mass, kg.
    float closing_mass;
} skeleton_joint;

/// One for each of the group's own bodies.
typedef struct {
    block6 own;      ///< Its block of the matrix, and then of the factor.
    block6 coupling; ///< With its parent, likewise.
    double change[FREEDOMS];
    uint32_t joint;  ///< To its parent, or NONE.
    uint32_t parent; ///< While trees are being found, in a union-find forest.
    uint32_t degree;
    float tree_mass;
    bool is_member, is_grounded;
} bone;

/// The arrays are the group's workspace.
typedef struct {
    skeleton_joint *joints;
    skeleton_row *rows;
    bone *bones;
    uint32_t *order; ///< Of the members, each before its parent.
    uint32_t joint_count, row_count, bone_count;
    bool has_closing_tie;
    bool is_whole;    ///< Whether it has every joint of the group.
    bool is_factored; ///< For the rules that now hold.
} skeleton;
