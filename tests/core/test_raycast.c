#include "clouds.h"

#include "shape/raycast.h"

static shape capsule(float radius, float height) {
    return shape_of(
        (cairn_shape_def){.type = CAIRN_SHAPE_CAPSULE, .radius = radius, .height = height});
}

static vec3 aim(vec3 origin, vec3 target) {
    return vec3_normalize_or(vec3_sub(target, origin), (vec3){0, -1, 0});
}

static double3 point_along(vec3 origin, vec3 direction, double distance) {
    return double3_add_scaled(double3_from(origin), double3_from(direction), distance);
}

// Negative inside a convex shape. `out_normal` is that of the nearest part of the surface.
static double height_above(const shape *s, double3 point, vec3 *out_normal) {
    if (!s->hull) {
        point.y -= double_max(double_min(point.y, s->half_extents.y), -s->half_extents.y);
        *out_normal = double3_round(double3_normalize(point));
        return double3_length(point) - s->radius;
    }
    double most = -DBL_MAX;
    for (uint32_t i = 0; i < s->hull->face_count; ++i) {
        const plane p = s->hull->planes[i];
        const double height = double3_dot(double3_from(p.normal), point) - p.offset;
        if (height > most) *out_normal = p.normal;
        most = double_max(most, height);
    }
    return most;
}

// No step is longer than the distance to the shape, so none passes into it. Negative for a miss.
static double march(const shape *s, vec3 origin, vec3 direction, double limit, vec3 *out_normal) {
    for (double distance = 0; distance < limit;) {
        const double height = height_above(s, point_along(origin, direction, distance), out_normal);
        if (distance == 0 && height < 0) break;
        if (height < 1e-9) return distance;
        distance += height / double3_length(double3_from(direction));
    }
    return -1;
}

static void check_against_marching(uint64_t *seed, shape s, float range) {
    int hits = 0;
    for (int trial = 0; trial < 400; ++trial) {
        const vec3 origin = random_vec3(seed, -range, range);
        const vec3 direction = aim(origin, random_vec3(seed, -1.5f, 1.5f));
        const float limit = range * random_between(seed, 0.5f, 3);
        vec3 normal = vec3_zero();
        const double expected = march(&s, origin, direction, limit, &normal);
        shape_hit hit;
        assert_int_equal(shape_raycast(&s, origin, direction, limit, &hit), expected >= 0);
        if (expected < 0) continue;
        assert_near(hit.distance, expected, 3e-7 * range);
        assert_vec3_near(hit.normal, normal, 1e-6);
        ++hits;
    }
    assert_true(hits > 40);
    shape_destroy(&HEAP, &s);
}

TEST(convex_shapes_from_near_and_far) {
    uint64_t seed = 1;
    vec3 points[24];
    for (int i = 0; i < 24; ++i) points[i] = vec3_scale(random_on_sphere(&seed), 1.3f);
    const cairn_shape_def sphere = {.type = CAIRN_SHAPE_SPHERE, .radius = 1};
    const cairn_shape_def box = {.type = CAIRN_SHAPE_BOX, .size = {1, 2, 3}};
    for (int far = 0; far < 2; ++far) {
        const float range = far ? 1e5f : 2;
        check_against_marching(&seed, shape_of(sphere), range);
        check_against_marching(&seed, capsule(0.8f, 1.2f), range);
        check_against_marching(&seed, shape_of(box), range);
        check_against_marching(&seed, hull_shape(points, 24), range);
    }
}

// Negative for a miss.
static float cast(const shape *s, vec3 origin, vec3 direction, float limit) {
    shape_hit hit;
    return shape_raycast(s, origin, direction, limit, &hit) ? hit.distance : -1;
}

TEST(rays_along_axes_and_from_the_surface) {
    shape shapes[] = {capsule(1, 2),
                      shape_of((cairn_shape_def){.type = CAIRN_SHAPE_BOX, .size = {2, 4, 2}})};
    const vec3 up = {0, 1, 0}, down = {0, -1, 0}, left = {-1, 0, 0}, right = {1, 0, 0};
    for (uint32_t i = 0; i < COUNT_OF(shapes); ++i) {
        shape *s = &shapes[i];
        assert_near(cast(s, (vec3){0, 5, 0}, down, INFINITY), 3, 0);
        assert_near(cast(s, (vec3){0, -5, 0}, up, 3), 3, 0);
        assert_near(cast(s, (vec3){0, -5, 0}, up, 2.999f), -1, 0);
        assert_near(cast(s, (vec3){0, 5, 0}, up, INFINITY), -1, 0);
        assert_near(cast(s, (vec3){1.1f, 5, 0}, down, INFINITY), -1, 0);
        assert_near(cast(s, (vec3){4, 1, 0}, left, 9), 3, 0);
        assert_near(cast(s, (vec3){1, 0, 0}, left, 9), 0, 0);
        assert_near(cast(s, (vec3){1, 0, 0}, right, 9), -1, 0);
        assert_near(cast(s, (vec3){0, 1.5f, 0}, down, 9), -1, 0);
        shape_destroy(&HEAP, s);
    }
}

