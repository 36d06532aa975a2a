// Seeded shapes of every kind.
#pragma once

#include "clouds.h"

static inline cairn_shape_def frustum_def(float bottom, float top, float height) {
    return (cairn_shape_def){.type = CAIRN_SHAPE_CYLINDER,
                             .radius = bottom,
                             .top_radius = top,
                             .is_tapered = true,
                             .height = height};
}

static inline cairn_shape_def stretched(cairn_shape_def def, vec3 scale) {
    def.axes[0].x = scale.x;
    def.axes[1].y = scale.y;
    def.axes[2].z = scale.z;
    return def;
}

typedef enum {
    SPHERE,
    CAPSULE,
    BOX,
    HULL,
    CYLINDER,
    DISC,
    CONE,
    FRUSTUM,
    TAPERED_CAPSULE,
    ELLIPSOID,
    OVAL_CYLINDER,
    OVAL_CAPSULE,
    SHEARED_CONE,
    SHEARED_BOX,
    PLANE,
    SLAB,
    HEIGHT_FIELD,
    MESH,
    KIND_COUNT
} kind;

#define SOLID_COUNT PLANE

enum { GRID = 15 };

typedef struct {
    vec3 points[14];
    float heights[GRID * GRID];
} storage;

static inline cairn_shape_def sheared(cairn_shape_def def, uint64_t *seed) {
    const mat3 turn = mat3_from_quat(random_rotation(seed));
    const vec3 scale = vec3_mul(random_vec3(seed, 0.6f, 1.4f), (vec3){-1, 1, 1});
    def.axes[0] = vec3_mul(turn.x, scale);
    def.axes[1] = vec3_mul(turn.y, scale);
    def.axes[2] = vec3_mul(turn.z, scale);
    return def;
}

/// About half a metre across.
static inline cairn_shape_def random_solid(kind k, uint64_t *seed, storage *room) {
    const vec3 size = random_vec3(seed, 0.3f, 0.7f), scale = random_vec3(seed, 0.6f, 1.4f);
    const float r = size.x / 2;
    const cairn_shape_def ball = {.type = CAIRN_SHAPE_SPHERE, .radius = r},
                          box = {.type = CAIRN_SHAPE_BOX, .size = size};
    cairn_shape_def capsule = {
        .type = CAIRN_SHAPE_CAPSULE, .radius = 0.7f * r, .top_radius = 0.3f * r, .height = size.y};
    capsule.is_tapered = k == TAPERED_CAPSULE;
    for (uint32_t i = 0; i < COUNT_OF(room->points); ++i)
        room->points[i] = vec3_scale(random_on_sphere(seed), 0.4f);
    const cairn_shape_def defs[SOLID_COUNT] = {
        [SPHERE] = ball,
        [CAPSULE] = capsule,
        [BOX] = box,
        [HULL] = {.type = CAIRN_SHAPE_HULL,
                  .points = room->points,
                  .point_count = COUNT_OF(room->points)},
        [CYLINDER] = frustum_def(r, r, 1.3f * size.y),
        [DISC] = frustum_def(1.3f * r, 1.3f * r, 0.2f * size.y),
        [CONE] = frustum_def(r, 0, size.y),
        [FRUSTUM] = frustum_def(r / 2, r, size.y),
        [TAPERED_CAPSULE] = capsule,
        [ELLIPSOID] = stretched(ball, scale),
        [OVAL_CYLINDER] = stretched(frustum_def(r, r, size.y), scale),
        [OVAL_CAPSULE] = stretched(capsule, scale),
        [SHEARED_CONE] = sheared(frustum_def(r, 0, size.y), seed),
        [SHEARED_BOX] = sheared(box, seed)};
    return defs[k];
}
