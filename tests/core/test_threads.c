// Worlds on several threads.
#include "cairn/cairn.h"
#include "testing.h"

enum { SIDE = 24, SHAPE_COUNT = 4, STEPS = 14 };

static cairn_shape_id add_shape(cairn_world *world, cairn_shape_def def) {
    cairn_shape_id id;
    assert_ok(cairn_shape_create(world, &def, &id));
    return id;
}

static cairn_body_id add_body(cairn_world *world, cairn_shape_id shape, cairn_body_type type,
                              cairn_position at) {
    cairn_collider_def collider = cairn_collider_def_default();
    collider.shape = shape;
    cairn_body_def def = cairn_body_def_default();
    def.type = type;
    def.colliders = &collider;
    def.collider_count = 1;
    def.position = at;
    def.velocity.y = type == CAIRN_BODY_DYNAMIC ? -2 : 0;
    cairn_body_id id;
    assert_ok(cairn_body_create(world, &def, &id));
    return id;
}

static void add_terrain(cairn_world *world, uint64_t *seed) {
    cairn_vec3 points[SIDE * SIDE];
    uint32_t indices[6 * SIDE * SIDE], count = 0;
    for (uint32_t i = 0; i < SIDE * SIDE; ++i) {
        const uint32_t column = i % SIDE, row = i / SIDE;
        points[i] = (cairn_vec3){2.0f * column - 2, random_between(seed, -0.1f, 0), 2.0f * row - 2};
        if (column == SIDE - 1 || row == SIDE - 1) continue;
        const uint32_t corners[] = {0, SIDE, 1, 1, SIDE, SIDE + 1};
        for (int k = 0; k < 6; ++k) indices[count++] = i + corners[k];
    }
    const cairn_shape_def mesh = {.type = CAIRN_SHAPE_MESH,
                                  .points = points,
                                  .point_count = SIDE * SIDE,
                                  .indices = indices,
                                  .triangle_count = count / 3};
    add_body(world, add_shape(world, mesh), CAIRN_BODY_STATIC, (cairn_position){0});
}

/// Each is 1 m tall.
static void add_shapes(cairn_world *world, uint64_t *seed, cairn_shape_id *out_shapes) {
    cairn_vec3 points[14] = {{0, 0.5f, 0}, {0, -0.5f, 0}};
    for (int i = 2; i < 14; ++i) points[i] = vec3_scale(random_direction(seed), 0.5f);
    const cairn_shape_def box = {.type = CAIRN_SHAPE_BOX, .size = {1, 1, 1}};
    const cairn_shape_def sphere = {.type = CAIRN_SHAPE_SPHERE, .radius = 0.5f};
    const cairn_shape_def capsule = {.type = CAIRN_SHAPE_CAPSULE, .radius = 0.4f, .height = 0.2f};
    const cairn_shape_def hull = {.type = CAIRN_SHAPE_HULL, .points = points, .point_count = 14};
    out_shapes[0] = add_shape(world, box);
    out_shapes[1] = add_shape(world, sphere);
    out_shapes[2] = add_shape(world, capsule);
    out_shapes[3] = add_shape(world, hull);
}

static void add_chain(cairn_world *world, cairn_shape_id shape, cairn_position at) {
    cairn_joint_def def = cairn_joint_def_default(CAIRN_JOINT_BALL);
    def.frame_b.position.x = -1.1f;
    def.body_b = add_body(world, shape, CAIRN_BODY_STATIC, at);
    for (int i = 0; i < 10; ++i) {
        at.x += 1.1;
        def.body_a = def.body_b;
        def.body_b = add_body(world, shape, CAIRN_BODY_DYNAMIC, at);
        cairn_joint_id id;
        assert_ok(cairn_joint_create(world, &def, &id));
    }
}

/// On terrain: a pile of 1,500 that touch from the start, 100 loose bodies and 8 chains.
static cairn_world *create_yard(const cairn_allocator *allocator) {
    cairn_world *world;
    assert_ok(cairn_world_create(NULL, allocator, &world));
    uint64_t seed = 1;
    cairn_shape_id shapes[SHAPE_COUNT];
    add_terrain(world, &seed);
    add_shapes(world, &seed, shapes);
    for (int i = 0; i < 1600; ++i) {
        const int column = i % 20, row = i / 20 % 15, layer = i / 300;
        const cairn_position piled = {column + 0.1 * layer, 0.5 + layer, row + 0.1 * layer};
        const cairn_position loose = {2.0 * column, 0.6, 20 + 2.0 * row};
        const cairn_shape_id shape = shapes[(int)random_between(&seed, 0, SHAPE_COUNT)];
        add_body(world, shape, CAIRN_BODY_DYNAMIC, i < 1500 ? piled : loose);
    }
    for (int i = 0; i < 8; ++i) add_chain(world, shapes[1], (cairn_position){25, 1, 2.0 * i});
    return world;
}

/// The allocator is not safe for threads, so ThreadSanitizer sees a call outside the lock.
static uint64_t hash_on(uint32_t first_threads, uint32_t later_threads) {
    heap_count count = {0};
    const cairn_allocator allocator = counted_allocator(&count);
    cairn_world *world = create_yard(&allocator);
    for (int step = 0; step < STEPS; ++step) {
        assert_ok(cairn_world_set_threads(world, step < STEPS / 2 ? first_threads : later_threads));
        assert_ok(cairn_world_step(world));
    }
    assert_int_equal(cairn_world_get_threads(world), later_threads);
    const cairn_world_stats stats = cairn_world_get_stats(world);
    assert_true(stats.contact_count > 1500 && stats.island_count > 50);
    const uint64_t hash = cairn_world_hash(world);
    cairn_world_destroy(world);
    assert_int_equal(count.live, 0);
    return hash;
}

TEST(any_number_of_threads_gives_one_hash) {
    const uint64_t hash = hash_on(1, 1);
    assert_int_equal(hash_on(2, 2), hash);
    assert_int_equal(hash_on(3, 3), hash);
    assert_int_equal(hash_on(5, 5), hash);
    assert_int_equal(hash_on(2, 4), hash);
    assert_int_equal(hash_on(3, 1), hash);
}

TEST(a_refused_count_changes_nothing) {
    heap_count count = {0};
    const cairn_allocator allocator = counted_allocator(&count);
    cairn_world *world;
    assert_ok(cairn_world_create(NULL, &allocator, &world));
    assert_int_equal(cairn_world_set_threads(world, 0), CAIRN_OUT_OF_RANGE);
    assert_int_equal(cairn_world_set_threads(world, CAIRN_MAX_THREADS + 1), CAIRN_OUT_OF_RANGE);
    for (uint32_t threads = 1; threads <= 2; ++threads) {
        count.fail_at = count.calls + 1;
        assert_int_equal(cairn_world_set_threads(world, threads + 1), CAIRN_NO_MEMORY);
        assert_int_equal(cairn_world_get_threads(world), threads);
        assert_ok(cairn_world_set_threads(world, threads + 1));
    }
    cairn_world_destroy(world);
    assert_int_equal(count.live, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_of_threads_gives_one_hash),
        cmocka_unit_test(a_refused_count_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
