#include "convex_pairs.h"

#include "collide/manifold.h"

/// m, from a surface to a point in its own frame.
static double height_over(const convex *c, vec3 point) {
    const convex_pair pair = {
        .a = *c, .b = {.corner_count = 1}, .b_in_a = {mat3_identity(), point}};
    return true_gap(&pair);
}

static void check_patch(convex_pair *pair) {
    // Parts the two, then brings them to a shallow overlap, as of bodies at rest.
    vec3 *offset = &pair->b_in_a.translation;
    *offset = vec3_scale(vec3_normalize_or(*offset, (vec3){0, 1, 0}), 3);
    pair_axis axis = find_nearest(pair, FLT_MAX, &(axis_cache){0});
    *offset = vec3_add_scaled(*offset, axis.normal, -axis.gap - 0.05f * pair->size);
    axis = find_axis(pair, FLT_MAX, &(axis_cache){0});

    patch p;
    assert_true(patch_build(pair, &axis, 0.04f * pair->size, &p));
    const double tolerance = GRAZE * pair->size;
    if (p.count == 0 && true_gap(pair) > -tolerance) return; // A graze gets no points.
    assert_in_range(p.count, 1, MAX_PATCH_POINTS);
    float deepest = FLT_MAX;
    for (uint32_t i = 0; i < p.count; ++i) {
        const patch_point point = p.points[i];
        const vec3 on_b = vec3_add_scaled(point.position, p.normal, point.gap);
        assert_near(height_over(&pair->a, point.position), 0, tolerance);
        assert_near(height_over(&pair->b, transform_unapply(&pair->b_in_a, on_b)), 0, tolerance);
        deepest = float_min(deepest, point.gap);
    }
    assert_near(deepest, true_gap(pair), tolerance);
}

static void check_patches(convex_kind a, convex_kind b, pose_kind pose) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 25; ++trial) {
        sample s = sample_create(&seed, a, b, pose);
        check_patch(&s.pair);
        sample_destroy(&s);
    }
}

TEST(points_of_polyhedra_lie_on_both_surfaces) {
    const convex_kind pairs[][2] = {
        {HULL, HULL}, {HULL, BOX}, {HULL, TRIANGLE}, {BOX, BOX}, {BOX, TRIANGLE}};
    for (uint32_t i = 0; i < COUNT_OF(pairs); ++i) {
        check_patches(pairs[i][0], pairs[i][1], ANY_POSE);
        check_patches(pairs[i][0], pairs[i][1], PARALLEL_EDGES);
    }
}

TEST(points_of_round_shapes_lie_on_both_surfaces) {
    for (convex_kind a = HULL; a <= SPHERE; ++a) check_patches(a, SPHERE, ANY_POSE);
    check_patches(SPHERE, TRIANGLE, ANY_POSE);
    check_patches(CAPSULE, CAPSULE, ANY_POSE);
    check_patches(CAPSULE, CAPSULE, PARALLEL_EDGES);
    for (pose_kind pose = ANY_POSE; pose <= PARALLEL_EDGES; ++pose) {
        check_patches(HULL, CAPSULE, pose);
        check_patches(BOX, CAPSULE, pose);
        check_patches(CAPSULE, TRIANGLE, pose);
    }
}

TEST(matching_faces_give_their_four_corners) {
    uint64_t seed = 2;
    for (int trial = 0; trial < 100; ++trial) {
        sample s = sample_create(&seed, BOX, BOX, ALIGNED);
        const vec3 half = s.a.half_extents;
        s.pair.b = s.pair.a;
        s.pair.b_in_a.translation =
            vec3_add((vec3){0, 2 * half.y, 0}, random_vec3(&seed, -1e-6f, 1e-6f));
        const pair_axis axis = find_axis(&s.pair, FLT_MAX, &(axis_cache){0});
        patch p;
        assert_true(patch_build(&s.pair, &axis, 0.01f, &p));
        unsigned corners = 0;
        for (uint32_t i = 0; i < p.count; ++i) {
            const vec3 point = p.points[i].position;
            assert_vec3_near(vec3_abs(point), half, 1e-5);
            corners |= 1u << ((point.x > 0) + 2 * (point.z > 0));
        }
        assert_int_equal(corners, 0xF);
        sample_destroy(&s);
    }
}

TEST(choosing_keeps_the_deepest_point) {
    uint64_t seed = 3;
    for (int trial = 0; trial < 200; ++trial) {
        patch_point points[12];
        vec3 ring[12];
        ring_points(12, 1, 0, ring);
        for (int i = 0; i < 12; ++i)
            points[i] = (patch_point){ring[i], random_between(&seed, 0, 0.02f)};
        points[random_below(&seed, 12)].gap = -0.01f;
        patch p = {.normal = {0, 1, 0}};
        patch_choose(&p, points, 12, 1, vec3_zero());
        assert_int_equal(p.count, 4);
        float deepest = FLT_MAX;
        for (uint32_t i = 0; i < p.count; ++i) deepest = float_min(deepest, p.points[i].gap);
        assert_near(deepest, -0.01f, 0);
    }
}

/// On the first `count` corners of a turned square, counted from `first`.
static manifold square_manifold(quat rotation, uint32_t first, uint32_t count) {
    vec3 corners[4];
    ring_points(4, 1, 0.5f, corners);
    place_points(corners, 4, rotation, vec3_zero());
    const vec3 normal = quat_rotate(rotation, (vec3){0, 1, 0});
    touch t = {.patch = {.normal = normal, .count = count}, .offset = normal};
    for (uint32_t i = 0; i < count; ++i) t.patch.points[i].position = corners[(first + i) % 4];
    manifold m;
    manifold_make(&m, &t, 0.5f);
    return m;
}

static vec3 drag_of(const manifold *m) {
    const vec3 first = vec3_perpendicular(m->normal);
    return vec3_add_scaled(vec3_scale(first, m->friction_force.x), vec3_cross(m->normal, first),
                           m->friction_force.y);
}

TEST(a_manifold_hands_on_its_load) {
    uint64_t seed = 4;
    for (uint32_t trial = 0; trial < 200; ++trial) {
        const quat rotation = random_rotation(&seed);
        manifold old = square_manifold(rotation, 0, 4);
        for (int i = 0; i < 4; ++i) old.forces[i] = random_between(&seed, 1, 10);
        old.friction_force = random_vec3(&seed, -1, 1);
        const uint32_t first = random_below(&seed, 4), count = 1 + trial % 4;
        const quat nudge = quat_from_turn(random_vec3(&seed, -0.01f, 0.01f));
        manifold m = square_manifold(quat_mul(nudge, rotation), first, count);
        manifold_inherit(&m, &old);
        assert_near(manifold_load(&m), manifold_load(&old), 1e-4);
        assert_vec3_near(drag_of(&m), drag_of(&old), 0.03);
        for (uint32_t i = count; i < 4; ++i) assert_near(m.forces[i], 0, 0);
        for (uint32_t i = 0; count == 4 && i < 4; ++i)
            assert_near(m.forces[i], old.forces[(first + i) % 4], 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_of_polyhedra_lie_on_both_surfaces),
        cmocka_unit_test(points_of_round_shapes_lie_on_both_surfaces),
        cmocka_unit_test(matching_faces_give_their_four_corners),
        cmocka_unit_test(choosing_keeps_the_deepest_point),
        cmocka_unit_test(a_manifold_hands_on_its_load),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
