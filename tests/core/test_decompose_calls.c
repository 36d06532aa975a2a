// Budgets, progress and failure.
#include "models.h"

#include "decompose/decomposer.h"
#include "shape/hull_simplify.h"

TEST(a_simplified_hull_keeps_its_extremes_and_most_of_its_volume) {
    enum { COUNT = 2000 };
    static vec3 points[COUNT];
    uint64_t seed = 1;
    aabb bounds = aabb_empty();
    for (int i = 0; i < COUNT; ++i) {
        points[i] = random_direction(&seed);
        bounds = aabb_include(bounds, points[i]);
    }
    static const uint32_t BUDGETS[] = {4, 7, 16, 64, 500};
    for (int i = 0; i < 5; ++i) {
        hull *h = NULL;
        assert_ok(hull_simplify(&HEAP, points, COUNT, BUDGETS[i], &h));
        assert_int_equal(h->vertex_count, BUDGETS[i]);
        aabb kept = aabb_empty();
        for (uint32_t k = 0; k < h->vertex_count; ++k) kept = aabb_include(kept, h->vertices[k]);
        if (BUDGETS[i] >= 16) {
            assert_true(aabb_contains(kept, bounds));
            // Random points of a sphere would lose about 12 / n of its volume.
            assert_true(hull_volume(h) / (4 * PI / 3) > 1 - 8.5 / BUDGETS[i]);
        }
        memory_release(&HEAP, h);
    }
}

TEST(a_vertex_budget_holds_for_flat_clouds_and_spares_corners) {
    model m = {0};
    add_lathe(&m, (vec3[]){{0, 0, 0}, {1, 0, 0}}, 2, 40);
    hull *h = NULL;
    for (uint32_t budget = 4; budget < 40; ++budget) {
        assert_ok(hull_simplify(&HEAP, m.items, m.count, budget, &h));
        assert_in_range(h->vertex_count, 4, budget);
        memory_release(&HEAP, h);
    }
    add_box(&m, vec3_splat(-1), vec3_splat(1));
    assert_ok(hull_simplify(&HEAP, m.items, m.count, 8, &h));
    assert_near(hull_volume(h), 8, 1e-6);
    memory_release(&HEAP, h);
    ARRAY_RELEASE(&HEAP, &m);
}

TEST(any_soup_gives_hulls_within_the_budgets) {
    uint64_t seed = 2;
    for (uint32_t round = 0; round < 20; ++round) {
        model m = {0};
        for (uint32_t i = 0; i < 3 * (1 + round); ++i) {
            const vec3 p = random_vec3(&seed, -2, 2), snapped = {floorf(p.x), floorf(p.y), p.z > 0};
            assert_true(ARRAY_PUSH(&HEAP, &m, round % 2 ? snapped : p));
        }
        const cairn_decompose_settings settings = {
            .max_hulls = 1 + round / 2, .max_vertices = 4 + round % 9, .tolerance = 0.01f};
        hull_set set = hulls_of(&m, &settings);
        assert_in_range(set.made.hull_count, 1, settings.max_hulls);
        for (uint32_t i = 0; i < set.made.hull_count; ++i) {
            assert_in_range(set.made.hulls[i].point_count, 4, settings.max_vertices);
        }
        release_hulls(&set);
        ARRAY_RELEASE(&HEAP, &m);
    }
}

typedef struct {
    float last;
    int calls, cancel_at;
} watcher;

static bool watch(void *context, float share) {
    watcher *w = context;
    assert_true(w->calls == 0 ? share == 0 : share > w->last);
    w->last = share;
    return ++w->calls != w->cancel_at;
}

TEST(progress_rises_to_one_and_can_cancel) {
    model m = {0};
    add_stairs(&m, 5);
    heap_count count = {0};
    const cairn_allocator allocator = counted_allocator(&count);
    watcher w = {0};
    cairn_decompose_settings settings = cairn_decompose_settings_default();
    settings.progress = watch;
    settings.context = &w;
    cairn_decomposition watched, plain;
    assert_ok(decompose_model(&m, &settings, &allocator, &watched));
    assert_true(w.last == 1 && w.calls > 5);
    assert_ok(decompose_model(&m, NULL, NULL, &plain));
    assert_int_equal(watched.point_count, plain.point_count);
    assert_memory_equal(watched.points, plain.points, plain.point_count * sizeof(vec3));
    cairn_decomposition_release(&watched);
    cairn_decomposition_release(&plain);
    for (int call = w.calls; call > 0; --call) {
        w = (watcher){.cancel_at = call};
        assert_int_equal(decompose_model(&m, &settings, &allocator, &watched), CAIRN_CANCELLED);
        assert_int_equal(count.live, 0);
    }
    ARRAY_RELEASE(&HEAP, &m);
}

TEST(every_allocation_may_fail) {
    model m = {0};
    add_stairs(&m, 3);
    const cairn_decompose_settings settings = {
        .max_hulls = 2, .max_vertices = 7, .tolerance = 0.01f};
    for (int fail_at = 1;; ++fail_at) {
        heap_count count = {.fail_at = fail_at};
        const cairn_allocator allocator = counted_allocator(&count);
        cairn_decomposition made = {0};
        const cairn_result result = decompose_model(&m, &settings, &allocator, &made);
        const bool has_failed = count.calls >= fail_at;
        assert_int_equal(result, has_failed ? CAIRN_NO_MEMORY : CAIRN_OK);
        assert_int_equal(made.hull_count, has_failed ? 0 : 2);
        cairn_decomposition_release(&made);
        assert_int_equal(count.live, 0);
        if (!has_failed) break;
    }
    ARRAY_RELEASE(&HEAP, &m);
}

TEST(bad_input_is_refused) {
    vec3 v[3] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    const uint32_t good[3] = {0, 1, 2}, past[3] = {0, 1, 3}, line[3] = {0, 1, 1};
    cairn_decomposition made;
    assert_int_equal(cairn_decompose(v, 3, past, 1, NULL, NULL, &made), CAIRN_BAD_INDEX);
    assert_int_equal(cairn_decompose(v, 3, line, 1, NULL, NULL, &made), CAIRN_DEGENERATE);
    assert_int_equal(cairn_decompose(NULL, 0, NULL, 0, NULL, NULL, &made), CAIRN_DEGENERATE);
    const cairn_decompose_settings wrong[] = {
        {.max_hulls = 0, .tolerance = 0.1f},
        {.max_hulls = CAIRN_MAX_HULLS + 1, .tolerance = 0.1f},
        {.max_hulls = 1, .max_vertices = 3, .tolerance = 0.1f},
        {.max_hulls = 1, .tolerance = 0},
    };
    for (int i = 0; i < 4; ++i) {
        assert_int_equal(cairn_decompose(v, 3, good, 1, &wrong[i], NULL, &made),
                         CAIRN_OUT_OF_RANGE);
    }
    v[1].y = NAN;
    assert_int_equal(cairn_decompose(v, 3, good, 1, NULL, NULL, &made), CAIRN_NOT_FINITE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_simplified_hull_keeps_its_extremes_and_most_of_its_volume),
        cmocka_unit_test(a_vertex_budget_holds_for_flat_clouds_and_spares_corners),
        cmocka_unit_test(any_soup_gives_hulls_within_the_budgets),
        cmocka_unit_test(progress_rises_to_one_and_can_cancel),
        cmocka_unit_test(every_allocation_may_fail),
        cmocka_unit_test(bad_input_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
