// Round shapes roll, spin and stand as mechanics says, on every kind of ground.
#include "stage.h"

typedef enum { ON_PLANE, ON_BOX, ON_TILES, ON_HEIGHT_FIELD, GROUND_COUNT } ground;

static const vec3 X = {1, 0, 0}, Y = {0, 1, 0}, Z = {0, 0, 1};

/// Level at y = 0, with its edges 20 m from the origin.
static stage stage_on(ground g) {
    enum { SIDE = 81 };
    static const float HEIGHTS[SIDE * SIDE] = {0};
    const cairn_shape_def forms[] = {{.type = CAIRN_SHAPE_PLANE},
                                     {.type = CAIRN_SHAPE_BOX, .size = {40, 1, 40}},
                                     {.type = CAIRN_SHAPE_BOX, .size = {1, 1, 40}},
                                     {.type = CAIRN_SHAPE_HEIGHT_FIELD,
                                      .size = {40, 0, 40},
                                      .heights = HEIGHTS,
                                      .height_count = SIDE * SIDE,
                                      .columns = SIDE,
                                      .rows = SIDE}};
    stage s = stage_create(false);
    for (int i = 0; i < (g == ON_TILES ? 40 : 1); ++i) {
        const position place = {g == ON_TILES ? i - 19.7 : 0,
                                g == ON_BOX || g == ON_TILES ? -0.5 : 0, 0};
        stage_add(&s, forms[g], body_at(CAIRN_BODY_STATIC, place, quat_identity()));
    }
    return s;
}

static void set_gravity(const stage *s, vec3 gravity) {
    cairn_world_settings settings = cairn_world_get_settings(s->world);
    settings.gravity = gravity;
    assert_ok(cairn_world_set_settings(s->world, &settings));
}

/// On its side, to roll along x.
static cairn_body_def lying_at(double height) {
    return body_at(CAIRN_BODY_DYNAMIC, (position){0, height, 0}, turn_about(X, PI / 2));
}

TEST(a_cylinder_rolls_down_a_slope_at_two_thirds_of_the_pull) {
    const double slope = 0.3;
    for (int i = 0; i < 2 * GROUND_COUNT; ++i) {
        stage s = stage_on(i / 2);
        set_gravity(&s, double3_round((double3){GRAVITY * sin(slope), -GRAVITY * cos(slope), 0}));
        const cairn_body_id id =
            stage_add(&s, frustum_def(0.3f, 0.3f, i % 2 ? 2 : 0.2f), lying_at(0.3));
        for (int step = 1; step <= 4 * STEPS_A_SECOND; ++step) {
            stage_run(&s, 1);
            const cairn_body_state now = state_of(&s, id);
            assert_near(now.velocity.x, 2.0 / 3 * GRAVITY * sin(slope) * step / STEPS_A_SECOND,
                        5e-3);
            assert_near(now.center.y, 0.3, 2e-4);
            assert_near(now.center.z, 0, 2e-3);
        }
        cairn_world_destroy(s.world);
    }
}

TEST(a_wheel_keeps_its_speed_on_the_flat) {
    const float speeds[] = {0.2f, 3, 30};
    for (int i = 0; i < 3 * GROUND_COUNT; ++i) {
        stage s = stage_on(i / 3);
        cairn_body_def def = lying_at(0.3);
        def.position.x = -18;
        def.velocity.x = speeds[i % 3];
        def.angular_velocity.z = -def.velocity.x / 0.3f;
        const cairn_body_id id = stage_add(&s, frustum_def(0.3f, 0.3f, 0.2f), def);
        for (int step = 0; step < 6 * STEPS_A_SECOND && state_of(&s, id).center.x < 18; ++step) {
            stage_run(&s, 1);
            assert_vec3_near(state_of(&s, id).velocity, def.velocity, 1e-3 * def.velocity.x);
            assert_near(state_of(&s, id).center.y, 0.3, 1e-4);
        }
        cairn_world_destroy(s.world);
    }
}

