#include "clouds.h"

#include "shape/support.h"

static double height_of(const hull *h, uint32_t vertex, vec3 direction) {
    assert_true(vertex < h->vertex_count);
    return double3_dot(double3_from(h->vertices[vertex]), double3_from(direction));
}

// The scan may err by the rounding of a float dot product, and the climb by that of a double.
static void check_direction(uint64_t *seed, const shape *s, vec3 direction) {
    const hull *h = s->hull;
    double top = -DBL_MAX;
    for (uint32_t i = 0; i < h->vertex_count; ++i)
        top = double_max(top, height_of(h, i, direction));
    const double scale = vec3_length(direction) * (vec3_length(s->centroid) + s->core_reach);
    const uint32_t start = random_below(seed, h->vertex_count);
    assert_near(height_of(h, hull_support_scan(h, direction), direction), top, 4e-7 * scale);
    assert_near(height_of(h, hull_support(h, direction, start), direction), top, 4e-7 * scale);
    assert_near(height_of(h, hull_support_climb(h, direction, start), direction), top,
                1e-8 * scale);
}

// Along or near a face's normal, all of that face is level, and often the one opposite too.
static void check_cloud(uint64_t *seed, const vec3 *points, uint32_t count) {
    shape s = hull_shape(points, count);
    for (int trial = 0; trial < 60; ++trial) {
        const float length = powf(10, random_between(seed, -6, 6));
        check_direction(seed, &s, vec3_scale(random_direction(seed), length));

        const uint32_t face = s.hull->edges[random_below(seed, s.hull->half_edge_count)].face;
        const vec3 normal = s.hull->planes[face].normal;
        const float tilt = powf(10, random_between(seed, -8, -2));
        check_direction(seed, &s, normal);
        check_direction(seed, &s, vec3_negate(normal));
        check_direction(seed, &s, vec3_add_scaled(normal, random_direction(seed), tilt));
    }
    shape_destroy(&HEAP, &s);
}

TEST(round_hulls_of_every_size) {
    uint64_t seed = 1;
    const uint32_t counts[] = {4, 5, 6, 7, 12, 24, 97, 720};
    vec3 points[720];
    for (uint32_t i = 0; i < COUNT_OF(counts); ++i) {
        for (uint32_t k = 0; k < counts[i]; ++k) points[k] = random_on_sphere(&seed);
        check_cloud(&seed, points, counts[i]);
    }
}

TEST(level_caps) {
    uint64_t seed = 2;
    vec3 points[2 * 200];
    for (int trial = 0; trial < 12; ++trial) {
        const uint32_t sides = trial % 2 ? 200 : 4;
        prism_points(sides, 1, trial % 3 ? 1 : 1e-4f, points);
        if (trial >= 4) place_points(points, 2 * sides, random_rotation(&seed), vec3_splat(3));
        check_cloud(&seed, points, 2 * sides);
    }
}

TEST(tiny_chamfers) {
    uint64_t seed = 3;
    vec3 points[24];
    for (int trial = 0; trial < 60; ++trial) {
        const float cut = 1 - powf(10, random_between(&seed, -6, -3));
        box_corners((vec3){cut, 1, 1}, points);
        box_corners((vec3){1, cut, 1}, points + 8);
        box_corners((vec3){1, 1, cut}, points + 16);
        place_points(points, 24, random_rotation(&seed), vec3_zero());
        check_cloud(&seed, points, 24);
    }
}

TEST(a_direction_that_is_none_still_gives_a_vertex) {
    vec3 points[102];
    prism_points(51, 1, 1, points);
    shape s = hull_shape(points, 102);
    const vec3 directions[] = {{0, 0, 0}, {NAN, 1, 0}, {INFINITY, -INFINITY, 0}, {0, 0, INFINITY}};
    for (uint32_t i = 0; i < COUNT_OF(directions); ++i) {
        assert_true(hull_support_scan(s.hull, directions[i]) < 102);
        assert_true(hull_support(s.hull, directions[i], 3) < 102);
        assert_true(hull_support_climb(s.hull, directions[i], 3) < 102);
        assert_true(hull_face_at(s.hull, 3, directions[i]) < 53);
    }
    shape_destroy(&HEAP, &s);
}

TEST(face_at_a_vertex_is_the_best_of_those_that_meet_there) {
    uint64_t seed = 4;
    vec3 points[30];
    for (int i = 0; i < 30; ++i) points[i] = random_on_sphere(&seed);
    shape s = hull_shape(points, 30);
    const hull *h = s.hull;
    for (uint32_t trial = 0; trial < 300; ++trial) {
        const uint32_t vertex = trial % h->vertex_count;
        const vec3 direction = random_direction(&seed);
        float most = -FLT_MAX;
        for (uint32_t e = 0; e < h->half_edge_count; ++e) {
            if (h->edges[e].origin != vertex) continue;
            most = float_max(most, vec3_dot(h->planes[h->edges[e].face].normal, direction));
        }
        assert_near(vec3_dot(h->planes[hull_face_at(h, vertex, direction)].normal, direction), most,
                    0);
    }
    shape_destroy(&HEAP, &s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(round_hulls_of_every_size),
        cmocka_unit_test(level_caps),
        cmocka_unit_test(tiny_chamfers),
        cmocka_unit_test(a_direction_that_is_none_still_gives_a_vertex),
        cmocka_unit_test(face_at_a_vertex_is_the_best_of_those_that_meet_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
