#include "snapshot/shape_bytes.h"

#include "shape/mesh_tree.h"
#include "shape/support.h"

#include <string.h>

typedef struct {
    size_t vertices, triangles, nodes, fans;
} mesh_sizes;

static mesh_sizes sizes_of(const mesh *m) {
    const size_t padded = (size_t)m->vertex_count + 1, triangles = m->triangle_count;
    return (mesh_sizes){padded * sizeof(vec3), triangles * sizeof(mesh_triangle),
                        m->node_count * sizeof(mesh_node),
                        (padded + 3 * triangles) * sizeof(uint32_t)};
}

static void write_block(port *out, const void *block, size_t bytes) {
    port_pass(out, &bytes, sizeof bytes);
    port_pass(out, block, bytes);
}

static size_t hull_size(const hull *h) {
    const void *end = h->compass ? (const void *)(h->compass + COMPASS_CELLS)
                                 : (const void *)(h->edges + h->half_edge_count);
    return (size_t)((const char *)end - (const char *)h);
}

void shape_write(const shape *s, port *out) {
    port_pass(out, s, sizeof *s);
    if (s->curved) write_block(out, s->curved, sizeof *s->curved);
    if (s->hull) write_block(out, s->hull, hull_size(s->hull));
    if (!s->mesh) return;
    const mesh_sizes sizes = sizes_of(s->mesh);
    write_block(out, s->mesh, sizeof *s->mesh);
    write_block(out, s->mesh->vertices, sizes.vertices);
    write_block(out, s->mesh->triangles, sizes.triangles);
    write_block(out, s->mesh->nodes, sizes.nodes);
    write_block(out, s->mesh->fan_starts, sizes.fans);
}

typedef struct {
    const cairn_allocator *allocator;
    port *in;
    bool has_failed;
} reader;

/// NULL once memory has run out.
static void *read_block(reader *r) {
    if (r->has_failed) return NULL;
    size_t bytes = 0;
    port_pass(r->in, &bytes, sizeof bytes);
    void *block = memory_allocate(r->allocator, bytes, 1);
    r->has_failed = !block;
    if (block) port_pass(r->in, block, bytes);
    return block;
}

/// A hull points into its own block, which was at `old`.
static void relocate(hull *h, uintptr_t old) {
    for (size_t at = offsetof(hull, vertices); at < sizeof *h; at += sizeof(void *)) {
        const char *array;
        memcpy(&array, (char *)h + at, sizeof array);
        if (array) array = (const char *)h + ((uintptr_t)array - old);
        memcpy((char *)h + at, &array, sizeof array);
    }
}

static void read_mesh_arrays(reader *r, mesh *m) {
    m->vertices = read_block(r);
    m->triangles = read_block(r);
    m->nodes = read_block(r);
    m->fan_starts = read_block(r);
    if (m->fan_starts) m->fans = m->fan_starts + m->vertex_count + 1;
}

bool shape_read(const cairn_allocator *allocator, port *in, shape *s) {
    reader r = {allocator, in, false};
    port_pass(in, s, sizeof *s);
    const uintptr_t old_hull = (uintptr_t)s->hull;
    if (s->curved) s->curved = read_block(&r);
    if (s->hull) s->hull = read_block(&r);
    if (s->mesh) s->mesh = read_block(&r);
    if (s->hull) relocate(s->hull, old_hull);
    if (s->mesh) read_mesh_arrays(&r, s->mesh);
    return !r.has_failed;
}
