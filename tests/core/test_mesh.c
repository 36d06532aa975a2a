#include "clouds.h"

#include "shape/mesh_tree.h"

// Each triangle has three vertices of its own.
static mesh *mesh_of_soup(const vec3 *corners, uint32_t triangle_count) {
    static uint32_t indices[6000];
    for (uint32_t i = 0; i < 3 * triangle_count; ++i) indices[i] = i;
    mesh *m = NULL;
    assert_ok(mesh_create(&HEAP, corners, 3 * triangle_count, indices, triangle_count, &m));
    return m;
}

static uint32_t wing_by_search(const mesh *m, uint32_t triangle, uint32_t edge) {
    const uint32_t from = m->triangles[triangle].corners[edge];
    const uint32_t to = m->triangles[triangle].corners[(edge + 1) % 3];
    uint32_t wing = NONE, others = 0;
    for (uint32_t i = 0; i < m->triangle_count; ++i) {
        const uint32_t *c = m->triangles[i].corners;
        int shared = 0;
        for (int k = 0; k < 3; ++k) shared += c[k] == from || c[k] == to;
        if (i == triangle || shared < 2) continue;
        wing = c[0] + c[1] + c[2] - from - to;
        ++others;
    }
    return others == 1 ? wing : NONE;
}

// Returns how many edges have no wing.
static uint32_t check_wings(const mesh *m) {
    uint32_t open = 0;
    for (uint32_t e = 0; e < 3 * m->triangle_count; ++e) {
        assert_int_equal(m->triangles[e / 3].wings[e % 3], wing_by_search(m, e / 3, e % 3));
        open += m->triangles[e / 3].wings[e % 3] == NONE;
    }
    return open;
}

static void check_query(const mesh *m, aabb box, index_array *found) {
    assert_true(mesh_query(m, box, &HEAP, found));
    uint8_t times_found[2000] = {0};
    for (uint32_t i = 0; i < found->count; ++i) ++times_found[found->items[i]];
    for (uint32_t i = 0; i < m->triangle_count; ++i) {
        aabb bounds = aabb_empty();
        for (int k = 0; k < 3; ++k) {
            bounds = aabb_include(bounds, m->vertices[m->triangles[i].corners[k]]);
        }
        assert_int_equal(times_found[i], aabb_overlaps(bounds, box));
    }
}

// Boxes with a corner on a vertex show that touching counts.
static void check_queries(uint64_t *seed, const mesh *m) {
    index_array found = {0};
    for (int trial = 0; trial < 50; ++trial) {
        const vec3 vertex = m->vertices[random_below(seed, m->vertex_count)];
        const vec3 center = vec3_add(vertex, random_vec3(seed, -2, 2));
        check_query(m, aabb_around(center, random_vec3(seed, 0, 3)), &found);
        check_query(m, (aabb){vertex, vec3_add(vertex, vec3_splat((float)(trial % 2)))}, &found);
    }
    check_query(m, aabb_around(vec3_zero(), vec3_splat(INFINITY)), &found);
    assert_int_equal(found.count, m->triangle_count);
    check_query(m, aabb_empty(), &found);
    check_query(m, aabb_around(vec3_splat(NAN), vec3_splat(1)), &found);
    ARRAY_RELEASE(&HEAP, &found);
}

TEST(soup_of_mixed_winding_is_welded_into_a_surface) {
    static terrain ground;
    static vec3 corners[COUNT_OF(ground.indices)];
    uint64_t seed = 1;
    const uint32_t count = terrain_def(&seed, 1, &ground).triangle_count;
    for (uint32_t i = 0; i < COUNT_OF(corners); ++i) {
        corners[i] = ground.vertices[ground.indices[i]];
        if (i % 3 == 2) shuffle_points(&seed, &corners[i - 2], 3);
    }
    mesh *m = mesh_of_soup(corners, count);
    assert_int_equal(m->vertex_count, COUNT_OF(ground.vertices));
    assert_int_equal(m->triangle_count, count);
    assert_int_equal(check_wings(m), 4 * TERRAIN_CELLS);
    check_queries(&seed, m);
    mesh_destroy(&HEAP, m);
}

TEST(repeats_and_triangles_with_no_area_are_dropped) {
    const vec3 a = {0, 0, 0}, b = {1, 0, 0}, c = {0, 0, 1}, d = {1, 0, 1};
    const vec3 other_a = {-0.0f, 0, -0.0f}, in_line = {9, 0, 0};
    const vec3 corners[] = {a, b, c, b, c, other_a, c, b, a, a, a, d, a, b, in_line, b, d, c};
    mesh *m = mesh_of_soup(corners, 6);
    assert_int_equal(m->vertex_count, 4);
    assert_int_equal(m->triangle_count, 2);
    assert_int_equal(check_wings(m), 4);
    assert_vec3_near(m->bounds.min, a, 0);
    assert_vec3_near(m->bounds.max, d, 0);
    mesh_destroy(&HEAP, m);
}

