// Curved solids, and every shape under a map, against formulas and brute force.
#include "solids.h"

#include "shape/raycast.h"

static mat3 map_of(const cairn_shape_def *def) {
    return vec3_is_zero(def->axes[0]) ? mat3_identity()
                                      : (mat3){def->axes[0], def->axes[1], def->axes[2]};
}

/// Straight from the def. A capsule is the union of the balls between its two.
static bool is_inside(const cairn_shape_def *def, double3 point) {
    const mat3 m = map_of(def);
    const double3 x = double3_from(m.x), y = double3_from(m.y), z = double3_from(m.z);
    const double3 p = double3_scale((double3){double3_dot(point, double3_cross(y, z)),
                                              double3_dot(point, double3_cross(z, x)),
                                              double3_dot(point, double3_cross(x, y))},
                                    1 / mat3_determinant(&m));
    if (def->type == CAIRN_SHAPE_BOX) {
        return fabs(p.x) <= def->size.x / 2 && fabs(p.y) <= def->size.y / 2 &&
               fabs(p.z) <= def->size.z / 2;
    }
    if (def->type == CAIRN_SHAPE_SPHERE) return double3_length(p) <= def->radius;
    const double h = def->height, out = hypot(p.x, p.z), up = p.y + h / 2;
    const double widening = def->is_tapered ? (def->top_radius - def->radius) / h : 0;
    if (def->type == CAIRN_SHAPE_CYLINDER)
        return up >= 0 && up <= h && out <= def->radius + widening * up;
    const double level = fmin(fmax(up + out * widening / sqrt(1 - widening * widening), 0), h);
    return hypot(out, up - level) <= def->radius + widening * level;
}

/// By a random point in each cell of a grid, about `center`.
static mass_properties counted_mass(const cairn_shape_def *def, aabb bounds,
                                    const double center[3]) {
    enum { SIDE = 48 };
    const vec3 cell = vec3_scale(vec3_sub(bounds.max, bounds.min), 1.0f / SIDE);
    const double volume = (double)cell.x * cell.y * cell.z;
    mass_properties sum = {0};
    uint64_t seed = 1;
    for (int n = 0; n < SIDE * SIDE * SIDE; ++n) {
        const int place[3] = {n % SIDE, n / SIDE % SIDE, n / (SIDE * SIDE)};
        const vec3 within = vec3_add((vec3){(float)place[0], (float)place[1], (float)place[2]},
                                     random_vec3(&seed, 0, 1));
        const vec3 p = vec3_add(bounds.min, vec3_mul(cell, within));
        if (!is_inside(def, double3_from(p))) continue;
        const double d[3] = {p.x - center[0], p.y - center[1], p.z - center[2]};
        sum.mass += volume;
        for (int i = 0; i < 3; ++i) {
            sum.center[i] += volume * d[i];
            for (int j = 0; j < 3; ++j) {
                sum.inertia[i][j] +=
                    volume * ((i == j) * (d[0] * d[0] + d[1] * d[1] + d[2] * d[2]) - d[i] * d[j]);
            }
        }
    }
    return sum;
}

TEST(mass_agrees_with_counting) {
    uint64_t seed = 1;
    for (kind k = CYLINDER; k <= SHEARED_BOX; ++k) {
        const cairn_shape_def def = random_solid(k, &seed, &(storage){0});
        shape s = shape_of(def);
        const mass_properties exact = shape_mass(&s);
        const mass_properties counted =
            counted_mass(&def, aabb_inflate(s.bounds, 0.01f), exact.center);
        assert_near(counted.mass, exact.mass, 0.006 * exact.mass);
        for (int i = 0; i < 3; ++i) {
            assert_near(counted.center[i] / counted.mass, 0, 1e-3);
            for (int j = 0; j < 3; ++j)
                assert_near(counted.inertia[i][j], exact.inertia[i][j],
                            0.012 * exact.inertia[i][i]);
        }
        shape_destroy(&HEAP, &s);
    }
}

/// `moments` are for each unit of mass.
static void assert_mass(cairn_shape_def def, double volume, double center_y, double3 moments) {
    shape s = shape_of(def);
    const mass_properties m = shape_mass(&s);
    assert_near(m.mass / volume, 1, 1e-6);
    assert_near(m.center[1], center_y, 1e-6);
    assert_near(m.inertia[0][0] / m.mass, moments.x, 1e-6);
    assert_near(m.inertia[1][1] / m.mass, moments.y, 1e-6);
    assert_near(m.inertia[2][2] / m.mass, moments.z, 1e-6);
    shape_destroy(&HEAP, &s);
}

