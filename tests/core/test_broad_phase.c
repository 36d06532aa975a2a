// The broad phase against a plain list of boxes.
#include "testing.h"

#include "collide/broad_phase.h"

enum { IDS = 300 };

#define EACH_METHOD(method)                                                                        \
    for (cairn_broad_phase method = CAIRN_BROAD_PHASE_TREE; (method) <= CAIRN_BROAD_PHASE_SWEEP;   \
         ++(method))

// These stand in for the job system's. They deal tasks to workers at random, but on one thread, so
// that a failure can be repeated.
struct jobs {
    uint32_t worker_count, run_count;
    uint64_t seed;
};

uint32_t jobs_worker_count(const jobs *j) { return j ? j->worker_count : 1; }

void jobs_run(jobs *j, job_task run, void *context, uint32_t count) {
    ++j->run_count;
    while (count-- > 0)
        run(context, count, (uint32_t)random_between(&j->seed, 0, 100) % j->worker_count);
}

/// A broad phase beside the brute-force account of what it should hold.
typedef struct {
    broad_phase phase;
    jobs *workers;
    bool switches_method;
    pair_array pairs;
    cairn_allocator allocator;
    uint64_t seed;
    aabb boxes[IDS];
    bool is_used[IDS], is_static[IDS];
    bool is_known[IDS][IDS]; ///< The pairs that a caller would be keeping.
} model;

static model *model_create(uint64_t seed, cairn_allocator allocator) {
    model *m = calloc(1, sizeof *m);
    if (!m) abort();
    m->seed = seed;
    m->allocator = allocator;
    return m;
}

static void model_destroy(model *m) {
    broad_phase_destroy(&m->phase, &m->allocator);
    ARRAY_RELEASE(&m->allocator, &m->pairs);
    free(m);
}

/// Checks the links, heights and boxes below a node, and returns the number of leaves.
static uint32_t check_subtree(const tree_node *nodes, uint32_t node, bool is_searched) {
    if (is_searched) assert_false(tree_box_is_marked(&nodes[node].box));
    if (tree_is_leaf(node)) return 1;
    const uint32_t *children = nodes[node].children;
    const tree_node *left = &nodes[children[0]], *right = &nodes[children[1]];
    assert_true(left->parent == node && right->parent == node);
    assert_int_equal(nodes[node].height, 1 + uint_max(left->height, right->height));
    const tree_box tight = tree_box_union(left->box, right->box);
    assert_true(tree_box_contains(nodes[node].box, tight));
    if (is_searched) assert_true(tree_box_contains(tight, nodes[node].box));
    return check_subtree(nodes, children[0], is_searched) +
           check_subtree(nodes, children[1], is_searched);
}

static uint32_t check_tree(const broad_phase *phase, uint32_t root, bool is_searched) {
    if (root == NO_NODE) return 0;
    assert_int_equal(phase->pool.nodes.items[root].parent, NO_NODE);
    return check_subtree(phase->pool.nodes.items, root, is_searched);
}

static void check_trees(const model *m, bool is_searched) {
    uint32_t counts[2] = {0};
    for (uint32_t id = 0; id < IDS; ++id) counts[m->is_static[id]] += m->is_used[id];
    assert_int_equal(check_tree(&m->phase, m->phase.moving_root, is_searched), counts[0]);
    assert_int_equal(check_tree(&m->phase, m->phase.static_root, is_searched), counts[1]);
}

static void check_search(model *m) {
    if (!broad_phase_search(&m->phase, m->workers, &m->allocator, &m->pairs)) {
        check_trees(m, false);
        assert_true(broad_phase_search(&m->phase, m->workers, &m->allocator, &m->pairs));
    }
    uint32_t next = 0;
    for (uint32_t a = 0; a < IDS; ++a) {
        for (uint32_t b = a + 1; b < IDS; ++b) {
            if (!m->is_used[a] || !m->is_used[b] || (m->is_static[a] && m->is_static[b])) continue;
            const bool overlaps = aabb_overlaps(m->boxes[a], m->boxes[b]);
            if (overlaps || m->is_known[a][b]) {
                assert_int_equal(broad_phase_overlaps(&m->phase, a, b), overlaps);
            }
            if (overlaps && !m->is_known[a][b]) {
                assert_true(next < m->pairs.count);
                assert_int_equal(m->pairs.items[next].a, a);
                assert_int_equal(m->pairs.items[next++].b, b);
            }
            m->is_known[a][b] = overlaps;
        }
    }
    assert_int_equal(m->pairs.count, next);
    check_trees(m, true);
}

