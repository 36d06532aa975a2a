#include "clouds.h"

static double3 edge_start(const hull *h, uint32_t edge) {
    return double3_from(h->vertices[h->edges[edge].origin]);
}

static double height_above(plane p, double3 point) {
    return double3_dot(double3_from(p.normal), point) - p.offset;
}

static void check_vertices(const hull *h) {
    uint32_t degrees = 0;
    for (uint32_t v = 0; v < h->vertex_count; ++v) {
        uint32_t edge = h->vertex_edges[v], degree = 0;
        do {
            assert_int_equal(h->edges[edge].origin, v);
            edge = h->edges[edge ^ 1].next;
            assert_true(++degree < h->vertex_count);
        } while (edge != h->vertex_edges[v]);
        assert_true(degree >= 3);
        degrees += degree;
    }
    assert_int_equal(degrees, h->half_edge_count);
}

// Returns its number of corners.
static uint32_t check_face(const hull *h, uint32_t face) {
    const plane p = h->planes[face];
    assert_near(vec3_length(p.normal), 1, 2e-7);
    uint32_t edge = h->face_edges[face], size = 0;
    do {
        const uint32_t next = h->edges[edge].next;
        assert_int_equal(h->edges[edge].face, face);
        assert_int_not_equal(h->edges[edge ^ 1].face, face);
        assert_int_equal(h->edges[next].origin, h->edges[edge ^ 1].origin);
        assert_near(height_above(p, edge_start(h, edge)), 0, 1.5 * h->tolerance);
        const double3 turn =
            double3_area_normal(edge_start(h, edge), edge_start(h, next), edge_start(h, next ^ 1));
        assert_true(double3_dot(turn, double3_from(p.normal)) > 0);
        assert_true(++size <= h->max_face_size);
        edge = next;
    } while (edge != h->face_edges[face]);
    assert_true(size >= 3);
    return size;
}

static void check_lanes(const hull *h) {
    for (uint32_t i = 0; i < LANES * lane_groups(h->vertex_count); ++i) {
        const vec3 expected = h->vertices[i < h->vertex_count ? i : 0];
        assert_vec3_near(wide3_lane(h->vertex_lanes[i / LANES], i % LANES), expected, 0);
    }
    for (uint32_t i = 0; i < LANES * lane_groups(h->face_count); ++i) {
        const vec3 expected = h->planes[i < h->face_count ? i : 0].normal;
        assert_vec3_near(wide3_lane(h->normal_lanes[i / LANES], i % LANES), expected, 0);
    }
}

static void check_polyhedron(const hull *h) {
    assert_int_equal(h->vertex_count + h->face_count, h->half_edge_count / 2 + 2);
    check_vertices(h);
    uint32_t sizes = 0;
    for (uint32_t face = 0; face < h->face_count; ++face) sizes += check_face(h, face);
    assert_int_equal(sizes, h->half_edge_count);
    check_lanes(h);
}

static double reach_along(const vec3 *points, uint32_t count, vec3 direction) {
    double reach = -DBL_MAX;
    for (uint32_t i = 0; i < count; ++i) {
        reach = double_max(reach, double3_dot(double3_from(points[i]), double3_from(direction)));
    }
    return reach;
}

// The planes alone would not show a lost tip, so the vertices must also reach as far as the cloud.
// Of a large hull, a sample of the faces is checked.
static void check_holds(const hull *h, const vec3 *points, uint32_t count) {
    const double slack = 4 * h->tolerance;
    for (uint32_t face = 0; face < h->face_count; face += 1 + h->face_count / 100) {
        const plane p = h->planes[face];
        assert_true(reach_along(points, count, p.normal) <= p.offset + slack);
    }
    uint64_t seed = 1;
    for (int i = 0; i < 10; ++i) {
        const vec3 direction = random_direction(&seed);
        assert_true(reach_along(points, count, direction) <=
                    reach_along(h->vertices, h->vertex_count, direction) + slack);
    }
}

