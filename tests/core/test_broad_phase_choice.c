// The choice of broad phase, as a whole world sees it.
#include "testing.h"

#include "cairn/cairn.h"

enum { BODIES = 150 };

typedef struct {
    cairn_world *world;
    cairn_body_id bodies[BODIES];
} heap_of_boxes;

static cairn_body_id add_box(cairn_world *world, cairn_body_def def, vec3 size) {
    cairn_collider_def collider = cairn_collider_def_default();
    const cairn_shape_def box = {.type = CAIRN_SHAPE_BOX, .size = size};
    assert_ok(cairn_shape_create(world, &box, &collider.shape));
    def.colliders = &collider;
    def.collider_count = 1;
    cairn_body_id id;
    assert_ok(cairn_body_create(world, &def, &id));
    return id;
}

static heap_of_boxes drop_boxes(cairn_broad_phase method, const cairn_allocator *allocator) {
    cairn_world_settings settings = cairn_world_settings_default();
    settings.broad_phase = method;
    heap_of_boxes made;
    assert_ok(cairn_world_create(&settings, allocator, &made.world));
    cairn_body_def def = cairn_body_def_default();
    def.type = CAIRN_BODY_STATIC;
    add_box(made.world, def, (vec3){40, 1, 40});
    def.type = CAIRN_BODY_DYNAMIC;
    uint64_t seed = 1;
    for (int i = 0; i < BODIES; ++i) {
        const int layer = i / 25, row = i / 5 % 5;
        def.position = (cairn_position){i % 5, 1.5 + layer, row};
        def.rotation = random_rotation(&seed);
        def.velocity = random_vec3(&seed, -4, 4);
        made.bodies[i] = add_box(made.world, def, vec3_splat(0.55f));
    }
    return made;
}

static cairn_result choose(cairn_world *world, cairn_broad_phase method) {
    cairn_world_settings settings = cairn_world_get_settings(world);
    settings.broad_phase = method;
    return cairn_world_set_settings(world, &settings);
}

TEST(either_method_or_both_in_turn_give_the_same_steps) {
    heap_of_boxes runs[] = {drop_boxes(CAIRN_BROAD_PHASE_TREE, NULL),
                            drop_boxes(CAIRN_BROAD_PHASE_SWEEP, NULL),
                            drop_boxes(CAIRN_BROAD_PHASE_TREE, NULL)};
    for (int step = 0; step < BODIES; ++step) {
        assert_ok(
            choose(runs[2].world, step / 7 % 2 ? CAIRN_BROAD_PHASE_SWEEP : CAIRN_BROAD_PHASE_TREE));
        for (int i = 0; i < 3; ++i) {
            if (step % 10 == 5) assert_ok(cairn_body_destroy(runs[i].world, runs[i].bodies[step]));
            assert_ok(cairn_world_step(runs[i].world));
            assert_int_equal(cairn_world_hash(runs[i].world), cairn_world_hash(runs[0].world));
        }
    }
    for (int i = 0; i < 3; ++i) cairn_world_destroy(runs[i].world);
}

TEST(a_refused_change_leaves_the_world_as_it_was) {
    heap_count heap = {0};
    const cairn_allocator allocator = counted_allocator(&heap);
    cairn_world *world = drop_boxes(CAIRN_BROAD_PHASE_TREE, &allocator).world;
    assert_int_equal(choose(world, (cairn_broad_phase)2), CAIRN_OUT_OF_RANGE);
    const int live = heap.live;
    for (int fail_at = 1;; ++fail_at) {
        heap.fail_at = heap.calls + fail_at;
        const cairn_result result = choose(world, CAIRN_BROAD_PHASE_SWEEP);
        if (result == CAIRN_OK) break;
        assert_int_equal(result, CAIRN_NO_MEMORY);
        assert_int_equal(cairn_world_get_settings(world).broad_phase, CAIRN_BROAD_PHASE_TREE);
        assert_int_equal(heap.live, live);
    }
    cairn_world_destroy(world);
    assert_int_equal(heap.live, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(either_method_or_both_in_turn_give_the_same_steps),
        cmocka_unit_test(a_refused_change_leaves_the_world_as_it_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
