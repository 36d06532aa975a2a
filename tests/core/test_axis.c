#include "convex_pairs.h"

#include "collide/axis.h"
#include "collide/epa.h"
#include "collide/sat.h"

#define ROUNDING 1e-5 // m

static double tolerance_of(const convex_pair *pair) {
    return FACE_PREFERENCE * pair->size + ROUNDING;
}

// The axis must be as good as it claims. For parted shapes it may claim less than the distance.
static void check_axis(const convex_pair *pair, pair_axis axis, double gap, bool is_bound) {
    const wire_pair wires = wire_pair_of(pair);
    assert_near(vec3_length(axis.normal), 1, ROUNDING);
    if (is_bound && gap > 0) {
        assert_true(axis.gap > -tolerance_of(pair) && axis.gap < gap + ROUNDING);
        assert_true(gap_along(&wires, double3_from(axis.normal)) > axis.gap - ROUNDING);
        return;
    }
    assert_near(axis.gap, gap, tolerance_of(pair));
    assert_near(gap_along(&wires, double3_from(axis.normal)), gap, tolerance_of(pair));
}

/// m, of a point over the face that it stands farthest out of.
static float height_over(const hull *h, vec3 point) {
    float most = -FLT_MAX;
    for (uint32_t i = 0; i < h->face_count; ++i)
        most = float_max(most, vec3_dot(h->planes[i].normal, point) - h->planes[i].offset);
    return most;
}

TEST(separating_axes_agree_with_epa_and_brute_force) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 600; ++trial) {
        const convex_kind a = trial % 3 ? BOX : HULL, b = trial % 6 ? BOX : HULL;
        sample s = sample_create(&seed, a, b, random_below(&seed, POSE_COUNT));
        const double gap = true_gap(&s.pair);
        check_axis(&s.pair, sat_hulls(&s.pair), gap, true);
        if (a == BOX) check_axis(&s.pair, sat_boxes(&s.pair, FLT_MAX), gap, true);
        gjk_result found;
        gjk_distance(&s.pair, FLT_MAX, &(gjk_cache){0}, &found);
        if (gap < 0) {
            pair_axis axis = {0};
            assert_true(found.overlapping && epa_depth(&s.pair, &found.simplex, &axis));
            check_axis(&s.pair, axis, gap, false);
            const vec3 on_b = vec3_add_scaled(axis.point, axis.normal, axis.gap);
            assert_near(height_over(s.pair.b.hull, transform_unapply(&s.pair.b_in_a, on_b)), 0,
                        0.01 * s.pair.size);
        }
        sample_destroy(&s);
    }
}

TEST(gjk_finds_the_distance_and_is_quicker_when_warm) {
    uint64_t seed = 2;
    uint32_t cold_iterations = 0, warm_iterations = 0;
    for (int trial = 0; trial < 300; ++trial) {
        sample s =
            sample_create(&seed, trial % 2, 1 + trial / 2 % 4, random_below(&seed, SAME_CENTER));
        s.pair.b_in_a.translation.x += 1;
        gjk_cache cache = {0};
        gjk_result cold, warm, cut;
        gjk_distance(&s.pair, FLT_MAX, &cache, &cold);
        s.pair.b_in_a.translation =
            vec3_add(s.pair.b_in_a.translation, random_vec3(&seed, -0.003f, 0.003f));
        gjk_distance(&s.pair, FLT_MAX, &cache, &warm);
        gjk_distance(&s.pair, FLT_MAX, &(gjk_cache){0}, &cold);
        gjk_distance(&s.pair, 0.1f, &(gjk_cache){0}, &cut);
        const double distance = true_gap(&s.pair) + pair_radius(&s.pair);
        const double tolerance = 1e-4 * s.pair.size + ROUNDING;
        if (distance > tolerance) {
            assert_near(cold.distance, distance, tolerance);
            assert_near(warm.distance, distance, tolerance);
            assert_true(cut.distance > fmin(distance, 0.1) - tolerance &&
                        cut.distance < distance + tolerance);
            cold_iterations += cold.iterations;
            warm_iterations += warm.iterations;
        } else if (distance < 0) {
            assert_true(cold.overlapping && warm.overlapping);
        }
        sample_destroy(&s);
    }
    assert_true(2 * warm_iterations < cold_iterations);
}

