// The hulls of good meshes and bad ones, against brute force.
#include "models.h"

static const quat UNTURNED = {0, 0, 0, 1}, ON_EDGE = {0.70710678f, 0, 0, 0.70710678f};

// Checks a decomposition of `given` against the clean mesh that it stands for, and counts its
// hulls. Concavity is found by sampling, so a hull may pass the tolerance by a little.
static uint32_t check_fit(const model *given, const model *clean, float size, double volume_error) {
    hull_set set = hulls_of(given, NULL);
    const misfit worst = measure_misfit(clean, &set, 200);
    assert_near(worst.excess, 0, 0.015 * size);
    assert_near(worst.shortfall, 0, 0.01 * size);
    assert_near(set.made.volume / model_volume(clean), 1, volume_error);
    const uint32_t count = set.made.hull_count;
    release_hulls(&set);
    return count;
}

// Also empties the model.
static void check_exact(model *m, uint32_t hull_count, uint32_t point_count, double volume) {
    hull_set set = hulls_of(m, NULL);
    assert_int_equal(set.made.hull_count, hull_count);
    assert_int_equal(set.made.point_count, point_count);
    assert_near(set.made.volume / volume, 1, 1e-3);
    assert_near(set.made.hull_volume / volume, 1, 1e-5);
    const misfit worst = measure_misfit(m, &set, 100);
    assert_near(worst.excess + worst.shortfall, 0, 1e-5);
    release_hulls(&set);
    ARRAY_RELEASE(&HEAP, m);
}

TEST(a_convex_mesh_is_one_exact_hull) {
    model m = {0};
    add_box(&m, vec3_zero(), (vec3){1, 2, 3});
    check_exact(&m, 1, 8, 6);
    add_sphere(&m, 1, 16, 1);
    check_exact(&m, 1, 15 * 32 + 2, model_volume(&m));
}

TEST(blocks_become_the_boxes_that_made_them) {
    model m = {0};
    for (uint32_t steps = 2; steps <= 6; ++steps) {
        add_stairs(&m, (int)steps);
        check_exact(&m, steps, 8 * steps, steps * (steps + 1) / 2.0);
    }
    uint64_t seed = 1;
    for (int i = 0; i < 6; ++i) {
        add_table(&m, i % 2 ? 0.1f : 0, 0.05f * (float)(i % 3));
        if (i >= 3) place_model(&m, 0, 1, random_rotation(&seed), vec3_zero());
        check_exact(&m, 5, 40, 2 * 1.2 * 0.1 + 4 * 0.1 * 0.1 * 0.9);
    }
    for (int i = 0; i < 12; ++i) {
        const vec3 corner = {(float)(i % 3), (float)(i / 3 % 2), (float)(i / 6 % 2)};
        add_box(&m, corner, vec3_add(corner, vec3_splat(0.5f)));
    }
    check_exact(&m, 12, 96, 1.5);
}

TEST(a_coarse_ring_is_cut_at_its_creases) {
    for (uint32_t sides = 6; sides <= 12; sides += 2) {
        model m = {0};
        add_torus(&m, 1, 0.25f, (int)sides, 5);
        hull_set set = hulls_of(&m, NULL);
        assert_int_equal(set.made.hull_count, sides);
        assert_near(set.made.hull_volume / model_volume(&m), 1, 1e-3);
        release_hulls(&set);
        ARRAY_RELEASE(&HEAP, &m);
    }
}

TEST(rings_and_mugs_keep_their_holes) {
    model m = {0};
    add_torus(&m, 1, 0.3f, 24, 10);
    assert_in_range(check_fit(&m, &m, 2.6f, 1e-6), 8, 20);
    m.count = 0;
    add_cup(&m, 0.08f, 24);
    const uint32_t handle = m.count;
    add_torus(&m, 0.22f, 0.04f, 16, 6);
    place_model(&m, handle, 1, ON_EDGE, (vec3){0.72f, 0.5f, 0});
    check_fit(&m, &m, 1.6f, 0.02);
    ARRAY_RELEASE(&HEAP, &m);
}

TEST(a_cup_has_a_true_bottom_however_thin) {
    for (int i = 0; i < 2; ++i) {
        model m = {0};
        add_cup(&m, i == 0 ? 0.1f : 0.002f, 24);
        assert_in_range(check_fit(&m, &m, 1.41f, 1e-6), 9, 24 + 1); // A stave a side, and a floor.
        hull_set set = hulls_of(&m, NULL);
        for (uint32_t k = 0; k < set.made.point_count; ++k) assert_true(set.made.points[k].y >= 0);
        uint64_t seed = 2;
        for (int k = 0; k < 50; ++k) {
            const vec3 under = vec3_mul(random_vec3(&seed, -0.33f, 0.33f), (vec3){1, 0, 1});
            assert_near(height_over_hulls(&set, under), 0, 1e-5);
        }
        release_hulls(&set);
        ARRAY_RELEASE(&HEAP, &m);
    }
}

