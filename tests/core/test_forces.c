// Fields through the C API: bad input, extremes, and running out of memory.
#include "stage.h"

static const cairn_shape_def FORMS[] = {
    {.type = CAIRN_SHAPE_BOX, .size = {1, 0.1f, 0.5f}},
    {.type = CAIRN_SHAPE_SPHERE, .radius = 0.4f},
    {.type = CAIRN_SHAPE_CAPSULE, .radius = 0.2f, .height = 0.6f},
    {.type = CAIRN_SHAPE_CYLINDER, .radius = 0.4f, .height = 0.8f, .is_tapered = true},
};

enum { FLOATERS = 40 };

/// A row of bodies along a channel, some of them over its edge, under a wind.
static void fill(const stage *s, cairn_field_def fluid, float mass, cairn_body_id *bodies) {
    uint64_t seed = 1;
    for (int i = 0; i < FLOATERS; ++i) {
        const position place = {2.0 * i, 0.1, 0.02 * i};
        cairn_body_def def = body_at(CAIRN_BODY_DYNAMIC, place, random_rotation(&seed));
        def.mass = mass;
        bodies[i] = stage_add(s, FORMS[i % 4], def);
    }
    cairn_field_id id;
    fluid.position.y = -0.25;
    fluid.size = (vec3){200, 0.5f, 1};
    assert_ok(cairn_field_create(s->world, &fluid, &id));
    fluid.type = CAIRN_FIELD_WIND;
    fluid.size = vec3_zero();
    fluid.density /= 800;
    assert_ok(cairn_field_create(s->world, &fluid, &id));
}

static uint64_t hash_after_floating(const cairn_allocator *heap, heap_count *count, int fail_at) {
    stage s = {0};
    cairn_body_id bodies[FLOATERS];
    assert_ok(cairn_world_create(NULL, heap, &s.world));
    fill(&s, cairn_field_def_default(CAIRN_FIELD_WATER), 0.5f, bodies);
    count->fail_at = fail_at > 0 ? count->calls + fail_at : 0;
    for (int steps = 0; steps < 3;) steps += cairn_world_step(s.world) == CAIRN_OK;
    const uint64_t hash = cairn_world_hash(s.world);
    cairn_world_destroy(s.world);
    assert_int_equal(count->live, 0);
    return hash;
}

TEST(a_step_that_runs_out_of_memory_leaves_no_load_behind) {
    heap_count count = {0};
    const cairn_allocator heap = counted_allocator(&count);
    const uint64_t wanted = hash_after_floating(&heap, &count, 0);
    for (int fail_at = 1; fail_at < 50; ++fail_at) {
        count = (heap_count){0};
        assert_int_equal(hash_after_floating(&heap, &count, fail_at), wanted);
    }
}

TEST(the_extremes_of_every_range_stay_finite) {
    for (int corner = 0; corner < 16; ++corner) {
        stage s = stage_create(true);
        cairn_field_def fluid = cairn_field_def_default(CAIRN_FIELD_WATER);
        fluid.velocity.x = corner & 1 ? 9e11f : 0;
        fluid.density = corner & 2 ? 1e6f : 0;
        fluid.drag_coefficient = fluid.lift_coefficient = corner & 4 ? 1000 : 0;
        cairn_body_id bodies[FLOATERS];
        fill(&s, fluid, corner & 8 ? CAIRN_MAX_MASS : CAIRN_MIN_MASS, bodies);
        cairn_explosion blast = cairn_explosion_default();
        blast.impulse_per_area = 9e20f;
        assert_ok(cairn_world_explode(s.world, &blast));
        stage_run(&s, 10);
        for (int i = 0; i < FLOATERS; ++i) {
            const cairn_body_state now = state_of(&s, bodies[i]);
            assert_true(position_is_finite(now.center) && vec3_is_finite(now.velocity));
        }
        cairn_world_destroy(s.world);
    }
}

TEST(bad_fields_are_refused) {
    stage s = stage_create(true);
    cairn_field_id id;
    cairn_field_def def = cairn_field_def_default(CAIRN_FIELD_WATER);
    assert_int_equal(cairn_field_create(s.world, &def, &id), CAIRN_OUT_OF_RANGE);
    def.size = vec3_splat(1);
    assert_ok(cairn_field_create(s.world, &def, &id));
    def.density = NAN;
    assert_int_equal(cairn_field_set_def(s.world, id, &def), CAIRN_NOT_FINITE);
    assert_ok(cairn_field_get_def(s.world, id, &def));
    assert_near(def.density, 1000, 0);
    assert_ok(cairn_field_destroy(s.world, id));
    cairn_field_id next;
    assert_ok(cairn_field_create(s.world, &def, &next));
    assert_int_equal(cairn_field_destroy(s.world, id), CAIRN_STALE_HANDLE);
    cairn_world_destroy(s.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_step_that_runs_out_of_memory_leaves_no_load_behind),
        cmocka_unit_test(the_extremes_of_every_range_stay_finite),
        cmocka_unit_test(bad_fields_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