// Meets each triangle's plane, and looks at which side of each edge that point is.
static double nearest_triangle(const mesh *m, vec3 origin, vec3 direction, vec3 *out_normal) {
    double nearest = INFINITY;
    for (uint32_t i = 0; i < m->triangle_count; ++i) {
        double3 p[3];
        for (int k = 0; k < 3; ++k) p[k] = double3_from(m->vertices[m->triangles[i].corners[k]]);
        const double3 normal = double3_normalize(double3_area_normal(p[0], p[1], p[2]));
        const double slope = double3_dot(normal, double3_from(direction));
        const double distance =
            double3_dot(normal, double3_sub(p[0], double3_from(origin))) / slope;
        const double3 point = point_along(origin, direction, distance);
        bool hit = distance >= 0 && distance < nearest;
        for (int k = 0; k < 3 && hit; ++k) {
            hit = double3_dot(double3_area_normal(p[k], p[(k + 1) % 3], point), normal) >= 0;
        }
        if (!hit) continue;
        nearest = distance;
        *out_normal = double3_round(double3_scale(normal, slope < 0 ? 1 : -1));
    }
    return nearest;
}

TEST(mesh_against_every_triangle) {
    static terrain ground;
    uint64_t seed = 2;
    shape s = shape_of(terrain_def(&seed, 3, &ground));
    int hits = 0;
    for (int trial = 0; trial < 400; ++trial) {
        const vec3 origin = vec3_add(random_vec3(&seed, -14, 14), s.centroid);
        const vec3 direction = random_direction(&seed);
        const float limit = random_between(&seed, 0, 60);
        vec3 normal = vec3_zero();
        const double expected = nearest_triangle(s.mesh, origin, direction, &normal);
        shape_hit hit;
        assert_int_equal(shape_raycast(&s, origin, direction, limit, &hit), expected <= limit);
        if (expected > limit) continue;
        assert_near(hit.distance, expected, 1e-5);
        assert_vec3_near(hit.normal, normal, 1e-6);
        ++hits;
    }
    assert_true(hits > 40);
    shape_destroy(&HEAP, &s);
}

// The rays are steeper than any slope, so each must hit where it is aimed.
static void check_seams(uint64_t *seed, float roughness, quat rotation, vec3 offset) {
    static terrain ground;
    const cairn_shape_def def = terrain_def(seed, roughness, &ground);
    place_points(ground.vertices, def.point_count, rotation, offset);
    shape s = shape_of(def);
    for (uint32_t trial = 0; trial < 3000; ++trial) {
        const uint32_t x = 2 + random_below(seed, TERRAIN_CELLS - 3);
        const uint32_t vertex = x + TERRAIN_SIDE * (2 + random_below(seed, TERRAIN_CELLS - 3));
        const uint32_t steps[] = {0, 1, TERRAIN_SIDE, TERRAIN_SIDE - 1};
        const vec3 target =
            vec3_lerp(ground.vertices[vertex], ground.vertices[vertex + steps[trial % 4]],
                      random_between(seed, 0, 1));
        const vec3 tilt = trial % 3 ? random_vec3(seed, -0.4f, 0.4f) : vec3_zero();
        const vec3 away = quat_rotate(rotation, (vec3){tilt.x, trial % 5 ? 1 : -1, tilt.z});
        const vec3 origin = vec3_add_scaled(target, away, trial % 7 ? 3 : 3000);
        const float distance = vec3_length(vec3_sub(target, origin));
        assert_near(cast(&s, origin, aim(origin, target), INFINITY), distance,
                    1e-6 * (distance + vec3_length(target)));
    }
    shape_destroy(&HEAP, &s);
}

TEST(no_ray_slips_through_an_edge_or_a_vertex) {
    uint64_t seed = 3;
    check_seams(&seed, 0, quat_identity(), vec3_zero());
    check_seams(&seed, 0.3f, quat_identity(), vec3_zero());
    check_seams(&seed, 0.3f, random_rotation(&seed), (vec3){1000, -200, 30});
}

TEST(ray_in_the_plane_of_a_mesh_misses) {
    static terrain ground;
    uint64_t seed = 4;
    shape s = shape_of(terrain_def(&seed, 0, &ground));
    assert_near(cast(&s, (vec3){-1, 0, 3.5f}, (vec3){1, 0, 0}, INFINITY), -1, 0);
    shape_destroy(&HEAP, &s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(convex_shapes_from_near_and_far),
        cmocka_unit_test(rays_along_axes_and_from_the_surface),
        cmocka_unit_test(mesh_against_every_triangle),
        cmocka_unit_test(no_ray_slips_through_an_edge_or_a_vertex),
        cmocka_unit_test(ray_in_the_plane_of_a_mesh_misses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
