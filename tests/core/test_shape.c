#include "clouds.h"

static const vec3 CORNER[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
static const uint32_t TRIANGLE[] = {0, 1, 2};

static cairn_shape_def sphere(float radius) {
    return (cairn_shape_def){.type = CAIRN_SHAPE_SPHERE, .radius = radius};
}
static cairn_shape_def capsule(float radius, float height) {
    return (cairn_shape_def){.type = CAIRN_SHAPE_CAPSULE, .radius = radius, .height = height};
}
static cairn_shape_def box(float x, float y, float z) {
    return (cairn_shape_def){.type = CAIRN_SHAPE_BOX, .size = {x, y, z}};
}
static cairn_shape_def of_points(cairn_shape_type type, const vec3 *points, uint32_t count) {
    return (cairn_shape_def){.type = type,
                             .points = points,
                             .point_count = count,
                             .indices = TRIANGLE,
                             .triangle_count = 1};
}

static cairn_result try_create(cairn_shape_def def) {
    shape s = {0};
    const cairn_result result = shape_create(&HEAP, &def, &s);
    shape_destroy(&HEAP, &s);
    return result;
}

TEST(lengths_are_checked) {
    const struct {
        float length;
        cairn_result result;
    } cases[] = {{NAN, CAIRN_NOT_FINITE},      {-INFINITY, CAIRN_NOT_FINITE},
                 {-1, CAIRN_OUT_OF_RANGE},     {0, CAIRN_OUT_OF_RANGE},
                 {9e-6f, CAIRN_OUT_OF_RANGE},  {2e6f, CAIRN_OUT_OF_RANGE},
                 {CAIRN_MIN_LENGTH, CAIRN_OK}, {CAIRN_MAX_LENGTH, CAIRN_OK}};
    for (uint32_t i = 0; i < COUNT_OF(cases); ++i) {
        assert_int_equal(try_create(sphere(cases[i].length)), cases[i].result);
        assert_int_equal(try_create(capsule(cases[i].length, 1)), cases[i].result);
        assert_int_equal(try_create(box(1, cases[i].length, 1)), cases[i].result);
    }
    assert_ok(try_create(capsule(1, 0)));
    assert_int_equal(try_create(capsule(1, -1)), CAIRN_OUT_OF_RANGE);
    assert_int_equal(try_create(capsule(1, NAN)), CAIRN_NOT_FINITE);
    assert_int_equal(try_create((cairn_shape_def){.type = 99}), CAIRN_OUT_OF_RANGE);
}

TEST(points_are_checked) {
    const vec3 not_finite[] = {{0, 0, 0}, {1, 0, 0}, {0, NAN, 0}};
    const vec3 huge[] = {{0, 0, 0}, {1, 0, 0}, {0, -2e6f, 0}};
    const vec3 tiny[] = {{0, 0, 0}, {1e-6f, 0, 0}, {0, 1e-6f, 0}};
    const vec3 line[] = {{0, 0, 0}, {1, 1, 1}, {2, 2, 2}};
    for (cairn_shape_type type = CAIRN_SHAPE_HULL; type <= CAIRN_SHAPE_MESH; ++type) {
        assert_int_equal(try_create(of_points(type, not_finite, 3)), CAIRN_NOT_FINITE);
        assert_int_equal(try_create(of_points(type, huge, 3)), CAIRN_OUT_OF_RANGE);
        assert_int_equal(try_create(of_points(type, tiny, 3)), CAIRN_OUT_OF_RANGE);
        assert_int_equal(try_create(of_points(type, line, 3)), CAIRN_DEGENERATE);
        assert_int_equal(try_create(of_points(type, NULL, 0)), CAIRN_DEGENERATE);
        assert_int_equal(try_create(of_points(type, CORNER, UINT32_MAX)), CAIRN_LIMIT);
    }
    cairn_shape_def def = of_points(CAIRN_SHAPE_MESH, CORNER, 2);
    assert_int_equal(try_create(def), CAIRN_BAD_INDEX);
    def.triangle_count = CAIRN_MAX_TRIANGLES + 1;
    assert_int_equal(try_create(def), CAIRN_LIMIT);
}

static void expect_measures(cairn_shape_def def, vec3 centroid, double inner, double reach) {
    shape s = shape_of(def);
    assert_vec3_near(s.centroid, centroid, 1e-6);
    assert_near(s.inner_radius, inner, 1e-6);
    assert_near(s.core_reach, reach, 1e-6);
    shape_destroy(&HEAP, &s);
}

TEST(centroid_and_radii) {
    expect_measures(sphere(2), vec3_zero(), 2, 0);
    expect_measures(capsule(0.5f, 3), vec3_zero(), 0.5, 1.5);
    expect_measures(box(4, 6, 12), vec3_zero(), 2, 7);
    expect_measures(of_points(CAIRN_SHAPE_HULL, CORNER, 4), vec3_splat(0.25f), 0.25 / sqrt(3),
                    sqrt(11) / 4);
    expect_measures(of_points(CAIRN_SHAPE_MESH, CORNER, 4), (vec3){0.5f, 0.5f, 0}, FLT_MAX,
                    sqrt(0.5));
}

static aabb bounds_of_each_point(const shape *s, const transform *placement) {
    const vec3 ends[] = {s->half_extents, vec3_negate(s->half_extents)};
    const vec3 *points = s->hull ? s->hull->vertices : s->mesh ? s->mesh->vertices : ends;
    const uint32_t count = s->hull ? s->hull->vertex_count : s->mesh ? s->mesh->vertex_count : 2;
    aabb bounds = aabb_empty();
    for (uint32_t i = 0; i < count; ++i) {
        bounds = aabb_include(bounds, transform_apply(placement, points[i]));
    }
    return aabb_inflate(bounds, s->radius);
}

// `excess` is how much too large the bounds may be, m.
static void check_bounds(uint64_t *seed, shape s, float excess) {
    const float rounding = 1e-5f;
    for (int trial = 0; trial < 50; ++trial) {
        const mat3 rotation = trial ? mat3_from_quat(random_rotation(seed)) : mat3_identity();
        const transform placement = {rotation, random_vec3(seed, -5, 5)};
        const aabb tight = bounds_of_each_point(&s, &placement);
        const aabb found = shape_bounds(&s, &placement);
        assert_true(aabb_contains(aabb_inflate(found, rounding), tight));
        assert_true(aabb_contains(aabb_inflate(tight, rounding + (trial ? excess : 0)), found));
    }
    shape_destroy(&HEAP, &s);
}

TEST(bounds_hold_the_placed_shape) {
    uint64_t seed = 1;
    vec3 points[500];
    for (int i = 0; i < 500; ++i) points[i] = vec3_add(random_on_sphere(&seed), (vec3){3, 0, 1});
    check_bounds(&seed, shape_of(sphere(2)), 0);
    check_bounds(&seed, shape_of(capsule(0.5f, 3)), 0);
    check_bounds(&seed, shape_of(box(1, 2, 3)), 0);
    for (uint32_t count = 21; count <= 24; ++count)
        check_bounds(&seed, hull_shape(points, count), 0);
    check_bounds(&seed, hull_shape(points, 500), 0.1f);

    static terrain ground;
    check_bounds(&seed, shape_of(terrain_def(&seed, 1, &ground)), 1);
}

TEST(each_allocation_may_fail) {
    const cairn_shape_def defs[] = {box(1, 1, 1), of_points(CAIRN_SHAPE_HULL, CORNER, 4),
                                    of_points(CAIRN_SHAPE_MESH, CORNER, 4)};
    for (uint32_t i = 0; i < COUNT_OF(defs); ++i) {
        for (heap_count count = {.fail_at = 1};; count = (heap_count){0, 0, count.fail_at + 1}) {
            const cairn_allocator allocator = counted_allocator(&count);
            shape s;
            const cairn_result result = shape_create(&allocator, &defs[i], &s);
            assert_int_equal(result, count.calls < count.fail_at ? CAIRN_OK : CAIRN_NO_MEMORY);
            if (result == CAIRN_OK) shape_destroy(&allocator, &s);
            assert_int_equal(count.live, 0);
            if (result == CAIRN_OK) break;
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lengths_are_checked),      cmocka_unit_test(points_are_checked),
        cmocka_unit_test(centroid_and_radii),       cmocka_unit_test(bounds_hold_the_placed_shape),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
