#include "clouds.h"

static mass_properties mass_of(shape s) {
    const mass_properties mass = shape_mass(&s);
    shape_destroy(&HEAP, &s);
    return mass;
}

static mass_properties box_mass(vec3 size) {
    return mass_of(shape_of((cairn_shape_def){.type = CAIRN_SHAPE_BOX, .size = size}));
}

// The tensor is the sum over the turned axes a of (moment) a aᵀ.
static mass_properties body_with(double mass, vec3 center, double3 moments, quat rotation) {
    const mat3 r = mat3_from_quat(rotation);
    mass_properties result = {.mass = mass, .center = {center.x, center.y, center.z}};
    for (int i = 0; i < 3; ++i) {
        for (int j = 0; j < 3; ++j) {
            result.inertia[i][j] = moments.x * vec3_at(r.x, i) * vec3_at(r.x, j) +
                                   moments.y * vec3_at(r.y, i) * vec3_at(r.y, j) +
                                   moments.z * vec3_at(r.z, i) * vec3_at(r.z, j);
        }
    }
    return result;
}

static mass_properties centered_body(double mass, double3 moments) {
    return body_with(mass, vec3_zero(), moments, quat_identity());
}

static void expect_mass(mass_properties actual, mass_properties expected, double relative) {
    const double trace = expected.inertia[0][0] + expected.inertia[1][1] + expected.inertia[2][2];
    assert_near(actual.mass, expected.mass, relative * expected.mass);
    for (int i = 0; i < 3; ++i) {
        assert_near(actual.center[i], expected.center[i], relative * sqrt(trace / expected.mass));
        for (int j = 0; j < 3; ++j) {
            assert_near(actual.inertia[i][j], expected.inertia[i][j], relative * trace);
        }
    }
}

// A 1 by 2 by 3 box weighs 6, and has m (b² + c²) / 12 about each axis.
static const double3 BOX_MOMENTS = {6.5, 5, 2.5};

TEST(box) { expect_mass(box_mass((vec3){1, 2, 3}), centered_body(6, BOX_MOMENTS), 1e-14); }

TEST(box_as_a_hull_turned_and_moved) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 50; ++trial) {
        vec3 points[8];
        box_corners((vec3){0.5f, 1, 1.5f}, points);
        const quat rotation = random_rotation(&seed);
        const vec3 offset = random_vec3(&seed, -5, 5);
        place_points(points, 8, rotation, offset);
        expect_mass(mass_of(hull_shape(points, 8)), body_with(6, offset, BOX_MOMENTS, rotation),
                    3e-6);
    }
}

TEST(hull_far_from_its_origin_loses_no_digits) {
    const vec3 offset = {10000, -20000, 30000};
    vec3 points[8];
    box_corners((vec3){0.5f, 1, 1.5f}, points);
    place_points(points, 8, quat_identity(), offset);
    expect_mass(mass_of(hull_shape(points, 8)), body_with(6, offset, BOX_MOMENTS, quat_identity()),
                1e-11);
}

