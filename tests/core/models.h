// Meshes to decompose, and brute-force answers about them.
#pragma once

#include "testing.h"

#include "cairn/decompose.h"
#include "math/double3.h"
#include "shape/hull.h"

/// A soup: triangle t has vertices 3 t to 3 t + 2, counter-clockwise from outside.
typedef ARRAY(vec3) model;

static inline void add_triangle(model *m, vec3 a, vec3 b, vec3 c) {
    assert_true(ARRAY_PUSH(&HEAP, m, a) && ARRAY_PUSH(&HEAP, m, b) && ARRAY_PUSH(&HEAP, m, c));
}

static inline void add_quad(model *m, const vec3 corners[4]) {
    add_triangle(m, corners[0], corners[1], corners[2]);
    add_triangle(m, corners[0], corners[2], corners[3]);
}

static inline void add_box(model *m, vec3 low, vec3 high) {
    for (int face = 0; face < 6; ++face) {
        vec3 corners[4];
        for (int i = 0; i < 4; ++i) {
            const int bits = BOX_CORNERS[face][i];
            corners[i] = (vec3){bits & 1 ? high.x : low.x, bits & 2 ? high.y : low.y,
                                bits & 4 ? high.z : low.z};
        }
        add_quad(m, corners);
    }
}

/// Turns a line of points (radius, height, unused), counter-clockwise, about the y axis.
static inline void add_lathe(model *m, const vec3 *profile, int count, int sides) {
    for (int i = 0; i + 1 < count; ++i) {
        for (int side = 0; side < sides; ++side) {
            vec3 corners[4];
            for (int k = 0; k < 4; ++k) {
                const vec3 p = profile[i + (k == 1 || k == 2)];
                const double angle = 2 * PI * ((side + (k >= 2)) % sides) / sides;
                corners[k] = (vec3){p.x * (float)cos(angle), p.y, p.x * (float)sin(angle)};
            }
            add_quad(m, corners);
        }
    }
}

static inline void add_torus(model *m, float radius, float tube, int sides, int tube_sides) {
    vec3 *profile = malloc((size_t)(tube_sides + 1) * sizeof *profile);
    for (int i = 0; i <= tube_sides; ++i) {
        const double angle = 2 * PI * (i % tube_sides) / tube_sides;
        profile[i] = (vec3){radius + tube * (float)cos(angle), tube * (float)sin(angle), 0};
    }
    add_lathe(m, profile, tube_sides + 1, sides);
    free(profile);
}

/// From its bottom up to `share` of the way round to its top.
static inline void add_sphere(model *m, float radius, int rings, double share) {
    vec3 *profile = malloc((size_t)(rings + 1) * sizeof *profile);
    for (int i = 0; i <= rings; ++i) {
        const double angle = share * PI * i / rings;
        const float across = i == rings && share == 1 ? 0 : (float)sin(angle);
        profile[i] = (vec3){radius * across, -radius * (float)cos(angle), 0};
    }
    add_lathe(m, profile, rings + 1, 2 * rings);
    free(profile);
}

/// 1 m wide and high, standing on y = 0.
static inline void add_cup(model *m, float wall, int sides) {
    const vec3 profile[] = {{0, 0, 0},           {0.5f, 0, 0},           {0.5f, 1, 0},
                            {0.5f - wall, 1, 0}, {0.5f - wall, wall, 0}, {0, wall, 0}};
    add_lathe(m, profile, 6, sides);
}

/// Of five boxes. The legs are set in by `inset`, and end `sunk` into the top.
static inline void add_table(model *m, float inset, float sunk) {
    add_box(m, (vec3){-1, 0.9f, -0.6f}, (vec3){1, 1, 0.6f});
    for (int i = 0; i < 4; ++i) {
        const float x = i & 1 ? 0.9f - inset : inset - 1, z = i & 2 ? 0.5f - inset : inset - 0.6f;
        add_box(m, (vec3){x, 0, z}, (vec3){x + 0.1f, 0.9f + sunk, z + 0.1f});
    }
}

/// One closed surface, 1 m deep, whose steps are 1 m high and long. Two steps make an L.
static inline void add_stairs(model *m, int steps) {
    for (int x = 0; x < steps; ++x) {
        for (int y = 0; x + y < steps; ++y) {
            model cube = {0};
            add_box(&cube, (vec3){(float)x, (float)y, 0}, (vec3){(float)x + 1, (float)y + 1, 1});
            const bool is_edge = x + y == steps - 1;
            const bool shows[6] = {is_edge, x == 0, is_edge, y == 0, true, true};
            for (int i = 0; i < 36; i += 3) {
                if (shows[i / 6])
                    add_triangle(m, cube.items[i], cube.items[i + 1], cube.items[i + 2]);
            }
            ARRAY_RELEASE(&HEAP, &cube);
        }
    }
}

/// Scales, turns and moves the vertices from `first` on.
static inline void place_model(model *m, uint32_t first, float scale, quat turn, vec3 offset) {
    for (uint32_t i = first; i < m->count; ++i) {
        m->items[i] = vec3_add_scaled(offset, quat_rotate(turn, m->items[i]), scale);
    }
}

static inline void flip_triangle(model *m, uint32_t first) {
    const vec3 corner = m->items[first];
    m->items[first] = m->items[first + 1];
    m->items[first + 1] = corner;
}