static hull *checked_hull(const vec3 *points, uint32_t count) {
    hull *h = NULL;
    assert_ok(hull_from_points(&HEAP, points, count, &h));
    check_polyhedron(h);
    check_holds(h, points, count);
    return h;
}

static void expect_counts(const vec3 *points, uint32_t count, uint32_t vertices, uint32_t faces) {
    hull *h = checked_hull(points, count);
    assert_int_equal(h->vertex_count, vertices);
    assert_int_equal(h->face_count, faces);
    memory_release(&HEAP, h);
}

TEST(box_has_exact_planes) {
    hull *h = hull_from_box(&HEAP, (vec3){1, 2, 3});
    assert_int_equal(h->vertex_count, 8);
    assert_int_equal(h->face_count, 6);
    assert_int_equal(h->max_face_size, 4);
    assert_near(h->tolerance, 0, 0);
    check_polyhedron(h);
    check_holds(h, h->vertices, 8);
    memory_release(&HEAP, h);
}

TEST(turned_box_has_six_faces_at_any_size_and_place) {
    uint64_t seed = 2;
    const float sizes[] = {1e-4f, 1e-2f, 1, 100, 1e5f}, offsets[] = {0, 3, 1000, 10000};
    for (int trial = 0; trial < 600; ++trial) {
        const float size = sizes[trial % 5];
        vec3 points[8];
        box_corners(vec3_scale(random_vec3(&seed, 0.2f, 1), size), points);
        const vec3 offset = vec3_scale(random_direction(&seed), size * offsets[trial % 4]);
        place_points(points, 8, random_rotation(&seed), offset);
        expect_counts(points, 8, 8, 6);
    }
}

TEST(grid_leaves_only_its_corners) {
    uint64_t seed = 3;
    vec3 points[7 * 7 * 7];
    for (int trial = 0; trial < 100; ++trial) {
        for (int i = 0; i < 7 * 7 * 7; ++i) {
            const int x = i % 7 - 3, y = i / 7 % 7 - 3, z = i / 49 - 3;
            points[i] = vec3_scale((vec3){(float)x, (float)y, (float)z}, 0.1f);
        }
        if (trial % 2) shuffle_points(&seed, points, COUNT_OF(points));
        const quat rotation = trial < 10 ? quat_identity() : random_rotation(&seed);
        place_points(points, COUNT_OF(points), rotation, vec3_splat(trial % 3 ? 0 : 50));
        expect_counts(points, COUNT_OF(points), 8, 6);
    }
}

TEST(points_on_faces_and_edges_and_repeats_are_dropped) {
    uint64_t seed = 4;
    vec3 points[400];
    for (int trial = 0; trial < 100; ++trial) {
        // Clamping puts points on the faces and edges, and many on each corner.
        for (uint32_t i = 0; i < COUNT_OF(points); ++i) {
            points[i] =
                vec3_max(vec3_min(random_vec3(&seed, -2, 2), vec3_splat(1)), vec3_splat(-1));
        }
        box_corners(vec3_splat(1), points + 100);
        place_points(points, COUNT_OF(points), random_rotation(&seed), vec3_zero());
        expect_counts(points, COUNT_OF(points), 8, 6);
    }
}

TEST(corners_that_differ_by_rounding_are_one) {
    uint64_t seed = 5;
    vec3 points[8 * 20];
    for (int trial = 0; trial < 100; ++trial) {
        for (uint32_t i = 0; i < COUNT_OF(points); i += 8) box_corners(vec3_splat(1), points + i);
        place_points(points, COUNT_OF(points), random_rotation(&seed), vec3_zero());
        for (uint32_t i = 0; i < COUNT_OF(points); ++i) {
            points[i] = vec3_add(points[i], random_vec3(&seed, -2e-7f, 2e-7f));
        }
        expect_counts(points, COUNT_OF(points), 8, 6);
    }
}