TEST(edge_of_three_triangles_has_no_wing) {
    const vec3 a = {0, 0, 0}, b = {1, 0, 0};
    const vec3 corners[] = {a, b, {0, 1, 0}, b, a, {0, 0, 1}, a, b, {0, -1, 0}};
    mesh *m = mesh_of_soup(corners, 3);
    assert_int_equal(check_wings(m), 9);
    mesh_destroy(&HEAP, m);
}

TEST(scattered_triangles_of_any_number) {
    static vec3 corners[3 * 2000];
    uint64_t seed = 2;
    const uint32_t counts[] = {1, 2, 4, 5, 16, 17, 100, 2000};
    for (uint32_t i = 0; i < COUNT_OF(counts); ++i) {
        for (uint32_t k = 0; k < 3 * counts[i]; ++k) {
            corners[k] = k % 3 ? vec3_add(corners[k - 1], random_vec3(&seed, -1, 1))
                               : random_vec3(&seed, -10, 10);
        }
        mesh *m = mesh_of_soup(corners, counts[i]);
        assert_int_equal(m->triangle_count, counts[i]);
        check_queries(&seed, m);
        mesh_destroy(&HEAP, m);
    }
}

static uint32_t tree_depth(const mesh *m) {
    uint32_t depths[2000] = {1}, deepest = 1;
    for (uint32_t i = 0; i < m->node_count; ++i) {
        deepest = uint_max(deepest, depths[i]);
        for (int lane = 0; lane < LANES; ++lane) {
            const uint32_t child = m->nodes[i].children[lane];
            if (!child_is_leaf(child)) depths[child_node(child)] = depths[i] + 1;
        }
    }
    return deepest;
}

TEST(lopsided_meshes_make_shallow_trees) {
    static vec3 corners[3 * 300];
    uint64_t seed = 3;
    for (int concentric = 0; concentric < 2; ++concentric) {
        // Either all share one centre, or each cut at the middle takes off a single triangle.
        for (int i = 0; i < 300; ++i) {
            const float size = concentric ? (float)(i + 1) : 1;
            const float y = concentric ? 0 : ldexpf(i % 2 ? 1 : -1, 19 - i / 2);
            vec3 *triangle = corners + (size_t)3 * i;
            triangle[0] = (vec3){-size, y, -size};
            triangle[1] = (vec3){size, y, -size};
            triangle[2] = (vec3){0, y, size};
        }
        mesh *m = mesh_of_soup(corners, 300);
        assert_int_equal(m->triangle_count, 300);
        assert_true(tree_depth(m) <= MESH_MAX_DEPTH);
        check_queries(&seed, m);
        mesh_destroy(&HEAP, m);
    }
}

TEST(bad_meshes_are_refused) {
    const vec3 vertices[] = {{0, 0, 0}, {1, 0, 0}, {2, 0, 0}};
    const uint32_t indices[] = {0, 1, 2, 0, 1, 3};
    mesh *m = NULL;
    assert_int_equal(mesh_create(&HEAP, vertices, 3, indices, 0, &m), CAIRN_DEGENERATE);
    assert_int_equal(mesh_create(&HEAP, vertices, 3, indices, 1, &m), CAIRN_DEGENERATE);
    assert_int_equal(mesh_create(&HEAP, vertices, 3, indices, 2, &m), CAIRN_BAD_INDEX);
    assert_null(m);
}

TEST(each_allocation_may_fail) {
    static terrain ground;
    uint64_t seed = 4;
    const cairn_shape_def def = terrain_def(&seed, 1, &ground);
    for (heap_count count = {.fail_at = 1};; count = (heap_count){0, 0, count.fail_at + 1}) {
        const cairn_allocator allocator = counted_allocator(&count);
        mesh *m = NULL;
        index_array found = {0};
        cairn_result result =
            mesh_create(&allocator, def.points, def.point_count, def.indices, 200, &m);
        if (m && !mesh_query(m, m->bounds, &allocator, &found)) result = CAIRN_NO_MEMORY;
        assert_int_equal(result, count.calls < count.fail_at ? CAIRN_OK : CAIRN_NO_MEMORY);
        ARRAY_RELEASE(&allocator, &found);
        mesh_destroy(&allocator, m);
        assert_int_equal(count.live, 0);
        if (result == CAIRN_OK) break;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(soup_of_mixed_winding_is_welded_into_a_surface),
        cmocka_unit_test(repeats_and_triangles_with_no_area_are_dropped),
        cmocka_unit_test(edge_of_three_triangles_has_no_wing),
        cmocka_unit_test(scattered_triangles_of_any_number),
        cmocka_unit_test(lopsided_meshes_make_shallow_trees),
        cmocka_unit_test(bad_meshes_are_refused),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