static inline cairn_result decompose_model(const model *m, const cairn_decompose_settings *settings,
                                           const cairn_allocator *allocator,
                                           cairn_decomposition *out) {
    uint32_t *indices = malloc((m->count + 1) * sizeof *indices);
    for (uint32_t i = 0; i < m->count; ++i) indices[i] = i;
    const cairn_result result =
        cairn_decompose(m->items, m->count, indices, m->count / 3, settings, allocator, out);
    free(indices);
    return result;
}

static inline double model_volume(const model *m) {
    double volume = 0;
    for (uint32_t i = 0; i < m->count; i += 3) {
        const double3 a = double3_from(m->items[i]);
        const double3 normal =
            double3_area_normal(a, double3_from(m->items[i + 1]), double3_from(m->items[i + 2]));
        volume += double3_dot(normal, double3_sub(a, double3_from(m->items[0]))) / 6;
    }
    return volume;
}

/// By the winding number: the sum of the triangles' solid angles (van Oosterom and Strackee 1983).
static inline bool model_contains(const model *m, vec3 point) {
    double angle = 0;
    for (uint32_t i = 0; i < m->count; i += 3) {
        double3 v[3];
        for (int k = 0; k < 3; ++k) {
            v[k] = double3_normalize(double3_from(vec3_sub(m->items[i + k], point)));
        }
        angle += 2 * atan2(double3_dot(v[0], double3_cross(v[1], v[2])),
                           1 + double3_dot(v[0], v[1]) + double3_dot(v[1], v[2]) +
                               double3_dot(v[2], v[0]));
    }
    return angle > 2 * PI;
}

static inline float model_distance(const model *m, vec3 point) {
    float least = FLT_MAX;
    for (uint32_t i = 0; i < m->count; i += 3) {
        const vec3 *v = &m->items[i];
        const vec3 normal =
            vec3_normalize_or(vec3_cross(vec3_sub(v[1], v[0]), vec3_sub(v[2], v[0])), vec3_zero());
        bool is_over = true;
        for (int k = 0; k < 3; ++k) {
            const vec3 edge = vec3_sub(v[(k + 1) % 3], v[k]), offset = vec3_sub(point, v[k]);
            const float share = vec3_dot(offset, edge) / (vec3_length_squared(edge) + FLT_MIN);
            least = float_min(
                least, vec3_length(vec3_add_scaled(offset, edge, -float_clamp(share, 0, 1))));
            is_over &= vec3_dot(vec3_cross(edge, offset), normal) > 0;
        }
        if (is_over) least = float_min(least, fabsf(vec3_dot(vec3_sub(point, v[0]), normal)));
    }
    return least;
}

/// A decomposition with its hulls built.
typedef struct {
    cairn_decomposition made;
    hull *hulls[CAIRN_MAX_HULLS];
} hull_set;

static inline hull_set hulls_of(const model *m, const cairn_decompose_settings *settings) {
    hull_set set = {0};
    assert_ok(decompose_model(m, settings, NULL, &set.made));
    for (uint32_t i = 0; i < set.made.hull_count; ++i) {
        const cairn_hull_range range = set.made.hulls[i];
        assert_ok(hull_from_points(&HEAP, set.made.points + range.first_point, range.point_count,
                                   &set.hulls[i]));
    }
    return set;
}

static inline void release_hulls(hull_set *set) {
    for (uint32_t i = 0; i < set->made.hull_count; ++i) memory_release(&HEAP, set->hulls[i]);
    cairn_decomposition_release(&set->made);
}

/// m, how far a point is outside the nearest hull's planes. Negative inside.
static inline float height_over_hulls(const hull_set *set, vec3 point) {
    float least = FLT_MAX;
    for (uint32_t i = 0; i < set->made.hull_count; ++i) {
        float height = -FLT_MAX;
        for (uint32_t face = 0; face < set->hulls[i]->face_count; ++face) {
            const plane p = set->hulls[i]->planes[face];
            height = float_max(height, vec3_dot(p.normal, point) - p.offset);
        }
        least = float_min(least, height);
    }
    return least;
}

/// m. The farthest that air in a hull is from the mesh, and that the solid is outside the hulls.
typedef struct {
    float excess, shortfall;
} misfit;

/// Tries points between the corners of each hull, and between those of the mesh.
static inline misfit measure_misfit(const model *m, const hull_set *set, int samples) {
    misfit worst = {0, 0};
    uint64_t seed = 5;
    for (int i = 0; i < samples; ++i) {
        const hull *h = set->hulls[(uint32_t)i % set->made.hull_count];
        vec3 in_hull[2], in_mesh[2];
        for (int k = 0; k < 2; ++k) {
            in_hull[k] = h->vertices[(int)random_between(&seed, 0, (float)h->vertex_count - 0.01f)];
            in_mesh[k] = m->items[(int)random_between(&seed, 0, (float)m->count - 1)];
        }
        const float share = random_between(&seed, 0, 1);
        const vec3 held = vec3_lerp(in_hull[0], in_hull[1], share);
        const float distance = model_distance(m, held);
        if (distance > worst.excess && !model_contains(m, held)) worst.excess = distance;
        const vec3 wanted = vec3_lerp(in_mesh[0], in_mesh[1], share * share);
        const float height = height_over_hulls(set, wanted);
        if (height > worst.shortfall && model_contains(m, wanted)) worst.shortfall = height;
        worst.shortfall = float_max(worst.shortfall, height_over_hulls(set, in_mesh[0]));
    }
    return worst;
}
