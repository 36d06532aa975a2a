// What only the C side of queries has. The package's tests compare them with brute force.
#include "testing.h"

#include "cairn/cairn.h"

enum { COUNT = 40 };

typedef struct {
    cairn_world *world;
    cairn_shape_id box;
    cairn_body_id bodies[COUNT];
} row;

/// Unit cubes 2 m apart along x from the origin, of every type, above a floor at y = -3.
static row row_create(heap_count *count) {
    row r;
    const cairn_allocator allocator = counted_allocator(count);
    assert_ok(cairn_world_create(NULL, &allocator, &r.world));
    const cairn_shape_def cube = {.type = CAIRN_SHAPE_BOX, .size = {1, 1, 1}};
    assert_ok(cairn_shape_create(r.world, &cube, &r.box));
    cairn_collider_def collider = cairn_collider_def_default();
    cairn_body_def def = cairn_body_def_default();
    collider.shape = r.box;
    def.colliders = &collider;
    def.collider_count = 1;
    for (int i = 0; i < COUNT; ++i) {
        def.type = (cairn_body_type)(i % 3);
        def.position.x = 2 * i;
        assert_ok(cairn_body_create(r.world, &def, &r.bodies[i]));
    }
    const cairn_shape_def ground = {.type = CAIRN_SHAPE_HEIGHT_FIELD,
                                    .size = {200, 0, 200},
                                    .heights = (const float[36]){0},
                                    .height_count = 36,
                                    .columns = 6,
                                    .rows = 6};
    assert_ok(cairn_shape_create(r.world, &ground, &collider.shape));
    def.type = CAIRN_BODY_STATIC;
    def.position = (cairn_position){0, -3, 0};
    assert_ok(cairn_body_create(r.world, &def, &(cairn_body_id){0}));
    return r;
}

static const cairn_ray ALONG = {{-5, 0, 0}, {1, 0, 0}, INFINITY};

static cairn_probe cube_at(const row *r, double x) {
    cairn_probe probe = cairn_probe_default();
    probe.shape = r->box;
    probe.position.x = x;
    return probe;
}

TEST(a_short_list_gets_the_first_hits_and_says_so) {
    const row r = row_create(&(heap_count){0});
    for (uint32_t capacity = 0; capacity <= COUNT + 1; ++capacity) {
        cairn_hit_list hits = {.items = calloc(capacity + 1, sizeof(cairn_hit)),
                               .capacity = capacity};
        assert_ok(cairn_world_raycast_all(r.world, &ALONG, NULL, &hits));
        assert_int_equal(hits.count, uint_min(capacity, COUNT));
        assert_int_equal(hits.has_more, capacity < COUNT);
        for (uint32_t i = 0; i < hits.count; ++i)
            assert_near(hits.items[i].distance, 4.5 + 2 * i, 0);
        assert_int_equal(hits.items[capacity].body.generation, 0);
        free(hits.items);
    }
    cairn_world_destroy(r.world);
}

/// Accepts a body if a ray of its own finds it beyond x = 9.
static bool is_far(void *context, cairn_body_id body, uint32_t child) {
    const cairn_ray down = {{2.0 * body.index, 5, 0}, {0, -1, 0}, 10};
    cairn_hit hit;
    assert_ok(cairn_world_raycast(context, &down, NULL, &hit));
    return hit.child == child && hit.point.x > 9;
}

TEST(a_callback_may_query) {
    const row r = row_create(&(heap_count){0});
    cairn_query_filter filter = cairn_query_filter_default();
    filter.accept = is_far;
    filter.context = r.world;
    filter.excluded = (cairn_body_id[]){r.bodies[5], {6, 99}};
    filter.excluded_count = 2;
    cairn_hit hit;
    assert_ok(cairn_world_raycast(r.world, &ALONG, &filter, &hit));
    assert_int_equal(hit.body.index, 6);
    cairn_world_destroy(r.world);
}

TEST(no_query_needs_memory) {
    heap_count count = {0};
    const row r = row_create(&count);
    const int calls = count.calls;
    count.fail_at = calls + 1;
    const uint64_t hash = cairn_world_hash(r.world);
    cairn_hit room[COUNT + 1];
    cairn_hit_list hits = {.items = room, .capacity = COUNT + 1};
    const cairn_probe probe = cube_at(&r, 3.25), point = cairn_probe_default();

    const cairn_ray rays[2] = {ALONG, {{1, 0, 0}, {0, -1, 0}, 9}};
    assert_ok(cairn_world_raycast_batch(r.world, rays, 2, NULL, room));
    assert_true(room[0].distance == 4.5f && room[1].distance == 3);
    const cairn_shape_cast cast = {cube_at(&r, -5), {0, -1, 0}, INFINITY, 0.25f};
    assert_ok(cairn_world_shape_cast(r.world, &cast, NULL, room));
    assert_near(room[0].distance, 2.25, 1e-5);
    assert_ok(cairn_world_overlap(r.world, &probe, NULL, &hits));
    assert_true(hits.count == 1 && room[0].body.index == 2);
    assert_ok(cairn_world_overlap_box(r.world, (cairn_position){0, -9, 0},
                                      (cairn_position){4, 0, 0}, NULL, &hits));
    assert_int_equal(hits.count, 4);
    assert_ok(cairn_world_nearest_all(r.world, &probe, INFINITY, NULL, &hits));
    assert_int_equal(hits.count, COUNT + 1);
    assert_near(room[0].distance, -0.25, 1e-5);
    cairn_closest_points points;
    assert_ok(cairn_world_closest_points(r.world, &probe, &point, NULL, &points));
    assert_near(points.distance, 2.75, 1e-5);

    assert_int_equal(count.calls, calls);
    assert_int_equal(cairn_world_hash(r.world), hash);
    cairn_world_destroy(r.world);
}

TEST(bad_input_leaves_the_output_alone) {
    const row r = row_create(&(heap_count){0});
    cairn_hit hit = {.child = 7};
    cairn_hit_list hits = {&hit, 1, 7, false};
    const cairn_ray rays[2] = {ALONG, {.direction = {NAN, 0, 0}}};
    assert_int_equal(cairn_world_raycast_batch(r.world, rays, 2, NULL, &hit), CAIRN_NOT_FINITE);
    cairn_shape_cast cast = {cube_at(&r, 0), {1, 0, 0}, 1, -1};
    assert_int_equal(cairn_world_shape_cast(r.world, &cast, NULL, &hit), CAIRN_OUT_OF_RANGE);
    assert_int_equal(cairn_world_nearest(r.world, &cast.probe, NAN, NULL, &hit), CAIRN_NOT_FINITE);
    cast.probe.shape.generation += 1;
    assert_int_equal(cairn_world_overlap(r.world, &cast.probe, NULL, &hits), CAIRN_STALE_HANDLE);
    cast.probe.body = r.bodies[0];
    assert_int_equal(cairn_world_overlap(r.world, &cast.probe, NULL, &hits), CAIRN_OUT_OF_RANGE);
    assert_int_equal(cairn_world_overlap_box(r.world, (cairn_position){1, 0, 0},
                                             (cairn_position){0, 0, 0}, NULL, &hits),
                     CAIRN_OUT_OF_RANGE);
    assert_true(hit.child == 7 && hits.count == 7);
    cairn_world_destroy(r.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_short_list_gets_the_first_hits_and_says_so),
        cmocka_unit_test(a_callback_may_query),
        cmocka_unit_test(no_query_needs_memory),
        cmocka_unit_test(bad_input_leaves_the_output_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