static void check_query(const model *m, aabb box, bool static_only) {
    index_array ids = {0};
    int visits[IDS] = {0};
    assert_true(broad_phase_query(&m->phase, box, static_only, &HEAP, &ids));
    for (uint32_t i = 0; i < ids.count; ++i) ++visits[ids.items[i]];
    for (uint32_t id = 0; id < IDS; ++id) {
        const bool counts = m->is_used[id] && (m->is_static[id] || !static_only);
        assert_int_equal(visits[id], counts && aabb_overlaps(m->boxes[id], box));
    }
    ARRAY_RELEASE(&HEAP, &ids);
}

/// The distance to a box in double precision, or infinity.
static double distance_to(aabb box, vec3 origin, vec3 direction) {
    if (vec3_is_zero(direction)) { // A path that stays measures the gap.
        return vec3_length(vec3_sub(vec3_min(vec3_max(origin, box.min), box.max), origin));
    }
    double entry = 0, leave = INFINITY;
    for (int axis = 0; axis < 3; ++axis) {
        const double start = vec3_at(origin, axis), rate = vec3_at(direction, axis);
        const double low = vec3_at(box.min, axis) - start, high = vec3_at(box.max, axis) - start;
        if (rate == 0 && (low > 0 || high < 0)) return INFINITY;
        if (rate == 0) continue;
        entry = fmax(entry, fmin(low / rate, high / rate));
        leave = fmin(leave, fmax(low / rate, high / rate));
    }
    return entry <= leave ? entry : INFINITY;
}

typedef struct {
    const model *model;
    vec3 origin, direction;
    float nearest;
    int visits[IDS];
} ray_record;

static float count_visit(void *context, uint32_t id, float max_distance) {
    ++((ray_record *)context)->visits[id];
    return max_distance;
}

static float keep_nearest(void *context, uint32_t id, float max_distance) {
    ray_record *ray = context;
    const double distance = distance_to(ray->model->boxes[id], ray->origin, ray->direction);
    return ray->nearest = float_min(max_distance, (float)distance);
}

static void check_ray(const model *m, vec3 origin, vec3 direction, float reach) {
    ray_record ray = {.model = m, .origin = origin, .direction = direction, .nearest = reach};
    const box_path path = {{origin, origin}, direction};
    broad_phase_visit(&m->phase, &path, reach, count_visit, &ray);
    broad_phase_visit(&m->phase, &path, reach, keep_nearest, &ray);
    float nearest = reach;
    for (uint32_t id = 0; id < IDS; ++id) {
        const double exact = distance_to(m->boxes[id], origin, direction);
        const double loose = distance_to(aabb_inflate(m->boxes[id], 1e-3f), origin, direction);
        const bool must = m->is_used[id] && isfinite(exact) && exact <= reach;
        const bool may = m->is_used[id] && isfinite(loose) && loose <= reach;
        assert_in_range(ray.visits[id], must, may);
        if (must) nearest = float_min(nearest, (float)exact);
    }
    assert_true(ray.nearest == nearest);
}

/// On a grid of 0.25 m, so that boxes often touch exactly and rays run along their faces.
static vec3 grid_point(uint64_t *seed, float low, float high) {
    const vec3 v = random_vec3(seed, 4 * low, 4 * high);
    return vec3_scale((vec3){roundf(v.x), roundf(v.y), roundf(v.z)}, 0.25f);
}

static aabb random_box(uint64_t *seed) {
    const float size = random_between(seed, 0, 1) < 0.03f ? 12 : 1.5f;
    const vec3 center = grid_point(seed, -6, 6);
    return aabb_around(center, grid_point(seed, 0, size));
}

static void add(model *m, uint32_t id, aabb box, bool is_static) {
    if (!broad_phase_reserve(&m->phase, &m->allocator, id + 1)) {
        assert_true(broad_phase_reserve(&m->phase, &m->allocator, id + 1));
    }
    broad_phase_add(&m->phase, id, box, is_static);
    m->boxes[id] = box;
    m->is_used[id] = true;
    m->is_static[id] = is_static;
}

static void change_at_random(model *m, uint32_t id_limit) {
    const uint32_t id = (uint32_t)random_between(&m->seed, 0, (float)id_limit) % id_limit;
    const float choice = random_between(&m->seed, 0, 1);
    if (!m->is_used[id]) {
        add(m, id, random_box(&m->seed), choice < 0.3f);
    } else if (choice < 0.8f) {
        const vec3 shift = grid_point(&m->seed, -0.5f, 0.5f);
        const aabb near = {vec3_add(m->boxes[id].min, shift), vec3_add(m->boxes[id].max, shift)};
        m->boxes[id] = choice < 0.7f ? near : random_box(&m->seed);
        broad_phase_move(&m->phase, id, m->boxes[id]);
    } else {
        m->is_used[id] = choice < 0.9f;
        (m->is_used[id] ? broad_phase_forget : broad_phase_remove)(&m->phase, id);
        for (uint32_t i = 0; i < IDS; ++i) m->is_known[id][i] = m->is_known[i][id] = false;
    }
}

