// Support queries three ways. Each pass returns the sum of its answers, so that none is dropped.
#include "probe.h"
#include "shape/support.h"

#include <stdlib.h>

/// Too many directions for a branch predictor to learn.
enum { QUERIES = 1 << 14 };

#define DRIFT 0.05f ///< rad, about: how far a direction turns from one hinted query to the next.

static hull *ball;
static vec3 scattered[QUERIES], drifting[QUERIES];

static float random_signed(uint32_t *seed) {
    *seed = *seed * 1664525u + 1013904223u;
    return (float)(*seed >> 8) / (1 << 23) - 1;
}

static vec3 random_direction(uint32_t *seed) {
    for (;;) {
        const float x = random_signed(seed), y = random_signed(seed);
        const vec3 v = {x, y, random_signed(seed)};
        if (vec3_length(v) <= 1) return vec3_normalize_or(v, (vec3){0, 1, 0});
    }
}

/// Returns the number of queries in a pass, or 0 on failure.
uint32_t EXPORT(support_prepare)(uint32_t vertex_count) {
    uint32_t seed = 1;
    for (uint32_t i = 0; i < QUERIES; ++i) {
        scattered[i] = random_direction(&seed);
        const vec3 last = i > 0 ? drifting[i - 1] : scattered[0];
        drifting[i] = vec3_normalize_or(vec3_add(last, vec3_scale(scattered[i], DRIFT)), last);
    }
    vec3 *points = malloc(vertex_count * sizeof *points);
    if (!points) return 0;
    for (uint32_t i = 0; i < vertex_count; ++i) points[i] = random_direction(&seed);
    const cairn_result result =
        hull_from_points(&(cairn_allocator){0}, points, vertex_count, &ball);
    free(points);
    return result == CAIRN_OK && ball->vertex_count == vertex_count ? QUERIES : 0;
}

static uint32_t scan(vec3 direction) {
    uint32_t best = 0;
    float most = -FLT_MAX;
    for (uint32_t i = 0; i < ball->vertex_count; ++i) {
        const float height = vec3_dot(ball->vertices[i], direction);
        if (height > most) {
            most = height;
            best = i;
        }
    }
    return best;
}

uint32_t EXPORT(support_scalar)(void) {
    uint32_t sum = 0;
    for (uint32_t i = 0; i < QUERIES; ++i) sum += scan(scattered[i]);
    return sum;
}

uint32_t EXPORT(support_unhinted)(void) {
    uint32_t sum = 0;
    for (uint32_t i = 0; i < QUERIES; ++i) sum += hull_support(ball, scattered[i], 0);
    return sum;
}

uint32_t EXPORT(support_hinted)(void) {
    uint32_t sum = 0, last = 0;
    for (uint32_t i = 0; i < QUERIES; ++i) {
        last = hull_support(ball, drifting[i], last);
        sum += last;
    }
    return sum;
}

static bool falls_short(uint32_t vertex, vec3 direction) {
    const vec3 gap = vec3_sub(ball->vertices[scan(direction)], ball->vertices[vertex]);
    return vec3_dot(gap, direction) > ball->tolerance;
}

/// How many answers lie lower than the scalar scan's.
uint32_t EXPORT(support_misses)(void) {
    uint32_t misses = 0, last = 0;
    for (uint32_t i = 0; i < QUERIES; ++i) {
        last = hull_support(ball, drifting[i], last);
        misses += falls_short(last, drifting[i]);
        misses += falls_short(hull_support(ball, scattered[i], 0), scattered[i]);
    }
    return misses;
}