TEST(mass_agrees_with_formulas) {
    const double r = 0.5, h = 2, across = r * r / 4 + h * h / 12,
                 cone = 3 * r * r / 20 + 3 * h * h / 80;
    assert_mass(frustum_def(0.5f, 0.5f, 2), PI * r * r * h, 0,
                (double3){across, r * r / 2, across});
    assert_mass(frustum_def(0.5f, 0, 2), PI * r * r * h / 3, -h / 4,
                (double3){cone, 0.3 * r * r, cone});
    assert_mass(stretched(frustum_def(1, 0, 1), (vec3){0.5f, -2, 0.5f}), PI * r * r * h / 3, h / 4,
                (double3){cone, 0.3 * r * r, cone});
    assert_mass(stretched((cairn_shape_def){.radius = 1}, (vec3){1, -2, 3}), 8 * PI, 0,
                (double3){13.0 / 5, 10.0 / 5, 5.0 / 5});
    // The larger ball holds the smaller.
    assert_mass((cairn_shape_def){.type = CAIRN_SHAPE_CAPSULE,
                                  .radius = 0.1f,
                                  .top_radius = 1,
                                  .is_tapered = true,
                                  .height = 0.5f},
                4 * PI / 3, 0.25, (double3){0.4, 0.4, 0.4});
}

static bool is_inside_at(const cairn_shape_def *def, vec3 origin, vec3 direction, double distance) {
    return is_inside(def,
                     double3_add_scaled(double3_from(origin), double3_from(direction), distance));
}

static void check_ray(const cairn_shape_def *def, const shape *s, vec3 origin, vec3 direction) {
    shape_hit hit = {.distance = 3};
    const bool hits = shape_raycast(s, origin, direction, 3, &hit);
    if (is_inside(def, double3_from(origin))) {
        assert_false(hits);
        return;
    }
    for (int i = 0; i <= 300; ++i)
        assert_false(is_inside_at(def, origin, direction, (hit.distance - 2e-4) * i / 300));
    if (!hits) return;
    // The point is on the solid, and nothing of the solid lies beyond its tangent plane.
    const vec3 point = vec3_add_scaled(origin, direction, hit.distance);
    assert_true(is_inside(def, double3_from(vec3_lerp(point, s->centroid, 1e-4f))));
    const double3 normal = double3_from(hit.normal);
    assert_near(
        double3_dot(double3_sub(curved_support(s->curved, normal), double3_from(point)), normal), 0,
        1e-5);
}

TEST(rays_enter_where_marching_does) {
    uint64_t seed = 2;
    for (kind k = CYLINDER; k <= SHEARED_CONE; ++k) {
        const cairn_shape_def def = random_solid(k, &seed, &(storage){0});
        shape s = shape_of(def);
        for (int i = 0; i < 300; ++i) {
            vec3 origin = random_vec3(&seed, -0.7f, 0.7f),
                 direction = vec3_sub(random_vec3(&seed, -0.3f, 0.3f), origin);
            if (i % 5 == 0)
                direction = (vec3){(float)(i % 3 == 0), (float)(i % 3 == 1), (float)(i % 3 == 2)};
            if (i < 2) direction = vec3_negate(origin = (vec3){0, i ? 1 : -1, 0});
            check_ray(&def, &s, origin, vec3_normalize_or(direction, direction));
        }
        shape_destroy(&HEAP, &s);
    }
}

TEST(bounds_and_radii_hold_the_solid_tightly) {
    uint64_t seed = 3;
    for (int trial = 0; trial < 45; ++trial) {
        const cairn_shape_def def = random_solid(CYLINDER + trial % 9, &seed, &(storage){0});
        shape s = shape_of(def);
        const transform place = {mat3_from_quat(random_rotation(&seed)), random_vec3(&seed, -1, 1)};
        aabb found = aabb_empty();
        float farthest = 0;
        bool is_tight = false;
        for (int i = 0; i < 2000; ++i) {
            const vec3 direction = random_on_sphere(&seed);
            const vec3 point = double3_round(curved_support(s.curved, double3_from(direction)));
            const vec3 out = vec3_sub(point, s.centroid);
            assert_true(is_inside(&def, double3_from(vec3_add_scaled(s.centroid, out, 0.9999f))));
            assert_false(is_inside(&def, double3_from(vec3_add_scaled(s.centroid, out, 1.0001f))));
            found = aabb_include(found, transform_apply(&place, point));
            assert_true(is_inside_at(&def, s.centroid, direction, 0.97 * s.inner_radius));
            is_tight |= !is_inside_at(&def, s.centroid, direction, 1.03 * s.inner_radius);
            farthest = float_max(farthest, vec3_length(out));
        }
        const aabb bounds = shape_bounds(&s, &place);
        assert_true(aabb_contains(aabb_inflate(bounds, 1e-6f), found) &&
                    aabb_contains(aabb_inflate(found, 3e-3f), bounds));
        assert_true(is_tight);
        assert_near(s.core_reach, 1.2 * farthest, 0.2 * farthest + 1e-6);
        shape_destroy(&HEAP, &s);
    }
}

