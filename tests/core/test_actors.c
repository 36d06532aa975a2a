// Characters and vehicles through the C API.
#include "testing.h"

#include "cairn/cairn.h"

typedef struct {
    cairn_world *world;
    cairn_body_id ground, walker, car;
} cast;

static cairn_body_id add_body(cairn_world *world, cairn_shape_def shape, cairn_body_def def) {
    cairn_collider_def collider = cairn_collider_def_default();
    assert_ok(cairn_shape_create(world, &shape, &collider.shape));
    def.colliders = &collider;
    def.collider_count = 1;
    cairn_body_id id;
    assert_ok(cairn_body_create(world, &def, &id));
    return id;
}

static cairn_vehicle_def four_wheels(void) {
    cairn_vehicle_def def = cairn_vehicle_def_default();
    def.wheel_count = 4;
    for (int i = 0; i < 4; ++i) {
        def.wheels[i] =
            (cairn_wheel_def){.position = {i % 2 ? 0.8f : -0.8f, -0.3f, i < 2 ? 1.3f : -1.3f},
                              .radius = 0.35f,
                              .roles = i < 2 ? CAIRN_WHEEL_STEERS : CAIRN_WHEEL_DRIVES};
    }
    return def;
}

static cast open_cast(heap_count *count) {
    cast c;
    const cairn_allocator heap = counted_allocator(count);
    assert_ok(cairn_world_create(NULL, &heap, &c.world));
    cairn_body_def def = cairn_body_def_default();
    def.position = (position){10, 0.65, 0};
    def.mass = 1200;
    c.car =
        add_body(c.world, (cairn_shape_def){.type = CAIRN_SHAPE_BOX, .size = {1.8f, 0.6f, 4}}, def);
    def.position = (position){0, 0.9, 0};
    def.mass = 80;
    def.locks = CAIRN_LOCK_ROTATION_X | CAIRN_LOCK_ROTATION_Y | CAIRN_LOCK_ROTATION_Z;
    c.walker = add_body(
        c.world, (cairn_shape_def){.type = CAIRN_SHAPE_CAPSULE, .radius = 0.3f, .height = 1.2f},
        def);
    def = cairn_body_def_default();
    def.type = CAIRN_BODY_STATIC;
    c.ground = add_body(c.world, (cairn_shape_def){.type = CAIRN_SHAPE_PLANE}, def);

    const cairn_character_def legs = cairn_character_def_default();
    const cairn_vehicle_def wheels = four_wheels();
    assert_ok(cairn_character_create(c.world, c.walker, &legs));
    assert_ok(cairn_vehicle_create(c.world, c.car, &wheels));
    assert_ok(cairn_character_set_input(c.world, c.walker,
                                        (cairn_character_input){.velocity = {0, 0, 2}}));
    assert_ok(cairn_vehicle_set_input(c.world, c.car, (cairn_vehicle_input){.throttle = 0.5f}));
    return c;
}

TEST(they_walk_and_drive) {
    heap_count count = {0};
    const cast c = open_cast(&count);
    for (int i = 0; i < 120; ++i) assert_ok(cairn_world_step(c.world));
    cairn_body_state walker;
    cairn_vehicle_state car;
    cairn_wheel_state wheel;
    assert_ok(cairn_body_get_state(c.world, c.walker, &walker));
    assert_ok(cairn_vehicle_get_state(c.world, c.car, &car));
    assert_ok(cairn_vehicle_get_wheel(c.world, c.car, 3, &wheel));
    assert_near(walker.position.z, 4, 0.02);
    assert_near(car.speed, 2 * 0.25 * 9.81, 0.1);
    assert_int_equal(wheel.ground.index, c.ground.index);
    cairn_world_destroy(c.world);
    assert_int_equal(count.live, 0);
}

TEST(a_step_that_fails_can_be_taken_again) {
    uint64_t expected = 0;
    for (int failing = 0, failures = 1; failing < 2 || failures > 0; ++failing) {
        heap_count count = {0};
        const cast c = open_cast(&count);
        count.fail_at = failing > 0 ? count.calls + failing : 0;
        failures = 0;
        for (int i = 0; i < 5; ++i) {
            while (cairn_world_step(c.world) != CAIRN_OK) ++failures;
        }
        if (failing == 0) expected = cairn_world_hash(c.world);
        assert_int_equal(cairn_world_hash(c.world), expected);
        cairn_world_destroy(c.world);
    }
}

TEST(bad_calls_are_refused) {
    heap_count count = {0};
    const cast c = open_cast(&count);
    cairn_character_def legs = cairn_character_def_default();
    cairn_vehicle_def wheels = four_wheels();
    cairn_wheel_state wheel;
    assert_int_equal(cairn_vehicle_create(c.world, c.ground, &wheels), CAIRN_WRONG_BODY_TYPE);
    assert_int_equal(cairn_vehicle_create(c.world, c.walker, &wheels), CAIRN_WRONG_BODY_TYPE);
    assert_int_equal(cairn_vehicle_get_wheel(c.world, c.car, 4, &wheel), CAIRN_BAD_INDEX);
    assert_int_equal(cairn_vehicle_set_input(c.world, c.car, (cairn_vehicle_input){.brake = NAN}),
                     CAIRN_NOT_FINITE);
    assert_ok(cairn_vehicle_destroy(c.world, c.car));
    assert_int_equal(cairn_character_create(c.world, c.car, &legs), CAIRN_WRONG_BODY_TYPE);
    wheels.wheel_count = CAIRN_MAX_WHEELS + 1;
    assert_int_equal(cairn_vehicle_create(c.world, c.car, &wheels), CAIRN_OUT_OF_RANGE);
    assert_ok(cairn_body_destroy(c.world, c.walker));
    assert_int_equal(cairn_character_destroy(c.world, c.walker), CAIRN_STALE_HANDLE);
    cairn_world_destroy(c.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(they_walk_and_drive),
                                       cmocka_unit_test(a_step_that_fails_can_be_taken_again),
                                       cmocka_unit_test(bad_calls_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
