// The axes and patches of pairs with a curved solid or a plane, against brute force.
#include "solids.h"

#include "collide/encounter.h"

enum { TRIALS = 4 };

static double reach_of(const convex *c, double3 direction) {
    uint32_t vertex;
    return double3_dot(convex_farthest(c, direction, &vertex), direction) + c->radius;
}

static double gap_along(const convex_pair *pair, double3 normal) {
    const double3 back = double3_unapply(&pair->b_in_a.rotation, double3_scale(normal, -1));
    return double3_dot(double3_from(pair->b_in_a.translation), normal) -
           reach_of(&pair->a, normal) - reach_of(&pair->b, back);
}

/// The best gap that a random search finds, in ever smaller steps from `normal`.
static double searched_gap(const convex_pair *pair, vec3 start, int tries) {
    uint64_t seed = 7;
    double3 normal = double3_from(start);
    double best = gap_along(pair, normal);
    for (int i = 0; i < tries; ++i) {
        const double step = 10 * pow(1e-5, (double)i / tries);
        const double3 other = double3_normalize(
            double3_add_scaled(normal, double3_from(random_on_sphere(&seed)), step));
        const double gap = gap_along(pair, other);
        if (gap > best) normal = other;
        best = double_max(best, gap);
    }
    return best;
}

/// m, from a surface to a point in its own frame.
static double height_over(const convex *c, vec3 point) {
    const convex_pair pair = {
        .a = *c, .b = {.corner_count = 1}, .b_in_a = {mat3_identity(), point}};
    // A random search is slow to follow a crease, so it is given a good start.
    return searched_gap(&pair, find_nearest(&pair, FLT_MAX, &(axis_cache){0}).normal, 60);
}

static void assert_on_both(const convex_pair *pair, vec3 on_a, vec3 normal, float gap,
                           double tolerance) {
    const vec3 on_b = transform_unapply(&pair->b_in_a, vec3_add_scaled(on_a, normal, gap));
    assert_near(height_over(&pair->a, on_a), 0, tolerance);
    assert_near(height_over(&pair->b, on_b), 0, tolerance);
}

static void check_axis(const convex_pair *pair, axis_cache cache) {
    const pair_axis axis = find_nearest(pair, FLT_MAX, &cache);
    const double tolerance = axis.gap > -0.1f * pair->size ? 2e-5 : 1e-3;
    assert_near(axis.gap, gap_along(pair, double3_from(axis.normal)), 5e-5);
    assert_near(axis.gap, searched_gap(pair, axis.normal, 300), tolerance);
    if (axis.gap < -0.1f * pair->size) return;
    assert_on_both(pair, vec3_add_scaled(axis.point, axis.normal, pair->a.radius), axis.normal,
                   axis.gap, 1e-3);
}

static void check_patch(const convex_pair *pair) {
    const pair_axis axis = find_axis(pair, FLT_MAX, &(axis_cache){0});
    patch p;
    assert_true(patch_build(pair, &axis, 0.04f * pair->size, &p));
    const double tolerance = GRAZE * pair->size;
    assert_in_range(p.count, 1, MAX_PATCH_POINTS);
    float deepest = FLT_MAX;
    for (uint32_t i = 0; i < p.count; ++i) {
        assert_on_both(pair, p.points[i].position, p.normal, p.points[i].gap, tolerance);
        deepest = float_min(deepest, p.points[i].gap);
    }
    assert_near(deepest, axis.gap, tolerance);
}

/// Far apart, then touching, then in a shallow overlap, then in a deep one.
static void check_approach(convex_pair *pair, uint64_t *seed, bool is_aligned) {
    const vec3 offset =
        is_aligned ? (vec3){(float)random_below(seed, 2), 0, 0} : random_on_sphere(seed);
    vec3 *place = &pair->b_in_a.translation;
    *place = vec3_scale(vec3_normalize_or(offset, (vec3){0, 1, 0}), 2);
    pair->b_in_a.rotation = is_aligned ? mat3_identity() : mat3_from_quat(random_rotation(seed));
    check_axis(pair, (axis_cache){0});
    const pair_axis far = find_nearest(pair, FLT_MAX, &(axis_cache){0});
    *place = vec3_add_scaled(*place, far.normal, -far.gap);
    check_axis(pair, (axis_cache){0});
    const vec3 near =
        vec3_normalize_or(vec3_add(far.normal, random_vec3(seed, -0.1f, 0.1f)), far.normal);
    check_axis(pair, (axis_cache){.normal = near});
    *place = vec3_add_scaled(*place, far.normal, -0.05f * pair->size);
    check_axis(pair, (axis_cache){0});
    if (find_nearest(pair, 0, &(axis_cache){0}).gap < -2 * GRAZE * pair->size) check_patch(pair);
    *place = random_vec3(seed, -0.2f, 0.2f);
    check_axis(pair, (axis_cache){0});
}