TEST(cylinders_and_cones_have_whole_caps) {
    uint64_t seed = 6;
    const uint32_t side_counts[] = {3, 5, 16, 64, 256};
    vec3 points[2 * 256 + 1];
    for (int trial = 0; trial < 60; ++trial) {
        const uint32_t sides = side_counts[trial % 5], count = 2 * sides + 1;
        prism_points(sides, 1, random_between(&seed, 0.01f, 4), points);
        points[count - 1] = (vec3){0, points[sides].y, 0};
        const quat rotation = trial < 5 ? quat_identity() : random_rotation(&seed);
        place_points(points, count, rotation, random_vec3(&seed, -2, 2));
        expect_counts(points, count, 2 * sides, sides + 2);

        ring_points(sides, 1, 0, points);
        points[sides] = (vec3){0, 2, 0};
        place_points(points, sides + 1, rotation, vec3_zero());
        expect_counts(points, sides + 1, sides + 1, sides + 1);
    }
}

TEST(rock_keeps_every_vertex) {
    uint64_t seed = 7;
    vec3 points[24];
    for (int trial = 0; trial < 100; ++trial) {
        for (int i = 0; i < 24; ++i) points[i] = random_on_sphere(&seed);
        expect_counts(points, 24, 24, 44);
    }
}

TEST(dense_sphere) {
    enum { COUNT = 20000 };
    static vec3 points[COUNT];
    uint64_t seed = 8;
    for (int i = 0; i < COUNT; ++i) points[i] = random_on_sphere(&seed);
    hull *h = checked_hull(points, COUNT);
    assert_true(h->vertex_count > COUNT * 99 / 100);
    memory_release(&HEAP, h);
}

TEST(thin_boxes_and_needles_keep_their_form) {
    uint64_t seed = 9;
    const vec3 halves[] = {{1, 1e-4f, 1}, {1, 1e-4f, 1e-4f}, {1, 1e-2f, 2e-5f}, {500, 0.01f, 500}};
    for (int trial = 0; trial < 400; ++trial) {
        vec3 points[8];
        box_corners(halves[trial % 4], points);
        place_points(points, 8, random_rotation(&seed), vec3_zero());
        expect_counts(points, 8, 8, 6);
    }
}

TEST(flat_cloud_becomes_a_plate) {
    uint64_t seed = 10;
    for (uint32_t trial = 0; trial < 100; ++trial) {
        const uint32_t sides = 3 + trial % 30;
        vec3 points[64];
        ring_points(sides, 1, 0, points);
        ring_points(sides, 0.5f, 0, points + sides);
        const quat rotation = trial % 4 ? random_rotation(&seed) : quat_identity();
        place_points(points, 2 * sides, rotation, random_vec3(&seed, -1, 1));
        expect_counts(points, 2 * sides, 2 * sides, sides + 2);

        hull *h = checked_hull(points, 2 * sides);
        const vec3 up = quat_rotate(rotation, (vec3){0, 1, 0});
        const double thickness = reach_along(h->vertices, h->vertex_count, up) +
                                 reach_along(h->vertices, h->vertex_count, vec3_negate(up));
        assert_near(thickness, 0.002 * 1.75, 0.002 * 0.26); // The polygons are 1.5 to 2 m wide.
        memory_release(&HEAP, h);
    }
}

TEST(points_and_lines_are_refused) {
    uint64_t seed = 11;
    vec3 points[20];
    hull *h = NULL;
    for (int i = 0; i < 20; ++i) points[i] = (vec3){1, 2, 3};
    for (uint32_t count = 0; count < 6; ++count) {
        assert_int_equal(hull_from_points(&HEAP, points, count, &h), CAIRN_DEGENERATE);
    }
    for (int trial = 0; trial < 100; ++trial) {
        for (int i = 0; i < 20; ++i) points[i] = (vec3){random_between(&seed, -1, 1), 0, 0};
        place_points(points, 20, random_rotation(&seed), random_vec3(&seed, -9, 9));
        assert_int_equal(hull_from_points(&HEAP, points, 20, &h), CAIRN_DEGENERATE);
    }
    for (int trial = 0; trial < 300; ++trial) {
        // Exactly in line, so that nothing but rounding points across it.
        const vec3 v = random_vec3(&seed, 1, 99), step = {roundf(v.x), roundf(v.y), roundf(v.z)};
        for (int i = 0; i < 20; ++i) points[i] = vec3_scale(step, (float)i);
        assert_int_equal(hull_from_points(&HEAP, points, 20, &h), CAIRN_DEGENERATE);
    }
    assert_null(h);
}