static void assert_becomes(cairn_shape_def def, cairn_shape_type type, vec3 half,
                           bool is_stretched) {
    shape s = shape_of(def);
    assert_int_equal(s.type, type);
    assert_vec3_near(aabb_half(s.bounds), half, 1e-5);
    assert_int_equal(s.curved && s.curved->is_stretched, is_stretched);
    shape_destroy(&HEAP, &s);
}

TEST(a_map_leaves_the_simplest_shape_that_it_can) {
    const cairn_shape_def box = {.type = CAIRN_SHAPE_BOX, .size = {2, 4, 6}};
    const cairn_shape_def capsule = {.type = CAIRN_SHAPE_CAPSULE, .radius = 1, .height = 2};
    assert_becomes(stretched(box, (vec3){-1, 2, 3}), CAIRN_SHAPE_BOX, (vec3){1, 4, 9}, false);
    cairn_shape_def turned = box;
    const mat3 quarter = mat3_from_quat(quat_from_turn((vec3){0, 0, (float)PI / 2}));
    turned.axes[0] = quarter.x;
    turned.axes[1] = quarter.y;
    turned.axes[2] = quarter.z;
    assert_becomes(turned, CAIRN_SHAPE_BOX, (vec3){2, 1, 3}, false);
    turned.type = CAIRN_SHAPE_SPHERE;
    turned.radius = 2;
    assert_becomes(turned, CAIRN_SHAPE_SPHERE, (vec3){2, 2, 2}, false);
    cairn_shape_def slanted = stretched(box, vec3_splat(1));
    slanted.axes[1].x = 1;
    assert_becomes(slanted, CAIRN_SHAPE_HULL, (vec3){3, 2, 3}, false);
    assert_becomes(stretched(capsule, (vec3){-2, -2, 2}), CAIRN_SHAPE_CAPSULE, (vec3){2, 4, 2},
                   false);
    assert_becomes(stretched(capsule, (vec3){1, 3, 1}), CAIRN_SHAPE_CYLINDER, (vec3){1, 6, 1},
                   true);
    assert_becomes(stretched(frustum_def(1, 1, 2), (vec3){2, 5, -2}), CAIRN_SHAPE_CYLINDER,
                   (vec3){2, 5, 2}, false);
    assert_becomes(stretched(frustum_def(1, 1, 2), (vec3){2, 5, 3}), CAIRN_SHAPE_CYLINDER,
                   (vec3){2, 5, 3}, true);
}

TEST(a_hull_keeps_to_its_budget) {
    uint64_t seed = 4;
    vec3 points[200];
    for (uint32_t i = 0; i < COUNT_OF(points); ++i) points[i] = random_on_sphere(&seed);
    shape s = shape_of((cairn_shape_def){.type = CAIRN_SHAPE_HULL,
                                         .points = points,
                                         .point_count = COUNT_OF(points),
                                         .max_vertices = 20});
    assert_in_range(s.hull->vertex_count, 15, 20);
    shape_destroy(&HEAP, &s);
}

static void assert_refused(cairn_shape_def def, cairn_result result) {
    heap_count count = {0};
    const cairn_allocator allocator = counted_allocator(&count);
    assert_int_equal(shape_create(&allocator, &def, &(shape){0}), result);
    assert_int_equal(count.live, 0);
}

static cairn_shape_def field_def(const float *heights, uint32_t count, uint32_t columns,
                                 uint32_t rows) {
    return (cairn_shape_def){.type = CAIRN_SHAPE_HEIGHT_FIELD,
                             .size = {4, 0, 2},
                             .heights = heights,
                             .height_count = count,
                             .columns = columns,
                             .rows = rows};
}

