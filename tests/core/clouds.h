// Clouds of points, and the hulls and meshes made of them, for the tests of shapes.
#pragma once

#include "testing.h"

#include "math/double3.h"
#include "shape/shape.h"

#define COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof *(array)))

/// Spread evenly, which random_direction() is not.
static inline vec3 random_on_sphere(uint64_t *seed) {
    const double y = random_between(seed, -1, 1), angle = 2 * PI * random_between(seed, 0, 1);
    return double3_round((double3){sqrt(1 - y * y) * cos(angle), y, sqrt(1 - y * y) * sin(angle)});
}

static inline void box_corners(vec3 half, vec3 out_points[8]) {
    for (int i = 0; i < 8; ++i) {
        out_points[i] = vec3_mul(half, (vec3){i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1});
    }
}

/// A regular polygon about the y axis.
static inline void ring_points(uint32_t sides, float radius, float y, vec3 *out_points) {
    for (uint32_t i = 0; i < sides; ++i) {
        const double angle = 2 * PI * i / sides;
        out_points[i] = double3_round((double3){radius * cos(angle), y, radius * sin(angle)});
    }
}

static inline void prism_points(uint32_t sides, float radius, float height, vec3 *out_points) {
    ring_points(sides, radius, -height / 2, out_points);
    ring_points(sides, radius, height / 2, out_points + sides);
}

/// In floats, with the rounding that a caller's own code would leave.
static inline void place_points(vec3 *points, uint32_t count, quat rotation, vec3 offset) {
    for (uint32_t i = 0; i < count; ++i) {
        points[i] = vec3_add(quat_rotate(rotation, points[i]), offset);
    }
}

static inline uint32_t random_below(uint64_t *seed, uint32_t limit) {
    return uint_min((uint32_t)random_between(seed, 0, (float)limit), limit - 1);
}

static inline void shuffle_points(uint64_t *seed, vec3 *points, uint32_t count) {
    for (uint32_t i = 1; i < count; ++i) {
        const uint32_t j = random_below(seed, i + 1);
        const vec3 moved = points[i];
        points[i] = points[j];
        points[j] = moved;
    }
}

static inline shape shape_of(cairn_shape_def def) {
    shape s = {0};
    assert_ok(shape_create(&HEAP, &def, &s));
    return s;
}

static inline shape hull_shape(const vec3 *points, uint32_t count) {
    return shape_of(
        (cairn_shape_def){.type = CAIRN_SHAPE_HULL, .points = points, .point_count = count});
}

enum { TERRAIN_CELLS = 24, TERRAIN_SIDE = TERRAIN_CELLS + 1 };

/// Rough ground with a vertex at every whole x and z from 0 to TERRAIN_CELLS.
typedef struct {
    vec3 vertices[TERRAIN_SIDE * TERRAIN_SIDE];
    uint32_t indices[6 * TERRAIN_CELLS * TERRAIN_CELLS];
} terrain;

static inline cairn_shape_def terrain_def(uint64_t *seed, float roughness, terrain *out_terrain) {
    uint32_t *index = out_terrain->indices;
    for (uint32_t i = 0; i < COUNT_OF(out_terrain->vertices); ++i) {
        const uint32_t x = i % TERRAIN_SIDE, z = i / TERRAIN_SIDE, beyond = i + TERRAIN_SIDE;
        out_terrain->vertices[i] = (vec3){(float)x, random_between(seed, 0, roughness), (float)z};
        if (x == TERRAIN_CELLS || z == TERRAIN_CELLS) continue;
        const uint32_t cell[6] = {i, beyond, i + 1, i + 1, beyond, beyond + 1};
        for (int k = 0; k < 6; ++k) *index++ = cell[k];
    }
    return (cairn_shape_def){.type = CAIRN_SHAPE_MESH,
                             .points = out_terrain->vertices,
                             .point_count = COUNT_OF(out_terrain->vertices),
                             .indices = out_terrain->indices,
                             .triangle_count = COUNT_OF(out_terrain->indices) / 3};
}
