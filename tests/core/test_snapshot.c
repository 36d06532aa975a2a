// Snapshots through the C API: exact replays, bytes, and running out of memory.
#include "stage.h"

#include "world/world.h"

#include <string.h>

enum { STEPS = 40 };

static const vec3 CORNERS[] = {{-9, 0, -9}, {-9, 0, 9}, {9, 0, 9}, {9, 0, -9}};
static const uint32_t INDICES[] = {0, 1, 2, 0, 2, 3};

static stage empty_stage(heap_count *count) {
    const cairn_allocator heap = counted_allocator(count);
    stage s = {.material = cairn_collider_def_default().surface.material};
    assert_ok(cairn_world_create(NULL, &heap, &s.world));
    return s;
}

/// A mesh, and on it a heap of every kind of convex shape, one of them in pieces.
static stage heap_stage(heap_count *count) {
    const stage s = empty_stage(count);
    uint64_t seed = 1;
    vec3 points[80];
    for (int i = 0; i < 80; ++i) points[i] = vec3_scale(random_direction(&seed), 0.5f);
    const cairn_shape_def ground = {.type = CAIRN_SHAPE_MESH,
                                    .points = CORNERS,
                                    .point_count = 4,
                                    .indices = INDICES,
                                    .triangle_count = 2};
    const cairn_shape_def forms[] = {
        {.type = CAIRN_SHAPE_BOX, .size = {1, 1, 1}},
        {.type = CAIRN_SHAPE_SPHERE, .radius = 0.5f},
        {.type = CAIRN_SHAPE_CYLINDER, .radius = 0.4f, .height = 0.8f},
        {.type = CAIRN_SHAPE_HULL, .points = points, .point_count = 80}};
    stage_add(&s, ground, body_at(CAIRN_BODY_STATIC, (position){0}, quat_identity()));
    for (int i = 0; i < 8; ++i) {
        const position place = {0.1 * i, 1 + 1.3 * i, 0};
        const cairn_body_id id =
            stage_add(&s, forms[i % 4], body_at(CAIRN_BODY_DYNAMIC, place, random_rotation(&seed)));
        if (i == 4) assert_ok(cairn_body_shatter(s.world, id, NULL, NULL, NULL));
    }
    stage_run(&s, STEPS);
    return s;
}

static uint64_t hash_after_steps(const stage *s) {
    stage_run(s, STEPS);
    return cairn_world_hash(s->world);
}

static char *bytes_of(const cairn_snapshot *snapshot, size_t *out_size) {
    *out_size = cairn_snapshot_to_bytes(snapshot, NULL, 0);
    char *bytes = malloc(*out_size);
    assert_int_equal(cairn_snapshot_to_bytes(snapshot, bytes, *out_size), *out_size);
    return bytes;
}

/// If one of these has grown by an array or a pointer, list that in world/storage.c, or for a shape
/// in snapshot/shape_bytes.c. Then correct the size here.
TEST(no_member_is_new_to_snapshots) {
    if (sizeof(void *) != 8) skip();
    assert_int_equal(offsetof(cairn_world, parts), 1224);
    assert_int_equal(sizeof(shape), 104);
    assert_int_equal(sizeof(hull), 96);
    assert_int_equal(sizeof(mesh), 80);
}

TEST(a_restore_replays_and_gives_the_same_ids) {
    heap_count count = {0};
    const stage s = heap_stage(&count);
    cairn_snapshot *snapshot = NULL;
    assert_ok(cairn_world_snapshot(s.world, &snapshot));
    cairn_body_id ids[2];
    uint64_t hashes[2];
    for (int round = 0; round < 2; ++round) {
        assert_ok(cairn_body_destroy(s.world, body_id_of(s.world, 1)));
        ids[round] = stage_add(&s, (cairn_shape_def){.type = CAIRN_SHAPE_SPHERE, .radius = 1},
                               body_at(CAIRN_BODY_DYNAMIC, (position){0, 4, 0}, quat_identity()));
        hashes[round] = hash_after_steps(&s);
        assert_ok(cairn_world_restore(s.world, snapshot));
        assert_int_equal(cairn_world_get_events(s.world).count, 0);
    }
    assert_memory_equal(&ids[0], &ids[1], sizeof *ids);
    assert_int_equal(hashes[0], hashes[1]);

    const int calls = count.calls;
    assert_ok(cairn_world_snapshot(s.world, &snapshot));
    assert_ok(cairn_world_restore(s.world, snapshot));
    assert_int_equal(count.calls, calls);
    cairn_snapshot_destroy(snapshot);
    cairn_world_destroy(s.world);
    assert_int_equal(count.live, 0);
}

