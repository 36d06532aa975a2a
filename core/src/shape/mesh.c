#include "shape/mesh.h"

#include "shape/mesh_tree.h"
#include "shape/mesh_weld.h"

// Copies the vertices that the triangles use, in order of first use, so that those near in space
// are near in memory. A zero follows the last, so that each can be loaded as four floats.
static bool gather_vertices(const cairn_allocator *allocator, const vec3 *vertices, uint32_t count,
                            mesh *m) {
    uint32_t *numbers = memory_allocate(allocator, count, sizeof *numbers);
    if (!numbers) return false;
    for (uint32_t i = 0; i < count; ++i) numbers[i] = NONE;
    for (uint32_t i = 0; i < m->triangle_count; ++i) {
        for (int k = 0; k < 3; ++k) {
            uint32_t *corner = &m->triangles[i].corners[k];
            if (numbers[*corner] == NONE) numbers[*corner] = m->vertex_count++;
            *corner = numbers[*corner];
        }
    }
    m->vertices = memory_allocate(allocator, (size_t)m->vertex_count + 1, sizeof *m->vertices);
    if (m->vertices) {
        for (uint32_t i = 0; i < count; ++i) {
            if (numbers[i] != NONE) m->vertices[numbers[i]] = vertices[i];
        }
        m->vertices[m->vertex_count] = vec3_zero();
    }
    memory_release(allocator, numbers);
    return m->vertices != NULL;
}

// A counting sort. Each start is first the end of its fan, and is counted down as that fills.
static bool list_fans(const cairn_allocator *allocator, mesh *m) {
    const uint32_t corner_count = 3 * m->triangle_count;
    uint32_t *starts =
        memory_allocate(allocator, (size_t)m->vertex_count + 1 + corner_count, sizeof *starts);
    if (!starts) return false;
    m->fan_starts = starts;
    m->fans = starts + m->vertex_count + 1;
    for (uint32_t v = 0; v <= m->vertex_count; ++v) starts[v] = 0;
    for (uint32_t i = 0; i < corner_count; ++i) ++starts[m->triangles[i / 3].corners[i % 3]];
    for (uint32_t v = 0; v < m->vertex_count; ++v) starts[v + 1] += starts[v];
    for (uint32_t i = 0; i < corner_count; ++i)
        m->fans[--starts[m->triangles[i / 3].corners[i % 3]]] = i / 3;
    return true;
}

static cairn_result fill_mesh(const cairn_allocator *allocator, const vec3 *vertices,
                              uint32_t vertex_count, const uint32_t *indices,
                              uint32_t triangle_count, mesh *m) {
    m->triangles = memory_allocate(allocator, triangle_count, sizeof *m->triangles);
    if (!m->triangles ||
        !mesh_weld(allocator, vertices, vertex_count, indices, triangle_count, m)) {
        return CAIRN_NO_MEMORY;
    }
    if (m->triangle_count == 0) return CAIRN_DEGENERATE;
    const bool filled = mesh_build_tree(allocator, vertices, m) &&
                        gather_vertices(allocator, vertices, vertex_count, m) &&
                        mesh_find_wings(allocator, m) && list_fans(allocator, m);
    return filled ? CAIRN_OK : CAIRN_NO_MEMORY;
}

cairn_result mesh_create(const cairn_allocator *allocator, const vec3 *vertices,
                         uint32_t vertex_count, const uint32_t *indices, uint32_t triangle_count,
                         mesh **out_mesh) {
    for (size_t i = 0; i < (size_t)3 * triangle_count; ++i) {
        if (indices[i] >= vertex_count) return CAIRN_BAD_INDEX;
    }
    mesh *m = memory_allocate(allocator, 1, sizeof *m);
    if (!m) return CAIRN_NO_MEMORY;
    *m = (mesh){0};
    const cairn_result result =
        fill_mesh(allocator, vertices, vertex_count, indices, triangle_count, m);
    if (result == CAIRN_OK) {
        *out_mesh = m;
    } else {
        mesh_destroy(allocator, m);
    }
    return result;
}

void mesh_destroy(const cairn_allocator *allocator, mesh *m) {
    if (!m) return;
    memory_release(allocator, m->vertices);
    memory_release(allocator, m->triangles);
    memory_release(allocator, m->nodes);
    memory_release(allocator, m->fan_starts);
    memory_release(allocator, m);
}

FORCE_INLINE wide all_at_most(wide3 a, wide3 b) {
    return wide_and(wide_and(wide_less_equal(a.x, b.x), wide_less_equal(a.y, b.y)),
                    wide_less_equal(a.z, b.z));
}

// `low` and `high` are rows. Their fourth lanes, and those of the corners, are ignored.
FORCE_INLINE bool triangle_overlaps(const mesh *m, uint32_t triangle, wide low, wide high) {
    const uint32_t *corners = m->triangles[triangle].corners;
    const wide a = wide_load(&m->vertices[corners[0]]), b = wide_load(&m->vertices[corners[1]]);
    const wide c = wide_load(&m->vertices[corners[2]]);
    const wide meets = wide_and(wide_less_equal(wide_min(wide_min(a, b), c), high),
                                wide_less_equal(low, wide_max(wide_max(a, b), c)));
    return (wide_bits(meets) & 7) == 7;
}

bool mesh_query(const mesh *m, aabb box, const cairn_allocator *allocator,
                index_array *out_triangles) {
    out_triangles->count = 0;
    if (!aabb_overlaps(box, m->bounds)) return true;
    // Trimmed, since an endless box would overlap even the empty lanes.
    box = (aabb){vec3_max(box.min, m->bounds.min), vec3_min(box.max, m->bounds.max)};
    const wide3 low = wide3_splat(box.min), high = wide3_splat(box.max);
    const wide low_row = row_from(box.min, 0), high_row = row_from(box.max, 0);

    uint32_t stack[MESH_STACK_SIZE];
    stack[0] = 0;
    for (uint32_t waiting = 1; waiting > 0;) {
        const uint32_t child = stack[--waiting];
        if (child_is_leaf(child)) {
            uint32_t count = out_triangles->count;
            if (!ARRAY_RESERVE(allocator, out_triangles, count + MESH_LEAF_SIZE)) return false;
            for (uint32_t i = leaf_first(child); i < leaf_end(child); ++i) {
                out_triangles->items[count] = i;
                count += triangle_overlaps(m, i, low_row, high_row);
            }
            out_triangles->count = count;
            continue;
        }
        const mesh_node *node = &m->nodes[child_node(child)];
        const unsigned hits =
            wide_bits(wide_and(all_at_most(node->min, high), all_at_most(low, node->max)));
        for (int lane = LANES - 1; lane >= 0; --lane) {
            stack[waiting] = node->children[lane];
            waiting += hits >> lane & 1;
        }
    }
    return true;
}
