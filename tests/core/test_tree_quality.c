// The shape of the broad phase's trees, and the work of a search, under the loads that matter.
#include "testing.h"

#include "collide/broad_phase.h"

static void add(broad_phase *phase, const cairn_allocator *allocator, uint32_t id, aabb box) {
    assert_true(broad_phase_reserve(phase, allocator, id + 1));
    broad_phase_add(phase, id, box, false);
}

static uint32_t height_of(const broad_phase *phase) {
    return phase->pool.nodes.items[phase->moving_root].height;
}

static aabb cube(vec3 center, float half) { return aabb_around(center, vec3_splat(half)); }

static aabb in_grid(uint32_t id, uint32_t width, uint32_t depth) {
    const uint32_t x = id % width, y = id / width / depth, z = id / width % depth;
    return cube((vec3){(float)x, (float)y, (float)z}, 0.55f);
}

static aabb in_line(uint32_t id) { return in_grid(id, 1, 1); }
static aabb in_sheet(uint32_t id) { return in_grid(id, 128, 128); }
static aabb in_block(uint32_t id) { return in_grid(id, 25, 25); }
static aabb at_one_point(uint32_t id) { return in_line(0 * id); }
static aabb ever_larger(uint32_t id) { return cube(vec3_zero(), 1 + 0.01f * (float)id); }
static aabb ever_smaller(uint32_t id) { return cube(vec3_zero(), 200 - 0.01f * (float)id); }

TEST(stays_within_twice_the_least_height_in_any_order) {
    enum { LEAST_HEIGHT = 14 };
    aabb (*const layouts[])(uint32_t) = {in_line,      in_sheet,    in_block,
                                         at_one_point, ever_larger, ever_smaller};
    for (size_t i = 0; i < sizeof layouts / sizeof *layouts; ++i) {
        broad_phase phase = {0};
        for (uint32_t id = 0; id < 1 << LEAST_HEIGHT; ++id) add(&phase, &HEAP, id, layouts[i](id));
        assert_in_range(height_of(&phase), LEAST_HEIGHT, 2 * LEAST_HEIGHT);
        broad_phase_destroy(&phase, &HEAP);
    }
}

TEST(a_search_touches_only_the_ancestors_of_what_moved) {
    broad_phase phase = {0};
    pair_array pairs = {0};
    for (uint32_t id = 0; id < 10000; ++id) add(&phase, &HEAP, id, in_block(id));
    assert_true(broad_phase_search(&phase, NULL, &HEAP, &pairs));
    for (uint32_t moved = 0; moved < 40; ++moved) {
        for (uint32_t i = 0; i < moved; ++i) broad_phase_move(&phase, 250 * i, in_block(250 * i));
        const uint32_t height = height_of(&phase);
        assert_true(broad_phase_search(&phase, NULL, &HEAP, &pairs));
        assert_int_equal(pairs.count, 0);
        assert_in_range(phase.branches.count, 0, moved * height);
    }
    ARRAY_RELEASE(&HEAP, &pairs);
    broad_phase_destroy(&phase, &HEAP);
}

/// The summed area of the branches, to which the cost of a walk is proportional.
static float branch_area(const tree_node *nodes, uint32_t node) {
    if (tree_is_leaf(node)) return 0;
    const aabb box = {row_vector(nodes[node].box.low), row_vector(nodes[node].box.high)};
    return aabb_half_area(box) + branch_area(nodes, nodes[node].children[0]) +
           branch_area(nodes, nodes[node].children[1]);
}

/// The same for a tree built from the top, by halving the longest side. It reorders the centers.
static float halved_area(vec3 *centers, uint32_t count, float half) {
    if (count < 2) return 0;
    aabb bounds = aabb_empty();
    for (uint32_t i = 0; i < count; ++i) bounds = aabb_include(bounds, centers[i]);
    const vec3 size = aabb_half(bounds);
    int axis = 0;
    while (vec3_at(size, axis) < vec3_greatest(size)) ++axis;
    uint32_t below = 0;
    for (uint32_t i = 0; i < count; ++i) {
        const vec3 center = centers[i];
        if (vec3_at(center, axis) >= vec3_at(aabb_center(bounds), axis)) continue;
        centers[i] = centers[below];
        centers[below++] = center;
    }
    return aabb_half_area(aabb_inflate(bounds, half)) + halved_area(centers, below, half) +
           halved_area(centers + below, count - below, half);
}

TEST(keeps_its_quality_and_its_memory_while_bodies_mix) {
    enum { COUNT = 1000, STEPS = 600 };
    const float half = 0.7f, wall = 6;
    heap_count heap = {0};
    const cairn_allocator allocator = counted_allocator(&heap);
    broad_phase phase = {0};
    pair_array pairs = {0};
    vec3 centers[COUNT], velocities[COUNT];
    uint64_t seed = 1;
    for (uint32_t id = 0; id < COUNT; ++id) {
        centers[id] = random_vec3(&seed, -wall, wall);
        velocities[id] = random_vec3(&seed, -0.03f, 0.03f);
        add(&phase, &allocator, id, cube(centers[id], half));
    }
    for (int step = 0; step < STEPS; ++step) {
        if (step == STEPS / 2) heap.calls = 0;
        for (uint32_t id = 0; id < COUNT; ++id) {
            centers[id] = vec3_add(centers[id], velocities[id]);
            if (vec3_greatest(vec3_abs(centers[id])) > wall) {
                velocities[id] = vec3_negate(velocities[id]);
            }
            broad_phase_move(&phase, id, cube(centers[id], half));
        }
        assert_true(broad_phase_search(&phase, NULL, &allocator, &pairs));
    }
    assert_int_equal(heap.calls, 0);
    const float area = branch_area(phase.pool.nodes.items, phase.moving_root);
    assert_near(area / halved_area(centers, COUNT, half), 1, 0.5);
    ARRAY_RELEASE(&allocator, &pairs);
    broad_phase_destroy(&phase, &allocator);
}

TEST(threads_find_the_pairs_that_one_finds) {
    enum { COUNT = 3000 };
    jobs *workers = jobs_create(3, &HEAP);
    assert_non_null(workers);
    broad_phase phases[2] = {0};
    pair_array pairs[2] = {0};
    uint64_t seed = 2;
    for (int step = 0; step < 5; ++step) {
        for (uint32_t id = 0; id < COUNT; ++id) {
            const aabb box = cube(random_vec3(&seed, -10, 10), 0.7f);
            for (int i = 0; i < 2; ++i) {
                if (step == 0) add(&phases[i], &HEAP, id, box);
                broad_phase_move(&phases[i], id, box);
            }
        }
        assert_true(broad_phase_search(&phases[0], NULL, &HEAP, &pairs[0]));
        assert_true(broad_phase_search(&phases[1], workers, &HEAP, &pairs[1]));
        assert_int_equal(pairs[1].count, pairs[0].count);
        assert_memory_equal(pairs[1].items, pairs[0].items, pairs[0].count * sizeof(proxy_pair));
    }
    for (int i = 0; i < 2; ++i) {
        ARRAY_RELEASE(&HEAP, &pairs[i]);
        broad_phase_destroy(&phases[i], &HEAP);
    }
    jobs_destroy(workers, &HEAP);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stays_within_twice_the_least_height_in_any_order),
        cmocka_unit_test(a_search_touches_only_the_ancestors_of_what_moved),
        cmocka_unit_test(keeps_its_quality_and_its_memory_while_bodies_mix),
        cmocka_unit_test(threads_find_the_pairs_that_one_finds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