// For a box on itself, the origin is a corner less itself, and lies on every long diagonal.
TEST(epa_grows_flat_simplices) {
    uint64_t seed = 3;
    for (int trial = 0; trial < 100; ++trial) {
        sample s = sample_create(&seed, BOX, BOX, ALIGNED);
        s.pair.b = s.pair.a;
        s.pair.b_in_a.translation = vec3_zero();
        const uint32_t i = random_below(&seed, 8), j = (i + 1 + random_below(&seed, 7)) % 8;
        const uint32_t k = (i + 1) % 8 == j ? (i + 2) % 8 : (i + 1) % 8;
        simplex flat = {.vertices = {difference_at(&s.pair, i, j), difference_at(&s.pair, j, i),
                                     difference_at(&s.pair, i, k), difference_at(&s.pair, k, i)},
                        .count = 1 + trial % 4};
        if (flat.count == 1) flat.vertices[0] = difference_at(&s.pair, i, i);
        pair_axis axis;
        assert_true(epa_depth(&s.pair, &flat, &axis));
        check_axis(&s.pair, axis, -2 * vec3_least(s.a.half_extents), false);
        sample_destroy(&s);
    }
}

TEST(epa_refuses_a_segment_in_the_plane_of_a_triangle) {
    const convex_pair pair = {
        .a = {.corners = {{0, -1, 0}, {0, 1, 0}}, .corner_count = 2},
        .b = {.corners = {{-1, -1, 0}, {1, -1, 0}, {0, 2, 0}}, .corner_count = 3},
        .b_in_a = {.rotation = mat3_identity()},
        .size = 1};
    gjk_result found;
    pair_axis axis;
    gjk_distance(&pair, FLT_MAX, &(gjk_cache){0}, &found);
    assert_true(found.overlapping);
    assert_false(epa_depth(&pair, &found.simplex, &axis));
}

static void check_pairing(uint64_t *seed, convex_kind a, convex_kind b, pose_kind pose) {
    sample s = sample_create(seed, a, b, pose);
    axis_cache cache = {0};
    check_axis(&s.pair, find_axis(&s.pair, FLT_MAX, &cache), true_gap(&s.pair),
               a == BOX && b == BOX);
    sample_destroy(&s);
}

static void check_every_pairing(pose_kind pose) {
    uint64_t seed = 4 + pose;
    for (convex_kind a = HULL; a < TRIANGLE; ++a) {
        for (convex_kind b = a; b < KIND_COUNT; ++b) {
            for (int trial = 0; trial < 30; ++trial) check_pairing(&seed, a, b, pose);
        }
    }
}

TEST(every_pairing_in_any_pose) { check_every_pairing(ANY_POSE); }
TEST(every_pairing_with_parallel_edges) { check_every_pairing(PARALLEL_EDGES); }
TEST(every_pairing_aligned) { check_every_pairing(ALIGNED); }
TEST(every_pairing_about_one_center) { check_every_pairing(SAME_CENTER); }

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(separating_axes_agree_with_epa_and_brute_force),
        cmocka_unit_test(gjk_finds_the_distance_and_is_quicker_when_warm),
        cmocka_unit_test(epa_grows_flat_simplices),
        cmocka_unit_test(epa_refuses_a_segment_in_the_plane_of_a_triangle),
        cmocka_unit_test(every_pairing_in_any_pose),
        cmocka_unit_test(every_pairing_with_parallel_edges),
        cmocka_unit_test(every_pairing_aligned),
        cmocka_unit_test(every_pairing_about_one_center),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
