// Pieces through the C API: that they fill the whole, what they cost, and running out of memory.
#include "stage.h"

#include "world/world.h"

static const cairn_shape_def CUBE = {.type = CAIRN_SHAPE_BOX, .size = {1, 1, 1}};

static uint32_t shape_count(const stage *s) { return POOL_LIVE_COUNT(&s->world->shapes); }

/// Static, so that the pieces' masses tell their volumes.
static cairn_body_id add_block(const stage *s, cairn_shape_def form, quat rotation) {
    return stage_add(s, form, body_at(CAIRN_BODY_STATIC, (position){3e5, 2, 1}, rotation));
}

TEST(cells_fill_any_hull) {
    uint64_t seed = 1;
    for (uint32_t round = 0; round < 60; ++round) {
        stage s = stage_create(false);
        vec3 points[30];
        const vec3 size =
            vec3_mul(random_vec3(&seed, 0.1f, 2), (vec3){1, round % 3 ? 1 : 0.02f, 1});
        for (int i = 0; i < 30; ++i) points[i] = vec3_mul(random_direction(&seed), size);
        const cairn_shape_def form = {
            .type = CAIRN_SHAPE_HULL, .points = points, .point_count = 4 + round % 27};
        const cairn_body_id whole = add_block(&s, form, random_rotation(&seed));
        const double volume = shape_mass(&s.world->shapes.items[0].shape).mass;
        cairn_fracture_def def = cairn_fracture_def_default();
        def.seed = round;
        def.pieces = 2 + round;
        def.min_size = 0;
        cairn_piece_list list;
        assert_ok(cairn_body_shatter(s.world, whole, &def, NULL, &list));
        assert_int_equal(list.count, def.pieces);
        double mass = 0;
        for (uint32_t i = 0; i < list.count; ++i) mass += state_of(&s, list.pieces[i].body).mass;
        assert_near(mass / def.density, volume, 5e-4 * volume);
        cairn_world_destroy(s.world);
    }
}

TEST(a_plane_along_a_face_cuts_nothing) {
    stage s = stage_create(false);
    const cairn_body_id cube = add_block(&s, CUBE, quat_identity());
    cairn_fracture_def def = cairn_fracture_def_default();
    def.min_size = 0;
    cairn_piece_list list;
    assert_ok(cairn_body_cut(s.world, cube, &def, (position){0, 2.5, 0}, (vec3){0, 1, 0}, &list));
    assert_int_equal(list.count, 0);
    assert_int_equal(shape_count(&s), 1);
    assert_int_equal(cairn_body_cut(s.world, cube, NULL, (position){0}, vec3_zero(), NULL),
                     CAIRN_OUT_OF_RANGE);
    cairn_world_destroy(s.world);
}

TEST(events_name_each_piece_and_shapes_go_with_them) {
    stage s = stage_create(false);
    const cairn_body_id cube = add_block(&s, CUBE, quat_identity());
    assert_ok(cairn_body_shatter(s.world, cube, NULL, NULL, NULL));
    assert_int_equal(shape_count(&s), 1 + 12);
    stage_run(&s, 1);
    const cairn_event_list list = cairn_world_get_events(s.world);
    uint32_t count = 0;
    for (uint32_t i = 0; i < list.count; ++i) {
        const cairn_event *event = &list.events[i];
        if (event->type != CAIRN_EVENT_FRACTURE) continue;
        assert_memory_equal(&event->body_a, &cube, sizeof cube);
        assert_int_equal(event->child_b, count++);
        assert_ok(cairn_body_destroy(s.world, event->body_b));
    }
    assert_int_equal(count, 12);
    assert_int_equal(shape_count(&s), 1);
    cairn_world_destroy(s.world);
}

static cairn_result come_apart(cairn_world *world, cairn_body_id id, int way) {
    const cairn_beam_def beam = cairn_beam_def_default();
    if (way == 0) return cairn_body_cut(world, id, NULL, (position){0}, (vec3){1, 1, 0}, NULL);
    if (way == 1) return cairn_body_shatter(world, id, NULL, NULL, NULL);
    return cairn_body_subdivide(world, id, &beam, NULL);
}

TEST(without_memory_the_body_stays_whole) {
    for (int way = 0; way < 3; ++way) {
        cairn_result result = CAIRN_NO_MEMORY;
        for (int failing = 1; result == CAIRN_NO_MEMORY; ++failing) {
            heap_count heap = {0};
            const cairn_allocator allocator = counted_allocator(&heap);
            stage s = {0};
            assert_ok(cairn_world_create(NULL, &allocator, &s.world));
            const cairn_body_id cube = stage_add(&s, CUBE, cairn_body_def_default());
            const uint64_t before = cairn_world_hash(s.world);
            heap.fail_at = heap.calls + failing;
            result = come_apart(s.world, cube, way);
            assert_int_equal(cairn_world_hash(s.world) == before, result == CAIRN_NO_MEMORY);
            assert_int_equal(shape_count(&s), 1 + cairn_world_get_pieces(s.world).count);
            cairn_world_destroy(s.world);
            assert_int_equal(heap.live, 0);
        }
        assert_ok(result);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cells_fill_any_hull),
        cmocka_unit_test(a_plane_along_a_face_cuts_nothing),
        cmocka_unit_test(events_name_each_piece_and_shapes_go_with_them),
        cmocka_unit_test(without_memory_the_body_stays_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