static float random_power_of_ten(uint64_t *seed, float low, float high) {
    return powf(10, random_between(seed, low, high));
}

static vec3 awkward_point(uint64_t *seed, uint32_t kind) {
    const vec3 p = random_vec3(seed, -2, 2), round = random_on_sphere(seed);
    switch (kind) {
    case 0:
        return round;
    case 1:
        return (vec3){roundf(p.x), roundf(p.y), roundf(p.z)};
    case 2:
        return vec3_max(vec3_min(p, vec3_splat(1)), vec3_splat(-1));
    case 3:
        return (vec3){cosf(2 * p.x), roundf(p.y), sinf(2 * p.x)};
    default:
        return p;
    }
}

// Noise and thickness are drawn from both sides of the tolerance, where no answer is the right one.
TEST(any_cloud_gives_a_valid_hull) {
    uint64_t seed = 12;
    vec3 points[120];
    for (uint32_t trial = 0; trial < 1000; ++trial) {
        const uint32_t count = 12 + random_below(&seed, COUNT_OF(points) - 12);
        const float size = random_power_of_ten(&seed, -4, 5);
        const float noise = random_power_of_ten(&seed, -8, -4);
        const float width = trial % 3 ? 1 : random_power_of_ten(&seed, -4, 0);
        const vec3 squash = {1, trial % 2 ? 1 : random_power_of_ten(&seed, -7, -2), width};
        for (uint32_t i = 0; i < count; ++i) {
            const vec3 p = vec3_mul(awkward_point(&seed, trial % 5), squash);
            points[i] = vec3_scale(vec3_add(p, random_vec3(&seed, -noise, noise)), size);
        }
        const float distance = size * width * random_power_of_ten(&seed, -1, 4);
        const vec3 offset = vec3_scale(random_direction(&seed), trial % 7 < 2 ? distance : 0);
        place_points(points, count, trial % 11 ? random_rotation(&seed) : quat_identity(), offset);
        memory_release(&HEAP, checked_hull(points, count));
    }
}

TEST(each_allocation_may_fail) {
    uint64_t seed = 13;
    vec3 points[100];
    for (int flat = 0; flat < 2; ++flat) {
        for (int i = 0; i < 100; ++i) {
            points[i] = vec3_mul(awkward_point(&seed, 3), (vec3){1, flat ? 0 : 1, 1});
        }
        for (heap_count count = {.fail_at = 1};; count = (heap_count){0, 0, count.fail_at + 1}) {
            const cairn_allocator allocator = counted_allocator(&count);
            hull *h = NULL;
            const cairn_result result = hull_from_points(&allocator, points, 100, &h);
            assert_int_equal(result, count.calls < count.fail_at ? CAIRN_OK : CAIRN_NO_MEMORY);
            assert_int_equal(count.live, result == CAIRN_OK);
            memory_release(&allocator, h);
            if (result == CAIRN_OK) break;
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(box_has_exact_planes),
        cmocka_unit_test(turned_box_has_six_faces_at_any_size_and_place),
        cmocka_unit_test(grid_leaves_only_its_corners),
        cmocka_unit_test(points_on_faces_and_edges_and_repeats_are_dropped),
        cmocka_unit_test(corners_that_differ_by_rounding_are_one),
        cmocka_unit_test(cylinders_and_cones_have_whole_caps),
        cmocka_unit_test(rock_keeps_every_vertex),
        cmocka_unit_test(dense_sphere),
        cmocka_unit_test(thin_boxes_and_needles_keep_their_form),
        cmocka_unit_test(flat_cloud_becomes_a_plate),
        cmocka_unit_test(points_and_lines_are_refused),
        cmocka_unit_test(any_cloud_gives_a_valid_hull),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