TEST(bad_data_is_refused_with_its_cause) {
    assert_refused(frustum_def(0, 0, 1), CAIRN_OUT_OF_RANGE);
    assert_refused(frustum_def(1, -1, 1), CAIRN_OUT_OF_RANGE);
    assert_refused(frustum_def(1, 1, 0), CAIRN_OUT_OF_RANGE);
    assert_refused(frustum_def(1, NAN, 1), CAIRN_NOT_FINITE);
    assert_refused((cairn_shape_def){.type = CAIRN_SHAPE_PLANE, .normal = {0, INFINITY, 0}},
                   CAIRN_NOT_FINITE);
    assert_refused(field_def((float[]){0, 0, 0, NAN}, 4, 2, 2), CAIRN_NOT_FINITE);
    assert_refused(field_def((float[]){0, 0, 0, 1e9f}, 4, 2, 2), CAIRN_OUT_OF_RANGE);
    assert_refused(field_def((float[]){0, 0, 0}, 3, 2, 2), CAIRN_OUT_OF_RANGE);
    assert_refused(field_def((float[]){0, 0, 0}, 3, 3, 1), CAIRN_OUT_OF_RANGE);
    assert_refused(field_def((float[]){0}, 0, 1u << 16, 1u << 16), CAIRN_LIMIT);
    assert_refused(field_def(NULL, 4, 2, 2), CAIRN_DEGENERATE);
    uint64_t seed = 5;
    for (kind k = 0; k < SOLID_COUNT; ++k) {
        storage room;
        const cairn_shape_def def = random_solid(k, &seed, &room);
        if (k == SHEARED_CONE || k == SHEARED_BOX) continue;
        assert_refused(stretched(def, (vec3){1, 0, 1}), CAIRN_DEGENERATE);
        assert_refused(stretched(def, (vec3){1, NAN, 1}), CAIRN_NOT_FINITE);
        assert_refused(stretched(def, (vec3){1, 1e8f, 1}), CAIRN_OUT_OF_RANGE);
        assert_refused(stretched(def, vec3_splat(1e-7f)), CAIRN_OUT_OF_RANGE);
        assert_refused(stretched(def, vec3_splat(1e38f)), CAIRN_OUT_OF_RANGE);
    }
}

TEST(a_lack_of_memory_leaks_nothing) {
    uint64_t seed = 6;
    const float heights[6] = {0};
    const cairn_shape_def defs[] = {frustum_def(1, 0, 1),
                                    random_solid(SHEARED_BOX, &seed, &(storage){0}),
                                    stretched(field_def(heights, 6, 3, 2), (vec3){1, 2, 3})};
    for (uint32_t i = 0; i < COUNT_OF(defs); ++i) {
        cairn_result result = CAIRN_NO_MEMORY;
        for (int fail_at = 1; result == CAIRN_NO_MEMORY; ++fail_at) {
            heap_count count = {.fail_at = fail_at};
            const cairn_allocator allocator = counted_allocator(&count);
            shape s;
            result = shape_create(&allocator, &defs[i], &s);
            if (result == CAIRN_OK) shape_destroy(&allocator, &s);
            assert_int_equal(count.live, 0);
        }
        assert_ok(result);
    }
}

static float height_at(const shape *s, float x, float z) {
    shape_hit hit;
    assert_true(shape_raycast(s, (vec3){x, 10, z}, (vec3){0, -1, 0}, 100, &hit));
    return 10 - hit.distance;
}

TEST(a_height_field_is_laid_out_as_documented) {
    const float heights[] = {1, 0, 5, 0, 3, 6};
    shape s = shape_of(field_def(heights, 6, 3, 2));
    for (int i = 0; i < 6; ++i)
        assert_near(height_at(&s, (float)(2 * (i % 3) - 2), i < 3 ? -1 : 1), heights[i], 1e-5);
    assert_near(height_at(&s, -1, 0), 0, 1e-5); // On the diagonal between the two zeros.
    shape_destroy(&HEAP, &s);
    s = shape_of(stretched(field_def(heights, 6, 3, 2), (vec3){-2, 0.5f, 1}));
    assert_near(height_at(&s, -4, 1), 3, 1e-5);
    shape_destroy(&HEAP, &s);
}

TEST(a_plane_is_mapped_with_its_points) {
    const shape s = shape_of(stretched(
        (cairn_shape_def){.type = CAIRN_SHAPE_PLANE, .normal = {-3, 3, 0}}, (vec3){-4, 1, 1}));
    assert_near(height_at(&s, 8, 5), -2, 1e-5); // The point (-2, -2, 5), mapped.
    assert_false(shape_raycast(&s, (vec3){0, -1, 0}, (vec3){0, 1, 0}, 100, &(shape_hit){0}));
    assert_false(shape_raycast(&s, (vec3){0, -1, 0}, (vec3){0, -1, 0}, 100, &(shape_hit){0}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mass_agrees_with_counting),
        cmocka_unit_test(mass_agrees_with_formulas),
        cmocka_unit_test(rays_enter_where_marching_does),
        cmocka_unit_test(bounds_and_radii_hold_the_solid_tightly),
        cmocka_unit_test(a_map_leaves_the_simplest_shape_that_it_can),
        cmocka_unit_test(a_hull_keeps_to_its_budget),
        cmocka_unit_test(bad_data_is_refused_with_its_cause),
        cmocka_unit_test(a_lack_of_memory_leaks_nothing),
        cmocka_unit_test(a_height_field_is_laid_out_as_documented),
        cmocka_unit_test(a_plane_is_mapped_with_its_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