// It turns about the line on which it lies, so its tip stays put. Its centre is three quarters of
// the way from the tip to the base.
TEST(a_cone_rolls_round_its_tip) {
    const double r = 0.2, h = 0.6, half_angle = atan(r / h), spin = 3;
    for (ground g = 0; g < GROUND_COUNT; ++g) {
        stage s = stage_on(g);
        const quat rotation = turn_about(Z, PI / 2 + half_angle);
        const vec3 origin = quat_rotate(rotation, (vec3){0, (float)-h / 2, 0});
        cairn_body_def def =
            body_at(CAIRN_BODY_DYNAMIC, (position){origin.x, origin.y, 0}, rotation);
        def.angular_velocity.x = (float)spin;
        def.velocity = vec3_cross(def.angular_velocity, vec3_scale(origin, 1.5f));
        const cairn_body_id id = stage_add(&s, frustum_def((float)r, 0, (float)h), def);
        for (int step = 0; step < 7 * STEPS_A_SECOND; ++step) { // Once round, and more.
            stage_run(&s, 1);
            const cairn_body_state now = state_of(&s, id);
            assert_near(hypot(now.center.x, now.center.z), 0.75 * h * cos(half_angle), 5e-3);
            assert_near(now.center.y, 0.75 * h * sin(half_angle), 3e-4);
            // Each step turns the line by θ, which takes θ² / 2 of the speed: 1% a second.
            const double turn = spin * tan(half_angle) / STEPS_A_SECOND;
            assert_near(vec3_length(now.angular_velocity), spin * exp(-step * turn * turn / 2),
                        0.03 * spin);
        }
        cairn_world_destroy(s.world);
    }
}

// A disc of radius r that leans by α from the flat rolls round its still centre at the rate Ω,
// where Ω² r sin α = 4 g. It then spins at Ω sin α, about the diameter that touches.
TEST(a_coin_spins_down) {
    const double r = 0.3, lean = 0.8, thickness = 0.02, rate = sqrt(4 * GRAVITY / (r * sin(lean)));
    stage s = stage_on(ON_PLANE);

    const double height = r * sin(lean) + thickness / 2 * cos(lean);
    cairn_body_def def = body_at(CAIRN_BODY_DYNAMIC, (position){0, height, 0}, turn_about(Z, lean));
    def.angular_velocity = vec3_scale(quat_rotate(def.rotation, X), (float)(rate * sin(lean)));
    const cairn_shape_def form = frustum_def((float)r, (float)r, (float)thickness);
    const cairn_body_id id = stage_add(&s, form, def);
    stage_run(&s, STEPS_A_SECOND); // It would fall flat in a quarter of that.
    assert_near(state_of(&s, id).center.y, 0.8 * height, 0.2 * height);
    stage_run(&s, 10 * STEPS_A_SECOND);
    const cairn_body_state end = state_of(&s, id);
    assert_near(end.center.y, thickness / 2, 1e-4);
    assert_near(vec3_length(end.angular_velocity), 0, 1e-3);
    assert_near(hypot(end.center.x, end.center.z), 0, r);
    cairn_world_destroy(s.world);
}

// With half axes a along x and b along y, its surface curves with the radius a² / b. A small swing
// has ω² = g (a² / b - b) / ((a² + b²) / 5 + b²).
TEST(an_ellipsoid_rocks_with_its_period_and_no_more_than_it_began) {
    const double a = 0.4, b = 0.2, start = 0.05;
    const double period = 2 * PI / sqrt(GRAVITY * (a * a / b - b) / ((a * a + b * b) / 5 + b * b));
    for (ground g = 0; g < GROUND_COUNT; ++g) {
        stage s = stage_on(g);
        const double height = hypot(a * sin(start), b * cos(start));
        const cairn_body_id id = stage_add(
            &s, stretched((cairn_shape_def){.radius = 1}, (vec3){(float)a, (float)b, 0.3f}),
            body_at(CAIRN_BODY_DYNAMIC, (position){0, height, 0}, turn_about(Z, start)));
        double angle = start;
        int swings = 0;
        for (int step = 1; swings < 10; ++step) {
            stage_run(&s, 1);
            const double next = 2 * asin((double)state_of(&s, id).rotation.z);
            assert_near(next, 0, 1.01 * start);
            swings += next * angle < 0;
            assert_near((double)step / STEPS_A_SECOND, swings * period / 2, 0.35 * period);
            angle = next;
        }
        cairn_world_destroy(s.world);
    }
}

static void assert_stays(const stage *s, const cairn_body_id *ids, int count, double tolerance) {
    position starts[16];
    for (int i = 0; i < count; ++i) starts[i] = state_of(s, ids[i]).center;
    stage_run(s, 5 * STEPS_A_SECOND);
    for (int i = 0; i < count; ++i) {
        const cairn_body_state end = state_of(s, ids[i]);
        assert_near(vec3_length(position_sub(end.center, starts[i])), 0, tolerance);
        assert_near(vec3_length(end.velocity), 0, tolerance);
    }
}