TEST(size_place_and_length_do_not_matter) {
    static const float SCALES[] = {5e-4f, 500, 1}, OFFSETS[] = {0, 0, 1000};
    uint64_t seed = 3;
    model m = {0};
    for (int i = 0; i < 3; ++i) {
        add_torus(&m, 1, 0.3f, 16, 6);
        place_model(&m, 0, SCALES[i], random_rotation(&seed), vec3_splat(OFFSETS[i]));
        assert_in_range(check_fit(&m, &m, 2.6f * SCALES[i], 1e-6), 8, 24);
        m.count = 0;
    }
    const vec3 pipe[] = {{0.4f, 0, 0}, {0.5f, 0, 0}, {0.5f, 200, 0}, {0.4f, 200, 0}, {0.4f, 0, 0}};
    add_lathe(&m, pipe, 5, 16);
    assert_in_range(check_fit(&m, &m, 3, 1e-6), 6, 16);
    ARRAY_RELEASE(&HEAP, &m);
}

typedef enum { INSIDE_OUT, MIXED, REPEATS, SLIVERS, HOLES, CRACKS, FILLING, FLAW_COUNT } flaw;

static model with_flaw(const model *clean, flaw kind) {
    model m = {0};
    uint64_t seed = 4;
    for (uint32_t i = 0; i < clean->count; i += 3) {
        const vec3 *v = &clean->items[i];
        if (kind == HOLES && i % 150 == 0) continue;
        add_triangle(&m, v[0], v[1], v[2]);
        if (kind == INSIDE_OUT || (kind == MIXED && random_between(&seed, 0, 1) < 0.5f)) {
            flip_triangle(&m, m.count - 3);
        }
        if (kind == REPEATS && i % 9 == 0) add_triangle(&m, v[2], v[1], v[0]);
        if (kind == SLIVERS && i % 9 == 0)
            add_triangle(&m, v[0], v[1], vec3_lerp(v[0], v[1], 0.3f));
    }
    for (uint32_t i = 0; i < m.count && kind == CRACKS; ++i) {
        m.items[i] = vec3_add(m.items[i], random_vec3(&seed, -1e-5f, 1e-5f));
    }
    if (kind == FILLING) add_box(&m, (vec3){0.9f, -0.1f, -0.1f}, (vec3){1.1f, 0.1f, 0.1f});
    return m;
}

TEST(a_flawed_mesh_gives_the_solid_that_was_meant) {
    model clean = {0};
    add_torus(&clean, 1, 0.3f, 16, 8);
    for (flaw kind = 0; kind < FLAW_COUNT; ++kind) {
        model m = with_flaw(&clean, kind);
        assert_in_range(check_fit(&m, &clean, 2.6f, kind <= REPEATS ? 1e-6 : 0.02), 8, 24);
        ARRAY_RELEASE(&HEAP, &m);
    }
    ARRAY_RELEASE(&HEAP, &clean);
}

TEST(a_hidden_part_wound_the_other_way_is_a_cavity) {
    for (int is_inside_out = 0; is_inside_out < 2; ++is_inside_out) {
        model m = {0};
        add_box(&m, vec3_splat(-1), vec3_splat(1));
        add_box(&m, vec3_splat(-0.5f), vec3_splat(0.5f));
        for (uint32_t i = 0; i < 36; i += 3) flip_triangle(&m, is_inside_out ? i : 36 + i);
        hull_set set = hulls_of(&m, NULL);
        assert_near(set.made.volume, 7, 1e-6);
        assert_near(height_over_hulls(&set, vec3_zero()), 0.5, 0.04);
        release_hulls(&set);
        ARRAY_RELEASE(&HEAP, &m);
    }
}

TEST(sheets_stay_open) {
    model m = {0};
    add_box(&m, vec3_zero(), vec3_splat(1));
    m.count -= 6;
    hull_set set = hulls_of(&m, NULL);
    assert_int_equal(set.made.hull_count, 5);
    assert_near(set.made.volume, 1, 1e-6);
    assert_near(height_over_hulls(&set, vec3_splat(0.5f)), 0.5, 0.02);
    release_hulls(&set);

    m.count = 0;
    add_lathe(&m, (vec3[]){{0.5f, 0, 0}, {1, 0, 0}}, 2, 24);
    place_model(&m, 0, 2, UNTURNED, vec3_zero());
    set = hulls_of(&m, NULL);
    assert_near(set.made.volume, 0, 0);
    assert_near(measure_misfit(&m, &set, 300).excess, 0, 0.06);
    for (uint32_t i = 0; i < m.count; ++i) assert_true(height_over_hulls(&set, m.items[i]) < 0.04f);
    release_hulls(&set);
    ARRAY_RELEASE(&HEAP, &m);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_convex_mesh_is_one_exact_hull),
        cmocka_unit_test(blocks_become_the_boxes_that_made_them),
        cmocka_unit_test(a_coarse_ring_is_cut_at_its_creases),
        cmocka_unit_test(rings_and_mugs_keep_their_holes),
        cmocka_unit_test(a_cup_has_a_true_bottom_however_thin),
        cmocka_unit_test(size_place_and_length_do_not_matter),
        cmocka_unit_test(a_flawed_mesh_gives_the_solid_that_was_meant),
        cmocka_unit_test(a_hidden_part_wound_the_other_way_is_a_cavity),
        cmocka_unit_test(sheets_stay_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