TEST(a_snapshot_and_its_bytes_outlive_their_world) {
    heap_count count = {0}, other_count = {0};
    const stage s = heap_stage(&count);
    cairn_snapshot *snapshot = NULL;
    assert_ok(cairn_world_snapshot(s.world, &snapshot));
    const uint64_t hash = hash_after_steps(&s);
    cairn_world_destroy(s.world);
    size_t size;
    char *bytes = bytes_of(snapshot, &size);
    for (int round = 0; round < 2; ++round) {
        if (round == 1) assert_ok(cairn_snapshot_from_bytes(bytes, size, NULL, &snapshot));
        const stage fresh = empty_stage(&other_count);
        assert_ok(cairn_world_restore(fresh.world, snapshot));
        cairn_snapshot_destroy(snapshot);
        assert_int_equal(hash_after_steps(&fresh), hash);
        cairn_world_destroy(fresh.world);
        assert_int_equal(count.live + other_count.live, 0);
    }
    free(bytes);
}

TEST(damaged_bytes_are_refused) {
    const stage s = stage_create(true);
    cairn_snapshot *snapshot = NULL, *read = NULL;
    assert_ok(cairn_world_snapshot(s.world, &snapshot));
    size_t size;
    char *bytes = bytes_of(snapshot, &size);
    for (size_t at = 0; at < size; ++at) {
        assert_int_equal(cairn_snapshot_from_bytes(bytes, at, NULL, &read), CAIRN_DAMAGED);
        bytes[at] ^= 4;
        assert_int_equal(cairn_snapshot_from_bytes(bytes, size, NULL, &read), CAIRN_DAMAGED);
        bytes[at] ^= 4;
    }
    assert_null(read);
    free(bytes);
    cairn_snapshot_destroy(snapshot);
    cairn_world_destroy(s.world);
}

/// Repeats a call, with each of its allocations refused in turn, until it needs no more.
#define UNTIL_IT_FITS(count, call)                                                                 \
    for (int refused = 1;                                                                          \
         ((count).fail_at = (count).calls + refused, (call) == CAIRN_NO_MEMORY) ||                 \
         ((count).fail_at = 0);                                                                    \
         ++refused)

TEST(running_out_of_memory_changes_nothing) {
    heap_count count = {0};
    const cairn_allocator heap = counted_allocator(&count);
    const stage s = heap_stage(&count);
    cairn_snapshot *snapshot = NULL, *read = NULL;
    UNTIL_IT_FITS(count, cairn_world_snapshot(s.world, &snapshot)) assert_null(snapshot);
    size_t size;
    char *bytes = bytes_of(snapshot, &size);
    UNTIL_IT_FITS(count, cairn_snapshot_from_bytes(bytes, size, &heap, &read)) assert_null(read);
    const uint64_t hash = hash_after_steps(&s);

    cairn_result result = CAIRN_NO_MEMORY;
    uint64_t untouched = 0;
    for (int refused = 0; result != CAIRN_OK; ++refused) {
        const stage small = empty_stage(&count);
        stage_add(&small, (cairn_shape_def){.type = CAIRN_SHAPE_SPHERE, .radius = 1},
                  cairn_body_def_default());
        count.fail_at = count.calls + refused;
        if (refused > 0) result = cairn_world_restore(small.world, read);
        count.fail_at = 0;
        const uint64_t after = hash_after_steps(&small);
        if (refused == 0) untouched = after;
        assert_int_equal(after, result == CAIRN_OK ? hash : untouched);
        assert_true(refused > 10 || result != CAIRN_OK);
        cairn_world_destroy(small.world);
    }
    free(bytes);
    cairn_snapshot_destroy(snapshot);
    cairn_snapshot_destroy(read);
    cairn_world_destroy(s.world);
    assert_int_equal(count.live, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_member_is_new_to_snapshots),
        cmocka_unit_test(a_restore_replays_and_gives_the_same_ids),
        cmocka_unit_test(a_snapshot_and_its_bytes_outlive_their_world),
        cmocka_unit_test(damaged_bytes_are_refused),
        cmocka_unit_test(running_out_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
