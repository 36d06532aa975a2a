// How a joint's frame b lies in its frame a, by each measure, and how fast that changes.
#pragma once

#include "solve/joint_mechanics.h"

/// A joint's two frames, along the world's axes.
typedef struct {
    quat headings[2];
    vec3 gap;    ///< m, from a's origin to b's.
    vec3 turned; ///< rad, b's turn less a's since the joint's `twist` was noted.
    uint32_t lead;
} joint_frames;

/// A linear measure grows at `direction` . (the velocity of b's origin in a), and any other at
/// `direction` . (ωB - ωA).
typedef struct {
    float position; ///< m or rad.
    vec3 direction;
} gauge;

/// Takes at least the measures whose bits are `wanted`, and the directions of a pose's parts.
void joint_measure(const joint_mechanics *j, const joint_frames *f, uint32_t wanted,
                   gauge out[MEASURES]);