static void check_kinds(kind first, kind second, uint64_t seed, bool is_aligned) {
    storage room;
    shape shapes[2] = {shape_of(random_solid(first, &seed, &room))};
    shapes[1] = shape_of(random_solid(second == MESH ? BOX : second, &seed, &room));
    const int a = second != MESH && !shapes_are_ordered(&shapes[0], &shapes[1]);
    convex_pair pair = {.size = float_min(shapes[0].inner_radius, shapes[1].inner_radius)};
    convex_set_shape(&pair.a, &shapes[a]);
    convex_set_shape(&pair.b, &shapes[1 - a]);
    if (second == MESH)
        pair.b = (convex){.corners = {room.points[0], room.points[1], room.points[2]},
                          .corner_count = 3};
    check_approach(&pair, &seed, is_aligned);
    for (int i = 0; i < 2; ++i) shape_destroy(&HEAP, &shapes[i]);
}

TEST(curved_solids_meet_every_solid_and_triangles) {
    uint64_t seed = 0;
    for (kind first = CYLINDER; first <= SHEARED_CONE; ++first) {
        for (int trial = 0; trial < TRIALS; ++trial) {
            for (kind second = 0; second <= first; ++second)
                check_kinds(first, second, ++seed, trial % 4 == 0);
            check_kinds(first, MESH, ++seed, trial % 4 == 0);
        }
    }
}

/// The patch of a cylinder of radius 0.5 and height 2 that is under `upper`.
static patch patch_under(cairn_shape_def upper, quat rotation, vec3 place) {
    shape a = shape_of(frustum_def(0.5f, 0.5f, 2)), b = shape_of(upper);
    convex_pair pair = {.b_in_a = {mat3_from_quat(rotation), place}, .size = 0.5f};
    convex_set_shape(&pair.a, &a);
    convex_set_shape(&pair.b, &b);
    const pair_axis axis = find_axis(&pair, FLT_MAX, &(axis_cache){0});
    patch p;
    assert_true(patch_build(&pair, &axis, 0.02f, &p));
    for (uint32_t i = 0; i < p.count; ++i) assert_near(p.points[i].gap, 0, 1e-5);
    shape_destroy(&HEAP, &a);
    shape_destroy(&HEAP, &b);
    return p;
}

TEST(a_cap_touches_at_four_points_of_its_rim) {
    const cairn_shape_def others[] = {frustum_def(0.5f, 0.5f, 2),
                                      {.type = CAIRN_SHAPE_PLANE, .normal = {0, -1, 0}}};
    for (int i = 0; i < 2; ++i) {
        const patch p = patch_under(others[i], quat_identity(), (vec3){0, i ? 1 : 2, 0});
        assert_int_equal(p.count, 4);
        vec3 sum = vec3_zero();
        for (uint32_t k = 0; k < 4; ++k) {
            assert_near(vec3_length(vec3_sub(p.points[k].position, (vec3){0, 1, 0})), 0.5, 1e-5);
            sum = vec3_add(sum, p.points[k].position);
        }
        assert_vec3_near(sum, ((vec3){0, 4, 0}), 1e-4);
    }
}

TEST(a_side_touches_at_the_ends_of_the_line_that_it_shares) {
    const cairn_shape_def others[] = {frustum_def(0.5f, 0.5f, 2),
                                      {.type = CAIRN_SHAPE_CAPSULE, .radius = 0.5f, .height = 2}};
    for (int i = 0; i < 2; ++i) {
        const patch p = patch_under(others[i], quat_identity(), (vec3){0.6f, 0.5f, 0.8f});
        assert_int_equal(p.count, 2);
        assert_vec3_near(p.points[0].position, ((vec3){0.3f, -0.5f, 0.4f}), 1e-5);
        assert_vec3_near(p.points[1].position, ((vec3){0.3f, 1, 0.4f}), 1e-5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(curved_solids_meet_every_solid_and_triangles),
        cmocka_unit_test(a_cap_touches_at_four_points_of_its_rim),
        cmocka_unit_test(a_side_touches_at_the_ends_of_the_line_that_it_shares),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