// Over the unit corner, x integrates to 1/24, x² to 1/60 and x y to 1/120.
TEST(tetrahedron) {
    const vec3 points[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    const double a = 2 * (1.0 / 60 - 1.0 / 96), b = 1.0 / 96 - 1.0 / 120;
    const mass_properties expected = {
        1.0 / 6, {0.25, 0.25, 0.25}, {{a, b, b}, {b, a, b}, {b, b, a}}};
    expect_mass(mass_of(hull_shape(points, 4)), expected, 1e-14);
}

// With half diagonals a, b, c, the volume is 4 a b c / 3, and the mean of x² is a² / 10.
TEST(octahedron) {
    const vec3 points[] = {{1, 0, 0}, {-1, 0, 0}, {0, 2, 0}, {0, -2, 0}, {0, 0, 3}, {0, 0, -3}};
    expect_mass(mass_of(hull_shape(points, 6)), centered_body(8, (double3){10.4, 8, 4}), 1e-14);
}

// A regular n-gon within a unit circle has the area n sin(2π/n) / 2, and the mean of r² over it is
// (2 + cos(2π/n)) / 6.
TEST(prisms) {
    uint64_t seed = 2;
    vec3 points[128];
    for (uint32_t sides = 3; sides <= 64; ++sides) {
        const double angle = 2 * PI / sides, mass = 3 * sides * sin(angle) / 2;
        const double along = mass * (2 + cos(angle)) / 6, across = along / 2 + mass * 9 / 12;
        const quat rotation = random_rotation(&seed);
        const vec3 offset = random_vec3(&seed, -2, 2);
        prism_points(sides, 1, 3, points);
        place_points(points, 2 * sides, rotation, offset);
        expect_mass(mass_of(hull_shape(points, 2 * sides)),
                    body_with(mass, offset, (double3){across, along, across}, rotation), 3e-6);
    }
}

static mass_properties sum_of_discs(double radius, double height) {
    enum { DISCS = 20000 };
    const double step = (height + 2 * radius) / DISCS;
    double mass = 0, along = 0, across = 0;
    for (int i = 0; i < DISCS; ++i) {
        const double y = (i + 0.5) * step - height / 2 - radius;
        const double past = double_max(fabs(y) - height / 2, 0);
        const double squared = radius * radius - past * past, disc = PI * squared * step;
        mass += disc;
        along += disc * squared / 2;
        across += disc * (squared / 4 + y * y);
    }
    return centered_body(mass, (double3){across, along, across});
}

TEST(spheres_and_capsules) {
    cairn_shape_def def = {.type = CAIRN_SHAPE_SPHERE, .radius = 0.75f, .height = 9};
    expect_mass(mass_of(shape_of(def)), sum_of_discs(0.75, 0), 1e-7);
    def.type = CAIRN_SHAPE_CAPSULE;
    for (int i = 0; i < 4; ++i) {
        def.height = 0.5f * (float)(i * i);
        expect_mass(mass_of(shape_of(def)), sum_of_discs(0.75, def.height), 1e-7);
    }
}

TEST(two_parts_follow_the_parallel_axis_theorem) {
    const mass_properties cube = box_mass(vec3_splat(1));
    mass_properties total = {0};
    mass_add(&total, &cube, 1, (vec3){3, 6, 9}, quat_identity());
    mass_add(&total, &cube, 2, vec3_zero(), quat_identity());
    // From the centre, 1 kg is at 2 d and 2 kg at -d, with d = (1, 2, 3): 6 (|d|² E - d dᵀ).
    const mass_properties expected = {
        3, {1, 2, 3}, {{78.5, -12, -18}, {-12, 60.5, -36}, {-18, -36, 30.5}}};
    expect_mass(total, expected, 1e-14);
}

TEST(turned_pieces_add_up_to_their_whole) {
    uint64_t seed = 3;
    vec3 corners[8];
    box_corners((vec3){0.5f, 1, 1.5f}, corners);
    const quat rotation = random_rotation(&seed);
    const vec3 offset = {4, -1, 2};
    mass_properties total = {0};
    // Six tetrahedra lie around a box's diagonal, one for each way along its edges.
    const int ways[6][2] = {{1, 3}, {1, 5}, {2, 3}, {2, 6}, {4, 5}, {4, 6}};
    for (int i = 0; i < 6; ++i) {
        const vec3 points[] = {corners[0], corners[ways[i][0]], corners[ways[i][1]], corners[7]};
        const mass_properties piece = mass_of(hull_shape(points, 4));
        mass_add(&total, &piece, 10, offset, rotation);
        mass_add(&total, &piece, 0, vec3_zero(), rotation);
    }
    expect_mass(total, body_with(60, offset, double3_scale(BOX_MOMENTS, 10), rotation), 1e-6);
}

TEST(principal_axes_rebuild_the_tensor) {
    uint64_t seed = 4;
    const double3 cases[] = {{6.5, 5, 2.5}, {1, 1, 2}, {3, 3, 3}, {1e-6, 1, 1}, {1e20, 2e20, 3e20}};
    for (int trial = 0; trial < 200; ++trial) {
        const mass_properties mass =
            body_with(1, vec3_zero(), cases[trial % 5], random_rotation(&seed));
        double moments[3];
        quat axes;
        mass_principal_axes(&mass, moments, &axes);
        assert_near(quat_dot(axes, axes), 1, 3e-7);
        assert_true(moments[0] > 0 && moments[1] > 0 && moments[2] > 0);
        const double3 found = {moments[0], moments[1], moments[2]};
        expect_mass(body_with(1, vec3_zero(), found, axes), mass, 1e-6);
    }
}

TEST(diagonal_tensor_keeps_its_axes) {
    const mass_properties mass = centered_body(6, BOX_MOMENTS);
    double moments[3];
    quat axes;
    mass_principal_axes(&mass, moments, &axes);
    assert_true(axes.x == 0 && axes.y == 0 && axes.z == 0 && axes.w == 1);
    assert_true(moments[0] == 6.5 && moments[1] == 5 && moments[2] == 2.5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(box),
        cmocka_unit_test(box_as_a_hull_turned_and_moved),
        cmocka_unit_test(hull_far_from_its_origin_loses_no_digits),
        cmocka_unit_test(tetrahedron),
        cmocka_unit_test(octahedron),
        cmocka_unit_test(prisms),
        cmocka_unit_test(spheres_and_capsules),
        cmocka_unit_test(two_parts_follow_the_parallel_axis_theorem),
        cmocka_unit_test(turned_pieces_add_up_to_their_whole),
        cmocka_unit_test(principal_axes_rebuild_the_tensor),
        cmocka_unit_test(diagonal_tensor_keeps_its_axes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
