// Line segments.
#pragma once

#include "math/vec3.h"

/// How far along start + t along the point nearest to `target` lies, from 0 to 1.
static inline float segment_nearest(vec3 start, vec3 along, vec3 target) {
    const float squared = vec3_length_squared(along);
    return squared > 0 ? float_clamp(vec3_dot(vec3_sub(target, start), along) / squared, 0, 1) : 0;
}

typedef struct {
    vec3 a, b;
} point_pair;

/// The nearest points of two segments: those of their lines, then each clamped in turn.
static inline point_pair segments_nearest(vec3 a0, vec3 a1, vec3 b0, vec3 b1) {
    const vec3 along_a = vec3_sub(a1, a0), along_b = vec3_sub(b1, b0);
    const vec3 across = vec3_cross(along_a, along_b);
    const float squared = vec3_length_squared(across);
    const float reach = vec3_dot(vec3_cross(vec3_sub(b0, a0), along_b), across);
    const float s = squared > 0 ? float_clamp(reach / squared, 0, 1) : 0;
    const vec3 guess = vec3_add_scaled(a0, along_a, s);
    const vec3 b = vec3_add_scaled(b0, along_b, segment_nearest(b0, along_b, guess));
    return (point_pair){vec3_add_scaled(a0, along_a, segment_nearest(a0, along_a, b)), b};
}