static void choose(model *m, cairn_broad_phase method) {
    const cairn_broad_phase before = m->phase.method;
    if (broad_phase_choose(&m->phase, &m->allocator, method)) return;
    assert_int_equal(m->phase.method, before);
    check_search(m);
    assert_true(broad_phase_choose(&m->phase, &m->allocator, method));
}

static void play(model *m, uint32_t id_limit, int rounds) {
    for (int round = 0; round < rounds; ++round) {
        const uint32_t changes = round % 3 == 0 ? 2 * id_limit : (uint32_t)round % 5;
        for (uint32_t i = 0; i < changes; ++i) change_at_random(m, id_limit);
        if (m->switches_method && round % 2 == 0)
            choose(m, round % 8 < 6 ? CAIRN_BROAD_PHASE_SWEEP : CAIRN_BROAD_PHASE_TREE);
        check_trees(m, false);
        for (int i = 0; i < 4; ++i) {
            check_query(m, random_box(&m->seed), i % 2);
            const vec3 origin = grid_point(&m->seed, -8, 8);
            const vec3 along_grid = vec3_scale(grid_point(&m->seed, -0.3f, 0.3f), 4);
            check_ray(m, origin, along_grid, i % 2 ? 5 : INFINITY);
            check_ray(m, origin, random_direction(&m->seed), i % 2 ? 5 : INFINITY);
        }
        check_search(m);
    }
}

TEST(matches_brute_force_through_random_changes) {
    const uint32_t id_limits[] = {1, 2, 3, 7, 40, 256, 257, IDS};
    for (size_t i = 0; i < sizeof id_limits / sizeof *id_limits; ++i) {
        EACH_METHOD(method) {
            model *m = model_create(i + 1, HEAP);
            choose(m, method);
            play(m, id_limits[i], 120);
            model_destroy(m);
        }
    }
}

TEST(matches_brute_force_while_the_method_changes) {
    model *m = model_create(7, HEAP);
    m->switches_method = true;
    play(m, IDS, 120);
    model_destroy(m);
}

TEST(matches_brute_force_on_any_number_of_workers) {
    for (uint32_t count = 2; count < 100; count = 3 * count - 1) {
        jobs workers = {.worker_count = count};
        model *m = model_create(count, HEAP);
        m->workers = &workers;
        play(m, IDS, 30);
        assert_true(workers.run_count > 0);
        model_destroy(m);
    }
}

// Small moves alone, so that the sweep finds every pair by sorting.
TEST(a_sweep_follows_a_drifting_crowd) {
    model *m = model_create(8, HEAP);
    choose(m, CAIRN_BROAD_PHASE_SWEEP);
    for (uint32_t id = 0; id < IDS; ++id)
        add(m, id, aabb_inflate(random_box(&m->seed), 0.25f), id % 7 == 0);
    check_search(m);
    for (uint32_t round = 0; round < 100; ++round) {
        for (uint32_t id = round % 3; id < IDS; id += 1 + round % 20) {
            const vec3 shift = grid_point(&m->seed, -0.5f, 0.5f);
            m->boxes[id] =
                (aabb){vec3_add(m->boxes[id].min, shift), vec3_add(m->boxes[id].max, shift)};
            broad_phase_move(&m->phase, id, m->boxes[id]);
        }
        check_search(m);
        assert_int_equal(m->phase.sweep.entering.count, 0);
    }
    model_destroy(m);
}

TEST(boxes_touch_across_the_two_zeros) {
    EACH_METHOD(method) {
        model *m = model_create(9, HEAP);
        choose(m, method);
        add(m, 0, (aabb){{0, 0, 0}, {1, 1, 1}}, false);
        add(m, 1, (aabb){{-2, 0, 0}, {-1, 1, 1}}, false);
        check_search(m);
        m->boxes[1].max.x = -0.0f;
        broad_phase_move(&m->phase, 1, m->boxes[1]);
        check_search(m);
        assert_int_equal(m->pairs.count, 1);
        model_destroy(m);
    }
}

TEST(an_empty_one_finds_nothing) {
    model *m = model_create(1, HEAP);
    check_search(m);
    check_query(m, random_box(&m->seed), false);
    check_ray(m, vec3_zero(), (vec3){1, 0, 0}, INFINITY);
    model_destroy(m);
}

