// Infinite planes in a world.
#include "stage.h"

static const cairn_shape_def LEVEL = {.type = CAIRN_SHAPE_PLANE};

TEST(a_body_deep_under_a_plane_is_lifted_out) {
    uint64_t seed = 1;
    for (kind k = 0; k < SOLID_COUNT; ++k) {
        stage s = stage_create(true);
        s.material.rolling_resistance = 0.1f;
        const actor ground = {
            stage_add(&s, LEVEL, body_at(CAIRN_BODY_STATIC, (position){0}, quat_identity())),
            shape_of(LEVEL)};
        storage room;
        const cairn_shape_def form = random_solid(k, &seed, &room);
        actor sunk = {
            stage_add(&s, form,
                      body_at(CAIRN_BODY_DYNAMIC, (position){0, -3, 0}, random_rotation(&seed))),
            shape_of(form)};
        for (int step = 0; step < 4 * STEPS_A_SECOND; ++step) {
            stage_run(&s, 1);
            assert_true(state_of(&s, sunk.id).center.y < 0.6);
        }
        assert_near(gap_between(&s, &sunk, &ground), 0, 1e-3);
        shape_destroy(&HEAP, &sunk.shape);
        cairn_world_destroy(s.world);
    }
}

// The slope is 3 in 4, which floats hold as closely as they can any other.
TEST(a_slope_is_as_smooth_far_along_it_as_at_its_origin) {
    const cairn_shape_def slope = {.type = CAIRN_SHAPE_PLANE, .normal = {3, 4, 0}};
    const double3 normal = double3_from(shape_of(slope).normal);
    const double distances[] = {0, 1e4, 1e7};
    for (int i = 0; i < 6; ++i) {
        stage s = stage_create(false);
        s.material.friction = 1;
        stage_add(&s, slope, body_at(CAIRN_BODY_STATIC, (position){0}, quat_identity()));
        const double d = distances[i / 2];
        const position start = {d * normal.y + 0.25 * normal.x, 0.25 * normal.y - d * normal.x, d};
        const cairn_shape_def crate = {.type = CAIRN_SHAPE_BOX, .size = {1, 0.5f, 1}};
        const quat rotation =
            i % 2 ? turn_about((vec3){1, 0, 0}, PI / 2) : turn_about((vec3){0, 0, -1}, atan(0.75));
        const cairn_body_id id = stage_add(&s, i % 2 ? frustum_def(0.25f, 0.25f, 1) : crate,
                                           body_at(CAIRN_BODY_DYNAMIC, start, rotation));
        for (int step = 1; step <= 2 * STEPS_A_SECOND; ++step) {
            stage_run(&s, 1);
            const cairn_body_state now = state_of(&s, id);
            assert_near(now.center.x * normal.x + now.center.y * normal.y, 0.25, 1e-4);
            assert_near(vec3_length(now.velocity), i % 2 * 0.4 * GRAVITY * step / STEPS_A_SECOND,
                        2e-3);
        }
        cairn_world_destroy(s.world);
    }
}

TEST(a_plane_stops_a_bullet_under_either_broad_phase) {
    for (int i = 0; i < 2 * SOLID_COUNT; ++i) {
        stage s = stage_create(true);
        cairn_world_settings settings = cairn_world_get_settings(s.world);
        settings.broad_phase = i % 2 ? CAIRN_BROAD_PHASE_SWEEP : CAIRN_BROAD_PHASE_TREE;
        assert_ok(cairn_world_set_settings(s.world, &settings));
        stage_add(&s, LEVEL, body_at(CAIRN_BODY_STATIC, (position){0}, quat_identity()));
        stage_add(
            &s, LEVEL,
            body_at(CAIRN_BODY_STATIC, (position){0, -9, 0}, turn_about((vec3){1, 0, 0}, 0.1)));
        uint64_t seed = (uint64_t)i;
        cairn_body_def def =
            body_at(CAIRN_BODY_DYNAMIC, (position){1e5, 12, 0}, random_rotation(&seed));
        def.velocity.y = -300;
        const cairn_body_id id = stage_add(&s, random_solid(i / 2, &seed, &(storage){0}), def);
        for (int step = 0; step < 20; ++step) {
            stage_run(&s, 1);
            assert_true(state_of(&s, id).center.y > 0);
        }
        cairn_world_destroy(s.world);
    }
}

TEST(a_kinematic_plane_lifts_and_tilts_what_lies_on_it) {
    stage s = stage_create(true);
    cairn_body_def def = body_at(CAIRN_BODY_KINEMATIC, (position){0}, quat_identity());
    def.velocity.y = 0.5f;
    def.angular_velocity.z = 0.05f;
    const actor ground = {stage_add(&s, LEVEL, def), shape_of(LEVEL)};
    const cairn_shape_def form = frustum_def(0.5f, 0.5f, 0.5f);
    actor drum = {
        stage_add(&s, form, body_at(CAIRN_BODY_DYNAMIC, (position){10, 0.25, 0}, quat_identity())),
        shape_of(form)};
    for (int step = 0; step < 3 * STEPS_A_SECOND; ++step) {
        stage_run(&s, 1);
        assert_near(gap_between(&s, &drum, &ground), 0, 2e-3);
    }
    assert_near(state_of(&s, drum.id).center.y, 1.5 + 10 * sin(0.15) + 0.25, 0.02);
    shape_destroy(&HEAP, &drum.shape);
    cairn_world_destroy(s.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_deep_under_a_plane_is_lifted_out),
        cmocka_unit_test(a_slope_is_as_smooth_far_along_it_as_at_its_origin),
        cmocka_unit_test(a_plane_stops_a_bullet_under_either_broad_phase),
        cmocka_unit_test(a_kinematic_plane_lifts_and_tilts_what_lies_on_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
