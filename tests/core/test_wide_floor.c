// A small shape that tumbles on a very wide box, where the right answer is that of a plane.
#include "testing.h"

#include "collide/axis.h"

static shape random_shape(uint64_t *seed, int kind) {
    vec3 points[40];
    for (int i = 0; i < 40; ++i) points[i] = vec3_scale(random_direction(seed), 0.5f);
    const cairn_shape_def defs[] = {
        {.type = CAIRN_SHAPE_HULL, .points = points, .point_count = 12},
        {.type = CAIRN_SHAPE_HULL, .points = points, .point_count = 40},
        {.type = CAIRN_SHAPE_CAPSULE, .radius = 0.15f, .height = 0.6f},
    };
    shape made;
    assert_ok(shape_create(&HEAP, &defs[kind % 3], &made));
    return made;
}

/// Places the shape `gap` over the floor's top, which is y = 1, and gives the true normal.
static convex_pair over_floor(const shape *s, const shape *floor, quat rotation, vec3 at, float gap,
                              vec3 *out_normal) {
    const mat3 axes = mat3_from_quat(rotation);
    const vec3 down = mat3_unapply(&axes, (vec3){0, -1, 0});
    convex_pair pair = {.size = s->inner_radius};
    convex *own = s->hull ? &pair.a : &pair.b;
    convex_set_shape(own, s);
    convex_set_shape(s->hull ? &pair.b : &pair.a, floor);
    at.y = 1 + gap + s->radius + vec3_dot(convex_vertex(own, convex_support(own, down, 0)), down);
    pair.b_in_a = s->hull ? (transform){mat3_from_quat(quat_conjugate(rotation)),
                                        mat3_unapply(&axes, vec3_negate(at))}
                          : (transform){axes, at};
    *out_normal = s->hull ? down : (vec3){0, 1, 0};
    return pair;
}

static void tumble_on_floor(float width, float deepest) {
    uint64_t seed = 1;
    shape floor;
    const cairn_shape_def def = {.type = CAIRN_SHAPE_BOX, .size = {width, 2, width}};
    assert_ok(shape_create(&HEAP, &def, &floor));
    for (int trial = 0; trial < 300; ++trial) {
        shape s = random_shape(&seed, trial);
        quat rotation = random_rotation(&seed);
        const quat turn = quat_from_turn(random_vec3(&seed, -0.1f, 0.1f));
        vec3 at = random_vec3(&seed, -5, 5), normal;
        if (trial % 2) at.z = at.x; // Over the diagonal, where the simplex is a sliver.
        axis_cache cache = {0};
        for (int step = 0; step < 60; ++step) {
            rotation = quat_normalize(quat_mul(turn, rotation));
            const float gap = step % 3 == 0 ? 0 : random_between(&seed, -deepest, 0.02f);
            const convex_pair pair = over_floor(&s, &floor, rotation, at, gap, &normal);
            const pair_axis axis = find_axis(&pair, 0.05f, &cache);
            assert_near(axis.gap, gap, 1e-3);
            assert_vec3_near(axis.normal, normal, 0.01);
        }
        shape_destroy(&HEAP, &s);
    }
    shape_destroy(&HEAP, &floor);
}

TEST(touching_gives_the_plane) {
    tumble_on_floor(20, 0.02f);
    tumble_on_floor(400, 0.02f);
    tumble_on_floor(2000, 0.02f);
}

TEST(sunk_in_gives_the_plane) {
    tumble_on_floor(20, 0.4f);
    tumble_on_floor(400, 0.4f);
    tumble_on_floor(2000, 0.4f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(touching_gives_the_plane),
        cmocka_unit_test(sunk_in_gives_the_plane),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