TEST(boxes_without_bounds_pair_with_everything) {
    EACH_METHOD(method) {
        model *m = model_create(2, HEAP);
        choose(m, method);
        add(m, IDS - 1, aabb_around(vec3_zero(), vec3_splat(FLT_MAX)), true);
        add(m, IDS - 2, aabb_around(vec3_zero(), vec3_splat(INFINITY)), false);
        play(m, 100, 20);
        model_destroy(m);
    }
}

static void fail_each_allocation(cairn_broad_phase method, bool switches_method, jobs *workers) {
    for (int fail_at = 1;; ++fail_at) {
        heap_count heap = {.fail_at = fail_at};
        model *m = model_create(3, counted_allocator(&heap));
        m->switches_method = switches_method;
        m->workers = workers;
        choose(m, method);
        play(m, IDS, 4);
        model_destroy(m);
        assert_int_equal(heap.live, 0);
        if (heap.calls < fail_at) break;
    }
}

TEST(recovers_from_each_failed_allocation) {
    EACH_METHOD(method) fail_each_allocation(method, false, NULL);
    fail_each_allocation(CAIRN_BROAD_PHASE_TREE, true, NULL);
    fail_each_allocation(CAIRN_BROAD_PHASE_TREE, false, &(jobs){.worker_count = 3});
}

TEST(a_query_reports_that_its_list_cannot_grow) {
    model *m = model_create(4, HEAP);
    add(m, 0, random_box(&m->seed), false);
    heap_count heap = {.fail_at = 1};
    const cairn_allocator allocator = counted_allocator(&heap);
    index_array ids = {0};
    assert_false(broad_phase_query(&m->phase, m->boxes[0], false, &allocator, &ids));
    model_destroy(m);
}

// Upkeep would never leave such a tree, so it is linked here: a list, with every leaf deferred.
TEST(walks_a_tree_taller_than_its_stack) {
    model *m = model_create(5, HEAP);
    for (uint32_t id = 0; id < IDS; ++id) {
        add(m, id, aabb_around((vec3){(float)id, 0, 0}, vec3_splat(0.25f)), false);
    }
    tree_node *nodes = m->phase.pool.nodes.items;
    uint32_t below = tree_leaf_of(0);
    for (uint32_t id = 1; id < IDS; ++id) {
        const uint32_t leaf = tree_leaf_of(id), branch = leaf - 1;
        nodes[branch] = (tree_node){.box = tree_box_union(nodes[leaf].box, nodes[below].box),
                                    .children = {leaf, below},
                                    .height = id};
        nodes[leaf].parent = nodes[below].parent = branch;
        below = branch;
    }
    m->phase.moving_root = below;
    check_query(m, aabb_around(vec3_zero(), vec3_splat(IDS)), false);
    check_ray(m, (vec3){-1, 0, 0}, (vec3){1, 0, 0}, INFINITY);
    check_search(m);
    model_destroy(m);
}

TEST(sorts_pairs_of_large_ids) {
    enum { COUNT = 500 };
    const uint32_t limits[] = {65536, 65537, 1 << 24, UINT32_MAX};
    uint64_t seed = 6;
    for (size_t k = 0; k < sizeof limits / sizeof *limits; ++k) {
        proxy_pair pairs[COUNT], spare[COUNT], expected[COUNT];
        for (uint32_t i = 0; i < COUNT; ++i) {
            const uint64_t top = limits[k] - 1;
            expected[i] =
                (proxy_pair){(uint32_t)(top * (i / 10) / 49), (uint32_t)(top * (i % 10) / 9)};
            const uint32_t place = (uint32_t)random_between(&seed, 0, (float)i);
            if (place < i) pairs[i] = pairs[place];
            pairs[place] = expected[i];
        }
        pairs_sort(pairs, spare, COUNT, limits[k]);
        assert_memory_equal(pairs, expected, sizeof pairs);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matches_brute_force_through_random_changes),
        cmocka_unit_test(matches_brute_force_while_the_method_changes),
        cmocka_unit_test(matches_brute_force_on_any_number_of_workers),
        cmocka_unit_test(a_sweep_follows_a_drifting_crowd),
        cmocka_unit_test(boxes_touch_across_the_two_zeros),
        cmocka_unit_test(an_empty_one_finds_nothing),
        cmocka_unit_test(boxes_without_bounds_pair_with_everything),
        cmocka_unit_test(recovers_from_each_failed_allocation),
        cmocka_unit_test(a_query_reports_that_its_list_cannot_grow),
        cmocka_unit_test(walks_a_tree_taller_than_its_stack),
        cmocka_unit_test(sorts_pairs_of_large_ids),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