TEST(cylinders_stand_in_a_stack_under_a_cone) {
    for (int i = 0; i < 2 * GROUND_COUNT; ++i) {
        stage s = stage_on(i / 2);
        uint64_t seed = (uint64_t)i;
        cairn_body_id ids[10];
        for (int k = 0; k < 10; ++k) {
            const vec3 aside = vec3_scale(random_vec3(&seed, -0.04f, 0.04f), (float)(i % 2));
            const quat rotation = turn_about(Y, random_between(&seed, 0, 6));
            ids[k] = stage_add(&s, frustum_def(0.3f, k < 9 ? 0.3f : 0, 0.5f),
                               body_at(CAIRN_BODY_DYNAMIC,
                                       (position){aside.x, 0.25 + 0.5 * k, aside.z}, rotation));
        }
        assert_stays(&s, ids, 10, 1e-3);
        cairn_world_destroy(s.world);
    }
}

// Three logs hold each other if the friction between them is at least 2 - √3.
TEST(three_logs_stand_on_their_sides) {
    for (ground g = 0; g < GROUND_COUNT; ++g) {
        stage s = stage_on(g);
        cairn_body_id ids[3];
        for (int k = 0; k < 3; ++k) {
            cairn_body_def def = lying_at(0.25 + (k == 1) * 0.25 * sqrt(3));
            def.position.x = 0.25 * k;
            ids[k] = stage_add(&s, frustum_def(0.25f, 0.25f, 2), def);
        }
        assert_stays(&s, ids, 3, 2e-3);
        cairn_world_destroy(s.world);
    }
}

// It tips when tan θ passes its diameter over its height, whichever way the slope runs. On
// four points of its rim that stayed put, it could tip from 0.71 of that.
TEST(a_standing_cylinder_tips_only_on_a_steep_slope) {
    for (int i = 0; i < 12; ++i) {
        stage s = stage_on(i % 4 < 2 ? ON_PLANE : ON_BOX);
        const float slope = i % 2 ? 0.41f : 0.38f;
        set_gravity(&s, quat_rotate(turn_about(Y, 0.3 * i), (vec3){slope * GRAVITY, -GRAVITY, 0}));
        const cairn_body_id id =
            stage_add(&s, frustum_def(0.2f, 0.2f, 1),
                      body_at(CAIRN_BODY_DYNAMIC, (position){0, 0.5, 0}, quat_identity()));
        stage_run(&s, 3 * STEPS_A_SECOND);
        const vec3 moved = position_sub(state_of(&s, id).center, (position){0, 0.5, 0});
        assert_true(i % 2 ? vec3_length(moved) > 0.3f : vec3_length(moved) < 3e-3f);
        cairn_world_destroy(s.world);
    }
}

TEST(a_cylinder_slides_over_seams_on_its_cap_and_along_its_side) {
    for (int i = 0; i < 2 * GROUND_COUNT; ++i) {
        stage s = stage_on(i / 2);
        s.material.friction = 0;
        cairn_body_def def =
            body_at(CAIRN_BODY_DYNAMIC, (position){0, 0.25, 0}, turn_about(Z, i % 2 * PI / 2));
        def.velocity = (vec3){3, 0, 0.4f};
        const cairn_body_id id = stage_add(&s, frustum_def(0.25f, 0.25f, 0.5f), def);
        stage_run(&s, 4 * STEPS_A_SECOND);
        assert_vec3_near(state_of(&s, id).velocity, def.velocity, 5e-3);
        cairn_world_destroy(s.world);
    }
}

TEST(a_tiny_cylinder_lands_and_stays) {
    for (ground g = 0; g < GROUND_COUNT; ++g) {
        stage s = stage_on(g);
        const cairn_body_id id = stage_add(&s, frustum_def(0.01f, 0.01f, 0.015f), lying_at(0.06));
        stage_run(&s, 5 * STEPS_A_SECOND);
        const position end = state_of(&s, id).center;
        assert_near(end.y, 0.01, 5e-5);
        assert_near(hypot(end.x, end.z), 0, 2e-4);
        cairn_world_destroy(s.world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cylinder_rolls_down_a_slope_at_two_thirds_of_the_pull),
        cmocka_unit_test(a_wheel_keeps_its_speed_on_the_flat),
        cmocka_unit_test(a_cone_rolls_round_its_tip),
        cmocka_unit_test(a_coin_spins_down),
        cmocka_unit_test(an_ellipsoid_rocks_with_its_period_and_no_more_than_it_began),
        cmocka_unit_test(cylinders_stand_in_a_stack_under_a_cone),
        cmocka_unit_test(three_logs_stand_on_their_sides),
        cmocka_unit_test(a_standing_cylinder_tips_only_on_a_steep_slope),
        cmocka_unit_test(a_cylinder_slides_over_seams_on_its_cap_and_along_its_side),
        cmocka_unit_test(a_tiny_cylinder_lands_and_stays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
